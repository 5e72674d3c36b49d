"""One patch as the camera gives it, for the detector, and strips of it for the rim network."""

from enum import IntEnum

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.geometry import FULL_TURN_RAD, directions, lengths
from crokinole_imaging.sampling import in_frame, sample
from training.canvas import CANVAS_MM_PER_PX, CANVAS_OVERSAMPLING, Canvas
from training.draws import log_uniform
from training.geometry import affine, tilted_up
from training.layout import Layout, random_layout
from training.patches.clutter import add_obstacle
from training.patches.painting import paint_patch
from training.patches.pieces import DiscPlace, Piece
from training.photography import degrade, develop
from training.shards import Shard, one_row
from vision.candidates import DETECTOR_CELL_PX
from vision.rim import HOLE_IN_RADII, RIM_DIRECTIONS, RIM_OFFSETS_MM, RIM_STEP_MM, strip_points
from vision.shape import DiscShape

PATCH_PX = 112
PATCH_CELLS = PATCH_PX // DETECTOR_CELL_PX
MAX_PATCH_TILT_DEG = 64
PATCHES_AT_HOLE_SHARE = 0.5
OBSTRUCTED_PATCH_SHARE = 0.16

DISC_LABEL = np.dtype(
    [
        ("centre_mm", np.float32, 2),  # of its outline
        ("radius_mm", np.float32),
        ("place", np.uint8),  # a DiscPlace
        ("share_shown", np.float32),
    ]
)
LABELS_A_PATCH = 16  # those that are left over show nothing
LABEL_WINDOW_PX = 41  # about a disc's centre, in which an obstacle counts as hiding it

SPARE_STEPS = 8  # strips are stored wider than they are read, so that examples can shift them
_STORED_STEPS = np.arange(-SPARE_STEPS, len(RIM_OFFSETS_MM) + SPARE_STEPS)
STORED_OFFSETS_MM = RIM_OFFSETS_MM[0] + _STORED_STEPS * RIM_STEP_MM
OPTIONAL_STEPS = 5  # the outermost, which may lie off the patch
MIN_STRIP_SHARE_SHOWN = 0.8
MIN_SUNK_STRIP_SHARE_SHOWN = 0.6


class StripKind(IntEnum):
    AROUND_DISC = 0
    EMPTY_HOLE = 1
    FULL_HOLE = 2


def make_patch(seed: int) -> Shard:
    """One row of `bgr`, `hidden`, `centre_mm`, `eye_mm` and `discs`, and a row for each strip."""
    rng = np.random.default_rng(seed)
    tilt_rad = np.radians(MAX_PATCH_TILT_DEG) * rng.random() ** 1.2
    eye_azimuth_rad, patch_azimuth_rad = rng.uniform(0, FULL_TURN_RAD, 2)
    is_at_hole = rng.random() < PATCHES_AT_HOLE_SHARE
    from_hole_mm = rng.uniform(0, 40) if is_at_hole else rng.uniform(45, 345)
    centre_mm = from_hole_mm * directions(patch_azimuth_rad)
    eye_mm = tilted_up(tilt_rad, eye_azimuth_rad) * rng.uniform(650, 1500)

    canvas = Canvas(rng, centre_mm, CANVAS_OVERSAMPLING * PATCH_PX, eye_mm)
    layout = random_layout(rng)
    discs = paint_patch(canvas, layout, disc_count=int(rng.choice([0, 2, 3, 4, 6, 10])))
    is_obstructed = rng.random() < OBSTRUCTED_PATCH_SHARE
    hidden = add_obstacle(canvas) if is_obstructed else np.zeros_like(canvas.x_mm)
    labels = _label(canvas, discs, hidden)
    bgr = _through_camera(rng, develop(rng, canvas.bgr), canvas.camera.parallax(centre_mm))
    patch = one_row(
        bgr=cv2.resize(bgr, (PATCH_PX, PATCH_PX), interpolation=cv2.INTER_AREA),
        hidden=cv2.resize(hidden, (PATCH_CELLS, PATCH_CELLS), interpolation=cv2.INTER_AREA),
        centre_mm=centre_mm,
        eye_mm=canvas.eye_mm,
        discs=labels,
    )
    return patch | _strips(canvas, layout, bgr, labels)


