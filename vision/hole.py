"""Is the hole full? One model, for a photo, a game and live play.

It rests on shape: a sunk disc stands proud of the surface, with a gap around it. Colour can only
speak against a 20, since owners pad the floor in a disc's colour.
"""

from dataclasses import dataclass

import numpy as np

from calibration.camera import Camera
from calibration.sampling import Pyramid
from vision.closeup import Thing, look_closely
from vision.light import Light
from vision.outline import sunk_logit
from vision.shape import DiscShape
from vision.sides import ColorSample, Palette, contrast

CLOSEUP_WEIGHT, RIM_WEIGHT = 0.8, 0.25  # both read the same pixels, so they add up to about one
PRIOR_LOG_ODDS = -1.0  # players lift 20s out, so the hole is empty more often than in training
SAME_FLOOR_CONTRAST = 12.0  # CIELAB, from one photo of an empty hole to the next
SURELY_EMPTY_LOG_ODDS = -4.0


@dataclass(frozen=True, eq=False)
class HoleLook:
    log_odds_by_shape: float
    color: ColorSample  # of whatever is in it, be it only its floor

    def has_color_of(self, other: "HoleLook") -> bool:
        return contrast(self.color.tone, other.color.tone) < SAME_FLOOR_CONTRAST


def look_in_hole(pyramid: Pyramid, camera: Camera, shape: DiscShape, light: Light) -> HoleLook:
    close = look_closely(pyramid, camera, shape, shape.middle(camera, np.zeros((1, 2))))
    by_shape = CLOSEUP_WEIGHT * close.log_odds(Thing.SUNK_DISC)[0]
    by_shape += RIM_WEIGHT * sunk_logit(pyramid.full, camera, shape)
    covariance = light.tone_covariances(close.bgr, close.color_error)[0]
    return HoleLook(float(by_shape), ColorSample(light.tones(close.bgr[0]), covariance))


def twenty_log_odds(look: HoleLook, palette: Palette, empty: HoleLook | None = None) -> float:
    """That a disc lies flat in the hole. `empty` is how this hole is known to look without one."""
    log_odds = look.log_odds_by_shape + PRIOR_LOG_ODDS + palette.log_odds_by_color(look.color)
    if empty and look.has_color_of(empty):
        # What this floor has of a disc's shape is no evidence of one.
        log_odds -= max(empty.log_odds_by_shape + PRIOR_LOG_ODDS - SURELY_EMPTY_LOG_ODDS, 0)
    return log_odds
