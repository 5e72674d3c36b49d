import pytest

from scoring.events import Outage, OutageCause
from vision.live.track.outages import Outages

DARK, COVERED, WATCHED = OutageCause.DARK, OutageCause.COVERED, None


def after(*spells):
    outages = Outages()
    for cause, seconds in spells:
        for _ in range(round(seconds * 8)):
            if cause is WATCHED:
                outages.note_watched(1 / 8)
            else:
                outages.note_blind(cause, 1 / 8)
    return outages


@pytest.mark.parametrize(
    ("spells", "reported", "lasting"),
    [
        ([(COVERED, 0.5), (WATCHED, 2)], None, None),
        ([(COVERED, 3)], Outage(COVERED, 3), COVERED),
        ([(COVERED, 3), (WATCHED, 2)], Outage(COVERED, 3), None),
        ([(DARK, 1), (WATCHED, 2), (COVERED, 2)], Outage(COVERED, 3), COVERED),
        ([(DARK, 0.75), (WATCHED, 0.25)] * 4, None, DARK),
    ],
    ids=["a blink", "now", "over", "two causes", "a view that keeps failing"],
)
def test_blind_spells_are_reported_once_and_told_of_while_they_last(spells, reported, lasting):
    outages = after(*spells)
    assert (outages.lasting, outages.report(), outages.report()) == (lasting, reported, None)
