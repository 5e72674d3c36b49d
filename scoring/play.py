"""Live play as a pure reducer: from what happened at the board to scores, calls and rounds."""

from collections import Counter
from dataclasses import dataclass, field, replace

from scoring import unseen
from scoring.amendments import Amendments, is_added
from scoring.events import (
    ChangeTwenties,
    Corrected,
    EndRound,
    Event,
    Happening,
    KnockedOut,
    NewSettings,
    Outage,
    Overrule,
    Rest,
    RoundEvent,
    RoundSettings,
    Shot,
    ShotEvent,
    Sunk,
    Tick,
)
from scoring.position import Correction, Disc, Doubt, DoubtKind, Position, general_doubt
from scoring.rules import Call
from scoring.shots import Ruling, ShotRecord, rule_on, ruling_for
from scoring.turns import Taken, conduct_notes

LAST_LOOK_S = 4.0  # after the last disc, the board must be left alone this long
LIFTING_S = 20.0  # or this long, while a foul or a 20 still waits to be lifted
# Discs taken off by hand may be the start of the clearing. They leave the score when no more go.
LATE_FOUL_S = 2.0
RETHINK_S = 4.0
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
    doubts: tuple[Doubt, ...] = ()
    outages: tuple[Outage, ...] = ()  # they matter if shots turn out to be missing
    sunk: tuple[str, ...] = ()  # the 20s that the camera counted
    just_sunk: tuple[str, ...] = ()  # those since the last rest
    last_shot: ShotEvent | None = None
    shot_unseen: bool = False  # there has been no rest since the last shot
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
        return bool(self.over or self.shots or self.twenties or _in_play(self.board))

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
            discs=_on_surface(position),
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


def _on_surface(position: Position) -> tuple[Disc, ...]:
    return tuple(disc for disc in position.discs if not disc.in_hole)


def _in_play(position: Position) -> set[int]:
    """The discs on the surface that score. Lifting a dead one changes nothing."""
    return {disc.id for disc in _on_surface(position) if position.value(disc)}


def _without(colors: tuple[str, ...], color: str) -> tuple[str, ...]:
    index = colors.index(color) if color in colors else len(colors)
    return colors[:index] + colors[index + 1 :]


def advance(play: Play, happening: Happening, time_s: float) -> tuple[Play, list[Event]]:
    """The state after one happening, and the calls and the end of a round that it brings."""
    events: list[Event] = []
    if not isinstance(happening, NewSettings) and happening != Tick(busy=False):
        play = replace(play, calm_since_s=time_s)
    if not play.begun and play.settings != play.next_settings:
        play = replace(play, settings=play.next_settings)
    match happening:
        case Shot():
            play = _shot(_open_round(play, time_s, events), happening, events)
        case Sunk(color):  # it is seen before the shot that sank it is
            play = _open_round(play, time_s, events)
            play = play if play.over else _sunk(play, color)
        case KnockedOut(color) if not play.over:
            play = _knocked_out(play, color)
        case Rest():
            play = _rest(play, happening, time_s, events)
        case Tick(busy=False):
            play = _wait(play, time_s, events)
        case ChangeTwenties(color, by):
            play = _change_twenties(play, color, by)
        case Corrected(correction):
            play = _correct(play, correction)
        case Overrule(foul) if play.last_shot:
            play = _overrule(play, play.last_shot, foul, events)
        case EndRound(cut_short):
            play = _doubting_lifted(play)
            if cut_short and play.is_under_way and not (play.used_up or play.over):
                message = "The watch ended in the middle of this round."
                play = _doubting(play, message, DoubtKind.UNSEEN, "end")
            play = _end(play, time_s, events)
        case NewSettings(settings, at_once):
            # A round that began with no game at the table has no other that it could belong to.
            now = at_once or not play.begun or (play.settings.game_id is None and not play.over)
            play = replace(play, settings=settings if now else play.settings)
            play = replace(play, next_settings=settings)
    return play, events


