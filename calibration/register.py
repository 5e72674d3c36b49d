"""Registers a frame to an earlier picture of the same board, to a small part of a pixel.

Inverse compositional Lucas-Kanade on the board's strongest marks, from coarse to fine. Pictures
are compared as band-passed log intensities, in which light does not matter, and Cauchy weights
discount hands and discs that have moved.
"""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.board import Calibration
from crokinole_imaging.geometry import quarter_turned, transform, unit_circle
from crokinole_imaging.intensity import log_intensity
from crokinole_imaging.sampling import sample

MAX_BOARD_WIDTH_PX = 520  # at the finest level
POINTS_BY_LEVEL = (1400, 700, 450, 300)  # from the finest; each level is half the size of the last
REACH_BY_LEVEL_MM = (8.0, 15.0, 60.0, 80.0)  # past the edge: the rail is off the plane, but bold
SEARCH_MARGIN = 0.12  # of the board's width, around where it is expected
BAND_PX = 7
FAINTEST_MARK = 0.02  # log intensity; anything fainter is weighed as mostly noise
MAX_STEPS = 8
CONVERGED_PX = 0.04
NEAR_PX = 0.35  # a first step as short as this needs no coarser level
LEAST_GAIN = 0.3  # of the marks' contrast, under blur or cover
# From frame to frame a picture shifts, turns and zooms. It hardly shears or tilts.
SHEAR_PRECISION, DAMPING = 40.0, 0.5
CELLS_ACROSS = 7
LEAST_CORRELATION = 0.5  # of a cell that is in view
FAR_PX = 2.5  # and one as long as this needs the coarsest
GOOD_SCORE = 1.5  # of 2
SPOKE_SHARE, SPIN_RAD = 0.35, 0.01
SPINS_DEG = np.linspace(-8, 8, 33)  # tried when the rings match and the spokes do not
LEAST_SPREADS = (0.15, 0.4, 0.6, 0.6)  # of the residuals, by level: wide, to draw spokes in

# The steps by which a homography can change: shift, shift, zoom, turn, two shears, two tilts.
_GENERATORS = np.array(
    [
        [[0, 0, 1], [0, 0, 0], [0, 0, 0]],
        [[0, 0, 0], [0, 0, 1], [0, 0, 0]],
        [[1, 0, 0], [0, 1, 0], [0, 0, 0]],
        [[0, -1, 0], [1, 0, 0], [0, 0, 0]],
        [[1, 0, 0], [0, -1, 0], [0, 0, 0]],
        [[0, 1, 0], [1, 0, 0], [0, 0, 0]],
        [[0, 0, 0], [0, 0, 0], [1, 0, 0]],
        [[0, 0, 0], [0, 0, 0], [0, 1, 0]],
    ],
    float,
)
_SIMILARITY = 4  # the first so many

IsHidden = Callable[[np.ndarray], np.ndarray]  # of (n, 2) board points


@dataclass(frozen=True, eq=False)
class Registration:
    homography: np.ndarray  # from the template's pixels to the frame's
    visible_share: float  # of the board's marks
    spoke_share: float  # and of those that tell how far it has turned, which the rings do not

    @property
    def score(self) -> float:
        return self.visible_share + self.spoke_share


class _BandPyramid:
    """The part of a frame around the board, band-passed at each level that is asked for."""

    def __init__(self, bgr: np.ndarray, outline_px: np.ndarray, halvings: int) -> None:
        margin_px = SEARCH_MARGIN * np.ptp(outline_px, axis=0).max()
        size_wh = np.array(bgr.shape[1::-1])
        self._corner_px = np.clip(outline_px.min(0) - margin_px, 0, size_wh - 32).astype(int)
        left, top = self._corner_px
        right, bottom = np.maximum(outline_px.max(0) + margin_px, self._corner_px + 32).astype(int)
        self._greys = [cv2.cvtColor(bgr[top:bottom, left:right], cv2.COLOR_BGR2GRAY)]
        self._halvings = halvings
        self._bands: dict[int, np.ndarray] = {}

    def band(self, level: int) -> np.ndarray:
        if level not in self._bands:
            halvings = self._halvings + level
            while len(self._greys) <= halvings:
                self._greys.append(cv2.pyrDown(self._greys[-1]))
            grey = self._greys[halvings]
            intensity = log_intensity(grey if halvings else cv2.GaussianBlur(grey, (3, 3), 0))
            self._bands[level] = intensity - cv2.blur(intensity, (BAND_PX, BAND_PX))
        return self._bands[level]

    def from_frame(self, level: int) -> np.ndarray:
        """The homography from the frame's pixels to this level's."""
        scale = 0.5 ** (self._halvings + level)
        left, top = -scale * self._corner_px
        return np.array([[scale, 0, left], [0, scale, top], [0, 0, 1]])


