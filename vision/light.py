"""The light on a board, and discs' colours with that light taken out, as points in CIELAB."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.board import Calibration
from crokinole_imaging.geometry import unit_circle
from crokinole_imaging.intensity import BLACK_OFFSET
from crokinole_imaging.pyramid import Pyramid
from crokinole_imaging.sampling import in_frame, sample
from vision.detect import grid_mm, view_pixels

LUMA = np.array([0.114, 0.587, 0.299])
MAPLE_BGR = np.array([130.0, 175.0, 212.0])  # a typical bare board, well lit
BRIGHT_LEVEL = 225.0  # of the brightest things in a well-exposed picture
BRIGHT_PERCENTILE = 97
MAX_GAIN = 2.2
# Logarithms of blue and red against green, as spreads: of lamps after a camera's own balance, of
# things that are meant to be white or grey, and of bare woods.
LAMP_SPREAD, NEUTRAL_SPREAD, WOOD_SPREAD = 0.2, 0.12, 0.22
OFF_AXIS_SPREAD = 0.07  # lamps and woods vary from warm to cool, and hardly from green to purple
ROOM_WOOD_SHARE, OTHER_COLORS_SHARE = 0.4, 0.03  # against what is white or grey
ROOM_THINGS = 2  # its pixels count as this many independent things
SHADE_SHARE = 0.85  # of how much darker the wood beside a disc is: the rest may be the wood
OWN_ERROR_SHARE = 0.4  # of a colour's error; the rest is shared by a picture's like discs
WOOD_MIX = 0.08
THUMBNAIL_PX = 96
_WARM = np.array([-0.85, 0.53])  # what a warmer lamp does to those logarithms
_AROUND_RADII = (1.5, 1.9, 2.3)


@dataclass(frozen=True, eq=False)
class Light:
    surface_bgr: np.ndarray  # the playing surface, as the picture has it
    true_surface_bgr: np.ndarray  # and as it would be in good white light

    @property
    def surface_tone(self) -> np.ndarray:
        return self.tones(self.surface_bgr)

    def on(self, surface_bgr: np.ndarray) -> "Light":
        """The light in which the same board looks like `surface_bgr`."""
        return Light(surface_bgr, self.true_surface_bgr)

    def could_become(self, later: "Light") -> bool:
        """Whether another lamp or exposure could make this surface look like that one."""
        likeness = _likeness(_hues(later.surface_bgr) - _hues(self.surface_bgr), LAMP_SPREAD)
        brightening = (later.surface_bgr @ LUMA + 4) / (self.surface_bgr @ LUMA + 4)
        return bool(likeness > np.exp(-(3**2) / 2) and 1 / MAX_GAIN < brightening < MAX_GAIN)

    def tones(self, bgr: np.ndarray) -> np.ndarray:
        """(..., 3) colours in this light, as Lab colours in white light."""
        lit = bgr * (self.true_surface_bgr + 4) / (self.surface_bgr + 4)
        lit /= np.maximum(lit.max(-1, keepdims=True), 255)
        if not lit.size:
            return lit
        lab = cv2.cvtColor(lit.astype(np.float32).reshape(1, -1, 3), cv2.COLOR_BGR2Lab)
        return lab.reshape(bgr.shape).astype(float)

    def tone_covariances(self, bgr: np.ndarray, log_errors: np.ndarray) -> np.ndarray:
        """(n, 3, 3) for (n, 3) colours with (n, 3) errors of log lightness and the two hues."""
        steps = (
            np.array([[1, 1, 1], [1, 0, 0], [0, 0, 1]]) * OWN_ERROR_SHARE * log_errors[..., None]
        )
        level = bgr[:, None] + BLACK_OFFSET
        above, below = (np.maximum(level * np.exp(s) - BLACK_OFFSET, 0) for s in (steps, -steps))
        moves = (self.tones(above) - self.tones(below)) / 2
        # Blur, and the lacquer's reflection, mix a little of the wood into each disc.
        mixed = WOOD_MIX * (self.surface_tone - self.tones(bgr))
        moves = np.concatenate([moves, mixed[:, None]], 1)
        return np.asarray(moves.swapaxes(1, 2) @ moves)


def surface_color(view: np.ndarray, reach_mm: float) -> np.ndarray:
    """The median BGR of the playing surface in the rectified view."""
    points = grid_mm(40, reach_mm / 20).reshape(1, -1, 2)
    inside = points[:, np.hypot(*points[0].T) < reach_mm]
    return np.median(sample(view, view_pixels(view, inside))[0], 0)


def _hues(bgr: np.ndarray) -> np.ndarray:
    level = np.log(bgr + BLACK_OFFSET)
    return level[..., ::2] - level[..., 1:2]


def estimate_light(pyramid: Pyramid, board: Calibration, surface_bgr: np.ndarray) -> Light:
    """From the whole picture. The board has a say only as far as it looks like bare wood."""
    small, to_full = pyramid.at_most(2 * THUMBNAIL_PX / max(board.size_wh))
    rows, columns = np.mgrid[: small.shape[0] : 2, : small.shape[1] : 2].reshape(2, -1)
    bgr = small[rows, columns].astype(float)
    pixels = np.c_[columns, rows] * to_full[0, 0] + to_full[0, 2]
    is_room = np.hypot(*board.camera.to_board(pixels).T) > board.surface_radius_mm

    bright = np.percentile(bgr.max(1), BRIGHT_PERCENTILE)
    gain = np.clip(BRIGHT_LEVEL / (bright + 1), 0.9, MAX_GAIN)

    # Each warmth of the lamp is weighed by how much of the room it would make white, grey or wood.
    casts = np.linspace(-0.4, 0.9, 27)[:, None] * _WARM
    cost = (casts @ _WARM / LAMP_SPREAD) ** 2 / 2
    usable = is_room & (bgr.max(1) < 250) & (bgr.max(1) > bright / 3)
    if usable.any():
        hues = _hues(bgr[usable]) - casts[:, None]
        known = _likeness(hues, NEUTRAL_SPREAD) + ROOM_WOOD_SHARE * _wood_likeness(hues)
        cost -= ROOM_THINGS * np.log(known + OTHER_COLORS_SHARE).mean(1)
    cost -= np.log(_wood_likeness(_hues(surface_bgr) - casts) + OTHER_COLORS_SHARE)
    blue, red = np.average(casts, 0, np.exp(cost.min() - cost))
    balance = np.exp(-np.array([blue, 0, red]))
    return Light(surface_bgr, surface_bgr * gain * balance / (balance @ LUMA))


def _wood_likeness(hues: np.ndarray) -> np.ndarray:
    return _likeness(hues - _hues(MAPLE_BGR), WOOD_SPREAD)


def _likeness(hues: np.ndarray, spread: float) -> np.ndarray:
    """From 1 for no difference of hue, down to 0."""
    warmth, tint = hues @ _WARM, hues @ (_WARM[::-1] * [1, -1])
    return np.exp(-((warmth / spread) ** 2 + (tint / OFF_AXIS_SPREAD) ** 2) / 2)


def shade_gains(
    bgr: np.ndarray,
    board: Calibration,
    bases_mm: np.ndarray,
    radius_mm: float,
    surface_bgr: np.ndarray,
) -> np.ndarray:
    """(n,) factors that lift discs out of a shadow, which the wood around them lies in too."""
    if not len(bases_mm):
        return np.ones(0)
    around_mm = np.vstack([unit_circle(16) * radius_mm * share for share in _AROUND_RADII])
    spots_mm = bases_mm[:, None] + around_mm
    pixels = board.camera.to_pixels(spots_mm)
    to_disc_mm = np.linalg.norm(spots_mm[:, :, None] - bases_mm, axis=-1).min(-1)
    is_bare = (to_disc_mm > 1.3 * radius_mm) & in_frame(pixels, bgr)
    is_bare &= np.linalg.norm(spots_mm, axis=-1) < board.surface_radius_mm
    level, around = surface_bgr @ LUMA + 4, sample(bgr, pixels) @ LUMA + 4
    local = np.array([np.median(np.append(row[ok], level)) for row, ok in zip(around, is_bare)])
    return np.minimum(local / level, 1) ** -SHADE_SHARE
