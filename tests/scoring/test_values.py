import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.totals import add_up, lead
from scoring.values import Rings, call_line

RINGS = Rings((100, 200, 300), 2)


@pytest.mark.parametrize(
    ("distance", "value", "gap"),
    [
        (10, 15, 73),
        (82.9, 15, 0.1),
        (83, 10, 0),  # a touch takes the lower value
        (100, 10, -17),
        (182.9, 10, 0.1),
        (183, 5, 0),
        (282.9, 5, 0.1),
        (283, 0, 0),
        (325, 0, -42),
    ],
)
def test_value_and_gap(distance, value, gap):
    call = call_line(distance, 16, RINGS)
    assert (call.value, call.gap_mm) == (value, pytest.approx(gap))


@given(st.floats(0, 340), st.floats(0, 340))
def test_a_disc_moved_outward_never_gains(distance, further):
    assert call_line(distance + further, 16, RINGS).value <= call_line(distance, 16, RINGS).value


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
