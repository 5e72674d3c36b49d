"""What a camera does to light: white balance, exposure, a tone curve, blur, noise and JPEG."""

import cv2
import numpy as np
from numpy.random import Generator

from crokinole_imaging.intensity import WHITE
from training.lighting import COOLER_LOG_BGR

METERED_LIGHT = 0.4  # the mean that automatic exposure aims for
METERING_POWER = 0.35  # and how far it goes, in the logarithm


def saturating(saturation: float) -> np.ndarray:
    """The (3, 3) mix of channels that multiplies saturation and leaves greys as they are."""
    return saturation * np.eye(3) + (1 - saturation) / 3


def mix_channels(bgr: np.ndarray, mix: np.ndarray, offset: float) -> np.ndarray:
    return cv2.transform(bgr, np.column_stack([mix, np.full(3, offset)]))


def color_cast(rng: Generator, *, warmth_sigma: float, tint_sigma: float) -> np.ndarray:
    """The gain of each channel under a wrong white balance."""
    return np.exp(rng.normal(0, warmth_sigma) * COOLER_LOG_BGR + rng.normal(0, tint_sigma, 3))


def develop(rng: Generator, linear_bgr: np.ndarray) -> np.ndarray:
    """From linear light to 8-bit intensities."""
    cast = color_cast(rng, warmth_sigma=0.17, tint_sigma=0.04)
    metering = (METERED_LIGHT / (linear_bgr[::8, ::8].mean() + 0.01)) ** METERING_POWER
    exposure = np.exp(rng.normal(-0.1, 0.45)) * metering
    flare = np.float32(0.012 * rng.random() ** 2)
    light = cv2.transform(linear_bgr, np.diag(cast * exposure)) + flare
    if rng.random() < 0.5:  # highlights roll off, and do not clip
        light = 1.25 * np.tanh(light * 0.85)
    gamma = rng.uniform(0.4, 0.62)
    encoded = cv2.pow(np.maximum(light, 0), gamma)
    if rng.random() < 0.3:  # the punch that phones and shops add
        punch = saturating(rng.uniform(1, 1.5)) * 1.1
        encoded = np.maximum(mix_channels(encoded, punch, offset=-0.06), 0)
    return cv2.convertScaleAbs(encoded, alpha=WHITE)


def degrade(rng: Generator, bgr: np.ndarray) -> np.ndarray:
    """Blur, noise, sharpening and JPEG."""
    blur_px = 0.3 + 1.1 * rng.random() ** 4
    picture = cv2.GaussianBlur(bgr.astype(np.float32), (0, 0), blur_px)
    if rng.random() < 0.08:  # the camera shook
        picture = cv2.blur(picture, (int(rng.choice([3, 5])), 1))
    color_noise = rng.standard_normal(picture.shape, np.float32)
    grey_noise = color_noise[..., :1]
    picture += (color_noise + grey_noise) * (0.4 + 6 * rng.random() ** 3)
    if rng.random() < 0.5:  # an unsharp mask
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2.2))
        picture += (picture - soft) * rng.uniform(0.2, 1.5)
    quality = int(97 - 70 * rng.random() ** 2)
    jpeg = as_jpeg(np.clip(picture, 0, WHITE).astype(np.uint8), quality)
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)


def as_jpeg(bgr: np.ndarray, quality: int) -> np.ndarray:
    _, jpeg = cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return jpeg


def recolored(rng: Generator, bgr: np.ndarray) -> np.ndarray:
    """As another camera might have recorded it."""
    mix = saturating(rng.uniform(0.65, 1.35)) + rng.normal(0, 0.03, (3, 3))
    gain = rng.uniform(0.7, 1.1)
    return mix_channels(bgr, mix * gain, offset=rng.uniform(-8, 14))
