"""The state of a live round, what is in doubt about it, and its end."""

from collections import Counter
from dataclasses import dataclass, field, replace

from scoring import kept_shots, unseen
from scoring.amendments import Amendments, is_added
from scoring.events import (
    Event,
    Outage,
    RoundEvent,
    RoundSettings,
    ShotEvent,
)
from scoring.kept_shots import KeptShot
from scoring.position import Disc, Doubt, DoubtKind, Position, general_doubt
from scoring.shot_facts import RoundShots
from scoring.turns import Taken

FEWEST_SHOTS = 0.5  # of a full round; fewer is practice


@dataclass(frozen=True)
class Play:
    """The state of one round."""

    settings: RoundSettings = field(default_factory=RoundSettings)
    next_settings: RoundSettings = field(default_factory=RoundSettings)
    number: int = 0  # of the rounds that were watched
    seen: Position = field(default_factory=Position)  # what the camera makes of the board
    amendments: Amendments = field(default_factory=Amendments)
    board: Position = field(default_factory=Position)  # what is there: `seen`, amended
    counted: Position = field(default_factory=Position)  # what the running score is made of
    final: Position | None = None  # what was counted before hands began to take discs off
    twenties: tuple[str, ...] = ()
    fouled_twenties: tuple[str, ...] = ()
    shots: tuple[Taken, ...] = ()
    kept: tuple[KeptShot, ...] = ()  # those of them that were seen
    unseen_stretches: int = 0  # in which the board changed
    doubts: tuple[Doubt, ...] = ()
    outages: tuple[Outage, ...] = ()  # they matter if shots turn out to be missing
    maybe_shots: int = 0  # the most that those can have hidden without a trace
    sunk: tuple[str, ...] = ()  # the 20s that the camera counted
    just_sunk: tuple[str, ...] = ()  # those since the last rest
    last_shot: ShotEvent | None = None
    awaits_rest: bool = False  # there has been no rest since the last shot
    liftable: frozenset[int] = frozenset()  # the discs that the last shot moved
    count_at_s: float | None = None  # when `board` becomes `counted`
    calm_since_s: float = 0.0
    over: bool = False  # the round has been announced, and its discs are not yet cleared
    reopened: bool = False  # a person took its end back, so only the clearing can end it

    @classmethod
    def opening(cls, settings: RoundSettings, board: Position, number: int = 0) -> "Play":
        return cls(settings, settings, number, board, Amendments(), board, board)

    @property
    def begun(self) -> bool:
        return bool(self.over or self.shots or self.twenties or in_play(self.board))

    @property
    def is_under_way(self) -> bool:
        """Whether there is, or may be, anything to announce."""
        position = self._with_twenties(self.final or self.counted)
        may_be_a_twenty = any(doubt.kind is DoubtKind.HOLE for doubt in position.doubts)
        return bool(self.shots or may_be_a_twenty or any(side.total for side in position.sides))

    @property
    def shown(self) -> Position:
        """The discs that people see marked, and correct."""
        return self.counted if self.over else self.board

    def discs_left(self, color: str) -> int:
        return max(self.settings.discs - sum(shot == color for shot, _ in self.shots), 0)

    @property
    def used_up(self) -> bool:
        colors = self.board.colors
        return len(colors) > 1 and not any(map(self.discs_left, colors))

    @property
    def all_shots(self) -> int:
        return self.settings.discs * max(len(self.board.colors), 2)

    @property
    def fewest_shots_due(self) -> int:
        return max(self.all_shots - len(self.shots) - self.maybe_shots, 0)

    @property
    def too_few_shots(self) -> bool:
        return len(self.shots) < FEWEST_SHOTS * self.all_shots

    @property
    def position(self) -> Position:
        """The running score, with every 20 as one set aside."""
        return self._with_twenties(self.counted)

    def _with_twenties(self, position: Position) -> Position:
        colors = tuple(dict.fromkeys((*self.board.colors, *position.colors, *self.twenties)))
        return replace(
            position,
            colors=colors,
            discs=on_surface(position),
            set_aside={color: self.twenties.count(color) for color in colors},
            discs_a_side=self.settings.discs,
        )

    def outcome(self) -> Position:
        position = self._with_twenties(self.final or self.counted)
        # With every shot seen, no 20 can have lain in the hole from the start.
        suspicions = (
            doubt
            for doubt in position.suspicions
            if not (self.used_up and doubt.kind is DoubtKind.HOLE and doubt.disc is None)
        )
        return replace(position, suspicions=(*suspicions, *self._round_doubts()))

    def _round_doubts(self) -> list[Doubt]:
        doubts = list(self.doubts)
        if not (self.used_up or any(doubt.kind is DoubtKind.UNSEEN for doubt in doubts)):
            doubts += self._missing_shots()
        taken = Counter(color for color, _ in self.shots)
        if max(taken.values(), default=0) > self.settings.discs and not self.reopened:
            message = f"More shots were seen than the {self.settings.discs} discs that a side has."
            doubts.append(general_doubt(DoubtKind.COUNT, message))
        if self.settings.referee and any(
            not d.in_hole for d in to_lift(self, self.final or self.counted)
        ):
            message = "A disc that the last call sent to the ditch is still counted."
            doubts.append(general_doubt(DoubtKind.FOUL, message))
        for color in dict.fromkeys(self.fouled_twenties):
            message = f"A 20 for {color} came from a foul, and is still counted."
            doubts.append(general_doubt(DoubtKind.FOUL, message, key=color))
        return doubts

    def _missing_shots(self) -> list[Doubt]:
        """Discs may go unshot when time is called. That is a doubt only with some other sign."""
        seen = f"{len(self.shots)} of {self.all_shots} shots were seen"
        taken = [self.settings.discs - self.discs_left(color) for color in self.board.colors]
        if self.outages:
            longest = max(self.outages, key=lambda outage: outage.duration_s)
            message = f"{unseen.describe(longest)}, and only {seen}: check for a missed 20."
        elif self.too_few_shots:
            message = f"Only {seen}: was this practice?"
        elif max(taken, default=0) - min(taken, default=0) > 1:
            message = f"The sides did not take turns, and only {seen}: check for a missed 20."
        else:
            return []
        return [general_doubt(DoubtKind.SHOTS, message)]


