"""Colours and sheets of wood, cloth and clutter, as 8-bit BGR."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.intensity import WHITE
from training.colors import DISPLAY_GAMMA, from_hsv, pick_color
from training.draws import log_uniform
from training.materials import GRAIN_KINDS, SHEET_PX, grain_contrast_bgr, grain_sheet
from training.photography import saturating

CLUTTER_KINDS = 120
HEADROOM = 0.85  # white is painted below 255, so that exposure decides what burns out
UNIT_GAIN = 128  # in an 8-bit picture of gains, the value that changes nothing
GRAIN_SIGMAS = 4  # an 8-bit sheet of grain spans so many standard deviations each way
_SCRIBBLE_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_COMPLEX)


def _encoded(reflectance: np.ndarray) -> np.ndarray:
    return WHITE * HEADROOM * reflectance.astype(float) ** (1 / DISPLAY_GAMMA)


def pick_bgr(rng: Generator, **odds: float) -> np.ndarray:
    """`pick_color`, as intensities."""
    return _encoded(pick_color(rng, **odds))


def any_bgr(rng: Generator) -> np.ndarray:
    return pick_bgr(rng, maple=1.5, walnut=1, black=2.5, white=2, red=0.7, other=3)


def skin_bgr(rng: Generator) -> np.ndarray:
    return _encoded(from_hsv(rng.uniform(0, 28), rng.uniform(0.2, 0.55), rng.uniform(0.35, 0.95)))


def multiplied(bgr: np.ndarray, gains: np.ndarray) -> np.ndarray:
    return cv2.multiply(bgr, gains, scale=1 / UNIT_GAIN)


@cache
def _grain_sheet_8_bit(kind: int) -> np.ndarray:
    sheet = UNIT_GAIN + UNIT_GAIN / GRAIN_SIGMAS * grain_sheet(kind)
    return np.clip(sheet, 0, WHITE).astype(np.uint8)


def _cut(rng: Generator, sheet: np.ndarray, size_wh: tuple[int, int], zoom: float) -> np.ndarray:
    """A piece from near the sheet's centre, often square to its sides."""
    angle_deg = rng.uniform(0, 360) if rng.random() < 0.6 else 90 * rng.integers(4)
    centre_px = np.divide(size_wh, 2)
    to_sheet = cv2.getRotationMatrix2D(centre_px.tolist(), float(angle_deg), 1 / zoom)
    to_sheet[:, 2] += SHEET_PX * rng.uniform(0.35, 0.65, 2) - centre_px
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(sheet, to_sheet, size_wh, flags=flags, borderMode=cv2.BORDER_REFLECT)


def wood(rng: Generator, bgr: np.ndarray, size_wh: tuple[int, int], strength: float) -> np.ndarray:
    sheet = _grain_sheet_8_bit(int(rng.integers(GRAIN_KINDS)))
    sigmas = np.linspace(-GRAIN_SIGMAS, GRAIN_SIGMAS, WHITE + 1)[:, None, None]
    color_map = bgr * np.exp(sigmas * grain_contrast_bgr(rng, strength))
    grain = _cut(rng, sheet, size_wh, zoom=rng.uniform(0.7, 1.8))
    return cv2.applyColorMap(grain, np.clip(color_map, 0, WHITE).astype(np.uint8))


def scribble(
    rng: Generator, picture: np.ndarray, centre_px: np.ndarray, size_px: float, bgr: np.ndarray
) -> None:
    """One flat shape."""
    kind, ink = rng.random(), bgr.tolist()
    angle_deg = rng.uniform(0, 180) if rng.random() < 0.5 else 90.0 * rng.integers(2)
    box = (centre_px.tolist(), (2 * size_px, 2 * size_px * rng.uniform(0.1, 1)), float(angle_deg))
    stroke_px = int(1 + 7 * rng.random() ** 3)
    corners = cv2.boxPoints(box)
    if kind < 0.25:  # a box
        cv2.fillConvexPoly(picture, corners.astype(np.int32), ink, cv2.LINE_AA)
    elif kind < 0.48:  # an ellipse
        cv2.ellipse(picture, box, ink, cv2.FILLED, cv2.LINE_AA)
    elif kind < 0.55:  # a ring
        cv2.ellipse(picture, box, ink, stroke_px, cv2.LINE_AA)
    elif kind < 0.82:
        offsets_px = rng.normal(0, size_px * 0.7, (rng.integers(3, 8), 2))
        points = (centre_px + offsets_px).astype(np.int32)
        if kind < 0.7:  # a polygon
            cv2.fillPoly(picture, [points], ink, cv2.LINE_AA)
        else:  # a bent stroke
            cv2.polylines(picture, [points[:3]], False, ink, stroke_px, cv2.LINE_AA)
    elif kind < 0.92:  # stripes, from one side of the box to the other
        stripes = np.linspace(corners[[0, 1]], corners[[3, 2]], rng.integers(3, 14))
        cv2.polylines(picture, list(stripes.astype(np.int32)), False, ink, stroke_px, cv2.LINE_AA)
    else:  # a word
        word = "".join(rng.choice(list("CROKINLEPtsaeo 01258"), rng.integers(2, 10)))
        origin_px, font = centre_px.astype(int).tolist(), int(rng.choice(_SCRIBBLE_FONTS))
        cv2.putText(picture, word, origin_px, font, min(size_px / 35, 3), ink, 2, cv2.LINE_AA)


@cache
def _dead_leaves(kind: int) -> np.ndarray:
    """Shapes heaped on each other, their sizes by a power law: the statistics of a photo."""
    rng = np.random.default_rng(kind)
    sheet_wh = SHEET_PX, SHEET_PX
    palette = [any_bgr(rng) for _ in range(rng.integers(3, 14))]
    sheet = wood(rng, palette[0], sheet_wh, strength=0.1)
    sizes_px = 5 / rng.uniform(0.0008, 1, rng.integers(150, 1500)) ** 0.55
    for size_px in sorted(sizes_px, reverse=True):
        bgr = palette[rng.integers(len(palette))] * rng.uniform(0.5, 1.15)
        scribble(rng, sheet, rng.uniform(0, SHEET_PX, 2), size_px * rng.uniform(1, 2), bgr)
    return multiplied(sheet, wood(rng, np.full(3, UNIT_GAIN), sheet_wh, rng.uniform(0.02, 0.15)))


def clutter(rng: Generator, size_wh: tuple[int, int]) -> np.ndarray:
    sheet = _dead_leaves(int(rng.integers(CLUTTER_KINDS)))
    channel_order = rng.permutation(3) if rng.random() < 0.3 else np.arange(3)
    mix = saturating(rng.uniform(0.3, 1.2))[channel_order] * rng.uniform(0.6, 1.25)
    return cv2.transform(_cut(rng, sheet, size_wh, zoom=log_uniform(rng, 0.6, 2.4)), mix)


def cloth(rng: Generator, size_wh: tuple[int, int]) -> np.ndarray:
    """What a table or a floor may look like."""
    kind = rng.random()
    if kind < 0.2:
        return clutter(rng, size_wh)
    bgr = pick_bgr(rng, maple=3, walnut=2, black=1, white=3, red=0.5, other=2)
    sheet = wood(rng, bgr, size_wh, strength=log_uniform(rng, 0.01, 0.15))
    if kind < 0.35:  # planks
        period_px, ink = int(rng.integers(6, 60)), any_bgr(rng)
        for offset_px in range(max(int(period_px * rng.uniform(0, 0.5)), 1)):
            sheet[offset_px::period_px] = ink
            if kind < 0.3:  # checks or tiles
                sheet[:, offset_px::period_px] = ink
    return sheet
