"""A measure that cannot fail measures nothing."""

from collections import Counter

import pytest

from benchmarks.labels import has_totals
from benchmarks.stages import on_the_wrong_side

LABEL = {
    "colors": ["black", "natural"],
    "discs": [{"color": "black", "value": 15, "also": 10}, {"color": "natural", "value": 5}],
}


@pytest.mark.parametrize(
    ("pairs", "wrong"),
    [
        ({}, 0),
        ({("red", "pink"): 3, ("black", "brown"): 2}, 0),
        ({("red", "red"): 3, ("black", "red"): 2}, 2),
        ({("red", "red"): 3, ("red", "blue"): 1, ("black", "black"): 2}, 1),
    ],
)
def test_merged_and_split_sides_count_as_wrong(pairs, wrong):
    assert on_the_wrong_side(Counter(pairs)) == wrong


@pytest.mark.parametrize(
    ("totals", "is_right"),
    [
        ({"black": 15, "natural": 5}, True),
        ({"white": 5, "brown": 10}, True),
        ({"black": 5, "natural": 15}, False),
        ({"black": 20}, False),
        ({"black": 15, "natural": 5, "red": 5}, False),
        ({}, False),
    ],
)
def test_a_total_must_be_its_own_sides(totals, is_right):
    assert has_totals(totals, LABEL) == is_right
