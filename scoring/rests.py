"""What a board at rest, and a wait, do to a live round: they count discs, and may end it."""

from collections import Counter
from dataclasses import replace

from scoring import unseen
from scoring.amendments import is_added
from scoring.events import (
    Event,
    Outage,
    Rest,
)
from scoring.position import Disc, DoubtKind
from scoring.round_state import (
    Play,
    doubting,
    end_round,
    in_play,
    is_cleared,
    next_round,
    on_surface,
    to_lift,
)
from scoring.rules import Call
from scoring.twenties import within_discs

LAST_LOOK_S = 4.0  # after the last disc, the board must be left alone this long
LIFTING_S = 20.0  # or this long, while a foul or a 20 still waits to be lifted
# Discs taken off by hand may be the start of the clearing. They leave the score when no more go.
LATE_FOUL_S = 2.0
RETHINK_S = 4.0
STARTING_S = 2.5  # a camera takes about this long to wake and find the board


def at_rest(play: Play, rest: Rest, time_s: float, events: list[Event]) -> Play:
    was, before = play, in_play(play.board)
    by_shot = play.awaits_rest or rest.is_rebound
    play = _seeing(play, rest)
    play = within_discs(play)
    play = replace(play, awaits_rest=False, just_sunk=())
    change = unseen.BoardChange(was.seen, rest.position)
    if why := unseen.what_was_missed(rest, change, by_shot=by_shot):
        return _after_the_unseen(play, was, rest, why, time_s, events)
    if rest.outage and not (rest.is_first and rest.outage.duration_s < STARTING_S):
        play = _with_hidden_shots(play, Counter(), rest.outage)
    now = in_play(play.board)
    gone = before - now
    if play.over:
        hole_was_full = any(disc.in_hole for disc in was.board.discs)
        emptied = rest.handled and is_cleared(play) and not by_shot
        return next_round(play) if emptied and (gone or not hole_was_full) else play
    if by_shot:
        play = replace(play, counted=play.board, liftable=frozenset(now - before))
        hurried = "A hand reached in before the last shot's discs had been read."
        return doubting(play, hurried) if rest.handled and gone and play.used_up else play
    if odd := unseen.odd_twenty(rest, change, was.just_sunk):
        play = doubting(play, odd, DoubtKind.TWENTIES)
    play = replace(play, liftable=play.liftable | (now - before))
    if not (gone and rest.handled):
        return play if play.count_at_s else replace(play, counted=play.board)
    lifted = [disc for disc in on_surface(play.counted) if disc.id in gone]
    return _taken_off(play, lifted, time_s, events)


def _after_the_unseen(
    play: Play, was: Play, rest: Rest, why: str, time_s: float, events: list[Event]
) -> Play:
    """The board has changed in a way that was not watched. It may have been cleared."""
    change, outage = unseen.BoardChange(was.seen, rest.position), rest.outage
    had_finished = was.over or (was.used_up and not was.awaits_rest)
    if had_finished:
        was_cleared = bool(change.left) and change.is_all_new
    else:
        was_cleared = unseen.was_cleared(change, play.fewest_shots_due, outage)
    if not (play.over or (had_finished and was_cleared)):
        play = _missing(play, why)
    if was_cleared:
        play = next_round(end_round(play, time_s, events))
        play = _with_hidden_shots(play, change.after_counts, outage)
        return _missing(play, why) if play.shots else play
    if play.over:
        return play
    seen_shot = Counter([play.shots[-1][0]] if was.awaits_rest else [])
    play = _with_hidden_shots(play, change.gained - seen_shot, outage)
    liftable = frozenset(change.arrived_ids)
    return replace(play, counted=play.board, final=None, count_at_s=None, liftable=liftable)


def _with_hidden_shots(play: Play, known: Counter[str], outage: Outage | None) -> Play:
    """Those `known` by the discs that they left are counted. An outage may have hidden more."""
    play = replace(play, shots=(*play.shots, *((color, None) for color in known.elements())))
    if outage is None:
        return play
    more = max(unseen.turns_in(outage) - known.total(), 0)
    return replace(play, outages=(*play.outages, outage), maybe_shots=play.maybe_shots + more)


def _missing(play: Play, why: str) -> Play:
    play = replace(play, unseen_stretches=play.unseen_stretches + 1)
    return doubting(play, why, DoubtKind.UNSEEN)


def _seeing(play: Play, rest: Rest) -> Play:
    before, now = in_play(play.board), in_play(play.amendments.over(rest.position))
    swept = rest.handled and len(before - now) > 1 and all(map(is_added, now))
    amendments = play.amendments.after(rest, swept=swept)
    board = amendments.over(rest.position)
    return replace(play, seen=rest.position, amendments=amendments, board=board)


def _taken_off(play: Play, lifted: list[Disc], time_s: float, events: list[Event]) -> Play:
    """Hands took discs off the surface: to pay for a foul, or to clear the board."""
    last, emptied = play.last_shot, not in_play(play.board)
    may_be_a_foul = (
        last is not None
        and play.final is None
        and all(disc.id in play.liftable for disc in lifted)
        and sum(disc.color != last.record.color for disc in lifted) <= 1
    )
    # With shots missing, no count will end the round, and the last that was seen may be long past.
    if emptied and play.outages and not play.fewest_shots_due and not play.used_up:
        may_be_a_foul = False
    if last and may_be_a_foul and last.ruling.call is Call.UNSURE and play.used_up:
        message = "The last shot's disc was lifted first: was that a foul?"
        play = doubting(play, message, key="foul")
    elif last and may_be_a_foul and not last.ruling.leaves_all_in_play:
        return replace(play, counted=play.board)
    play = replace(play, final=play.final or play.counted)
    if emptied and not (may_be_a_foul and play.too_few_shots):
        return next_round(end_round(play, time_s, events))
    if not may_be_a_foul:
        return replace(play, count_at_s=time_s + RETHINK_S, liftable=frozenset())
    counted = play.counted if play.used_up else play.board
    return replace(play, counted=counted, count_at_s=time_s + LATE_FOUL_S)


def wait(play: Play, time_s: float, events: list[Event]) -> Play:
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
        play = end_round(play, time_s, events)
        return play if play.board.discs else next_round(play)
    return play
