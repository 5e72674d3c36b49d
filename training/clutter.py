"""What gets between a board and a good picture: hands, objects, glare, shade and the camera."""

import cv2
import numpy as np
from numpy.random import Generator

from training import materials
from training.board import across, blob, random_spot
from training.canvas import MM_PER_PX, Canvas


def _hand_shape(canvas: Canvas) -> np.ndarray:
    rng = canvas.rng
    shape = np.zeros((canvas.size_px,) * 2, np.uint8)
    heading = rng.uniform(0, 2 * np.pi)
    forward = np.array([np.cos(heading), np.sin(heading)])
    sideways = forward[::-1] * [-1, 1]
    size = rng.uniform(0.85, 1.4)
    palm = random_spot(canvas) - forward * 60

    def limb(start: np.ndarray, end: np.ndarray, width_mm: float) -> None:
        first, last = canvas.to_pixels(np.array([start, end])).astype(int).tolist()
        cv2.line(shape, first, last, 255, int(width_mm * size / MM_PER_PX))

    limb(palm, palm - forward * 25, 78)
    limb(palm, palm - forward * 300, 58)
    spread = rng.uniform(0, 0.22)
    for place in (-1.5, -0.5, 0.5, 1.5, 2.6):
        knuckle = palm + size * (forward * (28 - 40 * (place > 2)) + sideways * place * 18)
        bend = forward + sideways * (place * spread + rng.normal(0, 0.08))
        limb(knuckle, knuckle + bend * rng.uniform(25, 85) * size, rng.uniform(14, 20))
    return shape


def add_obstacle(canvas: Canvas) -> np.ndarray:
    """Lay a hand or a thing on the board, and return its coverage."""
    rng = canvas.rng
    if rng.random() < 0.6:
        shape = _hand_shape(canvas)
        color = materials.paint(rng.uniform(5, 30), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95))
        rounding_px, grain = rng.uniform(10, 30), 0.05
    else:
        ragged = materials.smooth_noise(rng, canvas.size_px, 5, 5) * rng.choice([0, 0, 0.15])
        shape = (blob(canvas, rng.uniform(29, 75), 2) + ragged < 1).astype(np.uint8) * 255
        color = materials.pick_color(rng, (0.3, 0.7, 3, 2, 1, 4))
        rounding_px, grain = rng.uniform(2, 25), rng.uniform(0, 0.2)
    cover = cv2.GaussianBlur(shape.astype(np.float32) / 255, (0, 0), rng.uniform(0.6, 2))
    depth = np.minimum(cv2.distanceTransform(shape, cv2.DIST_L2, 3) / rounding_px, 1)
    relief = cv2.blur(np.sqrt(1 - (1 - depth) ** 2) * rounding_px, (5, 5))
    slope_y, slope_x = np.gradient(relief)
    lamp = canvas.lamps[0].direction
    facing = (lamp[2] - slope_x * lamp[0] - slope_y * lamp[1]) / np.sqrt(
        1 + slope_x**2 + slope_y**2
    )
    fall = -lamp[:2] / lamp[2] * rng.uniform(8, 60)
    shadow = cv2.warpAffine(cover, np.c_[np.eye(2), fall], cover.shape)
    shadow = cv2.blur(shadow, (int(rng.integers(5, 45)),) * 2)
    canvas.bgr *= (1 - rng.uniform(0.2, 0.7) * shadow)[..., None]
    skin = materials.grained(rng, color, canvas.size_px, grain)
    canvas.blend(skin * (0.35 + 0.75 * np.maximum(facing, 0))[..., None], cover)
    if rounding_px < 10:  # flat things, such as a booklet, are printed on
        print_cover = materials.printed_mark(rng, canvas.size_px) * (depth >= 1)
        canvas.blend(materials.any_paint(rng), print_cover)
    return cover


def random_glare(canvas: Canvas) -> np.ndarray:
    """A lamp or window mirrored in the lacquer, to be added to the picture."""
    rng = canvas.rng
    distance = blob(canvas, 7 * 14 ** rng.random(), 2)
    glare = 1 / (1 + np.minimum(distance, 30) ** rng.uniform(2, 9)) * 0.08 * 22 ** rng.random()
    tint = np.exp(rng.normal(0.03, 0.1) * np.array([1, 0, -1], np.float32))
    return materials.grained(rng, tint, canvas.size_px, rng.uniform(0, 0.15)) * glare[..., None]


def add_shade(canvas: Canvas) -> None:
    """The shadow of something out of view, hard or soft."""
    rng = canvas.rng
    if rng.random() < 0.3:
        shade = _hand_shape(canvas).astype(np.float32) / 255
    elif rng.random() < 0.5:
        shade = (blob(canvas, rng.uniform(30, 120), 3) < 1).astype(np.float32)
    else:
        shade = (across(canvas, random_spot(canvas), rng.uniform(0, 7)) > 0).astype(np.float32)
    shade = cv2.stackBlur(shade, (2 * int(rng.integers(2, 30)) + 1,) * 2)
    canvas.bgr *= 1 - shade[..., None] * np.float32(rng.uniform(0.25, 0.9))


def develop(rng: Generator, linear: np.ndarray) -> np.ndarray:
    """Expose linear light as a camera would: white balance, exposure, tone curve."""
    cast = np.exp(rng.normal(0, 0.17) * np.array([1, 0, -1]) + rng.normal(0, 0.04, 3))
    exposure = np.exp(rng.normal(-0.1, 0.45)) * (0.4 / (linear[::8, ::8].mean() + 0.01)) ** 0.35
    light = cv2.transform(linear, np.diag(cast * exposure)) + np.float32(0.012 * rng.random() ** 2)
    if rng.random() < 0.5:
        light = 1.25 * np.tanh(light * 0.85)
    levels = cv2.pow(np.maximum(light, 0), rng.uniform(0.4, 0.62))
    if rng.random() < 0.3:  # the punch that phones and shops add
        saturation = rng.uniform(1, 1.5)
        mix = (saturation * np.eye(3) + (1 - saturation) / 3) * 1.1
        levels = np.maximum(cv2.transform(levels, np.c_[mix, np.full(3, -0.06)]), 0)
    return cv2.convertScaleAbs(levels, alpha=255)


def degrade(rng: Generator, picture: np.ndarray) -> np.ndarray:
    """Blur, noise, sharpening and JPEG."""
    pixels = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 0.3 + 1.1 * rng.random() ** 4)
    if rng.random() < 0.08:
        pixels = cv2.blur(pixels, (int(rng.choice([3, 5])), 1))
    noise = rng.standard_normal(pixels.shape, np.float32)
    pixels += (noise + noise[..., :1]) * (0.4 + 6 * rng.random() ** 3)
    if rng.random() < 0.5:
        soft = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.8, 2.2))
        pixels += (pixels - soft) * rng.uniform(0.2, 1.5)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(97 - 70 * rng.random() ** 2)]
    _, encoded = cv2.imencode(".jpg", np.clip(pixels, 0, 255).astype(np.uint8), quality)
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
