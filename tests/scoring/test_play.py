"""Scripted rounds, with the mess of real play that the rendered clips lack."""

from dataclasses import replace

import pytest

from scoring.area import EVERYWHERE
from scoring.events import (
    ChangeTwenties,
    Corrected,
    EndRound,
    KnockedOut,
    NewSettings,
    Overrule,
    Rest,
    RoundEvent,
    ShotEvent,
    Tick,
)
from scoring.position import Action, Correction, Status
from tests.scoring.table import B, N, Table
from tests.scripted import DEAD


def full_round(table):
    return [table.shoot(color, value) for color, value in ((B, 15), (N, 10), (B, 5), (N, 5))]


def test_one_sweep_ends_the_round_with_the_totals_before_it():
    table = Table()
    full_round(table)
    table.lift()
    table.wait(30)
    assert table.rounds == [(20, 15, Status.OK)]
    assert table.scores[-2:] == [(20, 15), (0, 0)]


def test_clearing_disc_by_disc_announces_nothing_in_between():
    table = Table()
    for disc in reversed(full_round(table)):
        table.lift(disc)
        table.wait(1)
    assert table.rounds == [(20, 15, Status.OK)]
    assert table.scores[-2:] == [(20, 15), (0, 0)]


def test_slow_clearing_when_time_was_called_keeps_the_totals():
    table = Table(discs=3)
    for disc in full_round(table):
        table.lift(disc)
        table.wait(6)
    assert table.rounds == [(20, 15, Status.OK)]


def test_a_round_left_standing_is_announced_once_and_stands_until_cleared():
    table = Table()
    full_round(table)
    table.wait(5)
    assert (table.rounds, table.scores[-1]) == ([(20, 15, Status.OK)], (20, 15))
    table.lift()
    assert (len(table.rounds), table.scores[-1]) == (1, (0, 0))


def test_the_end_waits_for_a_last_foul_to_be_lifted():
    table = Table(discs=1)
    table.shoot(B, 15)
    foul = table.shoot(N, 10, foul=True)
    table.wait(10)
    assert not table.rounds
    table.lift(foul)
    table.wait(5)
    assert table.rounds == [(15, 0, Status.OK)]


def test_a_last_foul_swept_off_with_the_rest_is_for_review():
    table = Table(discs=1)
    table.shoot(B, 15)
    table.shoot(N, 10, foul=True)
    table.lift()
    assert table.rounds == [(15, 10, Status.REVIEW)]


def test_a_last_foul_that_the_referee_missed_still_comes_off():
    table = Table(discs=1)
    table.shoot(B, 15)
    table.lift(table.shoot(N, 10))
    table.wait(5)
    assert table.rounds == [(15, 0, Status.OK)]


@pytest.mark.parametrize(("pause_s", "natural"), [(0, 10), (3, 0)], ids=["a sweep", "a foul"])
def test_lifting_the_last_disc_after_an_unsure_call_is_for_review(pause_s, natural):
    table = Table(discs=1)
    table.shoot(B, 15)
    table.lift(table.shoot(N, 10, known=False))
    table.wait(pause_s)
    table.lift()
    assert table.rounds == [(15, natural, Status.REVIEW)]


def test_neither_a_take_out_nor_a_foul_that_empties_the_board_ends_the_round():
    table = Table(discs=3)
    table.shoot(N, takes_out=[table.shoot(B, 15)])
    table.lift(table.shoot(B, 10, foul=True))
    table.wait(60)
    assert not table.rounds
    assert table.scores == [(15, 0), (0, 0), (10, 0), (0, 0)]


def test_lifting_a_dead_disc_off_an_empty_board_ends_nothing():
    table = Table()
    table.shoot(N, takes_out=[table.shoot(B, 15)])
    table.lift(table.shoot(B, DEAD))
    assert not table.rounds


def test_a_twenty_counts_once_whether_it_lingers_or_is_snatched():
    table = Table(discs=3)
    sunk = table.shoot(B, 20)
    table.tell(Rest(table.board))
    table.lift(sunk)
    table.shoot(N, 20, snatched=True)
    assert table.scores == [(20, 0), (20, 20)]


