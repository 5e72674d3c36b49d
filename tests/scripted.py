"""Play without pictures: what a camera would report of a board."""

from dataclasses import replace
from itertools import count

from scoring.events import Rest, Shot, Sunk, Tick
from scoring.position import Disc, Position
from scoring.shots import Contact, Path, ShotRecord, Struck

DEAD = 1
DISTANCE = {20: 0, 15: 50, 10: 150, 5: 250, DEAD: 289.5}


class ScriptedBoard:
    """`listener` takes happenings and their time, as `Session.tell` does."""

    has_a_target = True  # the referee sees one more opposing disc, so that no shot is open

    def __init__(self, listener, colors=("black", "natural")):
        self.listener, self.board = listener, Position(colors=colors)
        self.time_s, self.ids = 0.0, count(1)
        self.tell(Rest(self.board))

    def tell(self, *happenings):
        for happening in happenings:
            self.time_s += 0.1
            self.listener([happening], self.time_s)

    def wait(self, seconds):
        self.tell(*[Tick()] * round(10 * seconds))

    def shoot(self, color, value=None, *, takes_out=(), foul=False, snatched=False, known=True):
        """Returns the disc where it stops. It strikes an opposing disc; a foul, a peg first."""
        number = next(self.ids)
        disc = value and Disc(number, color, (number / 1000, DISTANCE[value]), 0.2, value == 20)
        other = next(side for side in self.board.colors if side != color)
        paths = Path(color, end_mm=disc and disc.xy_mm, sunk=value == 20), Path(other)
        contact = Contact(Struck.PEG, (0, 0)) if foul else Contact(Struck.DISC, (0, 0), other)
        target = [Disc(0, other, (0, 150))] * self.has_a_target
        before = replace(self.board, discs=(*self.board.discs, *target))
        left = [old for old in self.board.discs if old not in takes_out]
        after = replace(self.board, discs=(*left, *target, *[disc] * bool(disc)))
        record = ShotRecord(
            self.time_s, color, before, paths, (contact,), first_contact_known=known, after=after
        )
        self.board = replace(self.board, discs=(*left, *[disc] * bool(disc and not snatched)))
        self.tell(*[Sunk(color)] * (value == 20), Shot(record), Rest(self.board, snatched))
        return disc

    def play(self, *values):
        """A shot for each value, the sides taking turns."""
        colors = self.board.colors
        return [self.shoot(colors[n % len(colors)], value) for n, value in enumerate(values)]

    def lift(self, *discs):
        """Those discs, or all."""
        left = tuple(disc for disc in self.board.discs if discs and disc not in discs)
        self.board = replace(self.board, discs=left)
        self.tell(Tick(busy=True), Rest(self.board, handled=True))
