"""What a shot struck first.

Its straight run is carried on many times, each within the errors of measurement, and each trial
is weighed by how well it explains what was seen next.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scoring.position import Disc
from scoring.shots import Contact, Struck
from scoring.values import PEG_RADIUS_MM
from vision.shots.evidence import ShotEvidence
from vision.shots.tracks import CREEPING_MM_S, Observation, velocity

PEG_ERROR_MM = 1.0  # of a peg's place and size together
PEG_REBOUND = 0.65  # the share of its closing speed that a disc keeps; sleeves and screws differ
DISC_ERROR_MM = 0.5
FRICTION_MM_S2 = (200, 2000)  # from a waxed board to a dry one
TRIALS = 1500
# The further a disc goes between frames, the longer its smear, and the more can happen unseen.
WILD_SHARE, WILD_ERROR = 0.15, 0.05  # of the trials; and their error, as a share of that step
SAFE_STEP_MM = 32.0  # within its own width, a disc is seen all along its way
UNSEEN = 0.1  # the chance that an observation is lost, or is not where one contact would put it
SURE_OF_A_FOUL = 0.98  # a false foul is worse than no call
SURE_OF_FAIR_PLAY = 0.85


@dataclass(frozen=True)
class FirstContact:
    known: bool
    contact: Contact | None = None
    disc: Disc | None = None


class _Trials:
    """In the run's own axes: ahead from its first observation, and aside."""

    def __init__(
        self,
        run: Sequence[Observation],
        places_mm: np.ndarray,
        reach_mm: np.ndarray,
        errors_mm: np.ndarray,
        step_mm: float,
    ) -> None:
        rng = np.random.default_rng(0)
        # The last observation may be just after the contact, so it does not steer unless it must.
        steering = run[:-1] if len(run) > 2 else run
        self.start, heading = run[0].xy_mm, steering[-1].xy_mm - run[0].xy_mm
        self.axes = np.array([heading, heading[::-1] * [-1, 1]]).T / np.hypot(*heading)
        ahead, aside = self.local([observation.xy_mm for observation in steering]).T
        spread = np.array([observation.error_mm for observation in steering])
        noisy = aside[:, None] + spread[:, None] * rng.standard_normal((len(steering), TRIALS))
        slope, offset = np.polyfit(ahead, noisy, 1, w=1 / spread)
        offset += 0.5 * spread.mean() * rng.standard_normal(TRIALS)  # shadows bias all alike
        is_wild = rng.random(TRIALS) < WILD_SHARE
        offset += (
            is_wild * WILD_ERROR * max(step_mm - SAFE_STEP_MM, 0) * rng.standard_normal(TRIALS)
        )

        places = self.local(places_mm)
        apart = places[:, 1] - offset[:, None] - slope[:, None] * places[:, 0]
        apart = (apart + errors_mm * rng.standard_normal(apart.shape)) / reach_mm
        depth = np.sqrt(np.maximum(1 - apart**2, 0))
        hits_mm = np.where(depth > 0, places[:, 0] - depth * reach_mm, np.inf)
        self.first, self.at_mm = hits_mm.argmin(1), hits_mm.min(1)
        self.normals = np.stack(
            [part[np.arange(TRIALS), self.first] for part in (depth, apart)], -1
        )
        self.aside_mm = offset + slope * np.minimum(self.at_mm, 1e3)

    def local(self, xy_mm: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
        return (np.reshape(xy_mm, (-1, 2)) - self.start) @ self.axes

    def off_a_peg(self, unhindered_mm: float) -> tuple[np.ndarray, np.ndarray]:
        """Where each trial is once it would have got this far, and how far past its contact."""
        beyond_mm = np.maximum(unhindered_mm - self.at_mm, 0)
        kick = (1 + PEG_REBOUND) * self.normals[:, :1] * self.normals
        straight = np.c_[np.full(TRIALS, unhindered_mm), self.aside_mm]
        return straight - kick * beyond_mm[:, None], beyond_mm


def first_contact(run: Sequence[Observation], color: str, evidence: ShotEvidence) -> FirstContact:
    moved, radius_mm = evidence.moved, evidence.before.disc_radius_mm
    discs = [*moved, *evidence.unmoved]
    places_mm = np.vstack([*(disc.xy_mm for disc in discs), evidence.pegs_mm])
    is_peg = np.arange(len(places_mm)) >= len(discs)
    reach_mm = radius_mm + np.where(is_peg, PEG_RADIUS_MM, radius_mm)
    if len(run) == 2 and _could_have_bent(run, places_mm, reach_mm):
        return FirstContact(known=False)
    speed = float(np.hypot(*velocity(*run[-2:])))
    step_mm = speed * evidence.frame_s
    errors_mm = np.where(is_peg, PEG_ERROR_MM, DISC_ERROR_MM)
    trials = _Trials(run, places_mm, reach_mm, errors_mm, step_mm)

    last_mm = trials.local([run[-1].xy_mm])[0, 0]
    gliding_mm = np.maximum(speed**2 / (2 * np.geomspace(*FRICTION_MM_S2, TRIALS)) - step_mm / 2, 0)
    free = trials.at_mm > last_mm + np.minimum(gliding_mm, 4 * step_mm) + 3
    outcomes = np.where(free, -1, trials.first)
    # A struck disc moves; and had the run gone on for long, it would have been seen to.
    weights = np.where(free, not moved, (trials.first < len(moved)) | is_peg[trials.first])
    unseen = np.where(free, 0, np.maximum(trials.at_mm - last_mm - 5, 0)) // max(step_mm, 1)
    weights = weights * UNSEEN ** np.minimum(unseen, 2)
    weights *= np.where(~free & is_peg[trials.first], _peg_fits(trials, run, evidence, speed), 1)
    if weights.mean() < 0.01:
        return FirstContact(known=False)

    shares = np.bincount(outcomes + 1, weights) / weights.sum()
    best = int(shares.argmax()) - 1
    disc = discs[best] if 0 <= best < len(discs) else None
    fair = best < 0 or (disc is not None and disc.color != color)
    dying = disc is None and speed < 2 * CREEPING_MM_S  # it may have stopped just short of the peg
    if shares.max() < (SURE_OF_FAIR_PLAY if fair else SURE_OF_A_FOUL) or (dying and not fair):
        return FirstContact(known=False)
    if best < 0:
        return FirstContact(known=True)
    x, y = trials.start + trials.axes[:, 0] * np.median(trials.at_mm[outcomes == best])
    place = round(float(x), 1), round(float(y), 1)
    contact = Contact(Struck.DISC, place, disc.color) if disc else Contact(Struck.PEG, place)
    return FirstContact(True, contact, disc)


def _peg_fits(
    trials: _Trials, run: Sequence[Observation], evidence: ShotEvidence, speed: float
) -> np.ndarray:
    """How well a rebound from the peg explains the end of the run, and the frame after it."""
    fits = np.ones(TRIALS)
    for observation, seen in zip(run[-2:], trials.local([g.xy_mm for g in run[-2:]])):
        due, beyond_mm = trials.off_a_peg(seen[0])
        fits *= (beyond_mm == 0) | (np.abs(due[:, 1] - seen[1]) < 4 * observation.error_mm)
        fits *= seen[0] - due[:, 0] < 12
    last = run[-1]
    after = next((f for f in evidence.frames if f and f[0].time_s > last.time_s), None)
    if after is None:
        return fits * UNSEEN
    unhindered_mm = trials.local([last.xy_mm])[0, 0] + speed * (after[0].time_s - last.time_s)
    due, beyond_mm = trials.off_a_peg(unhindered_mm)
    misses_mm = np.linalg.norm(due[:, None] - trials.local([g.xy_mm for g in after]), axis=-1).min(
        1
    )
    return fits * np.where(misses_mm < 7 + 0.3 * beyond_mm, 1, UNSEEN)


def _could_have_bent(
    run: Sequence[Observation], places_mm: np.ndarray, reach_mm: np.ndarray
) -> bool:
    """Whether anything stands near enough to the way between two observations to have turned it."""
    ways_mm = sum(np.hypot(*(places_mm - observation.xy_mm).T) for observation in run)
    return bool((ways_mm - 2 * reach_mm < 1.15 * np.hypot(*(run[1].xy_mm - run[0].xy_mm))).any())
