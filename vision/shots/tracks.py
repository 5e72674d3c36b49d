"""Straight runs and whole tracks, from the observations of moving discs in a few frames."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.optimize import linear_sum_assignment

from scoring.position import Position

SLOWEST_FLICK_MM_S = 280.0  # slower than this, a disc does not reach the middle ring
CREEPING_MM_S = 60.0
FASTEST_MM_S = 5500.0
STILL_MM = 1.5
MIN_RUN_MM = 55.0
BLINK_S = 0.06  # a faint disc may be lost this long as it crosses a line
LOST_S = 0.7  # a disc may be out of sight this long between the ditch and the rail
WRONG_COLOR_MM = 60.0  # what an observation of another colour costs, as a distance


@dataclass(frozen=True, eq=False)
class Observation:
    """A disc seen for one frame, where no disc was before."""

    time_s: float
    xy_mm: np.ndarray
    error_mm: float
    color: str | None = None  # None if it could be either side's


Frames = Sequence[Sequence[Observation]]


def velocity(first: Observation, second: Observation) -> np.ndarray:
    return (second.xy_mm - first.xy_mm) / max(second.time_s - first.time_s, 1e-3)


def _continues(run: Sequence[Observation], observation: Observation) -> float | None:
    """How far it is from carrying a run on, straight and slowing. None if it cannot be."""
    # The newest observations do not steer, or a slow bend would be followed a little at a time.
    last, points = run[-1], np.array([g.xy_mm for g in run[: max(3 * len(run) // 4, 2)]])
    order = np.arange(len(points)) - (len(points) - 1) / 2
    heading = order @ points / (np.hypot(*(order @ points)) + 1e-6)
    baseline_mm = np.hypot(*(points[-1] - points[0])) + 1e-6
    beyond = observation.xy_mm - points.mean(0)
    aside_mm = abs(beyond[0] * heading[1] - beyond[1] * heading[0])
    ahead_mm = (observation.xy_mm - last.xy_mm) @ heading
    due_mm = (velocity(run[-min(len(run), 3)], last) @ heading) * (observation.time_s - last.time_s)
    error_mm = max(observation.error_mm, last.error_mm)
    if aside_mm > 1.6 * error_mm * (0.5 + min(np.hypot(*beyond) / baseline_mm, 1.7)):
        return None
    if abs(ahead_mm - 0.95 * due_mm) > 2 * error_mm + 0.2 * due_mm:
        return None
    return float(aside_mm + abs(ahead_mm - due_mm))


def _extended(run: list[Observation], later: Frames, board: Position) -> list[Observation]:
    missed = 0
    for frame in later:
        fits = [(off, i) for i, g in enumerate(frame) if (off := _continues(run, g)) is not None]
        missed = 0 if fits else missed + 1
        if fits and _passes_through_a_disc(run[-1], frame[min(fits)[1]], board):
            break
        if fits:
            run = [*run, frame[min(fits)[1]]]
        lost = missed > 1 and (not frame or frame[0].time_s - run[-1].time_s > BLINK_S)
        if lost or np.hypot(*velocity(*run[-2:])) < CREEPING_MM_S:
            break
    return run


def _passes_through_a_disc(first: Observation, second: Observation, board: Position) -> bool:
    """A disc struck full on carries the same line on, but it is another disc."""
    way_mm = np.linspace(first.xy_mm, second.xy_mm, 12)
    return any(
        np.hypot(*(way_mm - disc.xy_mm).T).min() < 1.5 * board.disc_radius_mm
        for disc in board.discs
    )


def straightened(run: Sequence[Observation]) -> list[Observation]:
    """A run without the points that lie off its line, and with errors as large as its scatter."""
    run = list(run)
    while len(run) > 2:
        points = np.array([observation.xy_mm for observation in run])
        errors_mm = np.array([observation.error_mm for observation in run])
        heading = (points[-1] - points[0]) / np.hypot(*(points[-1] - points[0]))
        ahead, aside = points @ heading, points @ (heading[::-1] * [-1, 1])
        line = np.polyfit(ahead - ahead[0], aside, 1, w=1 / errors_mm)
        misses = np.abs(aside - np.polyval(line, ahead - ahead[0])) / errors_mm
        if misses.max() < 2.5 or len(run) == 3:
            scatter = max(float(np.sqrt(misses @ misses / (len(run) - 2))), 1)
            return [
                replace(observation, error_mm=observation.error_mm * scatter) for observation in run
            ]
        run.pop(int(misses.argmax()))
    return run


def origin_on(ring_mm: float, xy_mm: np.ndarray, heading: np.ndarray) -> np.ndarray:
    """Where the line through a point, followed backwards, meets a circle about the hole."""
    along = xy_mm @ heading
    return xy_mm - heading * (along + np.sqrt(max(ring_mm**2 - xy_mm @ xy_mm + along**2, 0)))


def find_flick(frames: Frames, board: Position) -> list[Observation]:
    """The first straight run that comes in from the shooting line, or none."""
    brief: list[Observation] = []
    ring_mm = board.rings.radii_mm[2]
    for index, (frame, following) in enumerate(pairwise(frames)):
        runs = []
        for first, second in ((a, b) for a in frame for b in following):
            motion = velocity(first, second)
            speed, step_mm = np.hypot(*motion), np.hypot(*(second.xy_mm - first.xy_mm))
            if not SLOWEST_FLICK_MM_S < speed < FASTEST_MM_S:
                continue
            if any(
                np.hypot(*(observation.xy_mm - first.xy_mm)) < STILL_MM for observation in following
            ):
                continue  # it is still there, so the second is another mark
            origin = origin_on(ring_mm, first.xy_mm, motion / speed)
            inward = -(origin @ motion) > 0.4 * ring_mm * speed
            # The hand hides the first few centimetres, and a fast disc is a frame ahead.
            fresh = np.hypot(*(first.xy_mm - origin)) < 70 + 1.1 * step_mm
            if inward and fresh:
                later = () if _passes_through_a_disc(first, second, board) else frames[index + 2 :]
                runs.append(_extended([first, second], later, board))
        runs = [run for run in runs if np.hypot(*(run[-1].xy_mm - run[0].xy_mm)) > MIN_RUN_MM]
        run = max(runs, key=len, default=[])
        if brief and frame and frame[0].time_s > brief[-1].time_s:
            return brief
        if len(run) > 2:
            return run
        brief = brief or run
    return brief


@dataclass(eq=False)
class Track:
    color: str
    points: list[Observation]
    not_before_s: float = -np.inf  # a disc at rest takes no observation until it has been struck
    top_speed_mm_s: float = FASTEST_MM_S
    at_rest: bool = False

    def cost(self, observation: Observation, frame_s: float) -> float:
        """In mm; infinite where the disc cannot have got there."""
        last = self.points[-1]
        since_s = observation.time_s - (
            self.not_before_s - frame_s if self.at_rest else last.time_s
        )
        distance_mm = float(np.hypot(*(observation.xy_mm - last.xy_mm)))
        if observation.time_s < self.not_before_s or not 0 < since_s < LOST_S:
            return np.inf
        if distance_mm > self.top_speed_mm_s * since_s + 25:
            return np.inf
        wrong = WRONG_COLOR_MM * (observation.color not in (None, self.color))
        if self.at_rest or len(self.points) < 2:
            return 0.5 * distance_mm + wrong
        due_mm = last.xy_mm + velocity(self.points[-2], last) * since_s
        return min(float(np.hypot(*(observation.xy_mm - due_mm))), 10 + 0.7 * distance_mm) + wrong


def follow(tracks: Sequence[Track], frames: Frames, frame_s: float) -> None:
    """Give each frame's observations to the tracks that they fit best."""
    for frame in filter(None, frames):
        costs = np.array([[track.cost(g, frame_s) for g in frame] for track in tracks])
        for row, column in zip(*linear_sum_assignment(np.minimum(costs, 1e6))):
            if np.isfinite(costs[row, column]):
                tracks[row].points.append(frame[column])
                tracks[row].at_rest = False


def turns(track: Track) -> list[tuple[float, np.ndarray]]:
    """The time and place of each bend, where the straight runs before and after it cross."""
    points = [track.points[0]]
    for observation in track.points[1:]:
        if np.hypot(*(observation.xy_mm - points[-1].xy_mm)) > 12:
            points.append(observation)
    bends, index = [], 0
    while index + 3 < len(points):
        a, b, c, d = points[index : index + 4]
        before, after = b.xy_mm - a.xy_mm, d.xy_mm - c.xy_mm
        index += 1
        if (
            before @ after < 0.94 * np.hypot(*before) * np.hypot(*after)
            and _continues([a, b], c) is None
        ):
            ahead = np.linalg.lstsq(np.c_[before, after], c.xy_mm - b.xy_mm, rcond=0.1)[0][0]
            bends.append((b.time_s, b.xy_mm + before * np.clip(ahead, 0, 4)))
            index += 1
    return bends
