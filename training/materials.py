"""Random patterns: smooth noise, wood grain and printed marks."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import unit_circle
from crokinole_imaging.intensity import WHITE

SHEET_PX = 768
GRAIN_KINDS = 48  # sheets are slow to make, so a few are kept, and cut anew each time
_MARK_PX = 96
_MARK_CENTRE_PX = _MARK_PX // 2
_MARK_FONTS = (
    cv2.FONT_HERSHEY_SIMPLEX,
    cv2.FONT_HERSHEY_DUPLEX,
    cv2.FONT_HERSHEY_COMPLEX,
    cv2.FONT_HERSHEY_TRIPLEX,
    cv2.FONT_HERSHEY_SCRIPT_SIMPLEX,
)


def smooth_noise(rng: Generator, size_px: int, cells_x: float, cells_y: float) -> np.ndarray:
    coarse = rng.standard_normal((int(cells_y) + 2, int(cells_x) + 2), np.float32)
    return cv2.resize(coarse, (size_px, size_px), interpolation=cv2.INTER_CUBIC)


@cache
def grain_sheet(kind: int) -> np.ndarray:
    """Fibres, growth rings and burl in a random mix, with a standard deviation of 1."""
    rng = np.random.default_rng(kind)
    stretch = rng.choice([1, 2.5, 8, 16, 30, 50])
    sheet = np.zeros((SHEET_PX, SHEET_PX), np.float32)
    for cells in (12, 30, 70, 160, 380):
        sheet += rng.uniform(0.15, 1) * smooth_noise(rng, SHEET_PX, cells, cells / stretch)
    y, x = np.mgrid[:SHEET_PX, :SHEET_PX].astype(np.float32)
    if rng.random() < 0.55:  # growth rings
        phase = x / rng.uniform(7, 45) + rng.uniform(0.5, 4) * smooth_noise(rng, SHEET_PX, 6, 2)
        sheet -= rng.uniform(1, 5) * (phase % 1) ** rng.uniform(1, 5)
    waves = rng.uniform(3, 14)
    sway_px = smooth_noise(rng, SHEET_PX, waves, waves) * rng.uniform(0, 1) ** 3 * 30
    sheet = cv2.remap(sheet, x + sway_px, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return (sheet - sheet.mean()) / sheet.std()


def grain_contrast_bgr(rng: Generator, strength: float) -> np.ndarray:
    """The log contrast of a grain in each channel. Blue varies most, as it does in wood."""
    return strength * np.array([rng.uniform(1, 1.6), 1, rng.uniform(0.6, 1)])


def grained(rng: Generator, color: np.ndarray, size_px: int, strength: float) -> np.ndarray:
    """A square of a linear `color` with wood grain."""
    to_sheet = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.uniform(0.5, 1.6))
    to_sheet[:, 2] = rng.uniform(200, SHEET_PX - 200, 2)
    grain = cv2.warpAffine(
        grain_sheet(int(rng.integers(GRAIN_KINDS))),
        to_sheet,
        (size_px, size_px),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REFLECT,
    )
    channels = zip(color.tolist(), grain_contrast_bgr(rng, strength).tolist())
    return cv2.merge([mean * np.exp(grain * contrast) for mean, contrast in channels])


def printed_mark(rng: Generator, size_px: int) -> np.ndarray:
    """Coverage of a numeral, word, star, ring or scribble that fills a square."""
    mark = np.zeros((_MARK_PX, _MARK_PX), np.uint8)
    centre_px = _MARK_CENTRE_PX, _MARK_CENTRE_PX
    kind, stroke_px = rng.random(), int(rng.integers(2, 9))
    if kind < 0.6:
        _print_text(rng, mark)
        mark = cv2.dilate(mark, np.ones((stroke_px // 2 + 1,) * 2, np.uint8))
    elif kind < 0.8:  # a star
        corners = 2 * int(rng.integers(3, 13))
        radii_px = np.where(np.arange(corners) % 2, 45, rng.uniform(12, 33))
        star_px = _MARK_CENTRE_PX + radii_px[:, None] * unit_circle(corners)
        cv2.fillPoly(mark, [star_px.astype(np.int32)], WHITE)
    else:  # a scribble
        cv2.polylines(mark, [rng.integers(18, 78, (7, 2), np.int32)], True, WHITE, stroke_px)
        if kind < 0.88:  # in a ring
            cv2.circle(mark, centre_px, 42, WHITE, stroke_px)
    turn = cv2.getRotationMatrix2D(centre_px, rng.uniform(0, 360), 1)
    turned = cv2.warpAffine(mark, turn, mark.shape).astype(np.float32) / WHITE
    return cv2.resize(turned, (size_px, size_px), interpolation=cv2.INTER_AREA)


def _print_text(rng: Generator, mark: np.ndarray) -> None:
    word = "".join(rng.choice(list("CROKINLEDGQSaeo80"), rng.integers(1, 7)))
    text = str(rng.choice(["5", "10", "15", "20", word, word]))
    font = int(rng.choice(_MARK_FONTS))
    (unscaled_width_px, _), _ = cv2.getTextSize(text, font, 1, 1)
    scale = min(85 / unscaled_width_px, 3)
    (width_px, height_px), _ = cv2.getTextSize(text, font, scale, 1)
    origin_px = _MARK_CENTRE_PX - width_px // 2, _MARK_CENTRE_PX + height_px // 2
    cv2.putText(mark, text, origin_px, font, scale, WHITE, 1)


def centred_window(size_px: int, within_px: int) -> tuple[slice, slice]:
    """The rows and columns of a square at the centre of a larger one."""
    start = (within_px - size_px) // 2
    return np.s_[start : start + size_px, start : start + size_px]
