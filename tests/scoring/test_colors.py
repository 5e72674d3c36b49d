"""Which side a typed colour means."""

import pytest

from scoring.colors import counts_by_side, side_colors, side_meant
from scoring.errors import InputError


@pytest.mark.parametrize(
    ("typed", "sides", "meant"),
    [
        ("BLACK", ["brown", "natural"], "brown"),
        ("white", ["black", "natural"], "natural"),
        ("brown", ["black", "brown"], "brown"),
        ("dark blue", ["blue", "red"], "blue"),
        ("orange", ["red", "blue"], "red"),
        ("red", ["black"], "red"),
        ("Grey", [], "gray"),
    ],
)
def test_a_typed_colour_means_the_nearest_side(typed, sides, meant):
    assert side_meant(typed, sides) == meant


@pytest.mark.parametrize(
    ("typed", "sides"),
    [("green", ["black", "natural"]), ("orange", ["red", "yellow"]), ("red", ["brown"])],
)
def test_a_third_or_ambiguous_colour_is_an_error_that_lists_the_sides(typed, sides):
    with pytest.raises(InputError, match=", ".join(sides)):
        side_meant(typed, sides)


def test_two_names_for_one_side_are_refused():
    with pytest.raises(InputError, match="Two counts"):
        counts_by_side({"black": 1, "brown": 2}, ["black", "red"])


@pytest.mark.parametrize("colors", [["red"], ["red", "RED"], ["red", "plaid"], ["red", ""]])
def test_unusable_sides_are_refused(colors):
    with pytest.raises(InputError):
        side_colors(colors)
