"""Which discs have left, and which have come, since the last rest."""

from dataclasses import dataclass

from crokinole_imaging.geometry import lengths
from vision.live.observations import Measurement, Sighting
from vision.live.track import parameters
from vision.live.track.board_state import BoardState
from vision.live.track.hands import Hands
from vision.live.track.motion import Motion
from vision.live.track.tracks import Presence, Track
from vision.reading import PLAIN_LOG_ODDS


@dataclass(frozen=True, eq=False)
class Change:
    """A disc that has moved is among both."""

    left: list[Track]
    came: list[Measurement]
    has_an_unclear_hole: bool  # something there was not counted

    def __bool__(self) -> bool:
        return bool(self.left or self.came)


def change_of(
    board: BoardState, unknown: list[Sighting], motion: Motion, hands: Hands, time_s: float
) -> Change:
    sightings = [*unknown, *(glimpse.sighting for glimpse in motion.snatched)]
    come = (one.measurement for one in sightings if _has_come(one, board, motion, hands))
    came = list(filter(None, come))
    has_a_cause = bool(came or motion.slides)
    left = [track for track in board.tracks if _has_left(track, time_s, has_a_cause)]
    # Out of focus, a dark floor passes for a disc. So a 20 that is not plain must be explained.
    is_one_too_many = len(came) > len(left) + len(board.hidden) + 1
    unclear = [
        disc
        for disc in came
        if disc.in_hole
        and board.sides.log_odds_with_color(disc) < PLAIN_LOG_ODDS
        and (is_one_too_many or not motion.led_to(disc))
    ]
    came = [disc for disc in came if disc not in unclear]
    nudged = [track for track in board.tracks if motion.slides and _is_nudged(track, motion)]
    return Change(
        [*left, *nudged], [*came, *(track.measurement for track in nudged)], bool(unclear)
    )


def _has_come(sighting: Sighting, board: BoardState, motion: Motion, hands: Hands) -> bool:
    """To lie in play. What was not seen to slide there must be plain, and be let go of."""
    disc = sighting.measurement
    if disc is None or sighting.is_ruled_out or board.is_a_mark(disc):
        return False
    gap_mm = board.gap_to_the_shooting_line_mm(disc)
    if motion.led_to(disc):
        return (
            sighting.probability > parameters.SURE_PROBABILITY and gap_mm > parameters.DEAD_GAP_MM
        )
    is_plain = disc.log_odds > 0 and sighting.probability > parameters.PLAIN_PROBABILITY
    return is_plain and gap_mm > parameters.SET_UP_GAP_MM and not hands.reach(disc.xy_mm)


def _has_left(track: Track, time_s: float, has_a_cause: bool) -> bool:
    """With no cause, it is likelier that the picture is poor for a moment."""
    was_unwatched = track.left_s - track.seen_s > parameters.MAX_FRAME_S
    if has_a_cause or was_unwatched or track.left_by_a_hand:
        return track.has_gone(time_s)
    return time_s - track.missing_s > parameters.VANISHED_S


def _is_nudged(track: Track, motion: Motion) -> bool:
    touching_mm = 2 * track.measurement.disc_radius_mm + parameters.REACH_MM
    passed = (lengths(one.xy_mm - track.xy_mm) < touching_mm for one in motion.glimpses)
    return track.presence is Presence.SEEN and track.has_shifted and any(passed)
