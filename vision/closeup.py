"""A close look at one place in the original picture: what is there, and what colour is it?

A rectified view smears whatever stands up, most of all from a seat. A close-up is cut from the
picture itself, upright and at a disc's scale, so a small network can judge size and height.
"""

from dataclasses import dataclass, fields
from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np

from calibration.camera import Camera
from crokinole_imaging.intensity import from_log_intensity, log_intensity
from crokinole_imaging.network import contrast_planes, run_network
from crokinole_imaging.pyramid import Pyramid
from scoring.values import DISC_RADIUS_MM
from vision.shape import HOLE_DEPTH_MM, DiscShape

WEIGHTS = Path(__file__).with_name("closeup.onnx")
CLOSEUP_PX = 56
CLOSEUP_MM_PER_PX = 1.15  # for tournament discs, and in proportion for others
CLOSEUP_PLANES = 8
SHIFT_UNIT_PX = 4.0
BODY_SHARE = 0.7
BODY_RANKS = (0.15, 0.6)  # a reflection only adds light, so the darker pixels are truer
MAX_STEP_PX = 1.8  # of the picture, for one of the close-up: finer pixels are averaged first
_HOLE_CUE_PX = 20.0
_STEPS = np.arange(CLOSEUP_PX, dtype=np.float32) - (CLOSEUP_PX - 1) / 2


class Thing(IntEnum):
    """The network's first outputs: logits of what is in the middle."""

    NOTHING = 0  # bare or printed wood, a peg, an empty hole, or a thing too small to hide a disc
    DISC = 1
    SUNK_DISC = 2
    DISC_IN_DITCH = 3
    OBSTACLE = 4  # a hand, or a cup with whatever is in it


SHIFT = slice(5, 7)  # right and down to the disc's middle, in SHIFT_UNIT_PX
COLOR = slice(7, 10)  # the disc's BGR without highlights, as log intensity less MID_LEVEL
COLOR_LOG_ERROR = slice(10, 13)  # of its lightness and its two hues
CLOSEUP_OUTPUTS = 13
MID_LEVEL = 4.8


def view_axes(towards_eye: np.ndarray) -> np.ndarray:
    """(..., 2, 3) unit vectors that run right and down across a line of sight."""
    right = np.cross([0, 1e-9, 1], towards_eye)
    right /= np.linalg.norm(right, axis=-1, keepdims=True)
    return np.stack([right, np.cross(right, towards_eye)], -2)


