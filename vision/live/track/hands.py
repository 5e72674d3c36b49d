"""Where people's hands are, and have lately been."""

import numpy as np

from crokinole_imaging.geometry import lengths
from vision.live.observations import COVER_CELLS, Cover
from vision.live.track import parameters

_FROM_HOLE_MM = lengths(COVER_CELLS.points_mm)


class Hands:
    def __init__(self) -> None:
        self.hide_the_hole = self.hide_play = False
        self._covers = Cover(), Cover()
        self._time_s = self._hole_seen_s = 0.0
        self._in_play_s = -np.inf

    def note(self, cover: Cover, ring_mm: float, time_s: float) -> None:
        self._covers, self._time_s = (self._covers[1], cover), time_s
        self.hide_the_hole = cover.distance_mm(np.zeros(2)) < parameters.UNDER_COVER_MM
        if not self.hide_the_hole:
            self._hole_seen_s = time_s
        covered_mm = _FROM_HOLE_MM[cover.cells]
        if (covered_mm < ring_mm - parameters.EDGE_ZONE_MM).any():
            self._in_play_s = time_s
        share = np.sum(covered_mm < ring_mm) / np.sum(ring_mm > _FROM_HOLE_MM)
        hole_hidden_s = time_s - self._hole_seen_s
        self.hide_play = (
            share > parameters.COVERED_SHARE or hole_hidden_s > parameters.HOLE_HIDDEN_S
        )

    def were_in_play(self, within_s: float) -> bool:
        """Further in than a shooter's is."""
        return self._time_s - self._in_play_s <= within_s

    def reach(self, xy_mm: np.ndarray, within_mm: float = parameters.REACH_MM) -> bool:
        """In this frame or the last, since a hand that moves fast may be lost for one."""
        return any(cover.distance_mm(xy_mm) < within_mm for cover in self._covers)
