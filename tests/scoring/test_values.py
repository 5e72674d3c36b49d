"""What one disc is worth."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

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
