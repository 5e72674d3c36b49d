"""Colours and sheets of wood, cloth and clutter, as 8-bit BGR."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from training import materials

SHEET_PX = materials.GRAIN_PX
CLUTTER_KINDS = 120
HEADROOM = 0.85  # white is painted below 255, so that exposure decides what burns out

# Odds of pale wood, dark wood, black, white, red and any paint.
ANYTHING = (1.5, 1, 2.5, 2, 0.7, 3)


def encoded(reflectance: np.ndarray) -> np.ndarray:
    return 255 * HEADROOM * reflectance.astype(float) ** (1 / 2.2)


def color(rng: Generator, odds: tuple[float, ...] = ANYTHING) -> np.ndarray:
    return encoded(materials.pick_color(rng, odds))


def skin(rng: Generator) -> np.ndarray:
    return encoded(
        materials.paint(rng.uniform(0, 28), rng.uniform(0.2, 0.55), rng.uniform(0.35, 0.95))
    )


@cache
def _grain(kind: int) -> np.ndarray:
    return np.clip(128 + 32 * materials.grain_sheet(kind), 0, 255).astype(np.uint8)


def _cut(rng: Generator, sheet: np.ndarray, size_wh: tuple[int, int], zoom: float) -> np.ndarray:
    angle_deg = rng.uniform(0, 360) if rng.random() < 0.6 else 90 * rng.integers(4)
    turn = cv2.getRotationMatrix2D((size_wh[0] / 2, size_wh[1] / 2), float(angle_deg), 1 / zoom)
    turn[:, 2] += SHEET_PX * rng.uniform(0.35, 0.65, 2) - np.divide(size_wh, 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(sheet, turn, size_wh, flags=flags, borderMode=cv2.BORDER_REFLECT)


def wood(rng: Generator, bgr: np.ndarray, size_wh: tuple[int, int], strength: float) -> np.ndarray:
    sheet = _grain(int(rng.integers(materials.GRAIN_KINDS)))
    depths = strength * np.array([rng.uniform(1, 1.6), 1, rng.uniform(0.6, 1)])
    shades = bgr * np.exp(np.linspace(-4, 4, 256)[:, None, None] * depths)
    grain = _cut(rng, sheet, size_wh, rng.uniform(0.7, 1.8))
    return cv2.applyColorMap(grain, np.clip(shades, 0, 255).astype(np.uint8))


def scribble(
    rng: Generator, picture: np.ndarray, centre: np.ndarray, size_px: float, bgr: np.ndarray
) -> None:
    """One flat shape: a box, an ellipse, a ring, a stroke, a polygon, stripes or words."""
    kind, ink = rng.random(), bgr.tolist()
    angle_deg = rng.uniform(0, 180) if rng.random() < 0.5 else 90.0 * rng.integers(2)
    box = (centre.tolist(), (2 * size_px, 2 * size_px * rng.uniform(0.1, 1)), float(angle_deg))
    stroke = int(1 + 7 * rng.random() ** 3)
    corners = cv2.boxPoints(box)
    if kind < 0.25:
        cv2.fillConvexPoly(picture, corners.astype(np.int32), ink, cv2.LINE_AA)
    elif kind < 0.55:
        cv2.ellipse(picture, box, ink, -1 if kind < 0.48 else stroke, cv2.LINE_AA)
    elif kind < 0.82:
        points = (centre + rng.normal(0, size_px * 0.7, (rng.integers(3, 8), 2))).astype(np.int32)
        if kind < 0.7:
            cv2.fillPoly(picture, [points], ink, cv2.LINE_AA)
        else:
            cv2.polylines(picture, [points[:3]], False, ink, stroke, cv2.LINE_AA)
    elif kind < 0.92:
        stripes = np.linspace(corners[:2], corners[:1:-1], rng.integers(3, 14))
        cv2.polylines(picture, list(stripes.astype(np.int32)), False, ink, stroke, cv2.LINE_AA)
    else:
        word = "".join(rng.choice(list("CROKINLEPtsaeo 01258"), rng.integers(2, 10)))
        origin, font = centre.astype(int).tolist(), int(rng.choice([0, 2, 3]))
        cv2.putText(picture, word, origin, font, min(size_px / 35, 3), ink, 2, cv2.LINE_AA)


@cache
def _clutter(kind: int) -> np.ndarray:
    """Shapes of all sizes heaped on each other, which has the statistics of a photographed room."""
    rng = np.random.default_rng(kind)
    palette = [color(rng) for _ in range(rng.integers(3, 14))]
    sheet = wood(rng, palette[0], (SHEET_PX, SHEET_PX), 0.1)
    for size_px in np.sort(5 / rng.uniform(0.0008, 1, rng.integers(150, 1500)) ** 0.55)[::-1]:
        shade = palette[rng.integers(len(palette))] * rng.uniform(0.5, 1.15)
        scribble(rng, sheet, rng.uniform(0, SHEET_PX, 2), size_px * rng.uniform(1, 2), shade)
    grain = wood(rng, np.full(3, 128), (SHEET_PX, SHEET_PX), rng.uniform(0.02, 0.15))
    return cv2.multiply(sheet, grain, scale=1 / 128)


def clutter(rng: Generator, size_wh: tuple[int, int]) -> np.ndarray:
    sheet = _clutter(int(rng.integers(CLUTTER_KINDS)))
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.3 else np.eye(3)
    saturation = rng.uniform(0.3, 1.2)
    mix = (saturation * mix + (1 - saturation) / 3) * rng.uniform(0.6, 1.25)
    return cv2.transform(_cut(rng, sheet, size_wh, 0.6 * 4 ** rng.random()), mix)


def cloth(rng: Generator, size_wh: tuple[int, int]) -> np.ndarray:
    """What a table or a floor may look like."""
    kind = rng.random()
    if kind < 0.2:
        return clutter(rng, size_wh)
    sheet = wood(rng, color(rng, (3, 2, 1, 3, 0.5, 2)), size_wh, 0.01 * 15 ** rng.random())
    if kind < 0.35:  # checks, tiles or planks
        period_px, ink = int(rng.integers(6, 60)), color(rng)
        for offset in range(max(int(period_px * rng.uniform(0, 0.5)), 1)):
            sheet[offset::period_px] = ink
            if kind < 0.3:
                sheet[:, offset::period_px] = ink
    return sheet
