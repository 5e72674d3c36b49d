"""Whether this computer keeps up with its cameras, as measured while they run."""

import os
import sys
from collections import deque
from collections.abc import Mapping
from itertools import pairwise
from statistics import median
from typing import NamedTuple

SAMPLE_S = 1.0
SAMPLES_KEPT, FEWEST_SAMPLES = 20, 5
USABLE_SHARE = 0.7  # of the cores: reading a rest takes a burst, and screens want answers
BEHIND_SHARE, OVERLOADED_SHARE = 0.05, 0.1  # of a camera's frames, dropped


class Count(NamedTuple):
    """Of one camera's frames so far."""

    seen: int
    dropped: int


class Sample(NamedTuple):
    clock_s: float
    cpu_s: float  # of this process
    counts: Mapping[object, Count]  # for each camera that is following a board


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Load:
    """The last samples, since the number of cameras last changed."""

    def __init__(self, cameras: int, cores: int) -> None:
        self._cameras, self._cores = cameras, cores
        self._samples: deque[Sample] = deque(maxlen=SAMPLES_KEPT + 1)

    def add(self, sample: Sample) -> None:
        self._samples.append(sample)

    def _steps(self, fewest: int) -> list[tuple[Sample, Sample]]:
        steps = list(pairwise(self._samples.copy()))
        return steps if len(steps) >= fewest else []

    def _dropped_share(self, fewest: int) -> float:
        """Of the camera that fares worst."""
        counts: dict[object, list[Count]] = {}
        for before, after in self._steps(fewest):
            for camera in before.counts.keys() & after.counts.keys():
                was, now = before.counts[camera], after.counts[camera]
                step = Count(now.seen - was.seen, now.dropped - was.dropped)
                counts.setdefault(camera, []).append(step)
        totals = (
            Count(*map(sum, zip(*steps))) for steps in counts.values() if 2 * len(steps) >= fewest
        )
        return max((dropped / max(seen + dropped, 1) for seen, dropped in totals), default=0)

    @property
    def cores_used(self) -> float:
        """In a usual second. It is 0 until enough have passed."""
        steps = self._steps(FEWEST_SAMPLES)
        used = [(after.cpu_s - was.cpu_s) / (after.clock_s - was.clock_s) for was, after in steps]
        return median(used or [0])

    @property
    def is_behind(self) -> bool:
        return self._dropped_share(FEWEST_SAMPLES) > BEHIND_SHARE

    @property
    def is_overloaded(self) -> bool:
        """For so long that it is no passing burst."""
        return self._dropped_share(SAMPLES_KEPT) > OVERLOADED_SHARE

    @property
    def has_room(self) -> bool:
        """For one more camera that costs what the others do."""
        if not self._cameras:
            return True
        needed = self.cores_used * (self._cameras + 1) / self._cameras
        return not self.is_behind and needed <= USABLE_SHARE * self._cores
