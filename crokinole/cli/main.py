"""The `crokinole` command."""

import io
import logging
import os
import sys
import warnings
from importlib import import_module
from typing import Annotated

import typer

from crokinole.cli.options import with_bare_game
from crokinole.cli.terminal import say, warn
from scoring.errors import CrokinoleError, InputError

# Each command's module in this package, in the order of the help.
MODULES = {
    "demo": "demo",
    "score": "score",
    "serve": "serve",
    "watch": "watch",
    "cameras": "watch",
    "calibrate": "calibrate",
    "game": "game",
}


def _app_for(arguments: list[str]) -> typer.Typer:
    """With only the command that is asked for, so that a photo waits for no game or camera."""
    app = typer.Typer(
        help="Score crokinole from a photo, a phone's camera or a webcam. Try: crokinole demo",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name in [word for word in arguments[:1] if word in MODULES] or MODULES:
        module = import_module(f"crokinole.cli.{MODULES[name]}")
        if name == "game":
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        say(f"crokinole {version('crokinole')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # The matrices are small, so BLAS threads only spin, and each reserves memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Faults are reported in our own words; FFmpeg's would repeat a stream's password.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # Without this, set before OpenCV is imported, Windows takes many seconds to open a camera.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    warnings.filterwarnings("ignore", module="PIL")
    logging.getLogger("PIL").setLevel(logging.CRITICAL)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _app_for(sys.argv[1:])(with_bare_game(sys.argv[1:]), prog_name="crokinole")
    except CrokinoleError as error:
        warn(error, "red")
        sys.exit(2 if isinstance(error, InputError) else 1)
    except OSError as error:
        place = error.filename or "the output"
        warn(f"Cannot write {place}: {error.strerror}. Choose another place, or make room.", "red")
        sys.exit(1)
