"""The pegs: how many there are, and where. From the side they are the plainest thing in view."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.fit import Model, Observations, Part
from calibration.lines import Marking, find_crossings, find_marking, read_profiles, step_mm
from calibration.tracer import Tracing
from crokinole_imaging.geometry import directions, normals_to

PEG_COUNTS = (8, 12)
MIN_CELL_PROBABILITY = 0.1
MIN_TOTAL_PROBABILITY = 10.0  # eight plain pegs give about 20, and the tracer's hope alone up to 8
MIN_REGULARITY = 0.35  # 1 if all of it lies at evenly spaced angles, 0 if it is spread all round
STEP_MM = 0.4  # puts the flanks past a peg's sleeve
REACH_STEPS = 12
HEIGHTS_MM = np.array([3.0, 5.5, 8.0, 10.5, 13.0])  # the shortest pegs are this tall
DRILLING_ERROR_MM = 0.6
READING_ERROR_PX = 0.3


@dataclass(frozen=True)
class PegRing:
    count: int
    radius_mm: float
    first_rad: float


def has_pegs(tracing: Tracing) -> bool:
    likely = tracing.peg_probability[tracing.peg_probability > MIN_CELL_PROBABILITY]
    return bool(likely.sum() >= MIN_TOTAL_PROBABILITY)


def count_pegs(tracing: Tracing, model: Model) -> PegRing | None:
    """The evenly spaced ring that the tracer's pegs make, if they make one."""
    if not has_pegs(tracing):
        return None
    likely = tracing.peg_probability > MIN_CELL_PROBABILITY
    weights = tracing.peg_probability[likely]
    places = model.camera.to_board(tracing.cells_px[likely]) @ [1, 1j]
    harmonics = {
        count: np.average(np.exp(1j * count * np.angle(places)), weights=weights)
        for count in PEG_COUNTS
    }
    count = max(harmonics, key=lambda count: abs(harmonics[count]))
    if abs(harmonics[count]) < MIN_REGULARITY:
        return None
    radius_mm = float(np.average(np.abs(places), weights=weights))
    return PegRing(count, radius_mm, float(np.angle(harmonics[count])) / count)


def with_pegs(model: Model, pegs: PegRing) -> Model:
    radii_mm = np.append(model.radii_mm[: Part.PEG], pegs.radius_mm)
    return replace(model, radii_mm=radii_mm, peg_rad=pegs.first_rad)


def peg_places_mm(model: Model, count: int) -> np.ndarray:
    return model.radii_mm[Part.PEG] * directions(model.peg_rad + _angles_rad(count))


def _angles_rad(count: int) -> np.ndarray:
    return np.linspace(0, 2 * np.pi, count, endpoint=False)


def measure_pegs(bgr: np.ndarray, model: Model, count: int) -> Observations:
    """Where each peg's upright axis is in the picture, measured across it."""
    camera, places_mm = model.camera, peg_places_mm(model, count)
    axes_px = np.stack([camera.to_pixels(places_mm, z_mm) for z_mm in HEIGHTS_MM], 1)
    normals = normals_to(axes_px[:, -1] - axes_px[:, 0])
    px_per_mm = camera.px_per_mm(places_mm, normals_to(camera.lean(places_mm)))
    step_px = step_mm(px_per_mm, STEP_MM) * px_per_mm
    profiles, is_in_frame = read_profiles(bgr, axes_px, normals * step_px[:, None], REACH_STEPS)
    crossings = find_crossings(profiles, Marking(find_marking(profiles).contrast))
    # Light falls on one side of a peg, which shifts it; the fainter the peg, the further.
    error_px = np.hypot(DRILLING_ERROR_MM * px_per_mm, READING_ERROR_PX)
    axes = Observations.of(
        Part.PEG,
        axes_px.mean(1) + normals * (crossings.steps * step_px)[:, None],
        normals,
        np.hypot(error_px, 2 * crossings.error_steps * step_px),
        angle_rad=_angles_rad(count),
        z_mm=float(HEIGHTS_MM.mean()),
    )
    return axes[crossings.is_found & is_in_frame]
