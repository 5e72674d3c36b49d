"""Random woods, paints and printed marks. Colours are linear BGR reflectances."""

import colorsys
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

GRAIN_PX = 768
GRAIN_KINDS = 48


def paint(hue_deg: float, saturation: float, value: float) -> np.ndarray:
    rgb = colorsys.hsv_to_rgb(hue_deg / 360 % 1, saturation, value)
    return np.array(rgb[::-1], np.float32) ** 2.2


def any_paint(rng: Generator) -> np.ndarray:
    return paint(rng.uniform(0, 360), rng.uniform(0.2, 0.95), rng.uniform(0.2, 0.9))


def pale_wood(rng: Generator) -> np.ndarray:
    return paint(rng.uniform(22, 46), rng.uniform(0.2, 0.65), rng.uniform(0.68, 0.92))


def dark_wood(rng: Generator) -> np.ndarray:
    return paint(rng.uniform(8, 36), rng.uniform(0.3, 0.8), rng.uniform(0.22, 0.68))


def black(rng: Generator) -> np.ndarray:
    return paint(rng.uniform(0, 360), rng.uniform(0, 0.25), rng.uniform(0.05, 0.27))


def white(rng: Generator) -> np.ndarray:
    return paint(rng.uniform(20, 60), rng.uniform(0, 0.14), rng.uniform(0.82, 0.96))


def red(rng: Generator) -> np.ndarray:
    return paint(rng.uniform(-18, 10), rng.uniform(0.65, 0.95), rng.uniform(0.35, 0.85))


def pick_color(rng: Generator, odds: tuple[float, ...]) -> np.ndarray:
    """`odds` are for pale wood, dark wood, black, white, red and any paint."""
    kinds = (pale_wood, dark_wood, black, white, red, any_paint)
    return kinds[rng.choice(len(kinds), p=np.divide(odds, sum(odds)))](rng)


def smooth_noise(rng: Generator, size_px: int, cells_x: float, cells_y: float) -> np.ndarray:
    coarse = rng.standard_normal((int(cells_y) + 2, int(cells_x) + 2), np.float32)
    return cv2.resize(coarse, (size_px, size_px), interpolation=cv2.INTER_CUBIC)


@cache
def grain_sheet(kind: int) -> np.ndarray:
    """Fibres, growth rings and burl in a random mix, with unit spread."""
    rng = np.random.default_rng(kind)
    stretch = rng.choice([1, 2.5, 8, 16, 30, 50])
    sheet = np.zeros((GRAIN_PX, GRAIN_PX), np.float32)
    for cells in (12, 30, 70, 160, 380):
        sheet += rng.uniform(0.15, 1) * smooth_noise(rng, GRAIN_PX, cells, cells / stretch)
    y, x = np.mgrid[:GRAIN_PX, :GRAIN_PX].astype(np.float32)
    if rng.random() < 0.55:
        phase = x / rng.uniform(7, 45) + rng.uniform(0.5, 4) * smooth_noise(rng, GRAIN_PX, 6, 2)
        sheet -= rng.uniform(1, 5) * (phase % 1) ** rng.uniform(1, 5)
    waves = rng.uniform(3, 14)
    sway = smooth_noise(rng, GRAIN_PX, waves, waves) * rng.uniform(0, 1) ** 3 * 30
    sheet = cv2.remap(sheet, x + sway, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return (sheet - sheet.mean()) / sheet.std()


def grained(rng: Generator, color: np.ndarray, size_px: int, strength: float) -> np.ndarray:
    """A square of `color` with wood grain; blue varies most, as it does in wood."""
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.uniform(0.5, 1.6))
    turn[:, 2] = rng.uniform(200, GRAIN_PX - 200, 2)
    grain = cv2.warpAffine(
        grain_sheet(int(rng.integers(GRAIN_KINDS))),
        turn,
        (size_px, size_px),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REFLECT,
    )
    depths = strength * np.array([rng.uniform(1, 1.6), 1, rng.uniform(0.6, 1)])
    return cv2.merge([float(c) * np.exp(grain * float(d)) for c, d in zip(color, depths)])


def printed_mark(rng: Generator, size_px: int) -> np.ndarray:
    """Coverage of a numeral, word, star, ring or scribble that fills a square."""
    side, middle = 96, 48
    mark = np.zeros((side, side), np.uint8)
    kind, stroke = rng.random(), int(rng.integers(2, 9))
    if kind < 0.6:
        word = "".join(rng.choice(list("CROKINLEDGQSaeo80"), rng.integers(1, 7)))
        text = str(rng.choice(["5", "10", "15", "20", word, word]))
        font = int(rng.choice([0, 2, 3, 4, 6]))
        scale = min(85 / cv2.getTextSize(text, font, 1, 1)[0][0], 3)
        (width, height), _ = cv2.getTextSize(text, font, scale, 1)
        cv2.putText(mark, text, (middle - width // 2, middle + height // 2), font, scale, 255, 1)
        mark = cv2.dilate(mark, np.ones((stroke // 2 + 1,) * 2, np.uint8))
    elif kind < 0.8:
        corners = 2 * int(rng.integers(3, 13))
        angles = np.arange(corners) * 2 * np.pi / corners
        reach = np.where(np.arange(corners) % 2, 45, rng.uniform(12, 33))
        star = middle + reach[:, None] * np.c_[np.cos(angles), np.sin(angles)]
        cv2.fillPoly(mark, [star.astype(np.int32)], 255)
    else:
        cv2.polylines(mark, [rng.integers(18, 78, (7, 2), np.int32)], True, 255, stroke)
        if kind < 0.88:
            cv2.circle(mark, (middle, middle), 42, 255, stroke)
    turn = cv2.getRotationMatrix2D((middle, middle), rng.uniform(0, 360), 1)
    turned = cv2.warpAffine(mark, turn, (side, side)).astype(np.float32) / 255
    return cv2.resize(turned, (size_px, size_px), interpolation=cv2.INTER_AREA)
