"""Straight runs and whole tracks, from the glimpses of moving discs in a few frames."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

SLOWEST_FLICK_MM_S = 280.0  # slower than this, a disc does not reach the middle ring
FASTEST_MM_S = 5500.0
MIN_RUN_MM = 55.0
LOST_S = 0.7  # a disc may be out of sight this long between the ditch and the rail
WRONG_COLOR_MM = 60.0  # what a glimpse of another colour costs, as a distance


@dataclass(frozen=True, eq=False)
class Glimpse:
    """A disc seen for one frame, where no disc was before."""

    time_s: float
    xy_mm: np.ndarray
    error_mm: float
    color: str | None = None  # None if it could be either side's


Frames = Sequence[Sequence[Glimpse]]


def velocity(first: Glimpse, second: Glimpse) -> np.ndarray:
    return (second.xy_mm - first.xy_mm) / max(second.time_s - first.time_s, 1e-3)


def _continues(run: Sequence[Glimpse], glimpse: Glimpse) -> float | None:
    """How far a glimpse is from carrying a run on, straight and slowing; None if it cannot be."""
    last, heading = run[-1], run[-1].xy_mm - run[0].xy_mm
    heading = heading / np.hypot(*heading)
    step = glimpse.xy_mm - last.xy_mm
    ahead_mm, aside_mm = step @ heading, abs(step[0] * heading[1] - step[1] * heading[0])
    due_mm = (velocity(run[-min(len(run), 3)], last) @ heading) * (glimpse.time_s - last.time_s)
    slack_mm = 2 * max(glimpse.error_mm, last.error_mm) + 1
    if (
        aside_mm > slack_mm + 0.03 * due_mm
        or abs(ahead_mm - 0.95 * due_mm) > slack_mm + 0.2 * due_mm
    ):
        return None
    return float(aside_mm + abs(ahead_mm - due_mm))


def _extended(run: list[Glimpse], later: Frames) -> list[Glimpse]:
    missed = 0
    for frame in later:
        fits = [(off, i) for i, g in enumerate(frame) if (off := _continues(run, g)) is not None]
        missed = 0 if fits else missed + 1
        if fits:
            run = [*run, frame[min(fits)[1]]]
        elif missed > 1:
            break
    return run


def origin_on(ring_mm: float, xy_mm: np.ndarray, heading: np.ndarray) -> np.ndarray:
    """Where the line through a point, followed backwards, meets a circle about the hole."""
    along = xy_mm @ heading
    return xy_mm - heading * (along + np.sqrt(max(ring_mm**2 - xy_mm @ xy_mm + along**2, 0)))


def find_flick(frames: Frames, ring_mm: float) -> list[Glimpse]:
    """The first straight run that comes in from the shooting line, or none."""
    brief: list[Glimpse] = []
    for index, (frame, following) in enumerate(zip(frames, frames[1:])):
        runs = []
        for first, second in ((a, b) for a in frame for b in following):
            motion = velocity(first, second)
            speed, step_mm = np.hypot(*motion), np.hypot(*(second.xy_mm - first.xy_mm))
            if not SLOWEST_FLICK_MM_S < speed < FASTEST_MM_S:
                continue
            origin = origin_on(ring_mm, first.xy_mm, motion / speed)
            inward = -(origin @ motion) > 0.4 * ring_mm * speed
            # The hand hides the first few centimetres, and a fast disc is a frame ahead.
            if inward and np.hypot(*(first.xy_mm - origin)) < 70 + 1.1 * step_mm:
                runs.append(_extended([first, second], frames[index + 2 :]))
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
    points: list[Glimpse]
    not_before_s: float = -np.inf  # a disc at rest takes no glimpse until it has been struck
    top_speed_mm_s: float = FASTEST_MM_S
    at_rest: bool = False

    def cost(self, glimpse: Glimpse, frame_s: float) -> float:
        """In mm; infinite where the disc cannot have got there."""
        last = self.points[-1]
        since_s = glimpse.time_s - (self.not_before_s - frame_s if self.at_rest else last.time_s)
        distance_mm = float(np.hypot(*(glimpse.xy_mm - last.xy_mm)))
        if glimpse.time_s < self.not_before_s or not 0 < since_s < LOST_S:
            return np.inf
        if distance_mm > self.top_speed_mm_s * since_s + 25:
            return np.inf
        wrong = WRONG_COLOR_MM * (glimpse.color not in (None, self.color))
        if self.at_rest or len(self.points) < 2:
            return 0.5 * distance_mm + wrong
        due_mm = last.xy_mm + velocity(self.points[-2], last) * since_s
        return min(float(np.hypot(*(glimpse.xy_mm - due_mm))), 10 + 0.7 * distance_mm) + wrong


def follow(tracks: Sequence[Track], frames: Frames, frame_s: float) -> None:
    """Give each frame's glimpses to the tracks that they fit best."""
    for frame in filter(None, frames):
        costs = np.array([[track.cost(g, frame_s) for g in frame] for track in tracks])
        for row, column in zip(*linear_sum_assignment(np.minimum(costs, 1e6))):
            if np.isfinite(costs[row, column]):
                tracks[row].points.append(frame[column])
                tracks[row].at_rest = False


def turns(track: Track) -> list[tuple[float, np.ndarray]]:
    """The time and place of each bend, where the straight runs before and after it cross."""
    points = [track.points[0]]
    for glimpse in track.points[1:]:
        if np.hypot(*(glimpse.xy_mm - points[-1].xy_mm)) > 12:
            points.append(glimpse)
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
