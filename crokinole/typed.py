"""Values as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from scoring.colors import plain_color, side_colors
from scoring.errors import InputError
from scoring.position import check_overhang


def _tidy(text: str) -> str:
    """Full-width digits, odd spaces and typographic dashes as their plain forms."""
    return re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text)).strip()


def parse_names(text: str) -> list[str]:
    return [name.strip() for name in re.split("[,\uff0c]", text.strip().rstrip(","))]


def parse_colors(text: str | None) -> tuple[str, ...] | None:
    if text is None:
        return None
    parts = [part for part in re.split(r"[,;/]| and | vs ", _tidy(text)) if part.strip()]
    return side_colors(parts if len(parts) > 1 else text.split())


def parse_twenties(entries: Iterable[str] | None) -> dict[str, int]:
    """`Black=2`, `black:2` and `black = 2` alike; several may share an entry, with commas."""
    counts: dict[str, int] = {}
    for entry in entries or ():
        for part in re.split(r"[,;](?!\d)", _tidy(entry).rstrip(",;")):
            match = re.fullmatch(r"\s*(\D+?)\s*[=: ]\s*([-+]?\d{1,6})\s*", part)
            if not match:
                raise InputError(f'Cannot read the 20s "{part}". Write them like this: black=2')
            color, count = match[1].casefold(), int(match[2])
            plain_color(match[1])
            if count < 0:
                raise InputError(f"The number of 20s cannot be negative, as it is in {part}.")
            if color in counts:
                raise InputError(f"The 20s for {color} are given twice. Give one count a side.")
            counts[color] = count
    return counts


def parse_totals(text: str) -> tuple[int, ...]:
    """`60,45`, `60, 45`, `60-45` and `60 45` alike. In `60,-45` the second is negative."""
    parts = re.split(r"\s*[,;:/]\s*|(?<=\d)-|\s+-\s+|\s+", _tidy(text).rstrip(","))
    if not all(re.fullmatch(r"[-+]?\d{1,6}", part) for part in parts):
        raise InputError(f'Cannot read the totals "{text}". Write whole numbers like this: 60,45')
    return tuple(map(int, parts))


def parse_overhang(text: str | None) -> float | None:
    """`1.5`, `1,5` and `1.5 mm` alike."""
    if text is None:
        return None
    try:
        overhang_mm = float(_tidy(text).casefold().removesuffix("mm").replace(",", "."))
    except ValueError:
        raise InputError(f'Cannot read the overhang "{text}". Give it in mm, like 1.5') from None
    check_overhang(overhang_mm)
    return overhang_mm


def parse_points(text: str | None) -> list[tuple[float, float]] | None:
    if text is None:
        return None
    numbers = [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", _tidy(text))]
    if len(numbers) % 2 or re.search(r"[^-\d.,;()\[\]\s]", _tidy(text)):
        raise InputError(f'Cannot read the points "{text}". Write pixels like "800,600 250,610".')
    return list(zip(numbers[::2], numbers[1::2]))
