"""What a shot struck first. Each trial is weighed by how well it explains what was seen next."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from crokinole_imaging.geometry import lengths, quarter_turned
from scoring.position import Disc
from scoring.shots import Contact, Struck
from scoring.values import PEG_RADIUS_MM
from vision.shots.evidence import ShotEvidence, bases_of, recorded_point
from vision.shots.tracks import CREEPING_MM_S, Waypoint, distance_mm, places_of, speed_mm_s
from vision.shots.trials import TRIALS, Targets, Trials

PEG_ERROR_MM = 1.0  # of a peg's place and size together
DISC_ERROR_MM = 0.5
FRICTION_RANGE_MM_S2 = (200, 2000)  # from a waxed board to a dry one
MAX_GLIDE_STEPS, GLIDE_SLACK_MM = 4, 3.0  # past its last observation, that a disc may go unseen
MISSED_STEP_SLACK_MM, MAX_MISSED_STEPS = 5.0, 2
MISS_PROBABILITY = 0.1  # that an observation is lost, or is not where one contact would put it
CAROM_STRIKES_PROBABILITY = 0.4  # that a disc which comes off a peg goes on to strike another
MIN_MEAN_WEIGHT = 0.01  # with less, no trial explains what was seen
DETOUR_FACTOR = 1.15  # a bent path between two observations is at most so much longer

# How near to a rebound from a peg the observations must be.
REBOUND_ASIDE_ERRORS, REBOUND_OVERSHOOT_MM = 4, 12.0  # the last of the run
REBOUND_GATE_MM, REBOUND_GATE_SHARE = 7.0, 0.3  # and the next, with a share of the way from the peg

AIMS_IN_WIDTHS, LINE_SAMPLES = (-0.4, 0.0, 0.4), 100  # beside a disc's centre, and on the way there

SURE_OF_A_FOUL = 0.98  # a false foul is worse than no call
SURE_OF_FAIR_PLAY = 0.85


@dataclass(frozen=True)
class FirstContact:
    known: bool
    contact: Contact | None = None  # None, if it is known, for a shot that struck nothing
    disc: Disc | None = None


UNKNOWN_CONTACT = FirstContact(known=False)


def first_contact(run: Sequence[Waypoint], color: str, evidence: ShotEvidence) -> FirstContact:
    discs = [*evidence.moved, *evidence.unmoved]
    targets = _targets(discs, evidence)
    if not len(targets.places_mm):  # an empty board, whose pegs are too small to be found
        return FirstContact(known=True)
    if len(run) == 2 and _could_have_bent(run, targets):
        return UNKNOWN_CONTACT
    speed = speed_mm_s(run[-2], run[-1])
    trials = Trials(run, targets, speed * evidence.frame_s)
    strikes, weights = _weighed(trials, targets, run, evidence, speed)
    if weights.mean() < MIN_MEAN_WEIGHT:
        return UNKNOWN_CONTACT

    probabilities = weights / weights.sum()
    if probabilities[~strikes].sum() >= SURE_OF_FAIR_PLAY:
        return FirstContact(known=True)
    by_target = np.bincount(trials.first_target, probabilities * strikes)
    best = int(by_target.argmax())
    disc = None if targets.is_peg[best] else discs[best]
    is_fair = disc is not None and disc.color != color
    if by_target[best] < (SURE_OF_FAIR_PLAY if is_fair else SURE_OF_A_FOUL):
        return UNKNOWN_CONTACT
    if disc is None and speed < 2 * CREEPING_MM_S:
        return UNKNOWN_CONTACT  # it may have stopped just short of the peg

    ahead_mm = np.median(trials.contact_mm[strikes & (trials.first_target == best)])
    place = recorded_point(trials.start_mm + trials.heading * ahead_mm)
    contact = Contact(Struck.DISC, place, disc.color) if disc else Contact(Struck.PEG, place)
    return FirstContact(True, contact, disc)


def contact_by_the_outcome(evidence: ShotEvidence, color: str) -> FirstContact:
    """With no run to go by: a player who had a clear line to the disc that moved took that line.

    Only fair play is concluded so. A foul needs to be seen.
    """
    start_mm, moved = evidence.set_up_mm, evidence.moved
    if start_mm is None or not moved:
        return UNKNOWN_CONTACT
    first_left = [disc for disc in moved if evidence.left_s(disc) == evidence.first_left_s]
    if any(disc.color == color for disc in first_left):
        return UNKNOWN_CONTACT
    disc = min(first_left, key=lambda one: math.dist(one.xy_mm, start_mm))
    others = _targets([one for one in (*moved, *evidence.unmoved) if one is not disc], evidence)
    touching_mm, way_mm = 2 * evidence.before.disc_radius_mm, disc.xy_mm - start_mm
    heading = way_mm / lengths(way_mm)
    contact_mm = disc.xy_mm - touching_mm * heading
    aims_mm = contact_mm + np.outer(AIMS_IN_WIDTHS, touching_mm * quarter_turned(heading))
    lines_mm = np.linspace(start_mm, aims_mm, LINE_SAMPLES)[:, :, None]
    is_blocked = (lengths(lines_mm - others.places_mm) < others.touching_mm).any((0, 2))
    if is_blocked.all():
        return UNKNOWN_CONTACT
    return FirstContact(True, Contact(Struck.DISC, recorded_point(contact_mm), disc.color), disc)


def _targets(discs: list[Disc], evidence: ShotEvidence) -> Targets:
    places_mm = np.vstack([bases_of(discs), evidence.pegs_mm])
    is_peg = np.arange(len(places_mm)) >= len(discs)
    radius_mm = evidence.before.disc_radius_mm
    return Targets(
        places_mm,
        touching_mm=radius_mm + np.where(is_peg, PEG_RADIUS_MM, radius_mm),
        errors_mm=np.where(is_peg, PEG_ERROR_MM, DISC_ERROR_MM),
        is_peg=is_peg,
    )


def _weighed(
    trials: Trials,
    targets: Targets,
    run: Sequence[Waypoint],
    evidence: ShotEvidence,
    speed: float,
) -> tuple[np.ndarray, np.ndarray]:
    """For each trial: whether it gets as far as its first target, and its likelihood."""
    step_mm = speed * evidence.frame_s
    unseen_mm = trials.contact_mm - trials.in_own_axes(run[-1].xy_mm)[0]
    stopping_mm = speed**2 / (2 * np.geomspace(*FRICTION_RANGE_MM_S2, TRIALS))
    # The speed is that of half a step before the last observation.
    gliding_mm = np.clip(stopping_mm - step_mm / 2, 0, MAX_GLIDE_STEPS * step_mm)
    strikes = unseen_mm <= gliding_mm + GLIDE_SLACK_MM

    # A struck disc moves, and no disc moves unless something was struck.
    at_a_peg = strikes & targets.is_peg[trials.first_target]
    at_a_moved_disc = strikes & (trials.first_target < len(evidence.moved))
    weights = np.where(strikes, at_a_peg | at_a_moved_disc, not evidence.moved).astype(float)
    weights[at_a_peg] *= CAROM_STRIKES_PROBABILITY if evidence.moved else 1
    # Had the run gone on for long, it would have been seen to.
    missed_steps = np.maximum(unseen_mm[strikes] - MISSED_STEP_SLACK_MM, 0) // max(step_mm, 1)
    weights[strikes] *= MISS_PROBABILITY ** np.minimum(missed_steps, MAX_MISSED_STEPS)
    weights[at_a_peg] *= _rebound_likelihoods(trials, run, evidence, speed)[at_a_peg]
    return strikes, weights


def _rebound_likelihoods(
    trials: Trials, run: Sequence[Waypoint], evidence: ShotEvidence, speed: float
) -> np.ndarray:
    """How well a rebound from the peg explains the end of the run, and the frame after it."""
    fits = np.ones(TRIALS, bool)
    for observation in run[-2:]:
        ahead_mm, aside_mm = trials.in_own_axes(observation.xy_mm)
        due_mm, past_contact_mm = trials.off_a_peg(ahead_mm)
        is_in_line = np.abs(due_mm[:, 1] - aside_mm) < REBOUND_ASIDE_ERRORS * observation.error_mm
        fits &= (past_contact_mm == 0) | is_in_line
        fits &= ahead_mm - due_mm[:, 0] < REBOUND_OVERSHOOT_MM

    last = run[-1]
    later = evidence.frames_after(last.time_s)
    if not later:
        return fits * MISS_PROBABILITY
    travel_mm = speed * (later[0][0].time_s - last.time_s)
    due_mm, past_contact_mm = trials.off_a_peg(trials.in_own_axes(last.xy_mm)[0] + travel_mm)
    misses_mm = cdist(due_mm, trials.in_own_axes(places_of(later[0]))).min(1)
    is_seen_there = misses_mm < REBOUND_GATE_MM + REBOUND_GATE_SHARE * past_contact_mm
    return fits * np.where(is_seen_there, 1, MISS_PROBABILITY)


def _could_have_bent(run: Sequence[Waypoint], targets: Targets) -> bool:
    """Whether anything stands near enough to the way between two observations to have turned it."""
    via_mm = cdist(places_of(run), targets.places_mm).sum(0) - 2 * targets.touching_mm
    return bool((via_mm < DETOUR_FACTOR * distance_mm(run[0], run[1])).any())