def round_event(play: Play, time_s: float) -> RoundEvent:
    return RoundEvent(time_s, play.number, play.settings.game_id, play.outcome())


def _next_round(play: Play) -> Play:
    amendments = play.amendments.for_next_round(play.seen)
    opening = Play.opening(play.next_settings, amendments.over(play.seen), play.number + 1)
    return replace(opening, seen=play.seen, amendments=amendments)


def _end(play: Play, time_s: float, events: list[Event]) -> Play:
    """From here on only people can change the round."""
    if play.over or not play.is_under_way:
        return play
    play = replace(play, just_sunk=())
    play = replace(play, over=True, counted=play.final or play.counted, final=None, count_at_s=None)
    events.append(round_event(play, time_s))
    return play


def _is_cleared(play: Play) -> bool:
    """Of a round that is over. Whether an added disc is still there, the camera cannot say."""
    return all(map(is_added, _in_play(play.board)))


def _open_round(play: Play, time_s: float, events: list[Event]) -> Play:
    """A shot after the last one starts the next round, if the board is empty."""
    if play.used_up and not play.board.discs:
        play = _end(play, time_s, events)
    if play.over:
        return _next_round(play) if _is_cleared(play) else play
    shots_left = play.all_shots - len(play.shots)
    if play.shots and not _in_play(play.board) and shots_left <= unseen.most_shots_in(play.outages):
        # With nothing to clear, the round may have ended unseen, and this shot open the next.
        message = "Shots may have been missed, so two rounds may have been taken for one."
        play = _doubting(play, message, DoubtKind.UNSEEN, "joined") if play.outages else play
    scoreless = not (play.twenties or _in_play(play.board))
    if scoreless and play.settings.game_id != play.next_settings.game_id:
        # The shots so far may have been practice, and this one the new game's first.
        message = "Another game was started while the board was empty: is this round part of it?"
        return _doubting(play, message, DoubtKind.GAME)
    return play


def _change_twenties(play: Play, color: str, by: int) -> Play:
    if by > 0:
        return replace(play, twenties=(*play.twenties, color))
    fouled = _without(play.fouled_twenties, color)
    return replace(play, twenties=_without(play.twenties, color), fouled_twenties=fouled)


def _sunk(play: Play, color: str) -> Play:
    play = replace(play, sunk=(*play.sunk, color), just_sunk=(*play.just_sunk, color))
    return _within_discs(_change_twenties(play, color, 1), [])


def _within_discs(play: Play, in_play: list[Disc]) -> Play:
    """Without the 20s just seen that would give a side more than it has to play."""
    if play.reopened:  # a person says that there is more to this round
        return play
    for color in play.just_sunk:
        twenties = min(play.sunk.count(color), play.twenties.count(color))
        if twenties + sum(disc.color == color for disc in in_play) > play.settings.discs:
            play = replace(_change_twenties(play, color, -1), sunk=_without(play.sunk, color))
            play = replace(play, just_sunk=_without(play.just_sunk, color))
            message = f"A 20 for {color} was not counted, for that side had no disc left to sink."
            play = _doubting(play, message, DoubtKind.TWENTIES, color)
    return play


def _knocked_out(play: Play, color: str) -> Play:
    """The disc in the hole counted as a person called it, if one did."""
    for disc in play.seen.discs:
        if disc.in_hole and disc.id in play.amendments.discs:
            called = play.amendments.discs[disc.id]
            if not (called and called.in_hole):
                return play
            color = called.color
    return replace(play, twenties=_without(play.twenties, color))


def _correct(play: Play, correction: Correction) -> Play:
    change = Amendments.of(correction, play.shown)
    # A disc in the hole is counted among the 20s, which outlast it.
    before = (disc for disc in play.shown.discs if disc.id in change.discs)
    for by, discs in ((-1, before), (1, filter(None, change.discs.values()))):
        for disc in discs:
            play = _change_twenties(play, disc.color, by) if disc.in_hole else play
    return replace(
        play,
        amendments=play.amendments | change,
        board=change.over(play.board),
        counted=change.over(play.counted),
        final=play.final and change.over(play.final),
    )


