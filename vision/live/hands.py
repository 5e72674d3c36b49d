"""Hands in an overhead picture: large, sharp-edged changes, most of which come in over the rail."""

from collections import deque

import cv2
import numpy as np

from vision.live.overhead import RADIUS_MM, grown, values_at

HAND_CONTRAST = 16.0  # per cent
HAND_EDGE = 14.0  # per cent across 10 mm: a soft shadow has no such edge
SHADOW_TINT = 0.25  # of its depth
SKIN_TINT = 9.0  # per cent: a bare arm may be as light as maple, but is pinker
HAND_AT_RAIL_PX = 60  # nearly two discs
HAND_ANYWHERE_PX = 300
FINGERS_PX = 40
RAIL_FROM_MM = 352.0
REACH_IN_MM = 220.0  # a shooter's fingers stay outside this
FILLED_PX = 23  # the edges of an arm are at most this far apart
BODY_CONTRAST = 45.0  # per cent: more than a soft shadow, so that it needs no edge nearby
FINGER_LENGTH_MM = 45.0
SHORTEST_REACH_S = 0.1
KEPT_REACHES = 900

INNER = RADIUS_MM < REACH_IN_MM
SCORING = RADIUS_MM < 285
_RAIL = np.flatnonzero(RADIUS_MM > RAIL_FROM_MM)


def tint(difference: np.ndarray) -> np.ndarray:
    """How much of a (h, w, 3) difference no shadow could make, in per cent. Shadows are greyish."""
    blue, green, red = cv2.split(difference)
    spread = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    return spread - SHADOW_TINT * np.abs(green)


def find_hands(novelty: np.ndarray, tinted: np.ndarray) -> np.ndarray:
    """The mask of hands, from how far each pixel is from the background, and how far in hue."""
    changed = novelty > HAND_CONTRAST
    is_skin = (tinted > SKIN_TINT) & (novelty > SKIN_TINT)
    if np.count_nonzero(changed | is_skin) <= HAND_AT_RAIL_PX:
        return np.zeros(novelty.shape, bool)
    sharp = cv2.morphologyEx(novelty, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > HAND_EDGE
    filling = np.ones((FILLED_PX, FILLED_PX), np.uint8)
    solid = cv2.morphologyEx(sharp.view(np.uint8), cv2.MORPH_CLOSE, filling)
    solid = ((solid | (novelty > BODY_CONTRAST)) & changed) | is_skin
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    at_rail = np.bincount(labels.take(_RAIL), minlength=count) > 0
    is_hand = stats[:, cv2.CC_STAT_AREA] > np.where(at_rail, HAND_AT_RAIL_PX, HAND_ANYWHERE_PX)
    is_hand[0] = False
    return is_hand.take(labels)


def reaches_in(hand: np.ndarray) -> bool:
    """Whether it is further over the board than a shooter's."""
    return int(np.count_nonzero(hand & INNER)) > FINGERS_PX


class HandTrail:
    """Where and when hands have been since the last rest."""

    def __init__(self, covered: np.ndarray) -> None:
        self._visited = covered.copy()
        self._reach_times_s: deque[float] = deque(maxlen=KEPT_REACHES)
        self._reached_in_s = 0.0
        self.is_empty = True

    def note(self, hand: np.ndarray, time_s: float, frame_s: float, *, reached_in: bool) -> None:
        self._visited |= hand
        self.is_empty &= not hand.any()
        if reached_in:
            self._reach_times_s.append(time_s)
            self._reached_in_s += frame_s

    @property
    def reached_in(self) -> bool:
        return self._reached_in_s > SHORTEST_REACH_S

    def reached_in_between(self, start_s: float, end_s: float) -> bool:
        return any(start_s < time_s < end_s for time_s in self._reach_times_s)

    def came_near(self, xy_mm: np.ndarray) -> np.ndarray:
        """For each of (n, 2) points. Bare fingers are much like the wood, so this is generous."""
        return values_at(grown(self._visited, FINGER_LENGTH_MM), xy_mm)
