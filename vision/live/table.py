"""What is known to be on the board, and how each rest changes it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from calibration.board import Calibration
from scoring.events import Shot
from scoring.position import Disc, Point, Position
from vision.findings import Reading
from vision.hole import HoleLook
from vision.live.episode import Episode
from vision.live.footage import Footage
from vision.live.memory import carry_over
from vision.live.shot import record_shot, shooter_color
from vision.reading import read_position, sides_in
from vision.sides import ColorSample, Palette, sort_into_sides
from vision.survey import Survey

JOLT_SLACK_MM = 1.0
SUNK_LOG_ODDS = 5.0  # that what the hole's watch has called a 20 is a disc
FLICK_COVARIANCE = np.eye(3) * 8**2  # CIELAB: blur mixes a flicked disc with the wood


class Table:
    """The sides, and the discs as they last stood still."""

    def __init__(self, colors: Sequence[str] | None, overhang_mm: float | None) -> None:
        self.palette = Palette.of(colors)
        self.reading = Reading(Position(colors=tuple(colors or ()), overhang_mm=overhang_mm))

    @property
    def position(self) -> Position:
        return self.reading.position

    def side_of(self, color: ColorSample) -> str:
        side = self.palette.side_of(color)
        self.palette = self.palette.with_side(side)
        return side

    def side_in_hole(self, look: HoleLook) -> str:
        """Unlike a blurred flick, a sunk disc shows its side's true tone."""
        self.palette = sort_into_sides([look.color], [SUNK_LOG_ODDS], self.palette)
        return self.side_of(look.color)

    def read(self, seen: Survey) -> Reading:
        """The discs on the surface. The hole has its own watch, and the ditch other light."""
        seen = replace(seen, hole=None, in_ditch=())
        self.palette = sides_in(seen, self.palette)
        return read_position(seen, self.palette, overhang_mm=self.position.overhang_mm)

    def carried_over(
        self,
        seen: Survey,
        undisturbed: Callable[[Point], bool] = lambda _: False,
        hidden: Callable[[Point], bool] = lambda _: False,
        *,
        jolted: bool = True,
    ) -> Reading:
        return carry_over(
            self.reading, self.read(seen), undisturbed, hidden, JOLT_SLACK_MM * jolted
        )

    def with_hole(self, surface: Position, color: str | None, *, is_new: bool) -> Position:
        """`surface` with every side known so far, and with a disc of `color` in the hole."""
        colors = tuple(dict.fromkeys((*surface.colors, *self.palette.tones)))
        same = [d for d in self.position.discs if d.in_hole and d.color == color and not is_new]
        sunk = same or ([Disc(surface.last_id + 1, color, (0, 0), in_hole=True)] if color else [])
        discs = (*surface.discs, *sunk)
        return replace(surface, colors=colors, discs=discs, last_id=surface.last_id + 1)

    def shot_in(self, episode: Episode, surface: Position, board: Calibration) -> Shot | None:
        """The shot that led to `surface`, if it was a shot that did."""
        after = self.with_hole(surface, episode.last_in_hole, is_new=episode.sank)
        frames, flick, tone = episode.glimpses(self.palette)
        footage = Footage(
            frames,
            episode.frame_s,
            flick,
            replace(self.position, colors=after.colors),
            after,
            board.pegs_mm,
            episode.left_at_s,
            unobstructed=not episode.was_reached_into,
        )
        if not _is_a_shot(footage, episode):
            return None
        color = shooter_color(footage) or (
            self.side_of(ColorSample(tone, FLICK_COVARIANCE)) if flick else None
        )
        if color is None:
            return None
        record = record_shot(footage, color, episode.first_motion_s)
        return Shot(record, board.quadrant(record.origin_mm) if record.origin_mm else None)


def _is_a_shot(footage: Footage, episode: Episode) -> bool:
    swept = [disc.id in episode.left_under_a_hand for disc in footage.moved]
    left_no_disc = not (footage.arrived or episode.sank)
    # Fingertips that run ahead of a hand, and the marks that a jolt shifts, can pass for a flick.
    if left_no_disc and all(swept) and (swept or episode.jolted):
        return False
    if footage.flick:
        left_s = (
            episode.left_at_s.get(d.id, np.inf)
            for d in footage.moved
            if episode.was_touched(d.xy_mm)
        )
        return min(left_s, default=np.inf) >= footage.flick[0].time_s  # or a finger pushed it
    # A flick too fast to see still leaves a disc where no hand has been.
    return episode.sank or (
        footage.unobstructed
        and len(footage.arrived) >= max(len(footage.moved), 1) + episode.jolted
        and not all(episode.was_touched(disc.xy_mm) for disc in footage.arrived)
    )
