"""Calibration from a few points that a person gives, when the board was not found."""

import cv2
import numpy as np

from calibration.board import Calibration
from calibration.ellipses import Ellipse
from calibration.fit import Priors
from calibration.lines import PLACES_A_RING
from calibration.plane import plane_through
from calibration.refine import guess_from_plane, refine
from calibration.rings import RingChoice
from calibration.sampling import in_frame, log_level
from scoring.errors import InputError
from scoring.values import Rings

MIN_RING_POINTS = 5
TAP_ERROR_MM = 3.0
_HOW = f"Give the hole first, then {MIN_RING_POINTS} or more points spread around the outer ring."


def calibrate_from_points(
    bgr: np.ndarray, pixels: np.ndarray, *, focal_px: float | None = None
) -> Calibration:
    """`pixels` are the hole and then points on the outer ring; the lines refine them if they can.

    Otherwise the rings are taken to be 1:2:3, with no support, so that a score is for review.
    """
    if len(np.unique(pixels[1:], axis=0)) < MIN_RING_POINTS:
        raise InputError(f"There are too few points. {_HOW}")
    if not in_frame(pixels, bgr).all():
        raise InputError(f"A point lies outside the picture. {_HOW}")
    ellipse = Ellipse.through(pixels[1:])
    if not (
        ellipse.could_be_a_ring(bgr.shape[:2])
        and np.hypot(*ellipse.to_unit(pixels[0])) < 0.7
        and ellipse.misfit_px(pixels[1:]) < 0.04 * ellipse.radii_px.mean()
    ):
        raise InputError(f"The points do not make a ring around the first one. {_HOW}")
    priors = Priors((bgr.shape[1], bgr.shape[0]), focal_px)
    plane = plane_through(ellipse, ellipse.to_unit(pixels[0]))
    level = log_level(cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY))
    guesses = [
        guess_from_plane(plane, RingChoice((1 / 3, 2 / 3, 1), polarity, 0), priors)
        for polarity in (1, -1)
    ]
    fits = [fit for guess in guesses if (fit := refine(level, guess, priors)) and fit.is_a_board]
    if fits:
        return max(fits, key=lambda fit: fit.mean_support)
    return Calibration(
        camera=guesses[0].camera,
        rings=Rings(),
        size_wh=priors.size_wh,
        polarity=1,
        residual_px=ellipse.misfit_px(pixels[1:]),
        support=(0, 0, 0),
        line_width_error_mm=1.0,
        wobble_mm=np.zeros((3, PLACES_A_RING)),
        wobble_error_mm=np.full((3, PLACES_A_RING), TAP_ERROR_MM),
        alternatives=(),
    )
