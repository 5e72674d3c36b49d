"""Sub-pixel measurement across a line, a border or a peg, given roughly where it is.

A profile is read across each place. What the profiles of one ring have in common says how that
ring is marked: in which colour its line differs from the wood, or that it is a border of zones.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from crokinole_imaging.sampling import in_frame, sample

FLANK_STEPS = 22  # from a line's middle to the bare wood beside it
LINE_STEP_MM = 0.25  # so that the flanks lie past the edges of the widest printed line
MIN_STEP_PX = 0.12  # and past the blur of the thinnest
SMOOTHING_STEPS = 2.4
BLACK_OFFSET = 8.0  # added before the logarithm, to tame noise in the blacks
BURNT_LEVEL = 235  # cameras flatten what is brighter, faint lines and all
NOISE_FLOOR = 0.0015  # log intensity: rounding to 8 bits, averaged over a few pixels
MIN_SIGNAL_TO_NOISE = 2.5
MIN_BORDER = 0.05  # log intensity: zones that differ less are just veneers
LINE_TO_BORDER = 0.25  # sharpening leaves a halo up to this strong along a bare border
# Lightness and two hues. Files keep hue at half the sharpness, so it counts for less.
_OPPONENTS = np.array([[0.114, 0.587, 0.299], [0.4, -0.2, -0.2], [0, -0.4, 0.4]], np.float32)


@dataclass(frozen=True, eq=False)
class Marking:
    contrast: np.ndarray  # unit vector of lightness and hues: line to wood, or inside to outside
    is_border: bool = False


@dataclass(frozen=True, eq=False)
class Crossings:
    """For each profile, the strongest crossing of a marking."""

    steps: np.ndarray  # (n,) from the profile's middle
    depth: np.ndarray  # (n,) contrast, in log intensity
    noise: float
    is_found: np.ndarray  # (n,)
    profiles: np.ndarray  # (n, 2 * FLANK_STEPS + 1) about each crossing; a line is a dip

    @property
    def error_steps(self) -> np.ndarray:
        return FLANK_STEPS / 2 * self.noise / np.maximum(self.depth, self.noise)


def step_mm(px_per_mm: np.ndarray, finest_mm: float = LINE_STEP_MM) -> np.ndarray:
    return np.maximum(finest_mm, MIN_STEP_PX / px_per_mm)


def read_profiles(
    bgr: np.ndarray, centres_px: np.ndarray, step_px: np.ndarray, reach_steps: int
) -> tuple[np.ndarray, np.ndarray]:
    """(n, m, 3) profiles, each the mean of k parallel ones, and whether each is in the picture.

    `centres_px` is (n, k, 2), and `step_px` (n, 2).
    """
    half = reach_steps + FLANK_STEPS
    across = step_px.astype("f4")[:, None] * np.arange(-half, half + 1, dtype="f4")[:, None]
    # Flat rows, since NumPy is slow over a last axis of two.
    starts = np.tile(centres_px.astype("f4").swapaxes(0, 1), (1, 1, 2 * half + 1))
    pixels = (starts + across.reshape(len(across), -1)).reshape(len(starts), *across.shape)
    mean = sample(bgr, pixels).sum(0, dtype=np.float32) / len(pixels)
    ends = pixels[len(pixels) // 2][:, [0, -1]]
    profiles = cv2.transform(cv2.log(mean + BLACK_OFFSET), _OPPONENTS)
    return profiles, in_frame(ends[:, 0], bgr) & in_frame(ends[:, 1], bgr)


def is_burnt_out(profiles: np.ndarray) -> np.ndarray:
    return profiles[..., 0].mean(1) > np.log(BURNT_LEVEL + BLACK_OFFSET)


def _smoothed(profiles: np.ndarray) -> np.ndarray:
    return cv2.GaussianBlur(profiles, (0, 1), SMOOTHING_STEPS)


def _rises(profiles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far the flank before each sample, and that after it, lie above the sample."""
    middle = profiles[:, FLANK_STEPS:-FLANK_STEPS]
    return profiles[:, : -2 * FLANK_STEPS] - middle, profiles[:, 2 * FLANK_STEPS :] - middle


def find_marking(profiles: np.ndarray) -> Marking:
    before, after = _rises(_smoothed(profiles))
    # The foot of a step differs from one flank only, and is no line.
    both = np.where(before * after > 0, np.where(abs(before) < abs(after), before, after), 0)
    strongest = both[np.arange(len(both)), (both * both).sum(-1).argmax(1)]
    sizes = np.linalg.norm(strongest, axis=1, keepdims=True) + 1e-6
    line = (strongest * np.minimum(np.median(sizes) / sizes, 1)).mean(0)  # a disc counts no more
    border = np.median((after - before)[:, before.shape[1] // 2], 0)
    line_size, border_size = np.linalg.norm(line) + 1e-9, np.linalg.norm(border)
    if border_size > MIN_BORDER and line_size < LINE_TO_BORDER * border_size:
        return Marking(border / border_size, is_border=True)
    return Marking(line / line_size)


def find_crossings(profiles: np.ndarray, marking: Marking) -> Crossings:
    levels = profiles @ marking.contrast.astype(np.float32)
    if marking.is_border:
        levels = -FLANK_STEPS / 2 * np.gradient(levels, axis=1)
    smooth = _smoothed(levels)
    before, after = _rises(smooth)
    contrast = np.minimum(before, after)
    rows, near = np.arange(len(levels))[:, None], np.arange(-FLANK_STEPS, FLANK_STEPS + 1)
    best = contrast.argmax(1)[:, None]
    depth = contrast[rows, best]
    # The middle is halfway between the two edges: a wide line's floor is flat, or has a halo.
    around = smooth[rows, best + FLANK_STEPS + near]
    dip = np.clip(around[:, [FLANK_STEPS]] + 0.7 * depth - around, 0, 0.4 * np.maximum(depth, 0))
    middle = best[:, 0] + FLANK_STEPS + dip @ near / (dip.sum(1) + 1e-9)

    # A marking runs on from one profile to the next, and noise does not.
    fine = smooth - cv2.blur(smooth, (2 * FLANK_STEPS + 1, 1))
    noise = max(1.48 * float(np.median(np.abs(np.diff(fine[:, ::4], axis=0)))), NOISE_FLOOR)
    is_peak = (best > 0) & (best < contrast.shape[1] - 1)
    centred = np.stack(np.broadcast_arrays(middle[:, None] + near, rows), -1)
    return Crossings(
        steps=middle - (levels.shape[1] - 1) / 2,
        depth=depth[:, 0],
        noise=noise,
        is_found=(is_peak & (depth > MIN_SIGNAL_TO_NOISE * noise))[:, 0],
        profiles=sample(levels, centred),
    )
