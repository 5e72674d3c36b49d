"""Large ellipses among a picture's edges. Any that is concentric with the board will do."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

import cv2
import numpy as np

from calibration.camera import unit_circle

MIN_ARC_PX = 36
CHORD_PX = 7  # direction along an edge is taken over this many pixels
LONE_ARCS = 20
PAIRED_ARCS = 16
MIN_AXIS_SHARE = 0.07  # of the picture's shorter side
MIN_ASPECT = 0.25  # a circle seen from 75 degrees

_AROUND = unit_circle(120)
_OUTWARDS_PX = np.array([0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5])


@dataclass(frozen=True, eq=False)
class Ellipse:
    """The unit circle under `p = axes @ u + centre`."""

    centre: np.ndarray
    axes: np.ndarray

    @classmethod
    def through(cls, points: np.ndarray) -> "Ellipse":
        centre, (width, height), angle_deg = cv2.fitEllipseDirect(points.astype(np.float32))
        cos, sin = np.cos(np.radians(angle_deg)), np.sin(np.radians(angle_deg))
        axes = np.array([[cos * width, -sin * height], [sin * width, cos * height]]) / 2
        return cls(np.array(centre), axes)

    @cached_property
    def radii_px(self) -> np.ndarray:
        return np.hypot(*self.axes)

    @cached_property
    def inverse(self) -> np.ndarray:
        return self.axes / self.radii_px**2

    def to_unit(self, points: np.ndarray) -> np.ndarray:
        return (points - self.centre) @ self.inverse

    def misfit_px(self, points: np.ndarray) -> float:
        misses = np.abs(np.hypot(*self.to_unit(points).T) - 1)
        return float(misses.sum() * self.radii_px.sum()) / (2 * len(points))

    def could_be_a_ring(self, shape: tuple[int, ...]) -> bool:
        short, long = sorted(self.radii_px)
        return bool(MIN_AXIS_SHARE * min(shape) < long < max(shape) and short > MIN_ASPECT * long)


class _Edges:
    def __init__(self, level: np.ndarray) -> None:
        smooth = cv2.GaussianBlur(level, (5, 5), 1.0)
        self.dx, self.dy = (cv2.Sobel(smooth, cv2.CV_32F, x, 1 - x, scale=200) for x in (1, 0))
        # Thresholds follow the picture's own texture, so that grain and carpet do not swamp it.
        typical = float(np.median(np.hypot(self.dx[::7, ::7], self.dy[::7, ::7])))
        low = max(2 * typical, 14)
        self.map = cv2.Canny(
            self.dx.astype(np.int16), self.dy.astype(np.int16), low, 2.2 * low, L2gradient=True
        )

    def arcs(self) -> list[np.ndarray]:
        """Smoothly curved runs of edge, longest first."""
        contours, _ = cv2.findContours(self.map, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        long = [c.reshape(-1, 2) for c in contours if len(c) > 2 * MIN_ARC_PX]
        if not long:
            return []
        points = np.concatenate(long)
        chords = (points[CHORD_PX:] - points[:-CHORD_PX]) @ np.array([1, 1j])
        turns = chords[CHORD_PX:] * chords[:-CHORD_PX].conj()
        corners = np.flatnonzero(np.abs(turns.imag) >= 0.45 * turns.real) + CHORD_PX
        cuts = np.unique(np.r_[0, corners, np.cumsum([len(c) for c in long])])
        runs = [points[a + 1 : b] for a, b in pairwise(cuts.tolist()) if b - a > MIN_ARC_PX]
        taken, arcs = np.zeros(self.map.shape, bool), []
        for run in sorted(runs, key=len, reverse=True):
            (ax, ay), (bx, by) = run[-1] - run[0], run[len(run) // 2] - run[0]
            bowed = abs(ax * by - ay * bx) >= max(2, 0.025 * len(run)) * np.hypot(ax, ay)
            if bowed and taken[run[:, 1], run[:, 0]].mean() < 0.7:  # a contour passes twice
                taken[run[:, 1], run[:, 0]] = True
                arcs.append(run[:: max(len(run) // 40, 1)])
                if len(arcs) == LONE_ARCS:
                    break
        return arcs

    def along(self, ellipse: Ellipse, reach_px: int) -> np.ndarray:
        """The nearest edge pixel that runs with the ellipse, at each place that has one."""
        normals = _AROUND @ ellipse.inverse.T
        normals /= np.hypot(*normals.T)[:, None]
        steps = _OUTWARDS_PX[: 2 * reach_px + 1, None, None]
        spots = np.rint(_AROUND @ ellipse.axes.T + ellipse.centre + steps * normals).astype(int)
        height, width = self.map.shape
        x, y = spots[..., 0], spots[..., 1]
        flat = np.where((x >= 0) & (x < width) & (y >= 0) & (y < height), y * width + x, 0)
        dx, dy = self.dx.take(flat), self.dy.take(flat)
        askew = np.abs(dx * normals[:, 1] - dy * normals[:, 0])
        hits = (self.map.take(flat) > 0) & (askew < 0.18 * np.hypot(dx, dy))
        return spots[hits.argmax(0), np.arange(len(_AROUND))][hits.any(0)]

    def grow(self, ellipse: Ellipse) -> Ellipse | None:
        for reach_px in (5, 4, 3, 2):
            points = self.along(ellipse, reach_px)
            if len(points) < 0.2 * len(_AROUND):
                return None
            ellipse = Ellipse.through(points)
            if not ellipse.could_be_a_ring(self.map.shape):
                return None
        return ellipse


def _seeds(count: int) -> Iterator[tuple[int, ...]]:
    """Each arc alone, then the longest in pairs: a short arc does not fix an ellipse."""
    yield from combinations(range(count), 1)
    yield from combinations(range(min(count, PAIRED_ARCS)), 2)


def find_ellipses(level: np.ndarray) -> list[Ellipse]:
    """Ellipses in a log-level picture, the largest and most complete first."""
    edges = _Edges(level)
    found: list[tuple[float, Ellipse]] = []
    arcs = edges.arcs()
    explained: set[int] = set()
    for indices in _seeds(len(arcs)):
        if explained.intersection(indices):
            continue
        seed = np.vstack([arcs[index] for index in indices])
        guess = Ellipse.through(seed)
        if not guess.could_be_a_ring(level.shape) or guess.misfit_px(seed) > 1.2:
            continue
        if ellipse := edges.grow(guess):
            share = len(edges.along(ellipse, 1)) / len(_AROUND)
            found.append((share, ellipse))
            if share > 0.6:
                explained |= {i for i, arc in enumerate(arcs) if ellipse.misfit_px(arc) < 1.5}
    found.sort(key=lambda pair: -(pair[0] ** 2) * pair[1].radii_px.max())
    distinct: list[Ellipse] = []
    for _, ellipse in found:
        outline = _AROUND[::8] @ ellipse.axes.T + ellipse.centre
        if all(other.misfit_px(outline) > 3.5 for other in distinct):
            distinct.append(ellipse)
    return distinct
