"""Runs the app on its sockets, in a thread."""

import asyncio
import errno
import logging
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import uvicorn
from starlette.types import ASGIApp

from crokinole.web.certificate import Certificate
from scoring.errors import CrokinoleError

DEFAULT_PORT = 8420
ANY_FREE_PORT = 0
PORT_COUNT = 2**16
EVERY_ADDRESS = "0.0.0.0"
GRACE_S = 3  # for open requests to end, once the server is told to stop
STOP_TIMEOUT_S = 10


def listen(port: int | None, *, lan: bool, any_free: bool = False) -> socket.socket:
    chosen = DEFAULT_PORT if port is None else port
    try:
        listener = socket.create_server((EVERY_ADDRESS if lan else "127.0.0.1", chosen))
    except OSError as error:
        if port is None and any_free:
            return listen(ANY_FREE_PORT, lan=lan)
        cause = "is in use" if error.errno == errno.EADDRINUSE else "may not be used"
        raise CrokinoleError(
            f"Port {chosen} {cause}. Is the page already running? Choose another with --port."
        ) from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def port_of(listener: socket.socket) -> int:
    return listener.getsockname()[1]


@dataclass(frozen=True)
class Https:
    """The same app for a phone that is to be the camera."""

    listener: socket.socket
    certificate: Certificate
    plain_port: int  # what other devices are still sent to, since it needs no warning

    @classmethod
    def beside(cls, plain: socket.socket, host: str) -> "Https":
        """On the next port up, or on any if that is taken: the page is told which."""
        certificate = Certificate(host)
        address, plain_port = plain.getsockname()
        lan = address == EVERY_ADDRESS
        try:
            listener = listen((plain_port + 1) % PORT_COUNT, lan=lan)
        except CrokinoleError:
            listener = listen(ANY_FREE_PORT, lan=lan)
        return cls(listener, certificate, plain_port)


def _server(app: ASGIApp, tls: ssl.SSLContext | None = None) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_config=None,  # its errors go to our log
        log_level="error",
        access_log=False,  # an address may hold the key
        proxy_headers=False,
        timeout_graceful_shutdown=GRACE_S,
        lifespan="off" if tls else "on",
    )
    config.load()
    config.ssl = tls  # our own, so that its certificate can be renewed while it runs
    return uvicorn.Server(config)


@contextmanager
def running(app: ASGIApp, listener: socket.socket, https: Https | None = None) -> Iterator[None]:
    servers = {_server(app): listener}
    if https:
        servers[_server(app, https.certificate.context)] = https.listener

    async def serve() -> None:  # in one loop, which the routes' limiters belong to
        await asyncio.gather(*(server.serve([sock]) for server, sock in servers.items()))

    def run() -> None:
        # Windows' own loop closes the listening port when one connection fails as it is accepted.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve())

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield
    finally:
        # A request that is still open is cancelled, which uvicorn reports with a traceback.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        for server in servers:
            server.should_exit = True
        thread.join(STOP_TIMEOUT_S)
