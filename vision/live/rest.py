"""Reads a still board, with what the last rest and the background add to one picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from scoring.area import CELL_CENTRES_MM, Area
from scoring.position import Point
from vision.findings import Reading
from vision.live.association import carry_over
from vision.live.background import Change
from vision.live.blobs import PLAIN_DISC, contrast_at
from vision.live.inventory import Inventory
from vision.live.overhead import SIZE_PX, around, grown, parts_touching, values_at
from vision.live.scene import GIVE_UP_S, Scene
from vision.reading import SURE_LOG_ODDS
from vision.sightings import Sighting
from vision.survey import Survey

REFIT_SLACK_MM = 1.0  # by which a still disc may seem to move from one calibration to the next
UNDISTURBED_SHARE, LEAST_DISTURBANCE = 0.3, 0.8  # of a disc's contrast; and per cent
COVER_MARGIN_MM = 20.0
FOOTPRINT_RADII = 1.8  # a disc with its shadow

_CELLS_MM = np.array(CELL_CENTRES_MM, float)


def obstacle_mask(seen: Survey) -> np.ndarray:
    return cv2.resize(seen.obstacles.covered.view(np.uint8), (SIZE_PX, SIZE_PX)) > 0


def footprints(seen: Survey, *, hole_is_full: bool) -> np.ndarray:
    """The mask of the discs with their shadows."""
    bases_mm = [sighting.xy_mm for sighting in seen.sightings if sighting.log_odds > 0]
    if hole_is_full:
        bases_mm.append(np.zeros(2))
    middles_mm = seen.shape.middle(seen.calibration.camera, np.reshape(bases_mm, (-1, 2)))
    return around(middles_mm, FOOTPRINT_RADII * seen.shape.radius_mm)


def read_afresh(seen: Survey, inventory: Inventory) -> Reading:
    """With no background to go by, a disc has stayed if it is found where it was."""
    return carry_over(
        inventory.reading, inventory.read(seen), lambda _: False, lambda _: False, REFIT_SLACK_MM
    )


@dataclass(frozen=True, eq=False)
class StillBoard:
    """One picture's discs, beside how that picture differs from the last rest."""

    seen: Survey
    change: Change
    discs_contrast: np.ndarray  # at the last rest
    obstacle: np.ndarray  # the mask of what is surely a hand or an object
    covered: np.ndarray  # and of all that may hide a disc

    @classmethod
    def of(cls, seen: Survey, change: Change, scene: Scene) -> "StillBoard":
        obstacle = parts_touching(change.hand, obstacle_mask(seen))
        # Until it has stayed for long, what the network calls a shadow may yet hide a disc.
        stays = parts_touching(change.hand, scene.hand_for_s > GIVE_UP_S)
        covered = grown(obstacle | (change.hand & ~stays), COVER_MARGIN_MM)
        return cls(seen, change, scene.background.discs_contrast, obstacle, covered)

    def read(self, inventory: Inventory, *, after_a_flick: bool, is_refitted: bool) -> Reading:
        def was_shot(xy_mm: Point) -> bool:
            return after_a_flick and not self._is_undisturbed(xy_mm)[0]

        backed = replace(self.seen, sightings=tuple(map(self._backed, self.seen.sightings)))
        return carry_over(
            inventory.reading,
            inventory.read(backed, was_shot),
            lambda xy_mm: self._is_undisturbed(xy_mm)[0],
            lambda xy_mm: self._is_covered(xy_mm)[0],
            REFIT_SLACK_MM if is_refitted else 0.0,
        )

    @property
    def changed(self) -> Area:
        return Area((~self._is_undisturbed(_CELLS_MM) & ~self._is_covered(_CELLS_MM)).tobytes())

    def _middles_mm(self, bases_mm: Point | np.ndarray) -> np.ndarray:
        return self.seen.shape.middle(self.seen.calibration.camera, np.array(bases_mm))

    def _is_covered(self, bases_mm: Point | np.ndarray) -> np.ndarray:
        return values_at(self.covered, self._middles_mm(bases_mm))

    def _is_undisturbed(self, bases_mm: Point | np.ndarray) -> np.ndarray:
        middles_mm = self._middles_mm(bases_mm)
        limit = UNDISTURBED_SHARE * contrast_at(self.discs_contrast, middles_mm)
        limit = np.maximum(limit, LEAST_DISTURBANCE) + 1.5 * self.change.noise
        return contrast_at(self.change.from_rest, middles_mm) < limit

    def _backed(self, sighting: Sighting) -> Sighting:
        """A faint disc is the likelier where the empty board showed nothing of the kind."""
        if contrast_at(self.change.from_empty, self._middles_mm(sighting.xy_mm))[0] > PLAIN_DISC:
            return replace(sighting, log_odds=sighting.log_odds + SURE_LOG_ODDS)
        return sighting