def _shot(play: Play, shot: Shot, events: list[Event]) -> Play:
    record = replace(shot.record, before=play.amendments.over(shot.record.before))
    taken, settings = (record.color, shot.quadrant), play.settings
    notes = conduct_notes(taken, play.shots, record.before.colors, doubles=settings.doubles)
    called = ShotEvent(record, _ruling(play, record), () if play.outages else notes)
    if settings.referee:
        events.append(called)
    if play.over:
        return replace(play, shot_unseen=True)
    play = replace(play, shots=(*play.shots, taken), shot_unseen=True, final=None, count_at_s=None)
    return _under(replace(play, last_shot=None), called)


def _ruling(play: Play, record: ShotRecord) -> Ruling:
    ruling = rule_on(record, play.settings.house)
    if ruling.foul and play.amendments.mislead_the_referee(play.seen):
        return ruling_for(record, play.settings.house, Call.UNSURE)
    return ruling


def _under(play: Play, called: ShotEvent) -> Play:
    """Play with `called` as the call on the last shot, in place of any other."""
    fouled = play.fouled_twenties
    for path in play.last_shot.ruling.to_ditch if play.last_shot else ():
        fouled = _without(fouled, path.color) if path.sunk else fouled
    if play.settings.referee:
        fouled += tuple(path.color for path in called.ruling.to_ditch if path.sunk)
    return replace(play, last_shot=called, fouled_twenties=fouled)


def _overrule(play: Play, last: ShotEvent, foul: bool, events: list[Event]) -> Play:
    ruling = ruling_for(last.record, play.settings.house, Call.MISS if foul else Call.VALID)
    call = last.ruling.call if foul and last.ruling.call is not Call.VALID else Call.UNSURE
    called = replace(last, ruling=replace(ruling, call=call) if foul else ruling, overruled=True)
    events.append(called)
    return _under(play, called)


def _rest(play: Play, rest: Rest, time_s: float, events: list[Event]) -> Play:
    was, before = play, _in_play(play.board)
    by_shot = play.shot_unseen or rest.is_rebound
    play = _seeing(play, rest)
    play = _within_discs(play, [d for d in play.board.discs if d.id in _in_play(play.board)])
    play = replace(play, shot_unseen=False, just_sunk=())
    change = unseen.BoardChange(was.seen, rest.position)
    if why := unseen.what_was_missed(rest, change, by_shot=by_shot):
        return _after_the_unseen(play, was, rest, why, time_s, events)
    if rest.outage:
        play = replace(play, outages=(*play.outages, rest.outage))
    now = _in_play(play.board)
    gone = before - now
    if play.over:
        hole_was_full = any(disc.in_hole for disc in was.board.discs)
        emptied = rest.handled and _is_cleared(play) and not by_shot
        return _next_round(play) if emptied and (gone or not hole_was_full) else play
    if by_shot:
        play = replace(play, counted=play.board, liftable=frozenset(now - before))
        hurried = "A hand reached in before the last shot's discs had been read."
        return _doubting(play, hurried) if rest.handled and gone and play.used_up else play
    if odd := unseen.odd_twenty(rest, change, was.just_sunk):
        play = _doubting(play, odd, DoubtKind.TWENTIES)
    play = replace(play, liftable=play.liftable | (now - before))
    if not (gone and rest.handled):
        return play if play.count_at_s else replace(play, counted=play.board)
    lifted = [disc for disc in _on_surface(play.counted) if disc.id in gone]
    return _taken_off(play, lifted, time_s, events)