def _label(canvas: Canvas, discs: list[tuple[Piece, float]], hidden: np.ndarray) -> np.ndarray:
    labels = np.zeros(LABELS_A_PATCH, DISC_LABEL)
    window_wh = LABEL_WINDOW_PX, LABEL_WINDOW_PX
    for index, (disc, share_painted) in enumerate(discs):
        centre_mm = disc.solid.outline_centre_mm(canvas)
        centre_px = canvas.to_pixels(centre_mm).tolist()
        share_hidden = cv2.getRectSubPix(hidden, window_wh, centre_px).mean()
        share_shown = share_painted * (1 - share_hidden)
        labels[index] = centre_mm, disc.solid.radius_mm, disc.place, share_shown
    return labels


def _through_camera(rng: Generator, bgr: np.ndarray, parallax: np.ndarray) -> np.ndarray:
    """Foreshorten to a camera's pixels, degrade them there, and rectify again."""
    camera_mm_per_px = log_uniform(rng, 0.62, 2.604, skew=2.2)
    tan_tilt = lengths(parallax) + 1e-6
    cos_tilt = 1 / np.hypot(1, tan_tilt)
    foreshortening = np.eye(2) - np.outer(parallax, parallax) / tan_tilt**2 * (1 - cos_tilt)
    zoom = CANVAS_MM_PER_PX / camera_mm_per_px
    linear = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), zoom)[:, :2] @ foreshortening
    size_px = len(bgr)
    photo_px = int(size_px * 1.42 * zoom)  # the patch's diagonal
    to_photo = affine(linear, photo_px / 2 - linear @ np.full(2, size_px / 2))[:2]

    anti_aliased = cv2.GaussianBlur(bgr, (0, 0), 0.36 / zoom)
    photo_wh = photo_px, photo_px
    photo = cv2.warpAffine(anti_aliased, to_photo, photo_wh, borderMode=cv2.BORDER_REFLECT)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(degrade(rng, photo), to_photo, (size_px, size_px), flags=flags)


def _strips(canvas: Canvas, layout: Layout, bgr: np.ndarray, discs: np.ndarray) -> Shard:
    """The unrolled true outline of each disc on the surface and, last, of the hole."""
    rng, radius_mm = canvas.rng, layout.disc_radius_mm
    shape = DiscShape(
        radius_mm, layout.disc_height_mm / radius_mm, layout.disc_rounding_mm / radius_mm
    )
    on_surface = discs[discs["place"] == DiscPlace.SURFACE]
    centres_mm = on_surface["centre_mm"][on_surface["share_shown"] > MIN_STRIP_SHARE_SHOWN]
    # On a board with no other disc to measure, the size of the hole is only a guess.
    log_size_error = rng.normal(0, 0.1 if rng.random() < 0.15 else 0.012)
    lip_mm = RIM_DIRECTIONS * radius_mm * HOLE_IN_RADII * np.exp(log_size_error)
    outlines_mm = np.vstack([shape.outline(canvas.camera, centres_mm, RIM_DIRECTIONS), [lip_mm]])
    pixels = canvas.to_pixels(strip_points(outlines_mm, STORED_OFFSETS_MM))

    sunk = discs[discs["place"] == DiscPlace.HOLE]
    hole_kind = StripKind.FULL_HOLE if len(sunk) else StripKind.EMPTY_HOLE
    kinds = np.array([StripKind.AROUND_DISC] * len(centres_mm) + [hole_kind])
    is_usable = np.asarray(in_frame(pixels[0, ..., -1 - OPTIONAL_STEPS, :], bgr).all(-1))
    if (sunk["share_shown"] <= MIN_SUNK_STRIP_SHARE_SHOWN).any():
        is_usable[-1] = False
    return {
        "strip": np.rint(sample(bgr, pixels).mean(0)).astype(np.uint8)[is_usable],
        "strip_parallax": canvas.camera.parallax(np.vstack([centres_mm, np.zeros(2)]))[is_usable],
        "strip_kind": kinds[is_usable],
    }