class _Marks:
    """The points of one level that are followed, in units of the board's radius about its hole."""

    def __init__(
        self, pyramid: _BandPyramid, level: int, board: Calibration, is_hidden: IsHidden | None
    ) -> None:
        self._level, band = level, pyramid.band(level)
        to_frame = np.linalg.inv(pyramid.from_frame(level))
        slope_x, slope_y = (cv2.Sobel(band, -1, *d, ksize=1, scale=0.5) for d in ((1, 0), (0, 1)))
        energy = slope_x**2 + slope_y**2 + band**2 / 2
        rows, columns = _strongest_of_each_cell(energy, 3 if level == 0 else 2)
        xy_mm = board.camera.to_board(transform(to_frame, np.c_[columns, rows].astype(float)))
        usable = np.hypot(*xy_mm.T) < board.surface_radius_mm + REACH_BY_LEVEL_MM[level]
        if is_hidden:
            usable &= ~is_hidden(xy_mm)
        spin = board.camera.to_pixels(xy_mm + SPIN_RAD * quarter_turned(xy_mm))
        spin -= board.camera.to_pixels(xy_mm)
        across = np.c_[slope_x[rows, columns], slope_y[rows, columns]]
        by_turning = (across * spin).sum(1) ** 2 / ((spin**2).sum(1) + 1e-12)
        by_turning *= by_turning > (across**2).sum(1) / 2
        count = POINTS_BY_LEVEL[level]
        spokes = _best(by_turning, usable, round(SPOKE_SHARE * count))
        chosen = np.r_[spokes, _best(energy[rows, columns], usable, count - len(spokes))]
        at = rows[chosen], columns[chosen]

        hole_px = board.camera.to_pixels(np.zeros(2))
        radius_px = board.camera.hole_px_per_mm * board.surface_radius_mm
        self._to_template = np.array(
            [[radius_px, 0, hole_px[0]], [0, radius_px, hole_px[1]], [0, 0, 1]]
        )
        self._from_template = np.linalg.inv(self._to_template)
        self._radius_px = radius_px / to_frame[0, 0]
        self._points = transform(self._from_template @ to_frame, np.c_[at[::-1]].astype(float))
        # Bold marks and plain ones count alike.
        self._scale = 1 / np.sqrt(cv2.blur(energy, (5, 5))[at] + FAINTEST_MARK**2)
        self._values = band[at] * self._scale
        jacobian = _jacobian(self._points, slope_x[at] * self._scale, slope_y[at] * self._scale)
        self._jacobian = jacobian if level == 0 else jacobian[:, :_SIMILARITY]
        cells = np.clip((xy_mm[chosen] / board.surface_radius_mm + 1) / 2, 0, 0.999) * CELLS_ACROSS
        self._cells = cells.astype(int) @ [1, CELLS_ACROSS]
        self._cells[len(spokes) :] += CELLS_ACROSS**2

    def _seen(self, pyramid: _BandPyramid, homography: np.ndarray) -> np.ndarray:
        to_level = pyramid.from_frame(self._level) @ homography @ self._to_template
        return sample(pyramid.band(self._level), transform(to_level, self._points)) * self._scale

    def align(
        self, pyramid: _BandPyramid, homography: np.ndarray, max_steps: int = MAX_STEPS
    ) -> tuple[np.ndarray, float]:
        """The improved homography, and the length of the last step in this level's pixels."""
        count = self._jacobian.shape[1]
        stiffness = np.where(np.arange(count) < _SIMILARITY, 0, SHEAR_PRECISION)
        moved_px, step_px = np.zeros(count), np.zeros(count)
        for _ in range(max_steps):
            seen = self._seen(pyramid, homography)
            gain = max(self._values @ seen / (self._values @ self._values + 1e-9), LEAST_GAIN)
            residuals = seen / gain - self._values
            median = np.partition(np.abs(residuals), len(seen) // 2)[len(seen) // 2]
            spread = 2 * median + LEAST_SPREADS[self._level]
            weighted = self._jacobian.T / (1 + (residuals / spread) ** 2)
            normal = weighted @ self._jacobian + np.diag(stiffness + DAMPING)
            step_px = np.linalg.solve(normal, weighted @ residuals - stiffness * moved_px)
            moved_px += step_px
            step = np.eye(3) - np.tensordot(step_px / self._radius_px, _GENERATORS[:count], 1)
            homography = homography @ self._to_template @ step @ self._from_template
            if np.abs(step_px).max() < CONVERGED_PX:
                break
        return homography / homography[2, 2], float(np.abs(step_px).max())

    def best_of(self, pyramid: _BandPyramid, homographies: np.ndarray) -> np.ndarray:
        """That of (n, 3, 3) under which the spokes agree most."""
        spokes = self._values * (self._cells < CELLS_ACROSS**2)
        return max(homographies, key=lambda h: np.clip(self._seen(pyramid, h), -1, 1) @ spokes)

    def match(self, pyramid: _BandPyramid, homography: np.ndarray) -> Registration:
        seen, values = self._seen(pyramid, homography), self._values
        shared, own, other = (
            np.bincount(self._cells, product, 2 * CELLS_ACROSS**2).reshape(2, -1)
            for product in (seen * values, values**2, seen**2)
        )
        matched = own * (shared > LEAST_CORRELATION * np.sqrt(own * other))
        spokes, marks = matched.sum(1) / (own.sum(1) + 1e-9)
        return Registration(homography, float(marks), float(spokes))


def _best(merit: np.ndarray, usable: np.ndarray, count: int) -> np.ndarray:
    return np.argsort(-merit * usable)[: int(np.clip(usable.sum(), 1, count))]


def _strongest_of_each_cell(energy: np.ndarray, side_px: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows and columns, so that the points spread along the marks."""
    high, wide = len(energy) // side_px, energy.shape[1] // side_px
    cells = energy[: high * side_px, : wide * side_px].reshape(high, side_px, wide, side_px)
    down, across = np.divmod(cells.swapaxes(1, 2).reshape(high * wide, -1).argmax(1), side_px)
    row, column = np.divmod(np.arange(high * wide), wide)
    return row * side_px + down, column * side_px + across


def _jacobian(points: np.ndarray, slope_x: np.ndarray, slope_y: np.ndarray) -> np.ndarray:
    """(n, 8): how each point's value changes for a pixel's worth of each generator."""
    moves = _GENERATORS @ np.c_[points, np.ones(len(points))].T
    flow_x, flow_y = (moves[:, axis] - points[:, axis] * moves[:, 2] for axis in (0, 1))
    return np.asarray((flow_x * slope_x + flow_y * slope_y).T)


class Template:
    """A calibrated picture that later frames are registered to."""

    def __init__(
        self, bgr: np.ndarray, board: Calibration, is_hidden: IsHidden | None = None
    ) -> None:
        self._outline_px = board.camera.to_pixels(unit_circle(16) * board.surface_radius_mm)
        self.width_px = 2 * board.camera.hole_px_per_mm * board.surface_radius_mm
        self._halvings = max(int(np.ceil(np.log2(self.width_px / MAX_BOARD_WIDTH_PX))), 0)
        pyramid = _BandPyramid(bgr, self._outline_px, self._halvings)
        levels = range(len(POINTS_BY_LEVEL))
        self._marks = [_Marks(pyramid, level, board, is_hidden) for level in levels]
        to_pixels = board.camera.homography(board.surface_radius_mm)
        turns = [np.vstack([cv2.getRotationMatrix2D((0, 0), a, 1), [0, 0, 1]]) for a in SPINS_DEG]
        self._spins = to_pixels @ np.array(turns) @ np.linalg.inv(to_pixels)

    def shift_px(self, one: np.ndarray, other: np.ndarray) -> float:
        """How far apart two homographies put the board's edge, at most."""
        apart_px = transform(one, self._outline_px) - transform(other, self._outline_px)
        return float(np.hypot(*apart_px.T).max())

    def register(self, bgr: np.ndarray, guess: np.ndarray) -> Registration:
        """`guess` is the homography of the frame before."""
        pyramid = _BandPyramid(bgr, transform(guess, self._outline_px), self._halvings)
        finest = self._marks[0]
        homography, step_px = finest.align(pyramid, guess, 1)
        if step_px < NEAR_PX:
            if step_px > CONVERGED_PX:
                homography = finest.align(pyramid, homography)[0]
            if (found := finest.match(pyramid, homography)).score > GOOD_SCORE:
                return found
        # A coarse level is easily led astray by an arm, so a start from a finer one is tried first.
        best = self._aligned(pyramid, guess, 1)
        has_jumped = self.shift_px(best.homography, guess) > FAR_PX * 2**self._halvings
        if best.score < GOOD_SCORE or has_jumped:
            best = max(best, self._aligned(pyramid, guess, len(self._marks) - 1), key=_score)
        if best.score < GOOD_SCORE and best.spoke_share < best.visible_share:
            spun = self._marks[1].best_of(pyramid, best.homography @ self._spins)
            best = max(best, self._aligned(pyramid, spun, 1), key=_score)
        return best

    def _aligned(self, pyramid: _BandPyramid, homography: np.ndarray, level: int) -> Registration:
        """From that level down to the finest."""
        for marks in self._marks[level::-1]:
            homography = marks.align(pyramid, homography)[0]
        # Blur and noise spoil the finest level first.
        return max((marks.match(pyramid, homography) for marks in self._marks[:2]), key=_score)


def _score(found: Registration) -> float:
    return found.score
