"""A disc's colour, with the light that falls on it taken out, as a point in CIELAB."""

import cv2
import numpy as np
from skimage.color import deltaE_cie76

from calibration.board import Calibration
from calibration.camera import unit_circle
from calibration.sampling import sample
from vision.detect import grid_mm, view_pixels
from vision.network import VIEW_MM_PER_PX
from vision.shape import DiscShape

MAPLE_BGR = np.array([120.0, 170.0, 210.0])  # a typical board, well lit
# A dark or warm surface may be the wood or the light, so only part of it is put down to the light.
EXPOSURE_SHARE = 0.7
CAST_SHARE = 0.35
SHADE_SHARE = 0.85
BODY_RANKS = (0.06, 0.28)  # a lamp's reflection only adds light, so the darker pixels are truer

_DIRECTIONS = unit_circle(24)
_LUMA = np.array([0.114, 0.587, 0.299])


def surface_color(view: np.ndarray, reach_mm: float) -> np.ndarray:
    """The median BGR of the playing surface."""
    points = grid_mm(40, reach_mm / 20).reshape(1, -1, 2)
    inside = points[:, np.hypot(*points[0].T) < reach_mm]
    return np.median(sample(view, view_pixels(view, inside))[0], 0)


def tone_distances(ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    """(n, m) distances between (n, 3) and (m, 3) tones."""
    return deltaE_cie76(ones[:, None], others[None])


def measure_tones(
    view: np.ndarray,
    board: Calibration,
    shape: DiscShape,
    middles_mm: np.ndarray,
    surface: np.ndarray,
) -> np.ndarray:
    """(n, 3) tones of the discs whose outlines are centred on (n, 2) `middles_mm`."""
    if not len(middles_mm):
        return np.zeros((0, 3))
    middles = middles_mm[:, None]
    reach = shape.outline(board.camera, middles_mm, _DIRECTIONS) - middles
    inner = 1 - 1.4 * VIEW_MM_PER_PX / shape.radius_mm
    spots = np.hstack(
        [middles + reach * share for share in inner * np.sqrt(np.linspace(0.1, 1, 7))]
    )
    body = sample(view, view_pixels(view, spots)).astype(np.float32)
    first, last = (int(rank * body.shape[1]) for rank in BODY_RANKS)
    ranked = np.take_along_axis(body, (body @ _LUMA).argsort(1)[:, first:last, None], 1)
    colors = np.median(ranked, 1)

    spots = np.hstack([middles + reach * share for share in (1.4, 1.8, 2.2)])
    apart_mm = np.linalg.norm(spots[:, :, None] - middles_mm, axis=-1).min(-1)
    bare = (apart_mm > 1.3 * shape.radius_mm) & (
        np.linalg.norm(spots, axis=-1) < board.surface_radius_mm - 20
    )
    level = surface @ _LUMA + 4
    around = sample(view, view_pixels(view, spots)) @ _LUMA + 4
    local = np.array([np.median(np.r_[row[ok], level]) for row, ok in zip(around, bare)]) / level
    gain = np.minimum(local, 1) ** -SHADE_SHARE
    return tones_of(colors * gain[:, None], surface)


def tones_of(colors: np.ndarray, surface: np.ndarray) -> np.ndarray:
    """(n, 3) tones of (n, 3) BGR colours, seen in the light that makes the board `surface`."""
    dimness = MAPLE_BGR @ _LUMA / (surface @ _LUMA + 4)
    cast = np.clip(MAPLE_BGR / (surface + 4) / dimness, 0.8, 2) ** CAST_SHARE
    lit = colors * min(dimness**EXPOSURE_SHARE, 2.0) * cast
    lit /= np.maximum(lit.max(1, keepdims=True), 255)
    return cv2.cvtColor(lit.astype(np.float32)[None], cv2.COLOR_BGR2Lab)[0]
