"""Sub-pixel measurement of the ring lines, given roughly where they are."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.special import ndtr

from calibration.camera import Camera, unit_circle
from calibration.rings import line_contrast
from calibration.sampling import in_frame, sample

PLACES_A_RING = 120
STEP_MM = 0.25
FLANK_MM = 5.5  # past the edge of the widest printed line
GAMMA = 2.2  # blur mixes light, not levels
_ALONG_RAD = np.linspace(-0.4, 0.4, 5) * 2 * np.pi / PLACES_A_RING


@dataclass(frozen=True, eq=False)
class LinePoints:
    """Points believed to be on the middle of a ring's line."""

    pixels: np.ndarray  # (n, 2)
    ring: np.ndarray  # (n,) 0, 1 or 2
    px_per_mm: np.ndarray  # (n,) across the line
    weight: np.ndarray  # (n,) from 0 to 1


@dataclass(frozen=True, eq=False)
class Tracing:
    points: LinePoints
    places_in_frame: np.ndarray  # (3,)
    profiles: np.ndarray  # (n, m): log level across each point, out to FLANK_MM on both sides


def trace_rings(
    level: np.ndarray, camera: Camera, radii_mm: tuple[float, ...], polarity: int, reach_mm: float
) -> Tracing:
    """Look for each ring's line within `reach_mm` of where `camera` puts it."""
    flank = round(FLANK_MM / STEP_MM)
    half = round(reach_mm / STEP_MM) + flank
    offsets_mm = np.arange(-half, half + 1) * STEP_MM
    ring = np.repeat(np.arange(3), PLACES_A_RING)
    outward = np.tile(unit_circle(PLACES_A_RING), (3, 1))
    radius_mm = np.take(radii_mm, ring)
    angles = np.arctan2(outward[:, 1], outward[:, 0])[:, None] + _ALONG_RAD
    rays = np.stack([np.cos(angles), np.sin(angles)], -1)
    # Over a centimetre the projection is as good as linear, which saves most of its cost.
    on_ring = camera.to_pixels(rays * radius_mm[:, None, None])
    per_mm = camera.to_pixels(rays * (radius_mm[:, None, None] + 1)) - on_ring
    pixels = on_ring.astype("f4")[:, :, None] + per_mm.astype("f4")[:, :, None] * offsets_mm[
        :, None
    ].astype("f4")
    profiles = sample(level, pixels).mean(1)
    seen = in_frame(pixels[:, 2, 0], level) & in_frame(pixels[:, 2, -1], level)

    smooth = cv2.GaussianBlur(polarity * profiles, (0, 1), 0.6 / STEP_MM)
    contrast = line_contrast(smooth, flank)
    rows = np.arange(len(ring))
    best = contrast[:, flank:-flank].argmax(1) + flank
    depth = contrast[rows, best]
    # The middle is halfway between the two edges: a wide line's floor is flat, or has a halo.
    near = np.arange(-flank, flank + 1)
    floor = smooth[rows, best][:, None]
    dip = np.clip(
        floor + 0.7 * depth[:, None] - smooth[rows[:, None], best[:, None] + near], 0, None
    )
    dip = np.minimum(dip, 0.4 * depth[:, None])
    middle = best + (dip * near).sum(1) / (np.abs(dip.sum(1)) + 1e-9)

    found = seen & (depth > 0.008) & (best > flank) & (best < 2 * half - flank)
    typical = np.array([np.median(np.r_[depth[found & (ring == k)], 0.01]) for k in range(3)])
    xy_mm = outward * (radius_mm + (middle - half) * STEP_MM)[:, None]
    centred = np.stack(np.broadcast_arrays(middle[:, None] + near, rows[:, None]), -1)
    return Tracing(
        LinePoints(
            camera.to_pixels(xy_mm[found]),
            ring[found],
            camera.px_per_mm(xy_mm[found], outward[found]),
            np.minimum(depth / typical[ring], 1)[found],
        ),
        np.bincount(ring[seen], minlength=3),
        sample(profiles, centred)[found],
    )


def line_width(tracing: Tracing, trusted: np.ndarray) -> tuple[float, float]:
    """The line's width in mm and its standard error, from fitting a blurred bar to its profile."""
    px_per_mm = tracing.points.px_per_mm
    sharpest = trusted & (px_per_mm >= np.median(px_per_mm[trusted]))
    pixel_mm = 1 / float(px_per_mm[sharpest].mean())
    light = (np.exp(tracing.profiles[sharpest]) - 8) ** GAMMA
    profile = np.median(light / light[:, [0, -1]].mean(1, keepdims=True), 0)
    x_mm = np.linspace(-FLANK_MM, FLANK_MM, len(profile))
    widths_mm = np.arange(0.5, 8, 0.06)[:, None, None]
    blurs_px = np.geomspace(0.45, 2.5, 14)[:, None]
    blurs_mm = blurs_px * pixel_mm
    bars = ndtr((x_mm + widths_mm / 2) / blurs_mm) - ndtr((x_mm - widths_mm / 2) / blurs_mm)
    bars, profile = bars - bars.mean(-1, keepdims=True), profile - profile.mean()
    # No ink is darker than black, which bounds how thin a faint line can be.
    heights = np.maximum(bars @ profile / (bars * bars).sum(-1), -1.1)
    misfit = ((profile - heights[..., None] * bars) ** 2).mean(-1) / (0.035 * np.ptp(profile)) ** 2
    cost = misfit + (np.log(blurs_px[:, 0] / 0.65) / 0.6) ** 2 / 2
    belief = np.exp(cost.min() - cost).sum(1)
    width_mm = np.average(widths_mm.ravel(), weights=belief)
    spread_mm = np.sqrt(np.average((widths_mm.ravel() - width_mm) ** 2, weights=belief))
    return float(width_mm), float(spread_mm)
