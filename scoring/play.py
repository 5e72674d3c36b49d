"""Live play as a pure reducer: from what happened at the board to scores, calls and rounds."""

from dataclasses import replace

from scoring import kept_shots
from scoring.amendments import Amendments
from scoring.events import (
    ChangeTwenties,
    Corrected,
    EndRound,
    Event,
    Happening,
    KnockedOut,
    NewSettings,
    Overrule,
    Rest,
    Shot,
    ShotEvent,
    Sunk,
    Tick,
)
from scoring.kept_shots import KeptShot, changed_by
from scoring.position import Correction, DoubtKind
from scoring.rests import at_rest, wait
from scoring.round_state import Play, doubting, end_round, in_play, is_cleared, next_round
from scoring.rules import Call
from scoring.shots import Ruling, ShotRecord, rule_on, ruling_for
from scoring.turns import conduct_notes
from scoring.twenties import change_twenties, count_sunk, knocked_out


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
            play = play if play.over else count_sunk(play, color)
        case KnockedOut(color) if not play.over:
            play = knocked_out(play, color)
        case Rest():
            play = at_rest(play, happening, time_s, events)
        case Tick(busy=False):
            play = wait(play, time_s, events)
        case ChangeTwenties(color, by):
            play = change_twenties(play, color, by)
        case Corrected(correction):
            play = _correct(play, correction)
        case Overrule(foul) if play.last_shot:
            play = _overrule(play, play.last_shot, foul, events)
        case EndRound(cut_short):
            play = _doubting_lifted(play)
            if cut_short and play.is_under_way and not (play.used_up or play.over):
                message = "The watch ended in the middle of this round."
                play = doubting(play, message, DoubtKind.UNSEEN, "end")
            play = end_round(play, time_s, events)
        case NewSettings(settings, at_once):
            # A round that began with no game at the table has no other that it could belong to.
            now = at_once or not play.begun or (play.settings.game_id is None and not play.over)
            play = replace(play, settings=settings if now else play.settings)
            play = replace(play, next_settings=settings)
    return play, events


def _open_round(play: Play, time_s: float, events: list[Event]) -> Play:
    """A shot after the last one starts the next round, if the board is empty."""
    if play.used_up and not play.board.discs:
        play = end_round(play, time_s, events)
    if play.over:
        return next_round(play) if is_cleared(play) else play
    if play.shots and play.maybe_shots and not (in_play(play.board) or play.fewest_shots_due):
        # With nothing to clear, the round may have ended unseen, and this shot open the next.
        message = "Shots may have been missed, so two rounds may have been taken for one."
        play = doubting(play, message, DoubtKind.UNSEEN, "joined")
    scoreless = not (play.twenties or in_play(play.board))
    if scoreless and play.settings.game_id != play.next_settings.game_id:
        # The shots so far may have been practice, and this one the new game's first.
        message = "Another game was started while the board was empty: is this round part of it?"
        return doubting(play, message, DoubtKind.GAME)
    return play


def _correct(play: Play, correction: Correction) -> Play:
    change = Amendments.of(correction, play.shown)
    play = replace(play, kept=kept_shots.corrected(play.kept, change))
    # A disc in the hole is counted among the 20s, which outlast it.
    before = (disc for disc in play.shown.discs if disc.id in change.discs)
    for by, discs in ((-1, before), (1, filter(None, change.discs.values()))):
        for disc in discs:
            play = change_twenties(play, disc.color, by) if disc.in_hole else play
    return replace(
        play,
        amendments=play.amendments | change,
        board=change.over(play.board),
        counted=change.over(play.counted),
        final=play.final and change.over(play.final),
    )


def _shot(play: Play, shot: Shot, events: list[Event]) -> Play:
    before, after = map(play.amendments.over, (shot.record.before, shot.record.after))
    record = replace(shot.record, before=before, after=after)
    taken, settings = (record.color, shot.quadrant), play.settings
    notes = conduct_notes(taken, play.shots, record.before.colors, doubles=settings.doubles)
    called = ShotEvent(record, _ruling(play, record), () if play.outages else notes)
    if settings.referee:
        events.append(called)
    if play.over:
        return replace(play, awaits_rest=True)
    earlier = play.twenties
    for color in play.just_sunk:
        earlier = changed_by(earlier, color, -1)
    play = replace(
        play, kept=(*play.kept, KeptShot(called, len(play.shots), earlier, play.twenties))
    )
    play = replace(play, shots=(*play.shots, taken), awaits_rest=True, final=None, count_at_s=None)
    return _under(replace(play, last_shot=None), called)


def _ruling(play: Play, record: ShotRecord) -> Ruling:
    ruling = rule_on(record, play.settings.foul_rules)
    if ruling.foul and play.amendments.mislead_the_referee(play.seen):
        return ruling_for(record, play.settings.foul_rules, Call.UNSURE)
    return ruling


def _under(play: Play, called: ShotEvent) -> Play:
    """Play with `called` as the call on the last shot, in place of any other."""
    fouled = play.fouled_twenties
    for path in play.last_shot.ruling.to_ditch if play.last_shot else ():
        fouled = changed_by(fouled, path.color, -1) if path.sunk else fouled
    if play.settings.referee:
        fouled += tuple(path.color for path in called.ruling.to_ditch if path.sunk)
    *earlier, last = play.kept
    # With no referee, the shot is kept without a call. Its record may have been corrected since.
    ruling = called.ruling if play.settings.referee else Ruling(Call.UNSURE, foul=False)
    last = replace(last, called=replace(called, record=last.called.record, ruling=ruling))
    return replace(play, last_shot=called, fouled_twenties=fouled, kept=(*earlier, last))


def _overrule(play: Play, last: ShotEvent, foul: bool, events: list[Event]) -> Play:
    ruling = ruling_for(last.record, play.settings.foul_rules, Call.MISS if foul else Call.VALID)
    call = last.ruling.call if foul and last.ruling.call is not Call.VALID else Call.UNSURE
    called = replace(last, ruling=replace(ruling, call=call) if foul else ruling, overruled=True)
    events.append(called)
    return _under(play, called)


def _doubting_lifted(play: Play) -> Play:
    """A round that is ended with other totals than those shown needs a look."""
    if play.outcome().sides == play.position.sides:
        return play
    return doubting(
        play, "Discs were lifted after the last shot, and are still counted.", key="lifted"
    )
