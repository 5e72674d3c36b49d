"""What discs add up to, and who leads."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.totals import add_up, lead


@pytest.mark.parametrize(
    ("totals", "expected"),
    [
        ([], (None, 0)),
        ([30], (0, 30)),
        ([10, 55], (1, 45)),
        ([5, 5], (None, 0)),
        ([5, 40, 30], (1, 10)),
    ],
)
def test_lead(totals, expected):
    assert lead(totals) == expected


def test_twenties_set_aside_are_added():
    black, red = add_up(["black", "red"], [("black", 20), ("black", 5), ("red", 0)], {"black": 2})
    assert (black.total, black.twenties, red.total) == (65, 3, 0)


@given(st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from([0, 5, 10, 15, 20]))))
def test_swapping_sides_swaps_the_result(discs):
    swapped = [("b" if color == "a" else "a", value) for color, value in discs]
    (winner, by), (other, other_by) = (
        lead([side.total for side in add_up("ab", board, {})]) for board in (discs, swapped)
    )
    assert by == other_by == abs(sum(v if color == "a" else -v for color, v in discs))
    assert other == (None if winner is None else 1 - winner)
