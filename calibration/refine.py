"""From a first model to a measured calibration."""

from dataclasses import replace

import numpy as np

from calibration.board import Calibration
from calibration.fit import Fit, Model, Observations, Part, Priors, fit_model, linearised
from calibration.line_width import line_width_mm
from calibration.pegs import count_pegs, measure_pegs, peg_places_mm, with_pegs
from calibration.quadrants import find_quadrants, measure_quadrants
from calibration.residuals import broken_arc, on_line, radial_residuals
from calibration.rings import OUTWARD, PLACES_A_RING, RingPoints, trace_rings
from calibration.tracer import Tracing
from scoring.values import Rings

WIDE_REACH_STEPS, NARROW_REACH_STEPS = 20, 12  # 5 and 3 mm, and more where pixels are coarse
MAX_NARROW_PASSES = 3
SETTLED_MM, SETTLED_PX = 0.6, 0.4
MIN_SCATTER = 0.6  # of the errors that were expected
COVER_MM = 12.0  # a place this near to a covered cell is covered
MIN_EDGE_SHARE = 0.3  # of the rays
EDGE_TOLERANCE_ERRORS = 2.0


def refine(
    bgr: np.ndarray, model: Model, circles: Observations, tracing: Tracing | None, priors: Priors
) -> Calibration:
    """Measure lines, pegs and quadrants near where `model` has them; fit them with `circles`."""
    pegs = count_pegs(tracing, model) if tracing else None
    model = with_pegs(model, pegs) if pegs else model
    is_covered = _covered_places(tracing, model)
    has_quadrants = False
    for count in range(1 + MAX_NARROW_PASSES):
        reach_steps = NARROW_REACH_STEPS if count else WIDE_REACH_STEPS
        points = trace_rings(bgr, model.camera, model.rings_mm, reach_steps)
        points = replace(points, is_found=points.is_found & ~is_covered)
        others = circles + measure_pegs(bgr, model, pegs.count) if pegs else circles
        if count == 1 and (quadrant_rad := find_quadrants(bgr, model)) is not None:
            model, has_quadrants = replace(model, quadrant_rad=quadrant_rad), True
        if has_quadrants:
            others += measure_quadrants(bgr, model)
        scatter = _scatter(points, model) if count else 1.0
        old, fit = model, fit_model(points.observations(scatter) + others, model, priors)
        model = fit.model
        if count and _has_settled(points, old, model):
            break
    return replace(
        _measured(fit, points, points.is_in_frame & ~is_covered, priors),
        edge_radius_mm=_edge_radius_mm(model, circles),
        pegs_mm=peg_places_mm(model, pegs.count if pegs else 0),
        quadrant_rad=model.quadrant_rad if has_quadrants else None,
    )


def _covered_places(tracing: Tracing | None, model: Model) -> np.ndarray:
    places_mm = OUTWARD * np.reshape(model.rings_mm, (3, 1, 1)) @ [1, 1j]
    if tracing is None:
        return np.zeros(places_mm.shape, bool)
    cells_px = tracing.cells_px[tracing.covered_probability > 0.5]
    cells_mm = model.camera.to_board(cells_px) @ [1, 1j]
    return np.asarray((np.abs(places_mm[..., None] - cells_mm) < COVER_MM).any(-1))


def _scatter(points: RingPoints, model: Model) -> float:
    """How far the points lie off the rings, in their expected errors."""
    seen = points.observations()
    if not len(seen):
        return 1.0
    misses = linearised(model, seen)[0] / seen.error_px
    return max(1.48 * float(np.median(np.abs(misses))), MIN_SCATTER)


def _has_settled(points: RingPoints, old: Model, new: Model) -> bool:
    before_mm, after_mm = (points.residuals_mm(m.camera, m.rings_mm) for m in (old, new))
    limit_mm = np.maximum(SETTLED_MM, SETTLED_PX / points.px_per_mm)
    return bool((np.abs(after_mm - before_mm) < limit_mm)[points.is_in_frame].all())


def _edge_radius_mm(model: Model, circles: Observations) -> float | None:
    edge = circles[circles.part == Part.EDGE]
    misses = np.abs(linearised(model, edge)[0]) / edge.error_px
    rays = np.count_nonzero(circles.part == Part.OUTER)
    is_round = np.count_nonzero(misses < EDGE_TOLERANCE_ERRORS) > MIN_EDGE_SHARE * rays
    radius_mm = float(model.radii_mm[Part.EDGE])
    return radius_mm if is_round and radius_mm >= model.rings_mm[2] else None


def _measured(fit: Fit, points: RingPoints, is_visible: np.ndarray, priors: Priors) -> Calibration:
    model = fit.model
    residuals_mm = points.residuals_mm(model.camera, model.rings_mm)
    is_on_line = on_line(points, residuals_mm)
    width_mm, width_error_mm = line_width_mm(points, is_on_line)
    radial_mm, radial_error_mm = radial_residuals(points, residuals_mm, is_on_line)
    # Rings share one width. A border among lines counts as the line whose inner edge it would be.
    radial_mm += [[width_mm / 2 * marking.is_border] for marking in points.markings]
    broken = broken_arc(points, is_on_line, is_visible & ~points.is_burnt_out)
    misses_px = np.abs(residuals_mm * points.px_per_mm)[points.is_found]
    support = is_on_line.sum(1) / np.maximum(is_visible.sum(1), PLACES_A_RING / 3)
    return Calibration(
        camera=model.camera,
        rings=Rings(model.rings_mm, width_mm),
        size_wh=priors.size_wh,
        markings=points.markings,
        residual_px=1.48 * float(np.median(misses_px)) if len(misses_px) else 0.0,
        support=tuple(support.tolist()),
        line_width_error_mm=width_error_mm,
        radial_residual_mm=radial_mm,
        radial_error_mm=radial_error_mm,
        sigma_points=tuple((m.camera, Rings(m.rings_mm, width_mm)) for m in fit.sigma_points()),
        hole_radius_mm=float(model.radii_mm[Part.HOLE]),
        broken_arc_mm=broken and OUTWARD[broken[1]] * model.rings_mm[broken[0]],
    )
