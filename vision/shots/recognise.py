"""Whether what happened between two rests was a shot. A false one is worse than a lost one."""

from crokinole_imaging.geometry import lengths
from vision.shots.evidence import SAME_BLOB_MM, ShotEvidence, bases_of
from vision.shots.tracks import distance_mm

LONG_RUN_MM = 150.0  # fingertips, and marks that a jolt shifts, do not run this far in a line


def is_a_shot(evidence: ShotEvidence) -> bool:
    return _flick_is_borne_out(evidence) if evidence.flick else _left_only_its_result(evidence)


def _flick_is_borne_out(evidence: ShotEvidence) -> bool:
    hands, flick = evidence.hands, evidence.flick
    touched = [disc for disc in evidence.moved if disc.id in hands.touched]
    if any(evidence.left_s(disc) < flick[0].time_s for disc in touched):
        return False  # a finger pushed it
    changed = (*evidence.moved, *evidence.arrived)
    if evidence.sank or any(disc.id not in hands.touched for disc in changed):
        return True
    if not changed:
        return _crossed_the_board(evidence)
    # All that has changed was within reach of a hand.
    if hands.in_play_at_flick:
        return False
    return bool(evidence.arrived) or not (hands.reached_in or hands.swept)


def _crossed_the_board(evidence: ShotEvidence) -> bool:
    """Whether a run that changed nothing was a disc that left again, and not the tip of an arm."""
    hands, flick = evidence.hands, evidence.flick
    if hands.followed_flick:
        return False
    had_only_a_shooter = hands.were_seen and not (hands.in_play_at_flick or evidence.is_interrupted)
    is_long = len(flick) > 2 and distance_mm(flick[0], flick[-1]) > LONG_RUN_MM
    return had_only_a_shooter or is_long


def _left_only_its_result(evidence: ShotEvidence) -> bool:
    """A flick too fast to see still leaves a disc where no hand has been, and some sign of it."""
    if not (evidence.hands.were_seen or _shows_travel(evidence)):
        return False
    return evidence.sank or (
        evidence.is_unobstructed
        and len(evidence.arrived) - len(evidence.moved) in (0, 1)
        and (bool(evidence.left_at_s) or not evidence.moved)
        and any(disc.id not in evidence.hands.touched for disc in evidence.arrived)
    )


def _shows_travel(evidence: ShotEvidence) -> bool:
    """Whether a disc was seen anywhere but where one stood before, or stands now."""
    at_rest_mm = bases_of((*evidence.before.discs, *evidence.after.discs))
    return any(
        (lengths(at_rest_mm - observation.xy_mm) > SAME_BLOB_MM).all()
        for observation in evidence.observations
    )
