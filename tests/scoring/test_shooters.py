"""Which player took a shot, of which the camera saw only the colour."""

import pytest

from scoring.game import set_up
from scoring.shooters import shooter


@pytest.mark.parametrize(
    ("players", "rounds_before", "shots", "who"),
    [
        ("AB", 1, "y", "B"),
        ("AB", 0, "y", "B"),
        ("ABCD", 0, "xyx", "C"),
        ("ABCD", 3, "yxy", "B"),
        ("ABCD", 0, "xx", "A & C"),
        ("ABCD", 1, "xyx", "A & C"),
        ("ABC", 2, "yxy", "B"),
        ("AB", 0, "z", None),
    ],
)
def test_a_partner_is_named_only_while_the_turns_are_in_order(players, rounds_before, shots, who):
    setup = set_up(players, first=0, colors="xy")
    assert shooter(setup, rounds_before, shots) == who
