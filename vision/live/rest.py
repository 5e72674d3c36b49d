"""Reads a still board, with what the last rest and the background add to one picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from scoring.area import CELL_CENTRES_MM, Area
from scoring.position import Point, Position
from vision.findings import Finding, Flaw, PictureFlaw, Reading
from vision.live.association import carry_over
from vision.live.background import Change
from vision.live.blobs import PLAIN_DISC, contrast_at
from vision.live.hands import SCORING
from vision.live.inventory import Inventory
from vision.live.overhead import POINTS_MM, SIZE_PX, around, grown, parts_touching, values_at
from vision.live.scene import GIVE_UP_S, Scene
from vision.reading import SURE_LOG_ODDS
from vision.sightings import Sighting
from vision.survey import Survey

REFIT_SLACK_MM = 1.0  # by which a still disc may seem to move from one calibration to the next
UNDISTURBED_SHARE, LEAST_DISTURBANCE = 0.3, 0.8  # of a disc's contrast; and per cent
SAME_CONTRAST = 0.1  # per cent
COVER_MARGIN_MM = 20.0
ROOM_TO_HIDE_PX = 60  # about two discs
FOOTPRINT_RADII = 1.8  # a disc with its shadow

_CELLS_MM = np.array(CELL_CENTRES_MM, float)


def is_obstructed(reading: Reading) -> bool:
    return any(map(_is_about_cover, reading.findings))


def _is_about_cover(finding: Finding) -> bool:
    return isinstance(finding, PictureFlaw) and finding.flaw is Flaw.HIDDEN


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

    def may_hide_a_disc(
        self, before: Position, after: Position, *, was_shot: bool, sank: bool
    ) -> bool:
        """One that lay where it is covered now, or one that a shot has left unaccounted for."""
        on_surface = [disc.xy_mm for disc in before.discs if not disc.in_hole]
        is_one_missing = len(after.discs) + sank < len(on_surface) + was_shot
        hides_room = np.count_nonzero(self._cover_in_play) > ROOM_TO_HIDE_PX
        return bool(
            self._is_covered(np.reshape(on_surface, (-1, 2))).any()
            or (is_one_missing and (hides_room or obstacle_mask(self.seen)[SCORING].any()))
        )

    def doubting_cover(self, reading: Reading, last: Reading, *, may_hide: bool) -> Reading:
        """A photo doubts all that is covered. Here the discs are counted, so it takes a reason."""
        about_cover = [found for found in reading.findings if _is_about_cover(found)]
        others = tuple(found for found in reading.findings if found not in about_cover)
        cover = self._cover_in_play
        if not about_cover and np.count_nonzero(cover) > ROOM_TO_HIDE_PX:
            x, y = POINTS_MM[cover].mean(0).tolist()
            about_cover = [PictureFlaw(Flaw.HIDDEN, (x, y))]
        has_reason = may_hide or is_obstructed(last)
        return replace(reading, findings=(*others, *(about_cover if has_reason else ())))

    @property
    def changed(self) -> Area:
        return Area((~self._is_undisturbed(_CELLS_MM) & ~self._is_covered(_CELLS_MM)).tobytes())

    @property
    def _cover_in_play(self) -> np.ndarray:
        return self.change.hand & self.covered & SCORING

    def _middles_mm(self, bases_mm: Point | np.ndarray) -> np.ndarray:
        return self.seen.shape.middle(self.seen.calibration.camera, np.array(bases_mm))

    def _is_covered(self, bases_mm: Point | np.ndarray) -> np.ndarray:
        return values_at(self.covered, self._middles_mm(bases_mm))

    def _is_undisturbed(self, bases_mm: Point | np.ndarray) -> np.ndarray:
        middles_mm = self._middles_mm(bases_mm)
        limit = UNDISTURBED_SHARE * contrast_at(self.discs_contrast, middles_mm)
        limit = np.maximum(limit, LEAST_DISTURBANCE) + 1.5 * self.change.noise
        # A new light can make more noise than a pale disc makes contrast, so the two are compared.
        limit = np.minimum(limit, contrast_at(self.change.from_empty, middles_mm) + SAME_CONTRAST)
        return contrast_at(self.change.from_rest, middles_mm) < limit

    def _backed(self, sighting: Sighting) -> Sighting:
        """A faint disc is the likelier where the empty board showed nothing of the kind."""
        if contrast_at(self.change.from_empty, self._middles_mm(sighting.xy_mm))[0] > PLAIN_DISC:
            return replace(sighting, log_odds=sighting.log_odds + SURE_LOG_ODDS)
        return sighting