def on_surface(position: Position) -> tuple[Disc, ...]:
    return tuple(disc for disc in position.discs if not disc.in_hole)


def in_play(position: Position) -> set[int]:
    """The discs on the surface that score. Lifting a dead one changes nothing."""
    return {disc.id for disc in on_surface(position) if position.value(disc)}


def to_lift(play: Play, position: Position) -> list[Disc]:
    """The discs that the players have yet to take off: a 20, and what the last call ditched."""
    ends = {path.end_mm for path in play.last_shot.ruling.to_ditch} if play.last_shot else set()
    return [disc for disc in position.discs if disc.in_hole or disc.xy_mm in ends]


def doubting(play: Play, message: str, kind: DoubtKind = DoubtKind.HAND, key: str = "") -> Play:
    doubt = general_doubt(kind, message, key=key)
    is_known = any(known.id == doubt.id for known in play.doubts)
    return play if is_known else replace(play, doubts=(*play.doubts, doubt))


def round_event(play: Play, time_s: float) -> RoundEvent:
    outcome, records = play.outcome(), [shot.called.record for shot in play.kept]
    may_hide_shots = bool(play.outages) and not play.used_up
    shots = RoundShots(
        facts=kept_shots.facts_of(play.kept, outcome, len(play.shots)),
        turns=tuple(color for color, _ in play.shots),
        unseen_stretches=max(play.unseen_stretches, len(play.outages) if may_hide_shots else 0),
        fouls=play.settings.foul_rules.fouls,
        drawings=tuple(map(kept_shots.drawing_of, records)),
        board=kept_shots.board_of(records[-1]) if records else None,
    )
    return RoundEvent(time_s, play.number, play.settings.game_id, outcome, shots=shots)


def end_round(play: Play, time_s: float, events: list[Event]) -> Play:
    """From here on only people can change the round."""
    if play.over or not play.is_under_way:
        return play
    play = replace(play, just_sunk=())
    play = replace(play, over=True, counted=play.final or play.counted, final=None, count_at_s=None)
    events.append(round_event(play, time_s))
    return play


def is_cleared(play: Play) -> bool:
    """Of a round that is over. Whether an added disc is still there, the camera cannot say."""
    return all(map(is_added, in_play(play.board)))


def next_round(play: Play) -> Play:
    amendments = play.amendments.for_next_round(play.seen)
    opening = Play.opening(play.next_settings, amendments.over(play.seen), play.number + 1)
    return replace(opening, seen=play.seen, amendments=amendments)
