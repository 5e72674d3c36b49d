"""The sizes of a random board and its discs."""

from dataclasses import dataclass

from numpy.random import Generator

from calibration.board import OUTER_RING_MM

TOURNAMENT_DISCS_SHARE = 0.5
RAIL_THICKNESS_MM = 12


@dataclass(frozen=True)
class Layout:
    """Sizes as they appear once the outer ring is taken to have tournament size."""

    ring_radii_mm: tuple[float, float, float]
    line_width_mm: float
    edge_radius_mm: float
    ditch_depth_mm: float
    hole_radius_mm: float
    hole_depth_mm: float
    disc_radius_mm: float
    disc_height_mm: float
    disc_rounding_mm: float

    @property
    def inner_ring_mm(self) -> float:
        return self.ring_radii_mm[0]

    @property
    def hole_play_mm(self) -> float:
        """How far off centre a disc can lie in the hole."""
        return self.hole_radius_mm - self.disc_radius_mm


def random_layout(rng: Generator) -> Layout:
    """Each size is often near the usual one, and otherwise far from it."""
    is_tournament = rng.random() < TOURNAMENT_DISCS_SHARE
    radius_mm = rng.uniform(15.2, 16.5) if is_tournament else rng.uniform(12.8, 20)
    height_in_radii = rng.uniform(0.52, 0.7) if rng.random() < 0.8 else rng.uniform(0.45, 0.95)
    height_mm = radius_mm * height_in_radii
    ring_radii_mm = rng.uniform(82, 115), rng.uniform(185, 215), OUTER_RING_MM
    line_width_mm = rng.uniform(0.7, 4.2)
    edge_radius_mm = rng.uniform(312, 346)
    ditch_depth_mm = rng.uniform(6, 19)
    hole_in_radii = rng.uniform(1.07, 1.13) if rng.random() < 0.6 else rng.uniform(1.04, 1.3)
    return Layout(
        ring_radii_mm=ring_radii_mm,
        line_width_mm=line_width_mm,
        edge_radius_mm=edge_radius_mm,
        ditch_depth_mm=ditch_depth_mm,
        hole_radius_mm=radius_mm * hole_in_radii,
        hole_depth_mm=height_mm * rng.uniform(0.45, 0.8),
        disc_radius_mm=radius_mm,
        disc_height_mm=height_mm,
        disc_rounding_mm=height_mm * rng.uniform(0.06, 0.5),
    )
