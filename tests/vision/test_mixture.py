import numpy as np
import pytest

from tests.vision.colors import SURE, discs, sorted_out
from vision.color import ColorSample
from vision.palette import Palette


@pytest.mark.parametrize(
    "counts",
    [
        {},
        {"black": 9},
        {"natural": 12},
        {"black": 7, "natural": 5},
        {"black": 2, "red": 1},
        {"black": 8, "purple": 1},
        {"white": 4, "natural": 4},
        {"red": 3, "blue": 3, "green": 2},
        {"red": 3, "blue": 2, "black": 3, "natural": 2},
    ],
    ids=lambda counts: "-".join(counts) or "none",
)
def test_the_sides_are_found_and_named(counts):
    for seed in range(8):
        samples = discs(seed, **counts)
        palette = sorted_out(samples)
        assert set(palette.labs) == set(counts)
        expected = [color for color, count in counts.items() for _ in range(count)]
        assert [palette.side_of(sample) for sample in samples] == expected


@pytest.mark.parametrize("glare", [0.15, 0.25, 0.35])
def test_glare_on_one_dark_disc_makes_no_third_side(glare):
    shiny = ColorSample(np.array([14 + 86 * glare, 0, 0]))
    palette = sorted_out([*discs(black=4, white=5), shiny])
    assert (set(palette.labs), palette.side_of(shiny)) == ({"black", "white"}, "black")


def test_one_thing_of_another_colour_is_no_proof_of_a_third_side():
    (cap,) = discs(green=1)
    palette = sorted_out([*discs(black=5, natural=5), cap], log_odds=[SURE] * 11)
    assert set(palette.labs) == {"black", "natural"}
    assert palette.log_odds_by_color(cap) < -5


def test_sides_that_come_into_view_one_by_one_keep_their_names():
    first = sorted_out(discs(black=1))
    browner = [ColorSample(np.array([24.0, 7, 9]))] * 3
    second = sorted_out([*browner, *discs(red=1)], first)
    assert list(second.labs) == ["black", "red"]
    assert list(sorted_out(discs(red=2), second).seen) == ["black", "red"]


def test_named_sides_are_all_that_there_are():
    palette = sorted_out(discs(black=3, red=3, blue=3), Palette.of(["red", "brown"]))
    assert list(palette.labs) == ["red", "brown"]
    assert palette.side_of(discs(red=1)[0]) == "red"
