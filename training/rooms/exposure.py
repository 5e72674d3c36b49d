"""Lights a painted room and photographs it. Both work on 8-bit intensities, for speed."""

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import unit_circle
from crokinole_imaging.intensity import WHITE
from training.photography import as_jpeg, color_cast
from training.rooms.painter import Painter
from training.rooms.textures import UNIT_GAIN, multiplied

LIGHT_CELL_PX = 4  # light is smooth, so it is worked out on a coarser grid
GLARE_INTENSITY = 215
BURNT_OUT_SHARE = 0.3
KNEE_IN_WHITES = 0.75


def lit(rng: Generator, painter: Painter) -> np.ndarray:
    """The picture under uneven light, hard shadows and the glare of lamps in the lacquer."""
    columns, rows = (size_px // LIGHT_CELL_PX for size_px in painter.size_wh)
    log_gain = rng.normal(0, rng.uniform(0.02, 0.22), (3, 4)).astype(np.float32)
    gain = np.exp(cv2.resize(log_gain, (columns, rows), interpolation=cv2.INTER_CUBIC))

    def blob_on_board(radius_mm: float, stretch: float) -> np.ndarray:
        outline_mm = unit_circle(rng.choice([4, 16])) * radius_mm * [1, stretch]
        turn = cv2.getRotationMatrix2D((0, 0), rng.normal(0, 50), 1)[:, :2]
        cells = painter.to_pixels(outline_mm @ turn + rng.normal(0, 150, 2), 0) / LIGHT_CELL_PX
        mask = cv2.fillConvexPoly(np.zeros_like(gain), cells.astype(np.int32), 1.0)
        return cv2.GaussianBlur(mask, (0, 0), 0.5 + columns / 18 * rng.random() ** 2)

    def enlarged(cells: np.ndarray) -> np.ndarray:
        return cv2.resize(cv2.merge([cv2.convertScaleAbs(cells)] * 3), painter.size_wh)

    for _ in range(rng.poisson(0.5)):  # shadows
        gain *= 1 - rng.uniform(0.1, 0.5) * blob_on_board(rng.uniform(25, 150), rng.uniform(1, 6))
    glare = np.zeros_like(gain)
    for _ in range(rng.poisson(0.6)):
        glare += rng.uniform(0.1, 1) * blob_on_board(rng.uniform(15, 120), rng.uniform(1, 3.5))
    glare = np.minimum(glare, 0.95)
    under_glare = multiplied(painter.bgr, enlarged(UNIT_GAIN * gain * (1 - 0.8 * glare)))
    return cv2.add(under_glare, enlarged(GLARE_INTENSITY * glare))


def photographed(rng: Generator, bgr: np.ndarray, wood_bgr: np.ndarray) -> np.ndarray:
    """As a JPEG file."""
    bgr = cv2.GaussianBlur(bgr, (5, 5), 0.35 + rng.random() ** 3)
    bgr = cv2.LUT(bgr, _random_tone_curve(rng, wood_bgr))
    if rng.random() < 0.4:  # an unsharp mask
        amount = rng.uniform(0.2, 1.2)
        bgr = cv2.addWeighted(bgr, 1 + amount, cv2.blur(bgr, (3, 3)), -amount, 0)
    noise = cv2.merge([rng.integers(0, WHITE + 1, bgr.shape[:2], np.uint8)] * 3)
    noise_gain, mean_noise = 0.07 * rng.random() ** 3, (WHITE + 1) / 2
    bgr = cv2.addWeighted(bgr, 1, noise, noise_gain, -mean_noise * noise_gain)
    return as_jpeg(bgr, quality=int(rng.uniform(45, 95)))


def _random_tone_curve(rng: Generator, wood_bgr: np.ndarray) -> np.ndarray:
    cast = color_cast(rng, warmth_sigma=0.08, tint_sigma=0.025)
    gain = np.exp(rng.normal(0.05, 0.25))
    if rng.random() < BURNT_OUT_SHARE:  # the camera exposes for a dim room
        gain = min(rng.uniform(225, 290) / wood_bgr.max(), 1.9)
    curve = np.linspace(0, 1, WHITE + 1)[:, None, None] * cast * gain
    if rng.random() < 0.4:  # a knee, which flattens what is bright
        curve = np.minimum(curve, KNEE_IN_WHITES + (curve - KNEE_IN_WHITES) * rng.uniform(0.3, 0.8))
    gamma = rng.uniform(0.8, 1.3)
    return cv2.convertScaleAbs(WHITE * curve**gamma)
