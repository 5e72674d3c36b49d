"""From a rough plane to a measured calibration."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.board import OUTER_RING_MM, Calibration
from calibration.camera import Camera, unit_circle
from calibration.fit import Fit, Priors, Radii, camera_from_plane, fit_camera
from calibration.lines import PLACES_A_RING, LinePoints, Tracing, line_width, trace_rings
from calibration.rings import RingChoice, choose_rings
from scoring.values import Rings

MIN_POINTS = 40
WOBBLE_SPAN_RAD = 0.16  # about a disc of the middle ring


@dataclass(frozen=True, eq=False)
class Guess:
    camera: Camera
    radii_mm: Radii
    polarity: int


def guess_from_plane(homography: np.ndarray, choice: RingChoice, priors: Priors) -> Guess:
    unit_mm = OUTER_RING_MM / choice.radii[2]
    radii_mm = (choice.radii[0] * unit_mm, choice.radii[1] * unit_mm, OUTER_RING_MM)
    homography = homography @ np.diag([1 / unit_mm, 1 / unit_mm, 1])
    circles = np.vstack([unit_circle(16) * radius for radius in radii_mm])
    pixels = cv2.perspectiveTransform(circles[None], homography)[0]
    ones = np.ones(len(circles))
    points = LinePoints(pixels, np.repeat(np.arange(3), 16), 0.2 * ones, ones)
    fit = fit_camera(
        points, camera_from_plane(homography, priors), radii_mm, priors, reweightings=1
    )
    return Guess(fit.camera, fit.radii_mm, choice.polarity)


def _follow(
    level: np.ndarray, guess: Guess, priors: Priors, reach_mm: float
) -> tuple[Guess, Fit, Tracing] | None:
    tracing = trace_rings(level, guess.camera, guess.radii_mm, guess.polarity, reach_mm)
    if len(tracing.points.ring) < MIN_POINTS:
        return None
    fit = fit_camera(tracing.points, guess.camera, guess.radii_mm, priors)
    inner_mm, middle_mm, outer_mm = fit.radii_mm
    if not (fit.camera.eye_mm[2] > 0.3 * outer_mm and 0 < inner_mm < middle_mm < outer_mm):
        return None
    return Guess(fit.camera, fit.radii_mm, guess.polarity), fit, tracing


def _shift_mm(old: Guess, new: Guess) -> float:
    """How far any ring has moved across itself."""
    reach_mm = [
        np.hypot(*new.camera.to_board(old.camera.to_pixels(unit_circle(12) * radius)).T)
        for radius in old.radii_mm
    ]
    return float(np.abs(np.transpose(reach_mm) - new.radii_mm).max())


def refine(level: np.ndarray, guess: Guess, priors: Priors) -> Calibration | None:
    """Close in on the lines of a log-level picture; None if they are not where `guess` says."""
    if not (rough := _follow(level, guess, priors, reach_mm=6)):
        return None
    # With the plane known better, circles that ran together come apart: choose again.
    camera = rough[0].camera
    choice = choose_rings(level, lambda xy: camera.to_pixels(xy * OUTER_RING_MM), (0.8, 1.14), 2)
    if choice is None:
        return None
    inner, middle, outer = choice.radii
    guess = Guess(
        replace(camera, eye_mm=camera.eye_mm / outer),
        (inner / outer * OUTER_RING_MM, middle / outer * OUTER_RING_MM, OUTER_RING_MM),
        choice.polarity,
    )
    closer = _follow(level, guess, priors, reach_mm=3)
    settled = closer and _shift_mm(guess, closer[0]) < 0.6
    final = closer if settled or not closer else _follow(level, closer[0], priors, reach_mm=3)
    return _measured(*final, priors) if final else None


def _measured(guess: Guess, fit: Fit, tracing: Tracing, priors: Priors) -> Calibration | None:
    points = tracing.points
    misses_px = fit.residuals_mm * points.px_per_mm
    before, after = np.roll(fit.residuals_mm, 1), np.roll(fit.residuals_mm, -1)
    # A ring drawn by hand strays from its circle, but smoothly.
    smooth = (np.abs(before + after - 2 * fit.residuals_mm) < 0.3) & (np.abs(before - after) < 1.2)
    on_line = (np.abs(fit.residuals_mm) < 0.7) | (np.abs(misses_px) < 0.6) | smooth
    if on_line.sum() < MIN_POINTS:
        return None
    width_mm, width_error_mm = line_width(tracing, on_line)
    found = np.bincount(points.ring[on_line], minlength=3)
    wobble_mm, wobble_error_mm = _wobble(fit, points, smooth)
    return Calibration(
        camera=fit.camera,
        rings=Rings(fit.radii_mm, width_mm),
        size_wh=priors.size_wh,
        polarity=guess.polarity,
        residual_px=1.48 * float(np.median(np.abs(misses_px))),
        support=tuple((found / np.maximum(tracing.places_in_frame, PLACES_A_RING / 3)).tolist()),
        line_width_error_mm=width_error_mm,
        wobble_mm=wobble_mm,
        wobble_error_mm=wobble_error_mm,
        alternatives=tuple((camera, Rings(radii, width_mm)) for camera, radii in fit.alternatives),
    )


def _wobble(fit: Fit, points: LinePoints, smooth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Local means of the residuals: drawn rings are not perfect circles, nor lenses perfect."""
    xy_mm = fit.camera.to_board(points.pixels)
    cosines = unit_circle(PLACES_A_RING) @ (xy_mm / np.hypot(*xy_mm.T)[:, None]).T
    nearness = np.exp((cosines - 1) / WOBBLE_SPAN_RAD**2)
    means, errors = [], []
    for ring in range(3):
        own = points.ring == ring
        misses_mm = fit.residuals_mm[own]
        scatter_mm = max(1.48 * float(np.median(np.abs(np.r_[misses_mm, 1]))), 0.05)
        stray = (misses_mm / (3 * scatter_mm)) ** 4 * ~smooth[own]
        trust = points.weight[own] ** 2 / (1 + stray)
        weights = nearness[:, own] * trust
        total = weights.sum(1) + 1  # one more point, on the circle, for where none was seen
        means.append(weights @ misses_mm / total)
        errors.append(scatter_mm / np.sqrt(total))
    return np.array(means), np.array(errors)