def _after_the_unseen(
    play: Play, was: Play, rest: Rest, why: str, time_s: float, events: list[Event]
) -> Play:
    """The board has changed in a way that was not watched. It may have been cleared."""
    change, outage = unseen.BoardChange(was.seen, rest.position), rest.outage
    outages = (*play.outages, outage) if outage else play.outages
    had_finished = was.over or (was.used_up and not was.shot_unseen)
    if not had_finished:
        play = _doubting(play, why, DoubtKind.UNSEEN)
    shots_left = 0 if had_finished else play.all_shots - len(play.shots)
    if not unseen.was_cleared(change, shots_left, outages):
        if play.over:
            return play
        gained = change.gained - Counter([play.shots[-1][0]] if was.shot_unseen else [])
        shots = (*play.shots, *((color, None) for color in gained.elements()))
        play = replace(play, shots=shots, outages=outages, final=None, count_at_s=None)
        play = replace(play, counted=play.board, liftable=frozenset(change.arrived_ids))
        return _doubting(play, why, DoubtKind.UNSEEN)
    play = _next_round(_end(play, time_s, events))
    shots = tuple((color, None) for color in change.after_counts.elements())
    play = replace(play, shots=shots, outages=(outage,) if outage else ())
    return _doubting(play, why, DoubtKind.UNSEEN) if shots else play


def _seeing(play: Play, rest: Rest) -> Play:
    before, now = _in_play(play.board), _in_play(play.amendments.over(rest.position))
    swept = rest.handled and len(before - now) > 1 and all(map(is_added, now))
    amendments = play.amendments.after(rest, swept=swept)
    board = amendments.over(rest.position)
    return replace(play, seen=rest.position, amendments=amendments, board=board)


def _doubting(play: Play, message: str, kind: DoubtKind = DoubtKind.HAND, key: str = "") -> Play:
    doubt = general_doubt(kind, message, key=key)
    is_known = any(known.id == doubt.id for known in play.doubts)
    return play if is_known else replace(play, doubts=(*play.doubts, doubt))


def _doubting_lifted(play: Play) -> Play:
    """A round that is ended with other totals than those shown needs a look."""
    if play.outcome().sides == play.position.sides:
        return play
    return _doubting(
        play, "Discs were lifted after the last shot, and are still counted.", key="lifted"
    )


def _taken_off(play: Play, lifted: list[Disc], time_s: float, events: list[Event]) -> Play:
    """Hands took discs off the surface: to pay for a foul, or to clear the board."""
    last, emptied = play.last_shot, not _in_play(play.board)
    may_be_a_foul = (
        last is not None
        and play.final is None
        and all(disc.id in play.liftable for disc in lifted)
        and sum(disc.color != last.record.color for disc in lifted) <= 1
    )
    if last and may_be_a_foul and not last.ruling.leaves_all_in_play:
        if last.ruling.call is Call.UNSURE and play.used_up:
            play = _doubting(
                play, "The last shot's disc was lifted first: was that a foul?", key="foul"
            )
        return replace(play, counted=play.board)
    play = replace(play, final=play.final or play.counted)
    if emptied and not (may_be_a_foul and play.too_few_shots):
        return _next_round(_end(play, time_s, events))
    if not may_be_a_foul:
        return replace(play, count_at_s=time_s + RETHINK_S, liftable=frozenset())
    counted = play.counted if play.used_up else play.board
    return replace(play, counted=counted, count_at_s=time_s + LATE_FOUL_S)


def _wait(play: Play, time_s: float, events: list[Event]) -> Play:
    if play.over:
        return play
    if play.count_at_s is not None and time_s >= play.count_at_s:
        if play.liftable:  # a foul that the referee did not see, lifted after the last shot
            play = replace(play, counted=play.board, final=None)
        elif not play.used_up:
            play = replace(play, counted=play.board)
        play = replace(play, count_at_s=None)
    patience_s = LIFTING_S if to_lift(play, play.board) else LAST_LOOK_S
    if play.used_up and not play.reopened and time_s - play.calm_since_s >= patience_s:
        play = _end(play, time_s, events)
        return play if play.board.discs else _next_round(play)
    return play


def to_lift(play: Play, position: Position) -> list[Disc]:
    """The discs that the players have yet to take off: a 20, and what the last call ditched."""
    ends = {path.end_mm for path in play.last_shot.ruling.to_ditch} if play.last_shot else set()
    return [disc for disc in position.discs if disc.in_hole or disc.xy_mm in ends]
