"""From a rough homography to one that the tracer agrees with, and from that to a first model."""

from dataclasses import dataclass

import numpy as np

from calibration.board import OUTER_RING_MM
from calibration.fit import (
    RADIUS_SPREADS_MM,
    USUAL_RADII_MM,
    Model,
    Observations,
    Priors,
    camera_from_plane,
    facing_right,
    fit_model,
)
from calibration.tracer import RAYS, Circle, Tracing, trace_board
from crokinole_imaging.geometry import normals_to, quarter_turned, transform, unit_circle
from crokinole_imaging.pyramid import Pyramid

MAX_PASSES = 4
SETTLED_MM = 4.0  # once a pass moves the circles less than this, another would say the same
TRACED_PX_PER_MM = 1.0  # at most: the tracer reads about once a millimetre
TRACER_FLOOR_MM, TRACER_FLOOR_PX = 0.8, 0.3  # its error where it is surest
RAYS_PER_ERROR = 8
MIN_CROSSING_PROBABILITY = 0.4
MIN_CROSSINGS = 30


@dataclass(frozen=True, eq=False)
class Alignment:
    homography: np.ndarray  # from board mm to pixels
    radii_mm: np.ndarray  # by `Circle`
    tracing: Tracing
    agreement: np.ndarray  # by `Circle`: the share of rays whose crossing lies on the circle

    @property
    def outline_px(self) -> np.ndarray:
        return transform(self.homography, unit_circle(24) * OUTER_RING_MM).astype(np.float32)


def _is_a_view(homography: np.ndarray) -> bool:
    """Whether all of the board is well in front of the camera, and is more than a line."""
    vanishing = np.hypot(*homography[2, :2]) * OUTER_RING_MM / abs(homography[2, 2])
    outline = transform(homography, unit_circle(8) * OUTER_RING_MM)
    short, long = np.linalg.eigvalsh(np.cov(outline.T))
    return bool(vanishing < 0.75 and short > max(0.08**2 * long, 4))


def trace(pyramid: Pyramid, homography: np.ndarray) -> Tracing:
    outline = transform(homography, unit_circle(16) * OUTER_RING_MM)
    px_per_mm = np.linalg.norm(outline[:8] - outline[8:], axis=1).max() / (2 * OUTER_RING_MM)
    small, to_full = pyramid.at_most(TRACED_PX_PER_MM / px_per_mm)
    return trace_board(small, np.linalg.inv(to_full) @ homography).enlarged(to_full)


def align(pyramid: Pyramid, homography: np.ndarray) -> Alignment | None:
    """Trace, fit and trace again. None if there are no circles to settle on."""
    alignment = None
    for _ in range(MAX_PASSES):
        if not _is_a_view(homography):
            return None
        outline = transform(homography, unit_circle(16) * OUTER_RING_MM)
        tracing = trace(pyramid, homography)
        if (alignment := _fit_circles(tracing, homography)) is None:
            return None
        homography = alignment.homography
        reach_mm = np.hypot(*transform(np.linalg.inv(homography), outline).T)
        if np.abs(reach_mm - OUTER_RING_MM).max() < SETTLED_MM:
            break
    return alignment if _is_a_view(homography) else None


def _fit_circles(tracing: Tracing, homography: np.ndarray) -> Alignment | None:
    """The homography under which the crossings lie on concentric circles.

    A small warp `x -> (x - t - E x) / (1 + p·x)` moves a point at radius r, in the direction n,
    inwards by `t·n + r n·E n + r² p·n`, which is linear in its seven numbers.
    """
    found = tracing.probability > MIN_CROSSING_PROBABILITY
    if found[Circle.INNER :].sum() < MIN_CROSSINGS:
        return None
    circle, pixels = np.nonzero(found)[0], tracing.pixels[found]
    error = np.hypot(tracing.error_mm[found], 1.5) / tracing.probability[found] ** 2 / OUTER_RING_MM
    to_board = np.linalg.inv(homography @ np.diag([OUTER_RING_MM, OUTER_RING_MM, 1]))
    radii = USUAL_RADII_MM / OUTER_RING_MM
    prior = np.diag(np.r_[np.full(7, 3.0), OUTER_RING_MM / RADIUS_SPREADS_MM])
    own_circle = circle[:, None] == np.arange(len(Circle))
    for _ in range(7):
        x, y = transform(to_board, pixels).T
        r = np.hypot(x, y) + 1e-9
        design = np.column_stack([x / r, y / r, x * x / r, x * y / r, y * y / r, r * x, r * y])
        design = np.hstack([design, own_circle])
        misses = (r - radii[circle]) / error
        weights = 1 / np.hypot(1, misses / (2 * max(np.median(np.abs(misses)), 0.7)))
        rows = design * (weights / error)[:, None]
        expected = np.r_[np.zeros(7), USUAL_RADII_MM / OUTER_RING_MM - radii]
        pull = rows.T @ (misses * weights) + prior**2 @ expected
        tx, ty, xx, xy, yy, px, py, *growth = np.linalg.solve(rows.T @ rows + prior**2, pull)
        to_board = (
            np.array([[1 - xx, -xy / 2, -tx], [-xy / 2, 1 - yy, -ty], [px, py, 1]]) @ to_board
        )
        radii = radii + growth
    homography = np.linalg.inv(to_board) @ np.diag([1 / OUTER_RING_MM, 1 / OUTER_RING_MM, 1])
    agreement = np.bincount(circle[np.abs(misses) < 2], minlength=len(Circle)) / RAYS
    return Alignment(homography / homography[2, 2], radii * OUTER_RING_MM, tracing, agreement)


def traced_circles(alignment: Alignment) -> Observations:
    tracing, homography = alignment.tracing, alignment.homography
    found = tracing.probability > MIN_CROSSING_PROBABILITY
    pixels = tracing.pixels[found]
    xy_mm = transform(np.linalg.inv(homography), pixels)
    along_mm = normals_to(xy_mm)
    normals = normals_to(transform(homography, xy_mm + along_mm) - pixels)
    across = transform(homography, xy_mm + quarter_turned(along_mm)) - pixels
    error_mm = np.hypot(tracing.error_mm[found], TRACER_FLOOR_MM) / tracing.probability[found] ** 2
    error_px = np.hypot(error_mm * (across * normals).sum(1), TRACER_FLOOR_PX)
    return Observations.of(np.nonzero(found)[0], pixels, normals, error_px, sharing=RAYS_PER_ERROR)


def first_model(
    homography: np.ndarray, radii_mm: np.ndarray, circles: Observations, priors: Priors
) -> Model:
    """The camera that shows `circles` where they were seen."""
    start = Model(
        camera_from_plane(homography, priors), np.append(radii_mm, radii_mm[Circle.INNER])
    )
    return facing_right(fit_model(circles, start, priors).model)