def test_a_twenty_knocked_out_of_the_hole_no_longer_counts():
    table = Table()
    sunk = table.shoot(B, 20)
    table.tell(KnockedOut(B))
    table.shoot(N, 10, takes_out=[sunk])
    assert table.scores == [(20, 0), (0, 10)]


def test_a_round_of_twenties_alone_ends_and_the_next_starts_from_nothing():
    table = Table(discs=1)
    table.lift(table.shoot(B, 20))
    table.lift(table.shoot(N, 20))
    table.wait(5)
    table.lift(table.shoot(N, 20))
    assert table.rounds == [(20, 20, Status.OK)]
    assert table.scores[-3:] == [(20, 20), (0, 0), (0, 20)]


def test_practice_is_for_review():
    table = Table(discs=12)
    table.shoot(B, 15)
    table.shoot(N, 10)
    table.lift()
    assert table.rounds == [(15, 10, Status.REVIEW)]
    assert "2 of 24 shots" in table.of(RoundEvent)[0].position.message


def test_a_foul_twenty_stays_flagged_until_it_is_struck_or_overruled():
    for settle, expected in (
        (Tick(), (20, 5, Status.REVIEW)),
        (ChangeTwenties(B, -1), (0, 5, Status.OK)),
        (Overrule(foul=False), (20, 5, Status.OK)),
    ):
        table = Table()
        table.shoot(N, 5)
        table.shoot(B, 20, foul=True)
        table.tell(settle, EndRound(), EndRound())
        assert table.rounds == [expected]


def test_without_the_referee_there_are_no_calls_and_no_flags():
    table = Table(discs=1, referee=False)
    table.shoot(N, 5)
    table.shoot(B, 20, foul=True)
    table.tell(EndRound())
    assert (table.of(ShotEvent), table.rounds) == ([], [(20, 5, Status.OK)])


@pytest.mark.parametrize("seen", [20, 15, 10])
@pytest.mark.parametrize("called", [20, 15, 10, 0])
def test_a_disc_is_worth_what_a_person_calls_it(seen, called):
    table = Table(discs=3)
    table.shoot(N, 5)
    disc = table.shoot(B, seen)
    table.correct(Action.DECIDE, disc, value=called)
    assert table.scores[-1] == (called, 5)
    if called == 20:
        table.lift(disc)
    table.shoot(N, 5)
    assert table.scores[-1] == (called, 10)


@pytest.mark.parametrize(
    ("action", "change", "after"),
    [
        (Action.DECIDE, {"value": 15}, (35, 0)),
        (Action.MOVE, {"xy_mm": (0, 40)}, (35, 0)),
        (Action.RECOLOR, {"color": N}, (20, 20)),
        (Action.REMOVE, {}, (20, 0)),
    ],
)
def test_a_corrected_twenty_that_is_knocked_away_takes_no_other_with_it(action, change, after):
    table = Table(discs=3)
    table.lift(table.shoot(B, 20))
    disc = table.shoot(B, 20)
    table.correct(action, disc, **change)
    assert table.scores[-1] == after
    table.tell(KnockedOut(B))
    table.shoot(N, takes_out=[disc])
    assert table.scores[-1] == (20, 0)


def test_a_correction_holds_until_its_disc_moves():
    table = Table(discs=3)
    disc = table.shoot(B, 15)
    table.correct(Action.RECOLOR, disc, color=N)
    table.shoot(B, 5)
    table.shoot(N, takes_out=[disc])
    assert table.scores == [(15, 0), (0, 15), (5, 15), (5, 0)]


def test_an_added_disc_stays_until_its_place_changes_or_the_camera_sees_it():
    table = Table(discs=9)
    table.shoot(B, 15)
    table.correct(Action.ADD, color=N, xy_mm=(0, 150))
    table.shoot(B, 5)
    assert table.scores[-1] == (20, 10)
    table.shoot(N, 10)
    assert table.scores[-1] == (20, 10)
    table.correct(Action.ADD, color=N, xy_mm=(150, 0))
    table.tell(Rest(table.board, changed=EVERYWHERE))
    assert table.scores[-2:] == [(20, 20), (20, 10)]


