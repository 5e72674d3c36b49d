"""How wide the rings' lines are, from fitting a blurred bar to their profile."""

import numpy as np

from calibration.lines import FLANK_STEPS, step_mm
from calibration.rings import RingPoints
from scoring.values import Rings

GAMMA = 2.2  # blur mixes light, not levels
MIN_PROFILES = 10
UNSEEN_ERROR_MM = 1.0
BORDER_ERROR_MM = 0.3
USUAL_BLUR_PX, BLUR_LOG_SPREAD = 0.65, 0.6
WIDTH_LOG_SPREAD = 0.5
PROFILE_ERROR = 0.035  # of the line's depth
_WIDTHS_MM = np.arange(0.5, 8, 0.1, dtype=np.float32)
_BLURS_PX = np.geomspace(0.45, 2.5, 12, dtype=np.float32)
_OVEREXPOSURES = np.array([1.0, 1.5, 2.5, 4.0], np.float32)


def _normal_cdf(x: np.ndarray) -> np.ndarray:
    """Within 0.0002, and without SciPy's import."""
    return 0.5 + 0.5 * np.tanh(0.79788 * x * (1 + 0.044715 * x * x))


def line_width_mm(points: RingPoints, on_line: np.ndarray) -> tuple[float, float]:
    """The width and its standard error. Borders of zones have none."""
    is_line = np.array([not marking.is_border for marking in points.markings])
    if not is_line.any():
        return 0.0, BORDER_ERROR_MM
    usable = on_line & is_line[:, None]
    if usable.sum() < MIN_PROFILES:
        return Rings().line_width_mm, UNSEEN_ERROR_MM
    is_pale = np.array([marking.contrast[0] < -0.5 for marking in points.markings])
    # Where perspective thins a line its profile is mostly blur, which tells blur from width.
    is_sharper = points.px_per_mm >= np.median(points.px_per_mm[usable])
    cost = sum(
        _misfit(points, group, is_pale)
        for group in (usable & is_sharper, usable & ~is_sharper)
        if group.any()
    )
    cost += (np.log(_BLURS_PX / USUAL_BLUR_PX) / BLUR_LOG_SPREAD) ** 2 / 2
    cost += (np.log(_WIDTHS_MM[:, None] / Rings().line_width_mm) / WIDTH_LOG_SPREAD) ** 2 / 2
    posterior = np.exp(np.min(cost) - cost).sum((0, 2)) / _WIDTHS_MM
    width_mm = np.average(_WIDTHS_MM, weights=posterior)
    variance = np.average((_WIDTHS_MM - width_mm) ** 2, weights=posterior)
    return float(width_mm), float(np.sqrt(variance))


def _misfit(points: RingPoints, chosen: np.ndarray, is_pale: np.ndarray) -> np.ndarray:
    """(overexposures, widths, blurs): how badly each bar fits the chosen profiles' median."""
    # Profiles dip whatever the ink. A pale line's light is a bump, which blurs differently.
    sign = np.where(is_pale, -1, 1)[np.nonzero(chosen)[0], None]
    light = np.exp(GAMMA * sign * points.profiles[chosen])
    profile = np.median(sign * (light / light[:, [0, -1]].mean(1, keepdims=True) - 1), 0)
    profile -= profile.mean()

    px_per_mm = np.float32(np.median(points.px_per_mm[chosen]))
    x_mm = np.arange(-FLANK_STEPS, FLANK_STEPS + 1, dtype=np.float32) * step_mm(np.array(px_per_mm))
    half_mm, blurs_mm = _WIDTHS_MM[:, None, None] / 2, _BLURS_PX[:, None] / px_per_mm
    bars = _normal_cdf((x_mm + half_mm) / blurs_mm) - _normal_cdf((x_mm - half_mm) / blurs_mm)
    # A pale line that is brighter than white is clipped, which widens it.
    gains = _OVEREXPOSURES if is_pale.any() else np.ones(1, np.float32)
    bars = np.minimum(bars * gains[:, None, None, None], 1)
    bars -= bars.mean(-1, keepdims=True)
    # No ink is darker than black, which bounds how thin a faint line can be.
    heights = bars @ profile / ((bars * bars).sum(-1) + 1e-9)
    heights = heights if is_pale.any() else np.maximum(heights, -1.1)
    misfit = ((profile - heights[..., None] * bars) ** 2).mean(-1)
    return misfit / (PROFILE_ERROR * np.ptp(profile) + 1e-9) ** 2
