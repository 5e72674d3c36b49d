"""Propose where boards are in a whole picture.

A small network says of each cell whether it lies on a board, and where on it. A homography is
fitted to the cells of each board. Rings look the same however they are turned, so the network's
axes are those that are least turned from the picture's.
"""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from calibration.board import OUTER_RING_MM
from crokinole_imaging.geometry import transform
from crokinole_imaging.intensity import log_intensity
from crokinole_imaging.network import contrast_planes, run_network
from crokinole_imaging.pyramid import Pyramid

WEIGHTS = Path(__file__).with_name("locator.onnx")
CELL_PX = 8
SIZE_STEP_PX = 32  # the network halves its input five times
LOCATOR_PLANES = 4
MIN_PROBABILITY = 0.25  # the tracer turns down what is no board, so little is lost by asking it
MIN_CELLS = 8


class LocatorOutput(IntEnum):
    ON_BOARD = 0  # logit: the cell is within the outer ring
    X = 1  # the cell's place on the board, in radii of the outer ring
    Y = 2
    LOG_ERROR = 3  # log of that place's mean absolute error, plus a constant


@dataclass(frozen=True, eq=False)
class Proposal:
    homography: np.ndarray  # from board mm to pixels
    probability: float
    area_px: float  # of the part that is in the picture


def locator_planes(bgr: np.ndarray) -> np.ndarray:
    """(4, rows, columns): colour against the whole picture's, and fine contrast."""
    level = log_intensity(bgr)
    colors = contrast_planes((level - np.float32(cv2.mean(level)[:3])) / 2)
    detail = 10 * (level[..., 1] - cv2.blur(level[..., 1], (5, 5)))
    return np.concatenate([colors, [detail / np.sqrt(1 + np.abs(detail))]])


def cell_centres_px(rows: int, columns: int) -> np.ndarray:
    return (np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), -1) + 0.5) * CELL_PX - 0.5


def propose_boards(pyramid: Pyramid, pixel_count: float) -> list[Proposal]:
    """What may be boards when the picture is seen with about that many pixels, largest first."""
    size_wh = np.array(pyramid.full.shape[1::-1])
    steps = np.rint(size_wh * np.sqrt(pixel_count / size_wh.prod()) / SIZE_STEP_PX)
    small_wh = SIZE_STEP_PX * np.clip(steps, 2, 48).astype(int)
    halved, _ = pyramid.at_most(2 * (small_wh / size_wh).max())
    small = cv2.resize(halved, small_wh.tolist(), interpolation=cv2.INTER_AREA)
    cells = run_network(WEIGHTS, locator_planes(small)[None])[0]

    zoom = size_wh / small_wh
    pixels = (cell_centres_px(*cells.shape[1:]) + 0.5) * zoom - 0.5
    probability = 1 / (1 + np.exp(-cells[LocatorOutput.ON_BOARD].clip(-30, 30)))
    count, labels = cv2.connectedComponents((probability > MIN_PROBABILITY).view(np.uint8), None, 4)
    proposals = []
    for own in (labels == label for label in range(1, count)):
        if own.sum() < MIN_CELLS:
            continue
        places_mm = OUTER_RING_MM * cells[[LocatorOutput.X, LocatorOutput.Y]][:, own].T
        weights = probability[own] * np.exp(-cells[LocatorOutput.LOG_ERROR][own])
        if (homography := _fit_homography(places_mm, pixels[own], weights)) is not None:
            area_px = float(own.sum() * CELL_PX**2 * zoom.prod())
            proposals.append(Proposal(homography, float(probability[own].mean()), area_px))
    return sorted(proposals, key=lambda proposal: -proposal.area_px * proposal.probability)


def _fit_homography(
    places_mm: np.ndarray, pixels: np.ndarray, weights: np.ndarray
) -> np.ndarray | None:
    """Weighted least squares from pixels to places, since it is the places that are uncertain."""
    centre, spread = pixels.mean(0), pixels.std()
    to_unit = np.r_[np.c_[np.eye(2), -centre] / spread, [[0, 0, 1]]]
    source = np.c_[transform(to_unit, pixels), np.ones(len(pixels))]
    design = np.zeros((len(pixels), 2, 8))
    design[:, 0, :3] = design[:, 1, 3:6] = source
    design[:, :, 6:] = -places_mm[:, :, None] * source[:, None, :2]
    trust = weights
    for _ in range(3):
        rows = (design * trust[:, None, None]).reshape(-1, 8)
        solution = np.linalg.lstsq(rows, (places_mm * trust[:, None]).ravel())[0]
        misses = np.linalg.norm(design @ solution - places_mm, axis=1) * weights
        trust = weights / np.hypot(1, misses / (2 * np.median(misses) + 1e-9))
    to_board = np.append(solution, 1).reshape(3, 3) @ to_unit
    if np.linalg.cond(to_board[:2, :2]) > 30:  # the cells lie on a line
        return None
    homography = np.linalg.inv(to_board)
    return homography / homography[2, 2]
