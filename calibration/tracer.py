"""Recognise a board's circles and pegs, given roughly where it is.

The board is unrolled about its supposed centre: a row for each angle, a column for each radius.
Concentric circles then run down the picture, and a small network says in which column each row
crosses the hole's lip, the three rings and the surface's edge. It knows them by their company,
so it also places a stretch that has faded or is covered, less surely.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from crokinole_imaging.geometry import transform, unit_circle
from crokinole_imaging.intensity import BLACK_OFFSET
from crokinole_imaging.network import contrast_planes, run_network
from crokinole_imaging.sampling import in_frame

WEIGHTS = Path(__file__).with_name("tracer.onnx")
RAYS, STEPS = 48, 80  # of the network's answer; its input has twice as many of each
STEP_MM = 5.0
TRACER_PLANES = 7
RAY_DIRECTIONS = unit_circle(RAYS)
RADII_MM = (np.arange(STEPS) + 0.5) * STEP_MM
CELLS_MM = RAY_DIRECTIONS[:, None] * RADII_MM[:, None]

_ROWS_A_RAY, _COLUMNS_A_STEP = 6, 4  # so many readings make a cell, so that no hairline is skipped
_PEAK_STEPS = np.arange(-2, 3)


class Circle(IntEnum):
    """The first channels: along each ray, logits of where it lies. The last step means nowhere."""

    HOLE = 0
    INNER = 1
    MIDDLE = 2
    OUTER = 3
    EDGE = 4


class TracerOutput(IntEnum):
    PEG = 5  # logit: a peg stands in this cell
    COVERED = 6  # logit: an arm, a caption or a thing is in front of this cell
    IS_BOARD = 7  # logit, as a mean over the cells: there is a hole, or a ring of pegs


@dataclass(frozen=True, eq=False)
class Tracing:
    pixels: np.ndarray  # (len(Circle), RAYS, 2): where each ray crosses each circle
    error_mm: np.ndarray  # (len(Circle), RAYS)
    probability: np.ndarray  # (len(Circle), RAYS): that the crossing is about there at all
    cells_px: np.ndarray  # (RAYS, STEPS, 2)
    peg_probability: np.ndarray  # (RAYS, STEPS)
    covered_probability: np.ndarray  # (RAYS, STEPS)
    board_probability: float

    def enlarged(self, to_full: np.ndarray) -> "Tracing":
        """In the pixels of the picture that the traced one was reduced from."""
        pixels, cells_px = (transform(to_full, small) for small in (self.pixels, self.cells_px))
        return replace(self, pixels=pixels, cells_px=cells_px)


def _readings_mm() -> np.ndarray:
    rows, columns = RAYS * _ROWS_A_RAY, STEPS * _COLUMNS_A_STEP
    angles = (np.arange(rows) - (_ROWS_A_RAY - 1) / 2) * 2 * np.pi / rows
    radii_mm = (np.arange(columns) + 0.5) * STEP_MM / _COLUMNS_A_STEP
    return (np.c_[np.cos(angles), np.sin(angles)][:, None] * radii_mm[:, None]).astype(np.float32)


_READINGS_MM = _readings_mm()


def unroll(bgr: np.ndarray, homography: np.ndarray) -> np.ndarray:
    """(2 * RAYS, 2 * STEPS, 3) mean intensities; `homography` takes board mm to pixels."""
    pixels = transform(homography, _READINGS_MM)
    readings = cv2.remap(bgr, pixels, None, cv2.INTER_LINEAR).astype(np.float32)
    return cv2.resize(readings, (2 * STEPS, 2 * RAYS), interpolation=cv2.INTER_AREA)


def tracer_planes(unrolled: np.ndarray) -> np.ndarray:
    """Colour against the board's own, fine contrast along each ray, and the radius."""
    level = cv2.log(np.maximum(unrolled, 0) + BLACK_OFFSET)
    usual = np.median(level[::4, 10:110:4].reshape(-1, 3), 0)
    planes = np.empty((TRACER_PLANES, *level.shape[:2]), np.float32)
    planes[:3] = contrast_planes((level - usual) / 2)
    planes[3:6] = contrast_planes(5 * (level - cv2.blur(level, (7, 1))))
    planes[6] = np.linspace(-2, 2, level.shape[1])
    return planes


def trace_board(bgr: np.ndarray, homography: np.ndarray) -> Tracing:
    """The picture should show about one pixel a millimetre, or fewer."""
    cells = run_network(WEIGHTS, tracer_planes(unroll(bgr, homography))[None])[0]
    logits = cells[: len(Circle)]
    shares = np.exp(logits - logits.max(-1, keepdims=True))
    shares /= shares.sum(-1, keepdims=True)
    shares[..., -1] = 0
    steps = np.clip(shares.argmax(-1)[..., None] + _PEAK_STEPS, -1, STEPS - 1)
    peak = np.take_along_axis(shares, steps, -1) + 1e-9
    probability = peak.sum(-1)
    step = (peak * steps).sum(-1) / probability
    # Even a sure answer is shared between the two nearest steps; only the rest is uncertainty.
    variance = (peak * (steps - step[..., None]) ** 2).sum(-1) / probability
    variance = np.maximum(variance - step % 1 * (1 - step % 1), 0)
    pixels = transform(homography, RAY_DIRECTIONS * ((step + 0.5) * STEP_MM)[..., None])
    odds = np.exp(cells[[TracerOutput.PEG, TracerOutput.COVERED]].clip(-30, 30))
    peg, covered = odds / (1 + odds)
    return Tracing(
        pixels=pixels,
        error_mm=np.sqrt(variance) * STEP_MM,
        probability=probability * in_frame(pixels, bgr),
        cells_px=transform(homography, CELLS_MM),
        peg_probability=peg,
        covered_probability=covered,
        board_probability=float(1 / (1 + np.exp(-cells[TracerOutput.IS_BOARD].mean()))),
    )
