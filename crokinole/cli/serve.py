"""`crokinole serve`."""

import signal
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from crokinole.cli import options
from crokinole.cli.errands import Errands
from crokinole.cli.terminal import err, warn
from crokinole.games.records import Place
from crokinole.games.store import Store
from scoring.errors import CrokinoleError

if TYPE_CHECKING:
    from crokinole.live.cameras import Cameras
    from crokinole.live.session import Session, WatchOptions

# A closed terminal or a shutdown ends it as Ctrl-C does, so that unfinished rounds are held.
STOP_SIGNALS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def running_cameras(watching: "WatchOptions", errands: Errands) -> Iterator["Cameras"]:
    from crokinole.live.cameras import Cameras

    cameras = Cameras(watching, errands.call)
    with ExitStack() as stack:
        for stop in STOP_SIGNALS:
            if signal.getsignal(stop) is signal.SIG_DFL:  # `nohup` has its way
                signal.signal(stop, signal.default_int_handler)
                stack.callback(signal.signal, stop, signal.SIG_DFL)
        with closing(cameras), closing(errands):
            yield cameras
    if cameras.has_unsaved_rounds:
        raise CrokinoleError("A round could not be saved in its game. Type its totals there.")


def serve_until_stopped(errands: Errands) -> None:
    while True:
        errands.run(0.5)  # Windows hears Ctrl-C only between waits


@contextmanager
def open_page(
    cameras: "Cameras",
    port: int | None,
    *,
    lan: bool,
    browse: bool,
    session: "Session | None" = None,
    reset_key: bool = False,
    address: str | None = None,
) -> Iterator[None]:
    """Run the web app while the block lasts, and say where it is."""
    from crokinole.web.access import Access, address_of, load_key
    from crokinole.web.addresses import addresses_to_offer, parse_host
    from crokinole.web.app import create_app
    from crokinole.web.server import Https, listen, port_of, running

    host = None if address is None else parse_host(address)
    lan = lan or host is not None
    # `watch` does not stop for want of a port that nobody asked for.
    with listen(port, lan=lan, any_free=session is not None) as listener:
        key = load_key(reset=reset_key) if lan or reset_key else None
        first, *others = addresses_to_offer(host)
        https = Https.beside(listener, first.host) if lan else None
        access, port = Access(key if lan else None, host, https), port_of(listener)
        place = session.keeper.place if session else None
        if place == Place() and len(Store().tables()) == 1:
            place = None  # one board needs no name
        entrance, television = address_of("/", place, access.key), address_of("/tv", place)
        with running(create_app(access, cameras), listener, https):
            here = f"http://127.0.0.1:{port}{entrance}{'#/live' if session else ''}"
            warn(f"The page is at {here}")
            if https:
                base = f"http://{first.host}:{port}"
                _print_qr_code(base + entrance)
                warn(f"Phone: scan the code, or open {base}{entrance}")
                warn(f"Television: open {base}{television} and type the pairing code {access.code}")
                warn(f"A phone that is the camera will go on to port {port_of(https.listener)}.")
                if others:
                    listed = ", ".join(f"{other.host} ({other.adapter})" for other in others)
                    warn(f"If they get no answer, name another with --address: {listed}")
            if browse:  # on a thread, for a text browser would not return
                threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
            yield


def _print_qr_code(address: str) -> None:
    import segno

    blocks = err.encoding.startswith("utf")
    segno.make(address, error="l").terminal(sys.stderr, border=2, compact=blocks)


def serve(
    port: options.Port = None,
    lan: options.Lan = False,
    address: options.Address = None,
    no_open: options.NoOpen = False,
    reset_key: Annotated[
        bool, typer.Option("--reset-key", help="Make a new key, which locks out paired devices.")
    ] = False,
) -> None:
    """Start the page, for photos, live scoring and a television."""
    from crokinole.live.session import WatchOptions

    errands = Errands()
    with (
        running_cameras(WatchOptions(), errands) as cameras,
        suppress(KeyboardInterrupt),
        open_page(cameras, port, lan=lan, browse=not no_open, reset_key=reset_key, address=address),
    ):
        advice = "" if lan or address else "Add --lan to use a phone. "
        warn(f"{advice}Press Ctrl-C to stop.")
        serve_until_stopped(errands)