@pytest.mark.parametrize("wait_s", [0, 5])
def test_neither_an_added_disc_nor_a_removed_one_holds_up_the_clearing(wait_s):
    table = Table()
    knot, *discs = full_round(table)
    table.correct(Action.REMOVE, knot)
    table.correct(Action.ADD, color=B, xy_mm=(150, 0))
    table.wait(wait_s)
    table.lift(*discs)
    table.shoot(B, 5)
    assert (table.rounds, table.scores[-2:]) == ([(15, 15, Status.OK)], [(0, 0), (5, 0)])


def test_no_foul_is_called_past_a_disc_that_the_camera_has_wrong():
    table = Table(discs=3)
    table.correct(Action.RECOLOR, table.shoot(B, 15), color=N)
    table.shoot(B, 10, foul=True)
    assert table.of(ShotEvent)[-1].ruling.call == "unsure"


@pytest.mark.parametrize(
    "said",
    [
        ChangeTwenties(N, 1),
        ChangeTwenties(B, -1),
        Overrule(foul=False),
        Corrected(Correction(Action.REMOVE, 1)),
        Corrected(Correction(Action.DECIDE, 2, value=15)),
        Corrected(Correction(Action.ADD, color=N, xy_mm=(150, 0))),
    ],
)
def test_undo_leaves_what_would_have_been_had_it_never_been_said(said):
    table, twin = Table(discs=9), Table(discs=9)
    for each, happening in ((table, said), (twin, Tick(busy=True))):
        each.shoot(N, 5)
        each.shoot(B, 20, foul=True)
        each.tell(happening)
        each.wait(3)
        each.shoot(N, 15)
    assert table.log.play != twin.log.play
    table.undo()
    assert (table.log.play, table.scores[-1]) == (twin.log.play, twin.scores[-1])


def test_what_changes_nothing_leaves_nothing_to_undo():
    table = Table()
    table.tell(ChangeTwenties(B, -1), Overrule(foul=True), EndRound())
    assert table.log.last_said is None


def test_after_its_end_only_people_change_a_round():
    table = Table(discs=1)
    first, sunk = table.shoot(B, 15), table.shoot(N, 20)
    table.tell(EndRound(), KnockedOut(N))
    table.shoot(B, 10, takes_out=[sunk])
    table.tell(ChangeTwenties(B, 1))
    table.correct(Action.DECIDE, first, value=10)
    table.undo()
    assert [totals for *totals, _ in table.rounds] == [[15, 20], [35, 20], [30, 20], [35, 20]]
    assert [event.amended for event in table.of(RoundEvent)] == [False, True, True, True]


def test_a_reopened_round_has_the_shots_that_came_after_its_end():
    table = Table(discs=1)
    table.shoot(B, 15)
    table.shoot(N, 10)
    table.wait(5)
    table.lift(table.shoot(B, 20))
    table.reopen()
    table.wait(30)
    assert (len(table.rounds), table.scores[-1]) == (1, (35, 10))
    table.lift()
    assert table.rounds[-1][:2] == (35, 10)


def test_a_round_that_is_ended_with_lifted_discs_shows_what_it_books_and_is_for_review():
    table = Table(discs=3)
    table.lift(full_round(table)[0])
    table.wait(5)
    table.tell(EndRound())
    assert (table.rounds, table.scores[-2:]) == ([(20, 15, Status.REVIEW)], [(5, 15), (20, 15)])


def test_a_round_keeps_the_settings_that_it_began_with():
    table = Table(game_id=1)
    table.shoot(B, 15)
    table.tell(NewSettings(replace(table.settings, game_id=2, discs=1)))
    table.shoot(N, 10)
    table.wait(5)
    assert not table.rounds
    table.lift()
    table.shoot(B, 5)
    table.shoot(N, 5)
    table.wait(5)
    assert [event.game_id for event in table.of(RoundEvent)] == [1, 2]


def test_the_log_does_not_grow_with_the_frames():
    table = Table(discs=3)
    table.shoot(B, 15)
    table.wait(1)
    length = len(table.log.entries)
    table.wait(60)
    assert len(table.log.entries) == length
