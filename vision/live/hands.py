"""Hands: large, sharp-edged changes, most of which come in over the rail."""

from collections import deque

import cv2
import numpy as np

from vision.live.frames import FrameTime
from vision.live.masks import PAST_THE_SHOOTER, TWO_DISCS_AREA_PX, empty_mask, grown
from vision.live.rectified import GRID_RADII_MM, NEIGHBOURS, values_at

HAND_CONTRAST = 16.0
HAND_EDGE_CONTRAST = 14.0  # across 10 mm: a soft shadow has no such edge
BODY_CONTRAST = 45.0  # more than a soft shadow, so that it needs no edge nearby
SHADOW_TINT_SHARE = 0.25  # of its depth
SKIN_TINT = 9.0  # per cent: a bare arm may be as light as maple, but is pinker
ARM_WIDTH_PX = 23  # at most, from edge to edge
LOOSE_HAND_AREA_PX = 300  # what does not cross the rail must be this large: no cluster of discs is
FINGERS_AREA_PX = 40
FINGER_LENGTH_MM = 45.0
MIN_REACH_IN_S = 0.1
KEPT_REACH_INS = 900

_RAIL = np.flatnonzero(GRID_RADII_MM > 352)
_ACROSS_AN_ARM = np.ones((ARM_WIDTH_PX, ARM_WIDTH_PX), np.uint8)
_SPECK = np.ones((2, 2), np.uint8)


def tint_of(difference: np.ndarray) -> np.ndarray:
    """How much of a (h, w, 3) difference no shadow could make, in per cent. Shadows are greyish."""
    blue, green, red = cv2.split(difference)
    channel_range = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    return channel_range - SHADOW_TINT_SHARE * np.abs(green)


def find_hands(contrast: np.ndarray, tint: np.ndarray) -> np.ndarray:
    """The mask of hands, from how far each pixel is from the background, and how far in hue."""
    changed = contrast > HAND_CONTRAST
    is_skin = (tint > SKIN_TINT) & (contrast > SKIN_TINT)
    if np.count_nonzero(changed | is_skin) <= TWO_DISCS_AREA_PX:
        return empty_mask()
    edges = cv2.morphologyEx(contrast, cv2.MORPH_GRADIENT, NEIGHBOURS) > HAND_EDGE_CONTRAST
    between_edges = cv2.morphologyEx(edges.view(np.uint8), cv2.MORPH_CLOSE, _ACROSS_AN_ARM)
    solid = ((between_edges | (contrast > BODY_CONTRAST)) & changed) | is_skin
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, _SPECK)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    crosses_the_rail = np.bincount(labels.take(_RAIL), minlength=count) > 0
    needed_px = np.where(crosses_the_rail, TWO_DISCS_AREA_PX, LOOSE_HAND_AREA_PX)
    is_hand = stats[:, cv2.CC_STAT_AREA] > needed_px
    is_hand[0] = False  # the background's label
    return is_hand.take(labels)


def reaches_in(hand: np.ndarray) -> bool:
    """Whether it is further over the board than a shooter's."""
    return int(np.count_nonzero(hand & PAST_THE_SHOOTER)) > FINGERS_AREA_PX


class HandTrail:
    """Where and when hands have been since the last rest."""

    def __init__(self, covered: np.ndarray) -> None:
        self._visited = covered.copy()
        self._reach_in_times_s: deque[float] = deque(maxlen=KEPT_REACH_INS)
        self._reached_in_s = 0.0
        self.were_seen = False

    def note(self, hand: np.ndarray, now: FrameTime, *, reached_in: bool) -> None:
        self._visited |= hand
        self.were_seen |= bool(hand.any())
        if reached_in:
            self._reach_in_times_s.append(now.time_s)
            self._reached_in_s += now.frame_s

    @property
    def reached_in(self) -> bool:
        return self._reached_in_s > MIN_REACH_IN_S

    def reached_in_between(self, start_s: float, end_s: float) -> bool:
        return any(start_s < time_s < end_s for time_s in self._reach_in_times_s)

    def came_near(self, xy_mm: np.ndarray) -> np.ndarray:
        """For each of (n, 2) points. Bare fingers are much like the wood, so this is generous."""
        return values_at(grown(self._visited, FINGER_LENGTH_MM), xy_mm)
