"""Points on the three scoring rings, to a fraction of a pixel."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from calibration.camera import Camera
from calibration.fit import Observations, Part
from calibration.lines import (
    Marking,
    find_crossings,
    find_marking,
    is_burnt_out,
    read_profiles,
    step_mm,
)
from crokinole_imaging.geometry import directions, normals_to, unit_circle

PLACES_A_RING = 120
PLACES_PER_ERROR = 6
FLOOR_PX, FLOOR_MM = 0.1, 0.1  # no picture is read, and no ring is drawn, more exactly
OUTWARD = unit_circle(PLACES_A_RING)
_READINGS = directions(
    (np.arange(PLACES_A_RING)[:, None] + np.linspace(-0.42, 0.42, 7)) * 2 * np.pi / PLACES_A_RING
)


@dataclass(frozen=True, eq=False)
class RingPoints:
    """Arrays are (3, PLACES_A_RING, ...): by ring, then by angle."""

    markings: tuple[Marking, ...]
    pixels: np.ndarray
    normals: np.ndarray
    px_per_mm: np.ndarray  # across the line
    error_px: np.ndarray
    signal_to_noise: np.ndarray
    is_in_frame: np.ndarray
    is_burnt_out: np.ndarray
    is_found: np.ndarray
    profiles: np.ndarray

    def observations(self, scatter: float = 1.0) -> Observations:
        found = self.is_found
        return Observations.of(
            np.nonzero(found)[0] + Part.INNER,
            self.pixels[found],
            self.normals[found],
            self.error_px[found] * scatter,
            sharing=PLACES_PER_ERROR,
        )

    def residuals_mm(self, camera: Camera, radii_mm: Sequence[float]) -> np.ndarray:
        """How far outside its circle each point lies."""
        reach_mm = np.linalg.norm(camera.to_board(self.pixels), axis=-1)
        return reach_mm - np.reshape(radii_mm, (3, 1))


def trace_rings(
    bgr: np.ndarray,
    camera: Camera,
    radii_mm: Sequence[float],
    reach_steps: int,
    markings: Sequence[Marking] | None = None,
) -> RingPoints:
    """Look for each ring near where `camera` puts it, and see how it is marked if that is new."""
    rings_mm = np.reshape(radii_mm, (3, 1, 1))
    readings_px = camera.to_pixels(_READINGS * rings_mm[..., None])
    centres_px = camera.to_pixels(OUTWARD * rings_mm)
    # Over a centimetre the projection is as good as linear, which saves most of its cost.
    outward_px = camera.to_pixels(OUTWARD * (rings_mm + 1)) - centres_px
    normals = normals_to(readings_px[:, :, -1] - readings_px[:, :, 0])
    signed_px_per_mm = (outward_px * normals).sum(-1)
    normals *= np.sign(signed_px_per_mm)[..., None]
    px_per_mm = np.abs(signed_px_per_mm) + 1e-6
    step_size_px = step_mm(px_per_mm) * px_per_mm
    steps_px = normals * step_size_px[..., None]

    known, crossings, in_frame, burnt_out = [], [], [], []
    for ring in range(3):
        profiles, is_in_frame = read_profiles(bgr, readings_px[ring], steps_px[ring], reach_steps)
        visible = profiles[is_in_frame] if is_in_frame.any() else profiles
        known.append(markings[ring] if markings else find_marking(visible))
        crossings.append(find_crossings(profiles, known[-1]))
        in_frame.append(is_in_frame)
        burnt_out.append(is_burnt_out(profiles))
    reading_error_px = np.array([ring.error_steps for ring in crossings]) * step_size_px
    return RingPoints(
        markings=tuple(known),
        pixels=centres_px + steps_px * np.array([ring.steps for ring in crossings])[..., None],
        normals=normals,
        px_per_mm=px_per_mm,
        error_px=np.sqrt(reading_error_px**2 + FLOOR_PX**2 + (FLOOR_MM * px_per_mm) ** 2),
        signal_to_noise=np.array([ring.depth / ring.noise for ring in crossings]),
        is_in_frame=np.array(in_frame),
        is_burnt_out=np.array(burnt_out),
        is_found=np.array([ring.is_found for ring in crossings]) & in_frame,
        profiles=np.array([ring.profiles for ring in crossings]),
    )
