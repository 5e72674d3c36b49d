"""Scripted rounds, with the mess of real play that the rendered clips lack."""

from dataclasses import replace
from itertools import count

from scoring.events import (
    ChangeTwenties,
    EndRound,
    KnockedOut,
    Overrule,
    Rest,
    RoundEvent,
    ScoreEvent,
    Shot,
    ShotEvent,
    Sunk,
    Tick,
)
from scoring.play import Play, Terms, advance
from scoring.position import Disc, Position, Status
from scoring.shots import Contact, Path, ShotRecord, Struck

B, N = "black", "natural"
DEAD = 1
DISTANCE = {20: 0, 15: 50, 10: 150, 5: 250, DEAD: 289.5}


class Table:
    def __init__(self, discs=2, **terms):
        self.play, self.board = Play(Terms(discs=discs, **terms)), Position(colors=(B, N))
        self.events, self.time_s, self.ids = [], 0.0, count(1)
        self.tell(Rest(self.board))

    def tell(self, *happenings):
        for happening in happenings:
            self.time_s += 0.1
            self.play, events = advance(self.play, happening, self.time_s)
            self.events += events

    def wait(self, seconds):
        self.tell(*[Tick()] * round(10 * seconds))

    def shoot(self, color, value=None, *, takes_out=(), foul=False, snatched=False, known=True):
        """Returns the disc where it stops. It strikes an opposing disc; a foul, a peg first."""
        number = next(self.ids)
        disc = value and Disc(number, color, (number / 100, DISTANCE[value]), 0.2, value == 20)
        other = N if color == B else B
        paths = Path(color, end_mm=disc and disc.xy_mm, sunk=value == 20), Path(other)
        contact = Contact(Struck.PEG, (0, 0)) if foul else Contact(Struck.DISC, (0, 0), other)
        before = replace(self.board, discs=(*self.board.discs, Disc(0, other, (0, 150))))
        record = ShotRecord(
            self.time_s, color, before, paths, (contact,), first_contact_known=known
        )
        left = [old for old in self.board.discs if old not in takes_out]
        self.board = replace(self.board, discs=(*left, *[disc] * bool(disc and not snatched)))
        self.tell(*[Sunk(color)] * (value == 20), Shot(record), Rest(self.board, snatched))
        return disc

    def lift(self, *discs):
        left = tuple(disc for disc in self.board.discs if discs and disc not in discs)
        self.board = replace(self.board, discs=left)
        self.tell(Tick(busy=True), Rest(self.board, handled=True))

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def scores(self):
        return [tuple(side.total for side in event.sides) for event in self.of(ScoreEvent)]

    @property
    def rounds(self):
        return [(*(s.total for s in e.position.sides), e.status) for e in self.of(RoundEvent)]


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


def test_lifting_the_last_disc_after_an_unsure_call_is_for_review():
    table = Table(discs=1)
    table.shoot(B, 15)
    table.lift(table.shoot(N, 10, known=False))
    table.lift()
    assert table.rounds == [(15, 0, Status.REVIEW)]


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
