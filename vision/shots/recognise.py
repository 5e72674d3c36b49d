"""Whether what happened between two rests was a shot. A false one is worse than a lost one."""

import numpy as np

from vision.shots.evidence import ShotEvidence

LONG_RUN_MM = 150.0  # fingertips, and marks that a jolt shifts, do not run this far in a line
ELSEWHERE_MM = 25.0


def is_a_shot(evidence: ShotEvidence) -> bool:
    return _flick_is_borne_out(evidence) if evidence.flick else _left_only_its_result(evidence)


def _flick_is_borne_out(evidence: ShotEvidence) -> bool:
    hands, flick, moved = evidence.hands, evidence.flick, evidence.moved
    touched_at_s = (evidence.left_at_s.get(d.id, np.inf) for d in moved if d.id in hands.touched)
    if min(touched_at_s, default=np.inf) < flick[0].time_s:
        return False  # a finger pushed it
    changed = (*moved, *evidence.arrived)
    if evidence.sank or any(disc.id not in hands.touched for disc in changed):
        return True
    is_long = np.hypot(*(flick[-1].xy_mm - flick[0].xy_mm)) > LONG_RUN_MM
    if not changed:  # it crossed the board and left it, unless it was the tip of an arm
        is_plain = hands.were_seen and not (hands.in_play_at_flick or evidence.is_interrupted)
        return not hands.followed_flick and bool(is_plain or (is_long and len(flick) > 2))
    if hands.in_play_at_flick:
        return False
    return bool(evidence.arrived) or not (hands.reached_in or hands.swept)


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
    places_mm = np.array([d.xy_mm for d in (*evidence.before.discs, *evidence.after.discs)])
    return any(
        np.hypot(*(places_mm.reshape(-1, 2) - seen.xy_mm).T).min(initial=np.inf) > ELSEWHERE_MM
        for frame in evidence.frames
        for seen in frame
    )
