"""What makes a round that ends one for review."""

from dataclasses import replace

import pytest

from scoring.doubts import Doubt, DoubtKind, Status
from scoring.events import (
    EndRound,
)
from scoring.live.announcements import RoundEnded
from tests.scoring.live.table import B, N, Table

OK, REVIEW = Status.OK, Status.REVIEW


def test_practice_is_for_review():
    table = Table(discs=12)
    table.shoot(B, 15)
    table.shoot(N, 10)
    table.lift()
    assert table.rounds == [(15, 10, Status.REVIEW)]
    assert "2 of 24 shots" in table.of(RoundEnded)[0].position.message


def test_a_round_that_is_ended_with_lifted_discs_shows_what_it_books_and_is_for_review():
    table = Table(discs=3)
    table.lift(table.play(15, 10, 5, 5)[0])
    table.wait(5)
    table.tell(EndRound())
    assert (table.rounds, table.scores[-2:]) == ([(20, 15, Status.REVIEW)], [(5, 15), (20, 15)])


def test_unshot_discs_are_no_doubt():
    table = Table(discs=4)
    table.play(15, 10, 5, 15, 10)
    table.lift()
    assert table.rounds == [(30, 25, OK)]


@pytest.mark.parametrize(
    ("shots", "rounds"), [(0, []), (3, [(30, 15, REVIEW)]), (4, [(30, 30, OK)])]
)
def test_the_end_of_the_frames_gives_the_round_and_holds_an_unfinished_one(shots, rounds):
    table = Table(discs=2)
    table.play(*[15] * shots)
    table.tell(EndRound(cut_short=True))
    assert table.rounds == rounds


def test_shots_that_one_side_seems_to_have_skipped_are_a_doubt():
    table = Table(discs=3)
    table.shoot(B, 5), table.shoot(N, 5), table.shoot(B, 5), table.shoot(B, 5)
    table.lift()
    assert table.rounds == [(15, 5, REVIEW)]


@pytest.mark.parametrize(("shots", "status"), [(3, Status.REVIEW), (4, Status.OK)])
def test_a_hole_that_may_have_been_full_from_the_start_was_not_if_every_shot_was_seen(
    shots, status
):
    table = Table(discs=2)
    table.board = replace(table.board, suspicions=(Doubt("hole", DoubtKind.HOLE, "A 20?"),))
    table.play(*[10] * shots)
    table.tell(EndRound())
    assert table.of(RoundEnded)[0].status is status
