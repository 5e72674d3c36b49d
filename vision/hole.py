"""Is the hole full? One model, for a photo, a game and live play.

It rests on shape: a sunk disc stands proud of the surface, with a gap around it. Colour can only
speak against a 20, since owners pad the floor in a disc's colour.
"""

from dataclasses import dataclass

import numpy as np

from calibration.camera import Camera
from crokinole_imaging.pyramid import Pyramid
from scoring.colors import COLORS
from scoring.values import DISC_RADIUS_MM, HOLE_RADIUS_MM
from vision.closeup import Thing, look_closely
from vision.light import Light
from vision.names import best_names
from vision.outline import sunk_logit
from vision.shape import HOLE_DEPTH_MM, DiscShape
from vision.sides import ColorSample, Palette, contrast

CLOSEUP_WEIGHT, RIM_WEIGHT = 0.8, 0.25  # both read the same pixels, so they add up to about one
PRIOR_LOG_ODDS = -1.0  # players lift 20s out, so the hole is empty more often than in training
SAME_FLOOR_CONTRAST = 12.0  # CIELAB, from one photo of an empty hole to the next
SURELY_EMPTY_LOG_ODDS = -4.0
GAP_MM = (HOLE_RADIUS_MM - DISC_RADIUS_MM) / 2
# Of floors, by colour: the share that pass for a disc when no relief shows, and how fast it falls.
MIMIC_SHARES, OTHER_MIMIC_SHARE = {"black": 0.3, "brown": 0.3, "red": 0.3}, 0.06
TELLING_RELIEF_PX = 2.0


@dataclass(frozen=True, eq=False)
class HoleLook:
    log_odds_by_shape: float
    color: ColorSample  # of whatever is in it, be it only its floor
    relief_px: float = np.inf  # how large a sunk disc's height and gap are in this picture

    def has_color_of(self, other: "HoleLook") -> bool:
        return contrast(self.color.tone, other.color.tone) < SAME_FLOOR_CONTRAST


def look_in_hole(pyramid: Pyramid, camera: Camera, shape: DiscShape, light: Light) -> HoleLook:
    close = look_closely(
        pyramid, camera, shape, shape.middle(camera, np.zeros((1, 2))), in_hole=True
    )
    by_shape = CLOSEUP_WEIGHT * close.log_odds(Thing.SUNK_DISC)[0]
    by_shape += RIM_WEIGHT * sunk_logit(pyramid.full, camera, shape)
    covariance = light.tone_covariances(close.bgr, close.color_error)[0]
    relief_mm = HOLE_DEPTH_MM * np.sin(np.radians(camera.tilt_deg)) + GAP_MM
    color = ColorSample(light.tones(close.bgr[0]), covariance)
    return HoleLook(float(by_shape), color, float(relief_mm * camera.hole_px_per_mm))


def twenty_log_odds(look: HoleLook, palette: Palette, empty: HoleLook | None = None) -> float:
    """That a disc lies flat in the hole. `empty` is how this hole is known to look without one."""
    by_shape = look.log_odds_by_shape
    if empty and look.has_color_of(empty):
        # What this floor has of a disc's shape is no evidence of one.
        by_shape -= max(empty.log_odds_by_shape + PRIOR_LOG_ODDS - SURELY_EMPTY_LOG_ODDS, 0)
    elif empty is None:
        # Some floors pass for a disc in any picture this coarse, which bounds what shape can prove.
        by_shape = -np.logaddexp(-by_shape, _log_share_of_mimics(look))
    return float(by_shape + PRIOR_LOG_ODDS + palette.log_odds_by_color(look.color))


def _log_share_of_mimics(look: HoleLook) -> float:
    (name,) = best_names([look.color.tone], COLORS)
    return float(
        np.log(MIMIC_SHARES.get(name, OTHER_MIMIC_SHARE)) - look.relief_px / TELLING_RELIEF_PX
    )
