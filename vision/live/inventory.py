"""What is known to be on the board: the sides, and the discs as they last stood still."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from scoring.colors import MAX_SIDES
from scoring.position import Disc, Point, Position
from vision.findings import MaybeDisc, Reading
from vision.hole import HoleLook
from vision.light import Light
from vision.reading import read_position
from vision.sides import ColorSample, Palette, sort_into_sides
from vision.sightings import Sighting
from vision.survey import Survey

USUAL_SIDES = 2
SUNK_LOG_ODDS = 5.0  # that what the hole's watch has called a 20 is a disc
FLICK_COVARIANCE = np.eye(3) * 8**2  # CIELAB: blur mixes a flicked disc with the wood


class Inventory:
    """Unless the sides are named, a third is believed only when it is seen to play."""

    def __init__(self, colors: Sequence[str] | None, overhang_mm: float | None) -> None:
        self.palette = Palette.of(colors)
        self.reading = Reading(Position(colors=tuple(colors or ()), overhang_mm=overhang_mm))
        self.light: Light | None = None  # kept for good, so that the sides' tones stay comparable
        self._played = set(colors or ())  # the sides that have had a disc counted, or a shot

    @property
    def position(self) -> Position:
        return self.reading.position

    def take_light(self, light: Light) -> None:
        self.light = light

    def side_of_flick(self, tone: np.ndarray) -> str:
        side = self._side_of(ColorSample(tone, FLICK_COVARIANCE))
        self._played.add(side)
        return side

    def side_in_hole(self, look: HoleLook) -> str:
        """Unlike a blurred flick, a sunk disc shows its side's true tone."""
        self.palette = sort_into_sides([look.color], [SUNK_LOG_ODDS], self.palette, self._room(1))
        return self._side_of(look.color)

    def _side_of(self, color: ColorSample) -> str:
        side = self.palette.side_of(color)
        self.palette = self.palette.with_side(side)
        return side

    def _room(self, new_sides: int) -> int:
        return min(max(len(self.palette.tones) + new_sides, USUAL_SIDES), MAX_SIDES)

    def read(
        self, seen: Survey, was_shot: Callable[[Point], bool] = lambda xy_mm: False
    ) -> Reading:
        """The discs on the surface. The hole has its own watch, and the ditch other light."""
        seen = replace(seen, hole=None, in_ditch=())
        outer_mm = seen.calibration.rings.radii_mm[2]
        # What stands on the rail, such as a tube for the 20s, seems to lie just outside the ring.
        inside = [s for s in seen.sightings if np.hypot(*s.xy_mm) < outer_mm - seen.shape.radius_mm]
        if not self.palette.tones:
            self._learn_first_sides(inside)
        self.palette = self._sorted(inside, self._room(0))
        self.palette = self._sorted([s for s in inside if was_shot(tuple(s.xy_mm))], self._room(1))
        return read_position(seen, self.palette, overhang_mm=self.position.overhang_mm)

    def _learn_first_sides(self, sightings: Sequence[Sighting]) -> None:
        """A watch that begins on a board in play may find many, if each has several discs."""
        palette = self._sorted(sightings, MAX_SIDES)
        counts = Counter(palette.side_of(s.color) for s in sightings if s.log_odds > 0)
        if len(counts) > USUAL_SIDES and min(counts.values()) > 1:
            self.palette = palette

    def _sorted(self, sightings: Sequence[Sighting], most_sides: int) -> Palette:
        colors, log_odds = [s.color for s in sightings], [s.log_odds for s in sightings]
        return sort_into_sides(colors, log_odds, self.palette, most_sides)

    def with_hole(self, surface: Position, color: str | None, *, is_new: bool) -> Position:
        """`surface` with every side so far, and with a disc of `color` in the hole.

        A side that was made for a fingertip or a knot, and has no disc, is forgotten.
        """
        self._played |= {disc.color for disc in surface.discs} | ({color} if color else set())
        tones = {side: tone for side, tone in self.palette.tones.items() if side in self._played}
        self.palette = replace(self.palette, tones=tones)
        colors = tuple(side for side in dict.fromkeys((*surface.colors, *tones)) if side in tones)
        same = [d for d in self.position.discs if d.in_hole and d.color == color and not is_new]
        sunk = same or ([Disc(surface.last_id + 1, color, (0, 0), in_hole=True)] if color else [])
        discs = (*surface.discs, *sunk)
        return replace(surface, colors=colors, discs=discs, last_id=surface.last_id + 1)

    def settle(self, surface: Reading, position: Position, unclear_hole: HoleLook | None) -> None:
        findings = [
            found
            for found in surface.findings
            if not (isinstance(found, MaybeDisc) and found.disc.in_hole)
        ]
        if unclear_hole:
            maybe = Disc(0, self.palette.side_of(unclear_hole.color), (0, 0), in_hole=True)
            findings.append(MaybeDisc(maybe, is_counted=False))
        self.reading = Reading(position, tuple(findings))
