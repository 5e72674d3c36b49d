"""Whether this computer keeps up with its cameras, as measured while they run."""

import os
import sys
from collections import Counter, deque
from collections.abc import Mapping
from itertools import pairwise
from statistics import median
from typing import NamedTuple

SAMPLE_S = 1.0
FEWEST_SAMPLES = 5  # before anything is judged: a camera's first seconds are its busiest
SAMPLES_KEPT = 20  # an overload must last for all of them
USABLE_SHARE = 0.7  # of the cores: reading a rest takes a burst, and screens want answers
# Of a camera's frames, dropped.
BEHIND_SHARE = 0.05  # no camera is added
OVERLOADED_SHARE = 0.1  # the newest is stopped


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

    def _intervals(self, fewest: int) -> list[tuple[Sample, Sample]]:
        """From each sample to the next; none until there are that many."""
        intervals = list(pairwise(self._samples.copy()))
        return intervals if len(intervals) >= fewest else []

    def _dropped_share(self, fewest: int) -> float:
        """Of the camera that fares worst, among those that were sampled half of that often."""
        sampled, seen, dropped = Counter[object](), Counter[object](), Counter[object]()
        for before, after in self._intervals(fewest):
            for camera in before.counts.keys() & after.counts.keys():
                sampled[camera] += 1
                seen[camera] += after.counts[camera].seen - before.counts[camera].seen
                dropped[camera] += after.counts[camera].dropped - before.counts[camera].dropped
        shares = (
            dropped[camera] / (seen[camera] + dropped[camera])
            for camera in sampled
            if dropped[camera] and sampled[camera] >= fewest / 2
        )
        return max(shares, default=0)

    @property
    def cores_used(self) -> float | None:
        """In a usual second. None until enough have passed."""
        used = [
            (after.cpu_s - before.cpu_s) / (after.clock_s - before.clock_s)
            for before, after in self._intervals(FEWEST_SAMPLES)
        ]
        return median(used) if used else None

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
        cores_used = self.cores_used
        if self._cameras == 0 or cores_used is None:
            return True
        needed = cores_used * (self._cameras + 1) / self._cameras
        return not self.is_behind and needed <= USABLE_SHARE * self._cores
