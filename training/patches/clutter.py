"""What gets between a board and a good picture of it: hands, objects, glare and shade."""

import cv2
import numpy as np

from crokinole_imaging.geometry import quarter_turned
from crokinole_imaging.intensity import WHITE
from training.canvas import Canvas
from training.colors import any_paint, from_hsv, pick_color
from training.draws import log_uniform, random_direction
from training.geometry import affine
from training.lighting import COOLER_LOG_BGR, Lamp
from training.materials import grained, printed_mark, smooth_noise

HAND_OBSTACLE_SHARE = 0.6
# Where each finger starts: fingers' widths across the palm, and mm ahead of its centre.
_KNUCKLES = ((-1.5, 28), (-0.5, 28), (0.5, 28), (1.5, 28), (2.6, -12))
FINGER_SPACING_MM = 18


def _random_hand(canvas: Canvas) -> np.ndarray:
    """Its 8-bit mask."""
    rng = canvas.rng
    mask = np.zeros((canvas.size_px, canvas.size_px), np.uint8)
    forward = random_direction(rng)
    sideways = quarter_turned(forward)
    size = rng.uniform(0.85, 1.4)
    palm_mm = canvas.random_point_mm() - forward * 60

    def limb(start_mm: np.ndarray, end_mm: np.ndarray, width_mm: float) -> None:
        start_px, end_px = canvas.to_pixels(np.array([start_mm, end_mm])).astype(int).tolist()
        cv2.line(mask, start_px, end_px, WHITE, int(width_mm * size / canvas.mm_per_px))

    limb(palm_mm, palm_mm - forward * 25, width_mm=78)
    limb(palm_mm, palm_mm - forward * 300, width_mm=58)
    splay = rng.uniform(0, 0.22)
    for across, ahead_mm in _KNUCKLES:
        knuckle_mm = palm_mm + size * (forward * ahead_mm + sideways * across * FINGER_SPACING_MM)
        pointing = forward + sideways * (across * splay + rng.normal(0, 0.08))
        tip_mm = knuckle_mm + pointing * rng.uniform(25, 85) * size
        limb(knuckle_mm, tip_mm, width_mm=rng.uniform(14, 20))
    return mask


def add_obstacle(canvas: Canvas) -> np.ndarray:
    """Lay a hand or an object on the board, and return its coverage."""
    rng = canvas.rng
    if rng.random() < HAND_OBSTACLE_SHARE:
        mask = _random_hand(canvas)
        color = from_hsv(rng.uniform(5, 30), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95))
        rounding_px, grain = rng.uniform(10, 30), 0.05
    else:
        ragged = smooth_noise(rng, canvas.size_px, 5, 5) * rng.choice([0, 0, 0.15])
        distance = canvas.random_blob(rng.uniform(29, 75), max_stretch=2) + ragged
        mask = np.where(distance < 1, WHITE, 0).astype(np.uint8)
        color = pick_color(rng, maple=0.3, walnut=0.7, black=3, white=2, red=1, other=4)
        rounding_px, grain = rng.uniform(2, 25), rng.uniform(0, 0.2)
    coverage = cv2.GaussianBlur(mask.astype(np.float32) / WHITE, (0, 0), rng.uniform(0.6, 2))

    lamp = canvas.lamps[0]
    height_px = rng.uniform(8, 60)
    to_shadow = affine(np.eye(2), lamp.shadow_xy * height_px)
    shadow = cv2.warpAffine(coverage, to_shadow[:2], coverage.shape)
    shadow = cv2.blur(shadow, (int(rng.integers(5, 45)),) * 2)
    canvas.bgr *= (1 - rng.uniform(0.2, 0.7) * shadow)[..., None]

    inward = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / rounding_px, 1)
    relief_px = cv2.blur(np.sqrt(1 - (1 - inward) ** 2) * rounding_px, (5, 5))
    shading = 0.35 + 0.75 * _lambert(relief_px, lamp)
    canvas.blend(grained(rng, color, canvas.size_px, grain) * shading[..., None], coverage)
    if rounding_px < 10:  # flat objects, such as a booklet, are printed on
        print_on_top = np.where(inward >= 1, printed_mark(rng, canvas.size_px), 0)
        canvas.blend(any_paint(rng), print_on_top)
    return coverage


def _lambert(relief_px: np.ndarray, lamp: Lamp) -> np.ndarray:
    """The cosine between a height map's normals and the way to the lamp."""
    slope_y, slope_x = np.gradient(relief_px)
    lamp_x, lamp_y, lamp_z = lamp.direction
    cosine = (lamp_z - slope_x * lamp_x - slope_y * lamp_y) / np.sqrt(1 + slope_x**2 + slope_y**2)
    return np.maximum(cosine, 0)


def random_glare(canvas: Canvas) -> np.ndarray:
    """A lamp or window mirrored in the lacquer, to be added to the picture."""
    rng = canvas.rng
    distance = canvas.random_blob(log_uniform(rng, 7, 98), max_stretch=2)
    falloff = 1 / (1 + np.minimum(distance, 30) ** rng.uniform(2, 9))
    faintest = falloff * 0.08
    glare = faintest * log_uniform(rng, 1, 22)
    tint = np.exp(rng.normal(0.03, 0.1) * COOLER_LOG_BGR.astype(np.float32))
    return grained(rng, tint, canvas.size_px, rng.uniform(0, 0.15)) * glare[..., None]


def add_shade(canvas: Canvas) -> None:
    """The shadow of something out of view, hard or soft: a hand, an object or a straight edge."""
    rng = canvas.rng
    if rng.random() < 0.3:
        is_shaded = _random_hand(canvas) > 0
    elif rng.random() < 0.5:
        is_shaded = canvas.random_blob(rng.uniform(30, 120), max_stretch=3) < 1
    else:
        is_shaded = canvas.random_line() > 0
    penumbra_px = 2 * int(rng.integers(2, 30)) + 1
    shade = cv2.stackBlur(is_shaded.astype(np.float32), (penumbra_px, penumbra_px))
    canvas.bgr *= 1 - shade[..., None] * np.float32(rng.uniform(0.25, 0.9))
