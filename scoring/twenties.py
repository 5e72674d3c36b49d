"""A live round's 20s, which outlast the discs that made them."""

from dataclasses import replace

from scoring import kept_shots
from scoring.kept_shots import changed_by
from scoring.position import DoubtKind
from scoring.round_state import Play, doubting, in_play


def change_twenties(play: Play, color: str, by: int) -> Play:
    """After the fact, so the shot that it was of is changed too."""
    if by < 0 and color not in play.twenties:
        return play
    fouled = changed_by(play.fouled_twenties, color, by) if by < 0 else play.fouled_twenties
    return replace(
        play,
        twenties=changed_by(play.twenties, color, by),
        fouled_twenties=fouled,
        kept=kept_shots.with_twenty(play.kept, color, by),
    )


def count_sunk(play: Play, color: str) -> Play:
    if _has_too_many(play, color, 1):
        return _doubting_surplus(play, color)
    return replace(
        play,
        twenties=(*play.twenties, color),
        sunk=(*play.sunk, color),
        just_sunk=(*play.just_sunk, color),
    )


def within_discs(play: Play) -> Play:
    """Without the 20s just seen that give a side more than it has to play."""
    scoring_ids = in_play(play.board)
    lying = [disc.color for disc in play.board.discs if disc.id in scoring_ids]
    for color in play.just_sunk:
        if _has_too_many(play, color, lying.count(color)):
            play = replace(change_twenties(play, color, -1), sunk=changed_by(play.sunk, color, -1))
            play = _doubting_surplus(play, color)
    return play


def _has_too_many(play: Play, color: str, more: int) -> bool:
    """Only the camera is held to this, and not in a round that a person has reopened."""
    twenties = min(play.sunk.count(color), play.twenties.count(color))
    return twenties + more > play.settings.discs and not play.reopened


def _doubting_surplus(play: Play, color: str) -> Play:
    message = f"A 20 for {color} was not counted, for that side had no disc left to sink."
    return doubting(play, message, DoubtKind.TWENTIES, color)


def knocked_out(play: Play, color: str) -> Play:
    """The disc in the hole counted as a person called it, if one did."""
    for disc in play.seen.discs:
        if disc.in_hole and disc.id in play.amendments.discs:
            called = play.amendments.discs[disc.id]
            if not (called and called.in_hole):
                return play
            color = called.color
    return replace(play, twenties=changed_by(play.twenties, color, -1))
