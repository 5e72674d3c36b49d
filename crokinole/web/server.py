"""Runs the app on a socket, in a thread."""

import errno
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from scoring.errors import CrokinoleError

DEFAULT_PORT = 8420


def listen(port: int | None, *, lan: bool, any_free: bool = False) -> socket.socket:
    chosen = DEFAULT_PORT if port is None else port
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", chosen))
    except OSError as error:
        if port is None and any_free:
            return listen(0, lan=lan)
        cause = "is in use" if error.errno == errno.EADDRINUSE else "may not be used"
        raise CrokinoleError(
            f"Port {chosen} {cause}. Is the page already running? Choose another with --port."
        ) from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def running(app: ASGIApp, listener: socket.socket) -> Iterator[None]:
    # No access log: an address may hold the key.
    config = uvicorn.Config(
        app, log_level="error", access_log=False, proxy_headers=False, timeout_graceful_shutdown=3
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        yield
    finally:
        # A request that is still open is cancelled, which uvicorn reports with a traceback.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        server.should_exit = True
        thread.join(5)
