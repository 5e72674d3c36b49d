"""What is known to be on the board: the sides, and the discs as they last stood still."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from crokinole_imaging.geometry import as_point, lengths
from scoring.colors import MAX_SIDES
from scoring.position import Disc, Position
from scoring.values import Point
from vision.color import ColorSample
from vision.detect import Detections
from vision.findings import MaybeDisc, Reading
from vision.hole import HoleAppearance
from vision.light import Light
from vision.measure import Detection
from vision.mixture import sort_into_sides
from vision.palette import USUAL_SIDES, Palette
from vision.reading import read_position

SUNK_DISC_LOG_ODDS = 5.0  # that what the hole's watch has called a 20 is a disc
FLICK_COVARIANCE = np.eye(3) * 8**2  # Lab: blur mixes a flicked disc with the wood


class Inventory:
    """Unless the sides are named, a third is believed only when it is seen to play."""

    def __init__(self, colors: Sequence[str] | None, overhang_mm: float | None) -> None:
        self.palette = Palette.of(colors)
        self.reading = Reading(Position(colors=tuple(colors or ()), overhang_mm=overhang_mm))
        self.light: Light | None = None  # kept for good, so that the sides' colours stay comparable
        self._played = set(colors or ())  # the sides that have had a disc counted, or a shot

    @property
    def position(self) -> Position:
        return self.reading.position

    def side_of_flick(self, lab: np.ndarray) -> str:
        side = self._side_of(ColorSample(lab, FLICK_COVARIANCE))
        self._played.add(side)
        return side

    def side_in_hole(self, hole: HoleAppearance) -> str:
        """Unlike a blurred flick, a sunk disc shows its side's true colour."""
        most_sides = self._most_sides(new_sides=1)
        self.palette = sort_into_sides([hole.color], [SUNK_DISC_LOG_ODDS], self.palette, most_sides)
        return self._side_of(hole.color)

    def read(
        self, detections: Detections, was_shot: Callable[[Point], bool] = lambda xy_mm: False
    ) -> Reading:
        """The discs on the surface. The hole has its own watch, and the ditch other light."""
        detections = replace(detections, hole=None, in_ditch=())
        # What stands on the rail, such as a tube for the 20s, seems to lie just outside the ring.
        in_play_mm = detections.calibration.outer_ring_mm - detections.shape.radius_mm
        in_play = [one for one in detections.on_surface if lengths(one.xy_mm) < in_play_mm]
        shot = [one for one in in_play if was_shot(as_point(one.xy_mm))]
        if not self.palette.colors:
            self._learn_first_sides(in_play)
        self.palette = self._sorted(in_play, self._most_sides(new_sides=0))
        self.palette = self._sorted(shot, self._most_sides(new_sides=1))
        return read_position(detections, self.palette, overhang_mm=self.position.overhang_mm)

    def with_hole(self, surface: Position, color: str | None, *, is_new: bool) -> Position:
        """`surface` with every side that has played, and with a disc of `color` in the hole."""
        discs, last_id = surface.discs, surface.last_id + 1
        if color:
            same = [disc for disc in self.position.discs if disc.in_hole and disc.color == color]
            sunk = same[0] if same and not is_new else Disc(last_id, color, (0, 0), in_hole=True)
            discs = (*discs, sunk)
        self._keep_only_sides_that_play(discs)
        in_order = dict.fromkeys((*surface.colors, *self.palette.colors))
        colors = tuple(side for side in in_order if side in self.palette.colors)
        return replace(surface, colors=colors, discs=discs, last_id=last_id)

    def settle(
        self, surface: Reading, position: Position, unclear_hole: HoleAppearance | None
    ) -> None:
        """Take `position` as the board at rest, with the surface's findings and the hole's."""
        findings = [
            found
            for found in surface.findings
            if not (isinstance(found, MaybeDisc) and found.disc.in_hole)
        ]
        if unclear_hole:
            side = self.palette.side_of(unclear_hole.color)
            maybe = Disc(position.last_id + 1, side, (0, 0), in_hole=True)
            findings.append(MaybeDisc(maybe, is_counted=False))
        self.reading = Reading(position, tuple(findings))

    def _keep_only_sides_that_play(self, discs: Sequence[Disc]) -> None:
        """A side that was made for a fingertip or a knot, and never had a disc, is forgotten."""
        self._played |= {disc.color for disc in discs}
        labs = {side: lab for side, lab in self.palette.labs.items() if side in self._played}
        self.palette = replace(self.palette, labs=labs)

    def _side_of(self, color: ColorSample) -> str:
        side = self.palette.side_of(color)
        self.palette = self.palette.with_side(side)
        return side

    def _most_sides(self, new_sides: int) -> int:
        return min(max(len(self.palette.colors) + new_sides, USUAL_SIDES), MAX_SIDES)

    def _learn_first_sides(self, detections: Sequence[Detection]) -> None:
        """A watch that begins on a board in play may find many, if each has several discs."""
        palette = self._sorted(detections, MAX_SIDES)
        counts = Counter(palette.side_of(one.color) for one in detections if one.log_odds > 0)
        if len(counts) > USUAL_SIDES and min(counts.values()) > 1:
            self.palette = palette

    def _sorted(self, detections: Sequence[Detection], most_sides: int) -> Palette:
        colors = [one.color for one in detections]
        log_odds = [one.log_odds for one in detections]
        return sort_into_sides(colors, log_odds, self.palette, most_sides)
