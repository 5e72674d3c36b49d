"""Reads a still board, with what the last rest and the background add to one picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from crokinole_imaging.geometry import as_point
from scoring.area import CELL_CENTRES_MM, Area
from scoring.position import Position
from scoring.values import Point
from vision.detect import Detections
from vision.findings import Finding, Flaw, PictureFlaw, Reading
from vision.live.association import SinceLastRest, carry_over
from vision.live.background import Change
from vision.live.blobs import NOISE_MARGIN, PLAIN_CONTRAST, contrast_at
from vision.live.inventory import Inventory
from vision.live.masks import IN_PLAY, TWO_DISCS_AREA_PX, around, grown, regions_touching
from vision.live.rectified import GRID, GRID_SIZE_WH, values_at
from vision.live.scene import READ_AROUND_AFTER_S, SceneModel
from vision.measure import Detection
from vision.reading import SURE_LOG_ODDS

RECALIBRATION_SLACK_MM = 1.0  # by which a still disc may seem to move from one fit to the next
UNDISTURBED_SHARE = 0.3  # of the contrast of the disc that stood there
MIN_DISTURBANCE = 0.8  # per cent, where none stood
SAME_CONTRAST = 0.1  # per cent
COVER_MARGIN_MM = 20.0
FOOTPRINT_RADII = 1.8  # a disc with its shadow

_AREA_CELLS_MM = np.array(CELL_CENTRES_MM, float)


def is_obstructed(reading: Reading) -> bool:
    return any(map(_is_about_cover, reading.findings))


def _is_about_cover(finding: Finding) -> bool:
    return isinstance(finding, PictureFlaw) and finding.flaw is Flaw.HIDDEN


def obstacle_mask(detections: Detections) -> np.ndarray:
    return cv2.resize(detections.obstacles.covered.view(np.uint8), GRID_SIZE_WH) > 0


def footprints(detections: Detections, *, hole_is_full: bool) -> np.ndarray:
    """The mask of the discs with their shadows."""
    shape, camera = detections.shape, detections.calibration.camera
    bases_mm = [one.xy_mm for one in detections.on_surface if one.log_odds > 0]
    if hole_is_full:
        bases_mm.append(np.zeros(2))
    centres_mm = shape.centre(camera, np.reshape(bases_mm, (-1, 2)))
    return around(centres_mm, FOOTPRINT_RADII * shape.radius_mm)


def read_afresh(detections: Detections, inventory: Inventory) -> Reading:
    """With no background to go by, a disc has stayed if it is found where it was."""
    since = SinceLastRest(slack_mm=RECALIBRATION_SLACK_MM)
    return carry_over(inventory.reading, inventory.read(detections), since)


@dataclass(frozen=True, eq=False)
class StillBoard:
    """One picture's discs, beside how that picture differs from the last rest."""

    detections: Detections
    change: Change
    discs_contrast: np.ndarray  # at the last rest
    obstacle: np.ndarray  # the mask of what is surely a hand or an object
    covered: np.ndarray  # and of all that may hide a disc

    @classmethod
    def of(cls, detections: Detections, change: Change, scene: SceneModel) -> "StillBoard":
        obstacle = regions_touching(change.hand, obstacle_mask(detections))
        # Until it has stayed for long, what the network calls a shadow may yet hide a disc.
        stays = regions_touching(change.hand, scene.hand_for_s > READ_AROUND_AFTER_S)
        covered = grown(obstacle | (change.hand & ~stays), COVER_MARGIN_MM)
        return cls(detections, change, scene.background.discs_contrast, obstacle, covered)

    def read(self, inventory: Inventory, *, after_a_flick: bool, may_have_shifted: bool) -> Reading:
        since = SinceLastRest(
            is_undisturbed=lambda xy_mm: self._is_undisturbed(xy_mm)[0],
            is_hidden=lambda xy_mm: self._is_covered(xy_mm)[0],
            slack_mm=RECALIBRATION_SLACK_MM if may_have_shifted else 0.0,
        )

        def was_shot(xy_mm: Point) -> bool:
            return after_a_flick and not since.is_undisturbed(xy_mm)

        on_surface = tuple(map(self._with_the_background, self.detections.on_surface))
        now = inventory.read(replace(self.detections, on_surface=on_surface), was_shot)
        return carry_over(inventory.reading, now, since)

    def may_hide_a_disc(
        self, before: Position, after: Position, *, was_shot: bool, sank: bool
    ) -> bool:
        """One that lay where it is covered now, or one that a shot has left unaccounted for."""
        on_surface = [disc.xy_mm for disc in before.on_surface]
        if self._is_covered(np.reshape(on_surface, (-1, 2))).any():
            return True
        is_one_missing = len(after.discs) + int(sank) < len(on_surface) + int(was_shot)
        return is_one_missing and bool(
            self._covers_room_for_a_disc or obstacle_mask(self.detections)[IN_PLAY].any()
        )

    def doubting_cover(self, reading: Reading, last: Reading, *, may_hide: bool) -> Reading:
        """A photo doubts all that is covered. Here the discs are counted, so it takes a reason."""
        about_cover = [found for found in reading.findings if _is_about_cover(found)]
        others = [found for found in reading.findings if not _is_about_cover(found)]
        if not (may_hide or is_obstructed(last)):
            about_cover = []
        elif not about_cover and self._covers_room_for_a_disc:
            where = as_point(GRID.points_mm[self._cover_in_play].mean(0))
            about_cover = [PictureFlaw(Flaw.HIDDEN, where)]
        return replace(reading, findings=(*others, *about_cover))

    @property
    def changed(self) -> Area:
        cells = ~self._is_undisturbed(_AREA_CELLS_MM) & ~self._is_covered(_AREA_CELLS_MM)
        return Area(cells.tobytes())

    @property
    def _cover_in_play(self) -> np.ndarray:
        return self.change.hand & self.covered & IN_PLAY

    @property
    def _covers_room_for_a_disc(self) -> bool:
        return bool(np.count_nonzero(self._cover_in_play) > TWO_DISCS_AREA_PX)

    def _centres_mm(self, bases_mm: Point | np.ndarray) -> np.ndarray:
        return self.detections.shape.centre(self.detections.calibration.camera, np.array(bases_mm))

    def _is_covered(self, bases_mm: Point | np.ndarray) -> np.ndarray:
        return values_at(self.covered, self._centres_mm(bases_mm))

    def _is_undisturbed(self, bases_mm: Point | np.ndarray) -> np.ndarray:
        centres_mm = self._centres_mm(bases_mm)
        limit = UNDISTURBED_SHARE * contrast_at(self.discs_contrast, centres_mm)
        limit = np.maximum(limit, MIN_DISTURBANCE) + NOISE_MARGIN * self.change.noise
        # A new light can make more noise than a pale disc makes contrast, so the two are compared.
        limit = np.minimum(limit, contrast_at(self.change.from_empty, centres_mm) + SAME_CONTRAST)
        return contrast_at(self.change.from_rest, centres_mm) < limit

    def _with_the_background(self, detection: Detection) -> Detection:
        """A faint disc is the likelier where the empty board showed nothing of the kind."""
        (contrast,) = contrast_at(self.change.from_empty, self._centres_mm(detection.xy_mm))
        if contrast > PLAIN_CONTRAST:
            return replace(detection, log_odds=detection.log_odds + SURE_LOG_ODDS)
        return detection
