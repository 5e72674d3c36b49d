"""Colour names, and which side a typed colour means."""

from collections.abc import Iterable, Mapping, Sequence

from scoring.errors import InputError

COLORS = (
    *("natural", "black", "white", "red", "blue", "green"),
    *("yellow", "orange", "purple", "brown", "pink", "gray"),
)
MAX_SIDES = 4

_OTHER_NAMES = {
    "natural": "wood maple tan beige plain bare light blond blonde",
    "black": "dark ebony",
    "white": "ivory cream",
    "red": "maroon burgundy crimson",
    "blue": "navy cyan turquoise",
    "green": "teal lime olive",
    "yellow": "gold",
    "purple": "violet",
    "brown": "walnut",
    "pink": "magenta",
    "gray": "grey silver",
}
_PLAIN = {color: color for color in COLORS} | {
    name: color for color, names in _OTHER_NAMES.items() for name in names.split()
}
# Two names for the same discs, and pairs that a lamp or a stain can turn into each other.
_TWINS = "black-brown natural-white"
_NEIGHBOURS = (
    "natural-yellow natural-orange yellow-orange orange-red orange-brown red-brown red-pink "
    "pink-purple purple-blue purple-black black-gray gray-white"
)
SAME, TWIN, NEIGHBOUR, UNLIKE = range(4)
_KINSHIP = {
    frozenset(pair.split("-")): step
    for step, pairs in ((TWIN, _TWINS), (NEIGHBOUR, _NEIGHBOURS))
    for pair in pairs.split()
}


def _words(typed: str) -> list[str]:
    return typed.casefold().replace("-", " ").split()


def is_color(typed: str) -> bool:
    return bool(_words(typed)) and all(word in _PLAIN for word in _words(typed))


def plain_color(typed: str) -> str:
    """The one of `COLORS` that a name stands for.

    >>> plain_color(" Dark  Blue"), plain_color("maple")
    ('blue', 'natural')
    """
    words = _words(typed)
    if not is_color(typed):
        raise InputError(f'"{typed}" is not a colour that is known here. Use: {", ".join(COLORS)}.')
    return _PLAIN[words[0] if words[-1] == "wood" else words[-1]]


def kinship(one: str, other: str) -> int:
    one, other = plain_color(one), plain_color(other)
    return SAME if one == other else _KINSHIP.get(frozenset((one, other)), UNLIKE)


def side_colors(typed: Iterable[str]) -> tuple[str, ...]:
    """The sides in play, checked, in lower case."""
    colors = tuple(" ".join(color.casefold().split()) for color in typed)
    if len({plain_color(color) for color in colors}) < len(colors):
        raise InputError(f"Each side needs a colour of its own, not {', '.join(colors)}.")
    if not 2 <= len(colors) <= MAX_SIDES:
        raise InputError(f"Name 2 to {MAX_SIDES} colours, for example: black,natural")
    return colors


def side_meant(typed: str, sides: Sequence[str]) -> str:
    """The side nearest to a typed colour, or a second side if it is plainly unlike the first."""
    steps = [kinship(typed, side) for side in sides]
    nearest = min(steps, default=UNLIKE)
    if nearest == UNLIKE and len(sides) < 2:
        return plain_color(typed)
    if steps.count(nearest) == 1 and nearest < (NEIGHBOUR if len(sides) < 2 else UNLIKE):
        return sides[steps.index(nearest)]
    doubt = "is not one of the sides" if nearest == UNLIKE else "could be either side"
    raise InputError(
        f'"{typed}" {doubt}. The sides are: {", ".join(sides)}. '
        "Use one of these, or name all the sides with --colors."
    )


def counts_by_side(typed: Mapping[str, int], sides: Sequence[str]) -> dict[str, int]:
    """Counts by typed colour as counts by side. A side not yet in view may be among them."""
    sides, counts = list(sides), {}
    for color, count in typed.items():
        side = side_meant(color, sides)
        if side in counts:
            raise InputError(
                f"Two counts are given for {side}. The sides are: {', '.join(sides)}. "
                "Give one count a side, or name all the sides with --colors."
            )
        sides += [side] * (side not in sides)
        counts[side] = count
    return counts
