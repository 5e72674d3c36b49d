import pytest

from scoring.position import Disc, Position
from vision.findings import MaybeDisc, Reading
from vision.live.association import SinceLastRest, carry_over

DISC = Disc(7, "red", (0.0, 150.0), error_mm=0.2)
LAST = Reading(Position(colors=("red",), discs=(DISC,), last_id=7))
UNDISTURBED = SinceLastRest(is_undisturbed=lambda xy_mm: True)
HIDDEN = SinceLastRest(is_hidden=lambda xy_mm: True)
DISTURBED = SinceLastRest()


def seen_at(*ys_mm, color="red"):
    discs = tuple(Disc(n, color, (0.0, y_mm), error_mm=0.2) for n, y_mm in enumerate(ys_mm, 1))
    return Reading(Position(colors=(color,), discs=discs))


@pytest.mark.parametrize(
    ("now", "since", "discs"),
    [
        (seen_at(150.6), DISTURBED, [(7, 150)]),
        (seen_at(153), DISTURBED, [(8, 153)]),
        (seen_at(153), SinceLastRest(slack_mm=3), [(7, 150)]),
        (seen_at(150, color="black"), DISTURBED, [(8, 150)]),
        (seen_at(), DISTURBED, []),
        (seen_at(), UNDISTURBED, [(7, 150)]),
        (seen_at(60), HIDDEN, [(7, 150)]),
        (seen_at(150, 60), UNDISTURBED, [(7, 150)]),
        (seen_at(150, 300), DISTURBED, [(7, 150)]),
    ],
    ids=[
        "read a little differently",
        "nudged",
        "recalibrated",
        "replaced",
        "gone",
        "only missed",
        "under an arm",
        "a knot that was always there",
        "one being set up",
    ],
)
def test_a_disc_keeps_its_id_and_its_place_until_it_moves(now, since, discs):
    position = carry_over(LAST, now, since).position
    assert [(disc.id, disc.xy_mm[1]) for disc in position.discs] == discs


def test_a_doubt_stays_with_its_disc_and_goes_with_it():
    doubted = Reading(LAST.position, (MaybeDisc(DISC, is_counted=True),))
    assert carry_over(doubted, seen_at(150), DISTURBED).findings == doubted.findings
    assert carry_over(doubted, seen_at(60), DISTURBED).findings == ()
