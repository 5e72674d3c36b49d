"""`crokinole serve`."""

import sys
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from crokinole.cli import options
from crokinole.cli.terminal import err, warn
from crokinole.games.records import Place
from crokinole.games.store import Store

if TYPE_CHECKING:
    from crokinole.live.session import Session


@contextmanager
def open_page(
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
    from crokinole.web.server import listen, running

    host = None if address is None else parse_host(address)
    lan = lan or host is not None
    # `watch` does not stop for want of a port that nobody asked for.
    with listen(port, lan=lan, any_free=session is not None) as listener:
        key = load_key(reset=reset_key) if lan or reset_key else None
        access = Access(key if lan else None, host)
        port = listener.getsockname()[1]
        place = session.keeper.place if session else None
        if place == Place() and len(Store().tables()) == 1:
            place = None  # one board needs no name
        entrance, television = address_of("/", place, access.key), address_of("/tv", place)
        with running(create_app(access, [session] if session else []), listener):
            here = f"http://127.0.0.1:{port}{entrance}{'#/live' if session else ''}"
            warn(f"The page is at {here}")
            if lan:
                first, *others = addresses_to_offer(host)
                base = f"http://{first.host}:{port}"
                _print_qr_code(base + entrance)
                warn(f"Phone: scan the code, or open {base}{entrance}")
                warn(f"Television: open {base}{television} and type the pairing code {access.code}")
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
    """Start the page for a phone and a television."""
    with (
        suppress(KeyboardInterrupt),
        open_page(port, lan=lan, browse=not no_open, reset_key=reset_key, address=address),
    ):
        advice = "" if lan or address else "Add --lan to use a phone. "
        warn(f"{advice}Press Ctrl-C to stop.")
        while True:
            time.sleep(3600)
