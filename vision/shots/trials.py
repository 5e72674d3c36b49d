"""Monte Carlo trials: a run carried straight on, each time within the errors of measurement."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from crokinole_imaging.geometry import lengths, quarter_turned
from vision.shots.tracks import Waypoint, places_of

TRIALS = 1500
SHARED_ERROR_SHARE = 0.5  # of an observation's error: shadows bias all of a run alike
# The further a disc goes between frames, the longer its smear, and the more can happen unseen.
WILD_SHARE, WILD_ERROR_SHARE = 0.15, 0.05  # of the trials; and their error, of that step
SEEN_THROUGHOUT_MM = 32.0  # with steps within its own width, a disc is seen all along its way
OFF_THE_BOARD_MM = 1e3
PEG_RESTITUTION = 0.65  # the share of its closing speed that a disc keeps; pegs differ


@dataclass(frozen=True, eq=False)
class Targets:
    """The discs and pegs that a run may strike, as arrays."""

    places_mm: np.ndarray
    touching_mm: np.ndarray  # how near the shot disc's centre is to each, when they touch
    errors_mm: np.ndarray
    is_peg: np.ndarray


class Trials:
    """Arrays are by trial, in the run's own axes: ahead from its first observation, and aside."""

    def __init__(self, run: Sequence[Waypoint], targets: Targets, step_mm: float) -> None:
        rng = np.random.default_rng(0)  # the same shot always gets the same call
        # The last observation may be just after the contact, so it does not steer unless it must.
        steering = run[:-1] if len(run) > 2 else run
        self.start_mm = run[0].xy_mm
        heading_mm = steering[-1].xy_mm - self.start_mm
        self.heading = heading_mm / lengths(heading_mm)
        slope, offset_mm = self._lines(rng, steering, step_mm)

        ahead_mm, aside_mm = self.in_own_axes(targets.places_mm).T
        passing_mm = aside_mm - offset_mm[:, None] - slope[:, None] * ahead_mm
        passing_mm += targets.errors_mm * rng.standard_normal(passing_mm.shape)
        # Of the angle between the run and the line of centres, at the moment of contact.
        sine = passing_mm / targets.touching_mm
        cosine = np.sqrt(np.maximum(1 - sine**2, 0))
        contacts_mm = np.where(cosine > 0, ahead_mm - cosine * targets.touching_mm, np.inf)
        self.first_target = contacts_mm.argmin(1)
        self.contact_mm = contacts_mm.min(1)  # how far ahead; infinite if it meets nothing
        first = np.arange(TRIALS), self.first_target
        self._normals = np.column_stack([cosine[first], sine[first]])
        self._aside_mm = offset_mm + slope * np.minimum(self.contact_mm, OFF_THE_BOARD_MM)

    def in_own_axes(self, xy_mm: np.ndarray) -> np.ndarray:
        axes = np.column_stack([self.heading, quarter_turned(self.heading)])
        return (xy_mm - self.start_mm) @ axes

    def off_a_peg(self, unhindered_mm: float) -> tuple[np.ndarray, np.ndarray]:
        """Where each trial is once it would have got this far, and how far past its contact."""
        past_contact_mm = np.maximum(unhindered_mm - self.contact_mm, 0)
        impulse = (1 + PEG_RESTITUTION) * self._normals[:, :1] * self._normals
        straight_mm = np.column_stack([np.full(TRIALS, unhindered_mm), self._aside_mm])
        return straight_mm - impulse * past_contact_mm[:, None], past_contact_mm

    def _lines(
        self, rng: np.random.Generator, steering: Sequence[Waypoint], step_mm: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each trial's slope and offset: a line fitted to the observations with fresh noise."""
        ahead_mm, aside_mm = self.in_own_axes(places_of(steering)).T
        errors_mm = np.array([observation.error_mm for observation in steering])
        noise_mm = errors_mm[:, None] * rng.standard_normal((len(steering), TRIALS))
        slope, offset_mm = np.polyfit(ahead_mm, aside_mm[:, None] + noise_mm, 1, w=1 / errors_mm)
        offset_mm += SHARED_ERROR_SHARE * errors_mm.mean() * rng.standard_normal(TRIALS)
        wild_error_mm = WILD_ERROR_SHARE * max(step_mm - SEEN_THROUGHOUT_MM, 0)
        is_wild = rng.random(TRIALS) < WILD_SHARE
        return slope, offset_mm + np.where(is_wild, wild_error_mm, 0) * rng.standard_normal(TRIALS)