def closeup_planes(crops: np.ndarray, tilts_deg: np.ndarray, holes_px: np.ndarray) -> np.ndarray:
    """(n, 8, size, size) from (n, size, size, 3) BGR, and the hole's (n, 2) offsets in them."""
    level = log_intensity(crops.reshape(len(crops), -1, 3))
    probes = np.sort(level[:, ::13], 1)
    usual = probes[:, probes.shape[1] // 2]
    planes = np.empty((CLOSEUP_PLANES, *crops.shape[:3]), np.float32)
    planes[:3] = contrast_planes((level - usual[:, None]).reshape(crops.shape))
    planes[3:6] = level.reshape(crops.shape).transpose(3, 0, 1, 2) - MID_LEVEL
    planes[6] = (tilts_deg / 30 - 1.5)[:, None, None]
    right, down = (_STEPS - holes_px.astype(np.float32).T[..., None]) ** 2
    planes[7] = 2 * np.maximum(1 - np.sqrt(right[:, None] + down[..., None]) / _HOLE_CUE_PX, 0)
    return np.ascontiguousarray(planes.swapaxes(0, 1))


@dataclass(frozen=True, eq=False)
class Closeups:
    log_probability: np.ndarray  # (n, len(Thing))
    middles_mm: np.ndarray  # (n, 2): where the disc's outline is centred, if it is a disc
    bgr: np.ndarray  # (n, 3): its colour without highlights
    color_error: np.ndarray  # (n, 3): mean absolute errors of log lightness and the two hues

    def __getitem__(self, chosen: np.ndarray) -> "Closeups":
        return Closeups(*(getattr(self, column.name)[chosen] for column in fields(self)))

    def log_odds(self, *things: Thing) -> np.ndarray:
        """That each place shows one of these, and nothing else."""
        chosen = np.isin(np.arange(len(Thing)), things)
        is_so, is_not = (self.log_probability[:, mask] for mask in (chosen, ~chosen))
        return np.logaddexp.reduce(is_so, 1) - np.logaddexp.reduce(is_not, 1)


@dataclass(frozen=True, eq=False)
class _Views:
    crops: np.ndarray
    planes: np.ndarray
    tilts_rad: np.ndarray
    steps_mm: np.ndarray  # (n, 2, 2): a pixel right and a pixel down, along the board's plane


def glance(
    pyramid: Pyramid, camera: Camera, shape: DiscShape, middles_mm: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Near (n, 2) outline middles: the log odds that anything stands there, and its middle."""
    if not len(middles_mm):
        return np.zeros(0), middles_mm
    views = _views(pyramid, camera, shape, middles_mm)
    answers = run_network(WEIGHTS, views.planes).reshape(len(middles_mm), -1).astype(float)
    standing = np.logaddexp.reduce(answers[:, [Thing.DISC, Thing.DISC_IN_DITCH, Thing.OBSTACLE]], 1)
    flat = np.logaddexp(answers[:, Thing.NOTHING], answers[:, Thing.SUNK_DISC])
    return standing - flat, middles_mm + _shifts_mm(answers, views)


def look_closely(
    pyramid: Pyramid,
    camera: Camera,
    shape: DiscShape,
    middles_mm: np.ndarray,
    *,
    in_hole: bool = False,
) -> Closeups:
    """At (n, 2) outline middles. Each is seen twice, once mirrored, and the answers averaged."""
    count = len(middles_mm)
    if not count:
        return Closeups(np.zeros((0, len(Thing))), middles_mm, np.zeros((0, 3)), np.zeros((0, 3)))
    views = _views(pyramid, camera, shape, middles_mm)
    both = run_network(WEIGHTS, np.concatenate([views.planes, views.planes[..., ::-1]]))
    both = both.reshape(2, count, -1)
    both[1, :, SHIFT.start] *= -1
    answers = both.mean(0, dtype=float)
    logits = answers[:, : len(Thing)]
    # The network sees past glare and pegs, and the pixels have no prejudice: each is half right.
    judged = answers[:, COLOR] + MID_LEVEL
    measured = _body_levels(views.crops, views.tilts_rad, HOLE_DEPTH_MM * in_hole)
    return Closeups(
        logits - np.logaddexp.reduce(logits, 1, keepdims=True),
        middles_mm + _shifts_mm(answers, views),
        from_log_intensity((judged + measured) / 2),
        np.exp(answers[:, COLOR_LOG_ERROR]),
    )


def _shifts_mm(answers: np.ndarray, views: _Views) -> np.ndarray:
    return np.asarray(SHIFT_UNIT_PX * (answers[:, None, SHIFT] @ views.steps_mm)[:, 0])


def _views(pyramid: Pyramid, camera: Camera, shape: DiscShape, middles_mm: np.ndarray) -> _Views:
    mm_per_px = CLOSEUP_MM_PER_PX * shape.radius_mm / DISC_RADIUS_MM
    heights_mm = np.full(len(middles_mm), shape.height_mm / 2)
    centres_mm = np.column_stack([shape.base(camera, middles_mm), heights_mm])
    towards_eye = camera.eye_mm - centres_mm
    towards_eye /= np.linalg.norm(towards_eye, axis=1, keepdims=True)
    axes = view_axes(towards_eye)
    # A step across the line of sight, as the step along the board's plane that looks the same.
    steps_mm = (axes[..., :2] + axes[..., 2:] * camera.lean(middles_mm)[:, None]) * mm_per_px
    centres_px = camera.to_pixels(middles_mm)
    steps_px = camera.to_pixels(middles_mm[:, None] + steps_mm) - centres_px[:, None]
    crops = np.stack([_crop(pyramid, *place) for place in zip(centres_px, steps_px)])
    holes_px = -(axes @ centres_mm[..., None])[..., 0] / mm_per_px
    tilts_rad = np.arccos(towards_eye[:, 2])
    return _Views(
        crops, closeup_planes(crops, np.degrees(tilts_rad), holes_px), tilts_rad, steps_mm
    )


def _body_levels(crops: np.ndarray, tilts_rad: np.ndarray, sunk_mm: float) -> np.ndarray:
    """(n, 3) log intensities of the darker pixels well within each disc's outline."""
    shape, levels = DiscShape(), []
    for crop, tilt_rad in zip(crops, tilts_rad):
        wall_mm = (shape.height_mm - sunk_mm) / 2 * np.sin(tilt_rad)
        half_mm = BODY_SHARE * np.array(
            [shape.radius_mm, shape.radius_mm * np.cos(tilt_rad) + wall_mm]
        )
        right_mm = _STEPS * CLOSEUP_MM_PER_PX
        down_mm = right_mm[:, None] - sunk_mm * np.sin(tilt_rad)
        body = log_intensity(crop)[np.hypot(right_mm / half_mm[0], down_mm / half_mm[1]) < 1]
        first, last = (int(rank * len(body)) for rank in BODY_RANKS)
        levels.append(body[np.argsort(body[:, 1])[first : last + 1]].mean(0))
    return np.array(levels)


def _crop(pyramid: Pyramid, centre_px: np.ndarray, steps_px: np.ndarray) -> np.ndarray:
    picture, to_full = pyramid.at_most(MAX_STEP_PX / max(np.hypot(*steps_px[0]), 1e-3))
    corner_px = centre_px + _STEPS[0] * steps_px.sum(0)
    warp = np.column_stack([steps_px.T, corner_px - to_full[:2, 2]]) / to_full[0, 0]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size_wh = CLOSEUP_PX, CLOSEUP_PX
    return cv2.warpAffine(picture, warp, size_wh, flags=flags, borderMode=cv2.BORDER_REPLICATE)
