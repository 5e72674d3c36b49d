"""Printing and asking. What users typed is always printed as text, never as markup."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class ExitCode(IntEnum):
    OK = 0
    FAILED = 1
    BAD_USAGE = 2


def _printable(text: object) -> str:
    """Control characters are replaced, so that a file's name cannot drive the terminal."""
    return _CONTROL.sub("?", str(text))


def plain(text: object, style: str = "") -> Text:
    return Text(_printable(text), style)


def say(text: object, style: str = "") -> None:
    """A result, on standard output."""
    out.print(plain(text, style), soft_wrap=True)


def warn(text: object, style: str = "") -> None:
    """Anything else, on standard error."""
    err.print(plain(text, style), soft_wrap=True)


def emit(record: Any) -> None:
    """One JSON line, for `--json`."""
    sys.stdout.write(json.dumps(record, default=vars) + "\n")
    sys.stdout.flush()


def table(
    headings: Iterable[str], rows: Iterable[Iterable[object]], *, text_columns: int = 1
) -> Table:
    """The first `text_columns` are aligned left, the rest right, as numbers."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, heading in enumerate(headings):
        grid.add_column(
            plain(heading), justify="left" if index < text_columns else "right", overflow="fold"
        )
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    return grid


def print_columns(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A table of any length. Rich lays one out at about a millisecond a row."""
    lines = [[_printable(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines)]
    for line in lines:
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths))
        sys.stdout.write("   ".join(cells).rstrip() + "\n")


def can_ask() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
