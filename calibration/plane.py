"""From one ellipse to the board's plane.

An ellipse and the image `c` of its circle's centre fix the plane. With the ellipse mapped to the
unit circle, a point `x` lies on the concentric circle whose radius is given by

    radius² = 1 - (1 - |c|²)(1 - |x|²) / (1 - c·x)²

so the right `c` is the one that gathers the picture's thin lines onto a few radii.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.ellipses import Ellipse
from calibration.sampling import sample

MAX_RADIUS = 1.7  # the ellipse may be the middle ring
MAX_RIDGE_POINTS = 2500
RIDGE_FLANK_PX = 2.6


@dataclass(frozen=True, eq=False)
class Ridges:
    """Points on thin lines, dark or pale."""

    xy_px: np.ndarray
    tangents: np.ndarray
    contrast: np.ndarray


def find_ridges(level: np.ndarray) -> Ridges:
    smooth = cv2.GaussianBlur(level, (5, 5), 1.0)
    xx, xy, yy = (cv2.Sobel(smooth, cv2.CV_32F, 2 - n, n, ksize=5) for n in range(3))
    bend = cv2.magnitude(xx - yy, 2 * xy)
    strong = bend > max(1.7 * float(np.median(bend[::7, ::7])), 0.25)
    crest = (bend >= cv2.dilate(bend, np.ones((1, 3), np.uint8))) | (
        bend >= cv2.dilate(bend, np.ones((3, 1), np.uint8))
    )
    flat = np.flatnonzero(strong & crest)[::2]
    if not len(flat):
        return Ridges(np.zeros((0, 2)), np.zeros((0, 2)), np.zeros(0))
    xx, xy, yy = xx.take(flat), xy.take(flat), yy.take(flat)
    sign = np.sign(xx + yy)
    angle = np.arctan2(2 * xy * sign, (xx - yy) * sign) / 2
    normals = np.stack([np.cos(angle), np.sin(angle)], -1)
    points = np.stack(np.divmod(flat, level.shape[1])[::-1], -1).astype(np.float32)
    flanks = points[:, None] + normals[:, None] * np.array([[1], [-1]], "f4") * RIDGE_FLANK_PX
    # Both flanks must differ from the middle: the foot of a step is curved too, but is no line.
    parts = np.array_split(flanks, len(flanks) // 30000 + 1)  # cv2.remap takes under 32,767 rows
    beside = np.concatenate([sample(smooth, part) for part in parts])
    rise = (beside - smooth.take(flat)[:, None]) * sign[:, None]
    contrast = np.minimum(rise[:, 0], rise[:, 1])
    keep = contrast > 0.006
    return Ridges(points[keep], normals[keep, ::-1] * np.array([-1, 1], "f4"), contrast[keep])


def plane_through(ellipse: Ellipse, centre: np.ndarray) -> np.ndarray:
    """The homography that takes the unit circle to `ellipse`, and its middle to `centre`."""
    gamma = 1 / np.sqrt(1 - centre @ centre)
    boost = np.full((3, 3), gamma)
    boost[:2, :2] = np.eye(2) + np.outer(centre, centre) * gamma**2 / (1 + gamma)
    boost[2, :2] = boost[:2, 2] = gamma * centre
    return np.r_[np.c_[ellipse.axes, ellipse.centre], [[0, 0, 1]]] @ boost


def _gathering(
    centres: np.ndarray, points: np.ndarray, tangents: np.ndarray, bin_width: float
) -> np.ndarray:
    """For each centre, how sharply the lines that circle it pile up by radius."""
    centres = centres.astype(np.float32)
    room = 1 - (points * points).sum(1)
    depth = 1 - centres @ points.T
    askew = (centres @ tangents.T) * room - (points * tangents).sum(1) * depth
    squared = 1 - (1 - (centres * centres).sum(1, keepdims=True)) * room / (depth * depth + 1e-6)
    flat = np.flatnonzero((askew * askew < 0.15**2 * squared) & (squared < MAX_RADIUS**2))
    bins = int(MAX_RADIUS / bin_width) + 2
    places = flat // len(points) * bins + (np.sqrt(squared.take(flat)) / bin_width).astype(int)
    counts = np.bincount(places, minlength=len(centres) * bins).reshape(-1, bins).astype("f4")
    piles = np.maximum(cv2.blur(counts, (2, 1)) - cv2.blur(counts, (10, 1)), 0)
    return (piles**2 / np.maximum(np.arange(bins) * bin_width, 0.3)).sum(1)


def _grid(reach: float, step: float) -> np.ndarray:
    steps = np.arange(-reach, reach + step / 2, step)
    grid = np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    return grid[np.hypot(*grid.T) < reach * 1.05]


def find_plane(ellipse: Ellipse, ridges: Ridges) -> np.ndarray | None:
    """The homography from the board's plane, in radii of `ellipse`, to pixels."""
    points = ellipse.to_unit(ridges.xy_px)
    tangents = ellipse.to_unit(ridges.tangents + ellipse.centre)
    tangents /= np.hypot(*tangents.T)[:, None]
    reach = np.hypot(*points.T)
    circling = np.abs((points * tangents).sum(1)) < 0.55 * np.abs(1 - reach**2) + 0.15 * reach
    # Lines on the ellipse itself say nothing of its centre, and those outside it are mostly rail.
    useful = np.flatnonzero(circling & (reach < 0.88))
    if len(useful) < 30:
        return None
    useful = useful[np.argsort(-ridges.contrast[useful])[:MAX_RIDGE_POINTS]]
    points, tangents = points[useful].astype("f4"), tangents[useful].astype("f4")
    coarse = _grid(0.54, 0.03)
    # Perspective moves the centre along the short axis, but for what an off-centre view adds.
    short, long = sorted(ellipse.radii_px)
    coarse = coarse[np.abs(coarse[:, ellipse.radii_px.argmax()]) < 0.1 + 0.25 * (short / long) ** 4]
    leaders = coarse[np.argsort(-_gathering(coarse, points[::2], tangents[::2], 0.02))[:4]]
    fine = (leaders[:, None] + _grid(0.024, 0.008)).reshape(-1, 2)
    return plane_through(ellipse, fine[_gathering(fine, points, tangents, 0.007).argmax()])
