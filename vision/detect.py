"""Look at the board from straight above, and find what may be discs."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.special import expit

from calibration.camera import Camera
from crokinole_imaging.network import run_network
from crokinole_imaging.pyramid import Pyramid
from crokinole_imaging.sampling import sample
from vision.network import (
    CELL_MM,
    CELL_PX,
    RADIUS_UNIT_MM,
    VIEW_MM_PER_PX,
    WEIGHTS,
    Output,
    input_planes,
)

VIEW_CELLS = 76  # 760 mm across: the surface and the ditch
MIN_BELIEF = 0.004  # a close-up is the judge, so even a faint suspicion is passed on
SAME_DISC_MM = 16.0  # the middles of two discs are at least 25 mm apart


@dataclass(frozen=True, eq=False)
class Candidate:
    middle_mm: np.ndarray  # where the middle of its outline falls on the board's plane
    radius_mm: float
    belief: float


@dataclass(frozen=True, eq=False)
class Detection:
    view: np.ndarray  # the rectified picture; columns follow x and rows y
    candidates: tuple[Candidate, ...]
    hidden_log_odds: np.ndarray  # for each cell, that a hand or an object covers it


def grid_mm(size: int, step_mm: float) -> np.ndarray:
    """(size, size, 2) board points of a square of pixels centred on the hole."""
    steps = ((np.arange(size) - (size - 1) / 2) * step_mm).astype(np.float32)
    return np.stack(np.meshgrid(steps, steps), -1)


def rectify(pyramid: Pyramid, camera: Camera, cells: int = VIEW_CELLS) -> np.ndarray:
    size_px = cells * CELL_PX
    # The map is smooth, so it is computed at a quarter of the size, with a border, and enlarged.
    coarse = camera.to_pixels(grid_mm(size_px // 4 + 2, 4 * VIEW_MM_PER_PX))
    px_per_mm = camera.px_per_mm(np.zeros((2, 2)), np.eye(2))
    bgr, to_full = pyramid.at_most(2 / (px_per_mm.min() * VIEW_MM_PER_PX))
    coarse, zoom = (coarse - float(to_full[0, 2])) / float(to_full[0, 0]), to_full[0, 0]
    # Finer pixels are averaged, not skipped.
    over = 2 if px_per_mm.max() / zoom * VIEW_MM_PER_PX > 1.3 else 1
    border = 4 * over
    pixels = cv2.resize(coarse, None, fx=border, fy=border)[border:-border, border:-border]
    return cv2.resize(sample(bgr, pixels), (size_px, size_px), interpolation=cv2.INTER_AREA)


def detect(pyramid: Pyramid, camera: Camera) -> Detection:
    view = rectify(pyramid, camera)
    cells = run_network(WEIGHTS, input_planes(view, np.zeros(2), camera.eye_mm)[None])[0]
    return Detection(view, gather(cells), cells[Output.HIDDEN])


def gather(cells: np.ndarray) -> tuple[Candidate, ...]:
    """Pool the votes of neighbouring cells into one candidate a disc, the surest first."""
    beliefs = expit(cells[Output.DISC])
    voting = beliefs > MIN_BELIEF / 4
    beliefs, votes = beliefs[voting], cells[:, voting].T
    offsets = votes[:, [Output.X, Output.Y]]
    middles_mm = grid_mm(cells.shape[1], CELL_MM)[voting] + offsets * CELL_MM
    nearness = np.exp(-((np.hypot(*offsets.T) / 0.8) ** 4)) + 1e-3
    free = np.ones(len(beliefs), bool)
    found = []
    for best in np.argsort(-beliefs):
        if not free[best] or beliefs[best] < MIN_BELIEF:
            continue
        apart_mm = np.hypot(*(middles_mm - middles_mm[best]).T)
        weights = free * beliefs * nearness * (apart_mm < SAME_DISC_MM / 3)
        mean = np.average(votes, 0, weights)
        free &= apart_mm > SAME_DISC_MM
        found.append(
            Candidate(
                middle_mm=np.average(middles_mm, 0, weights),
                radius_mm=RADIUS_UNIT_MM * float(np.exp(mean[Output.RADIUS])),
                belief=float(expit(mean[Output.DISC])),
            )
        )
    return tuple(found)


def view_pixels(view: np.ndarray, xy_mm: np.ndarray) -> np.ndarray:
    return xy_mm / VIEW_MM_PER_PX + (len(view) - 1) / 2
