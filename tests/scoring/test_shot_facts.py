from dataclasses import replace

import pytest

from scoring.events import ChangeTwenties, EndRound, Overrule, RoundEvent
from scoring.position import Action, Disc, Position
from scoring.practice import Practice
from scoring.rules import Call, Rules
from scoring.shot_facts import Outcome, is_twenty, outcome_of, takeouts
from scoring.shots import Contact, FoulRules, Path, ShotRecord, Struck, is_open, rule_on
from tests.scoring.table import B, N, Table

IN_HOLE, IN_PLAY, DEAD = (0, 0), (0, 150), (0, 300)


def position(*discs, first_id):
    placed = (Disc(first_id + n, c, xy, in_hole=xy == IN_HOLE) for n, (c, xy) in enumerate(discs))
    return Position(colors=(B, N), discs=tuple(placed))


@pytest.mark.parametrize(
    ("before", "after", "came_back", "facts"),
    [
        ([], [(B, IN_HOLE)], False, (True, True, 0)),
        ([(B, IN_PLAY), (N, DEAD)], [(B, IN_PLAY)], False, (True, False, 0)),
        ([(N, IN_PLAY), (N, (90, 0))], [(B, IN_HOLE)], False, (False, True, 2)),
        ([(N, IN_PLAY)], [(N, DEAD)], False, (False, False, 1)),
        ([(N, IN_PLAY)], [(N, IN_HOLE)], False, (False, False, 0)),
        ([(N, IN_PLAY)], [(N, (0, 250))], False, (False, False, 0)),
        ([(N, IN_PLAY)], [(N, (0, 250))], True, (False, False, 1)),
    ],
    ids=["open 20", "dead disc", "double", "onto the line", "sunk", "nudged", "bounced back"],
)
def test_open_twenty_and_takeouts(before, after, came_back, facts):
    struck = [Path(N, end_mm=xy, came_back=came_back) for color, xy in after if color == N]
    record = ShotRecord(
        0, B, position(*before, first_id=1), (Path(B), *struck), after=position(*after, first_id=9)
    )
    ruling = rule_on(record, FoulRules.of(Rules.CLASSIC))
    assert (is_open(record), is_twenty(record), takeouts(record, ruling)) == facts


@pytest.mark.parametrize("turn", [1, 1j, -1, 0.6 - 0.8j])
@pytest.mark.parametrize(
    ("end", "peg", "outcome"),
    [
        (5 - 60j, None, Outcome.SHORT),
        (-20 + 90j, None, Outcome.LONG),
        (-40 + 10j, None, Outcome.LEFT),
        (40 - 10j, None, Outcome.RIGHT),
        (-50 - 200j, 22 - 105j, Outcome.RIGHT),
    ],
)
def test_a_miss_falls_the_same_way_from_any_seat(turn, end, peg, outcome):
    def seen(point):
        return (point * turn).real, (point * turn).imag

    path = Path(B, (seen(-305j), seen(end)), seen(end))
    contacts = (Contact(Struck.PEG, seen(peg)),) if peg else ()
    record = ShotRecord(0, B, Position(), (path,), contacts, seen(-305j))
    assert outcome_of(record) is outcome
    assert outcome_of(replace(record, origin_mm=None)) is Outcome.UNCLEAR


def test_practice_counts_streaks_and_finds_a_habit():
    practice, habits = Practice(), []
    for outcome in ["short", "twenty", "twenty", "short", "left", "short", "twenty"]:
        practice = practice.after(Outcome(outcome))
        habits.append(practice.habit)
    assert (practice.tried, practice.streak, practice.best_streak) == (7, 1, 2)
    assert habits == [None] * 5 + [Outcome.SHORT] * 2


def kept_by(table):
    table.tell(EndRound())
    return table.of(RoundEvent)[-1].shots


def facts(table, *names):
    return [tuple(getattr(shot, name) for name in names) for shot in kept_by(table).facts]


def running(table):
    return [tuple(shot.totals.values()) for shot in kept_by(table).facts]


@pytest.fixture
def table():
    table = Table(discs=4)
    table.has_a_target = False
    return table


def test_a_round_keeps_its_shots_with_the_totals_that_players_left(table):
    table.lift(table.shoot(B, 20))
    target = table.shoot(N, 15)
    table.shoot(B, 10, takes_out=[target])
    table.lift(table.shoot(N, 5, foul=True))
    assert facts(table, "open", "twenty", "takeouts", "foul") == [
        (True, True, 0, False),
        (True, False, 0, False),
        (False, False, 1, False),
        (False, False, 0, True),
    ]
    assert running(table) == [(20, 0), (20, 15), (30, 0), (30, 0)]
    drawing = kept_by(table).drawings[2]
    assert ([d.color for d in drawing.before], [d.value for d in drawing.after]) == ([N], [10])


def test_a_twenty_that_is_added_or_struck_reaches_its_own_shot_and_undo_takes_it_back(table):
    table.shoot(B)
    table.lift(table.shoot(N, 20))
    table.shoot(B, 15)
    table.shoot(N, 5)
    table.tell(EndRound(), ChangeTwenties(B, 1), ChangeTwenties(N, -1))
    assert facts(table, "twenty") == [(True,), (False,), (False,), (False,)]
    assert running(table) == [(20, 0), (20, 0), (35, 0), (35, 5)]
    table.undo()
    assert facts(table, "twenty") == [(True,), (True,), (False,), (False,)]


def test_a_corrected_disc_is_corrected_on_every_board(table):
    disc, _ = table.play(15, 10)
    table.correct(Action.DECIDE, disc, value=0)
    assert facts(table, "open") == [(True,), (True,)]
    assert running(table) == [(0, 0), (0, 10)]


def test_an_overrule_reaches_the_kept_shot_even_after_the_round_has_ended(table):
    table.play(15, 10, 5)
    table.lift(table.shoot(N, 5, foul=True))
    assert facts(table, "call", "overruled")[-1] == (Call.CAROM, False)
    table.tell(Overrule(foul=False))
    assert facts(table, "call", "foul", "overruled")[-1] == (Call.VALID, False, True)
