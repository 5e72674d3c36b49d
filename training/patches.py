"""Training examples: a patch of a scene as the camera gives it, and strips around its discs."""

import cv2
import numpy as np
from numpy.random import Generator

from calibration.camera import Camera
from crokinole_imaging.sampling import in_frame, sample
from training import clutter
from training.board import Layout, random_layout
from training.canvas import MM_PER_PX, Canvas
from training.scenes import IN_HOLE, ON_SURFACE, paint_scene
from vision.rim import HOLE_IN_RADII, RIM_DIRECTIONS, RIM_OFFSETS_MM, RIM_STEP_MM, strip_points
from vision.shape import DiscShape

PATCH_PX = 112
MAX_DISCS = 16
AROUND_DISC, EMPTY_HOLE, FULL_HOLE = range(3)
SPARE_STEPS = 8  # strips are stored wider than they are read, so that training can shift them
STORED_OFFSETS_MM = (
    RIM_OFFSETS_MM[0] + np.arange(-SPARE_STEPS, len(RIM_OFFSETS_MM) + SPARE_STEPS) * RIM_STEP_MM
)


def _through_camera(rng: Generator, picture: np.ndarray, parallax: np.ndarray) -> np.ndarray:
    """Foreshorten to a camera's pixels, degrade them there, and rectify again."""
    size_px, slant = len(picture), np.hypot(*parallax) + 1e-6
    camera_px_mm = 0.62 * 4.2 ** (rng.random() ** 2.2)
    squash = np.eye(2) - np.outer(parallax, parallax) / slant**2 * (1 - 1 / np.hypot(1, slant))
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), MM_PER_PX / camera_px_mm)[:, :2]
    linear = turn @ squash
    side = int(size_px * 1.42 * MM_PER_PX / camera_px_mm)
    forward = np.c_[linear, side / 2 - linear @ np.full(2, size_px / 2)]
    soft = cv2.GaussianBlur(picture, (0, 0), 0.36 * camera_px_mm / MM_PER_PX)
    photo = cv2.warpAffine(soft, forward, (side, side), borderMode=cv2.BORDER_REFLECT)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(clutter.degrade(rng, photo), forward, (size_px, size_px), flags=flags)


def make_patch(seed: int) -> dict[str, np.ndarray]:
    """One rectified patch. A row of `discs` is x, y, radius (mm), place and the share shown."""
    rng = np.random.default_rng(seed)
    tilt, bearing, angle = np.radians(64) * rng.random() ** 1.2, *rng.uniform(0, 2 * np.pi, 2)
    towards = np.r_[np.sin(tilt) * np.r_[np.cos(bearing), np.sin(bearing)], np.cos(tilt)]
    reach_mm = rng.uniform(0, 40) if rng.random() < 0.5 else rng.uniform(45, 345)
    centre_mm = reach_mm * np.array([np.cos(angle), np.sin(angle)])
    canvas = Canvas(rng, centre_mm, 2 * PATCH_PX, towards * rng.uniform(650, 1500))
    layout = random_layout(rng)
    discs, shown = paint_scene(canvas, layout, int(rng.choice([0, 2, 3, 4, 6, 10])))
    hidden = clutter.add_obstacle(canvas) if rng.random() < 0.16 else np.zeros_like(canvas.r)
    rows = np.zeros((MAX_DISCS, 5), np.float32)
    for row, disc, share in zip(rows, discs, shown):
        solid = disc.solid
        z_mm = solid.floor_mm + solid.height_mm / 2
        outline_centre_mm = solid.xy_mm + canvas.parallax(solid.xy_mm) * z_mm / (
            1 - z_mm / canvas.eye_mm[2]
        )
        over = cv2.getRectSubPix(
            hidden, (41, 41), canvas.to_pixels(outline_centre_mm).tolist()
        ).mean()
        row[:] = *outline_centre_mm, solid.radius_mm, disc.place or 0, min(share, 1) * (1 - over)
    picture = _through_camera(rng, clutter.develop(rng, canvas.bgr), canvas.parallax(centre_mm))
    patch = {
        "bgr": cv2.resize(picture, (PATCH_PX, PATCH_PX), interpolation=cv2.INTER_AREA),
        "hidden": cv2.resize(hidden, (PATCH_PX // 8,) * 2, interpolation=cv2.INTER_AREA),
        "centre_mm": centre_mm,
        "eye_mm": canvas.eye_mm,
        "discs": rows,
    }
    return {key: value[None] for key, value in patch.items()} | _strips(
        canvas, layout, picture, rows
    )


def _strips(
    canvas: Canvas, layout: Layout, picture: np.ndarray, discs: np.ndarray
) -> dict[str, np.ndarray]:
    """The unrolled true outline of each disc on the surface, and of the hole."""
    rng, radius_mm = canvas.rng, layout.disc_mm
    camera = Camera(1, np.zeros(2), 0, np.eye(3), canvas.eye_mm)
    shape = DiscShape(radius_mm, layout.disc_height_mm / radius_mm, layout.rounding_mm / radius_mm)
    outline_centres_mm = discs[(discs[:, 3] == ON_SURFACE) & (discs[:, 4] > 0.8), :2]
    # On a board with no other disc to measure, the size of the hole is only a guess.
    size_error = rng.normal(0, 0.1 if rng.random() < 0.15 else 0.012)
    hole_mm = RIM_DIRECTIONS * radius_mm * HOLE_IN_RADII * np.exp(size_error)
    outlines_mm = np.concatenate(
        [shape.outline(camera, outline_centres_mm, RIM_DIRECTIONS), [hole_mm]]
    )
    pixels = canvas.to_pixels(strip_points(outlines_mm, STORED_OFFSETS_MM))
    whole = np.asarray(in_frame(pixels[0, :, :, -6], picture).all(-1))
    sunk = discs[:, 3] == IN_HOLE
    whole[-1] &= bool((discs[sunk, 4] > 0.6).all())
    kinds = [*[AROUND_DISC] * len(outline_centres_mm), FULL_HOLE if sunk.any() else EMPTY_HOLE]
    return {
        "strip": np.rint(sample(picture, pixels).mean(0)).astype(np.uint8)[whole],
        "strip_parallax": canvas.parallax(np.r_[outline_centres_mm, [[0, 0]]])[whole],
        "strip_kind": np.array(kinds)[whole],
    }
