"""Calibration from a few points that a person gives, when the board was not found."""

import cv2
import numpy as np

from calibration.align import align, first_model
from calibration.board import OUTER_RING_MM, Calibration
from calibration.find import measure, why_no_board
from calibration.fit import USUAL_RADII_MM, Observations, Part, Priors
from calibration.refine import refine
from crokinole_imaging.geometry import normals_to, transform
from crokinole_imaging.pyramid import Pyramid
from crokinole_imaging.sampling import in_frame
from scoring.errors import InputError

MIN_RING_POINTS = 5
TAP_ERROR_MM = 3.0
MIN_RADIUS_PX = 20
MIN_ASPECT = 0.12  # a circle seen from 83 degrees
MAX_HOLE_OFFSET = 0.7  # in radii: perspective moves the hole off the ellipse's centre
MAX_RING_MISFIT = 0.06  # in radii
_HOW = f"Give the hole first, then {MIN_RING_POINTS} or more points spread around the outer ring."
_NO_RING = f"The points do not make a ring around the first one. {_HOW}"


def calibrate_from_points(
    bgr: np.ndarray, pixels: np.ndarray, *, focal_px: float | None = None
) -> Calibration:
    """`pixels` are the hole and then points on the outer ring.

    They take the place of a proposal, so that the fit is the one that needs no help. If no board
    is recognised there, it rests on the points and on whatever lines are near.
    """
    if len(np.unique(pixels[1:], axis=0)) < MIN_RING_POINTS:
        raise InputError(f"There are too few points. {_HOW}")
    if not in_frame(pixels, bgr).all():
        raise InputError(f"A point lies outside the picture. {_HOW}")
    priors = Priors((bgr.shape[1], bgr.shape[0]), focal_px)
    homography = _plane_through(pixels[0], pixels[1:])
    alignment = align(Pyramid(bgr), homography)
    if alignment and not why_no_board(alignment, bgr):
        return measure(bgr, alignment, priors)
    taps = _as_observations(pixels, homography)
    found = refine(bgr, first_model(homography, USUAL_RADII_MM, taps, priors), taps, None, priors)
    if not found.is_possible:
        raise InputError(_NO_RING)
    return found


def _plane_through(hole_px: np.ndarray, ring_px: np.ndarray) -> np.ndarray:
    """The homography from board mm that an ellipse and the image of its circle's centre fix.

    With the ellipse mapped to the unit circle, it is the Lorentz boost that keeps that circle
    and takes its centre to the hole.
    """
    centre_px, sizes_px, angle_deg = cv2.fitEllipseDirect(ring_px.astype(np.float32))
    if not min(sizes_px) > MIN_ASPECT * max(sizes_px) > MIN_ASPECT * 2 * MIN_RADIUS_PX:
        raise InputError(_NO_RING)
    axes = cv2.getRotationMatrix2D((0, 0), -angle_deg, 0.5)[:, :2] * sizes_px
    ellipse = np.r_[np.c_[axes, centre_px], [[0, 0, 1]]]
    hole, ring = (transform(np.linalg.inv(ellipse), points) for points in (hole_px, ring_px))
    if np.hypot(*hole) > MAX_HOLE_OFFSET or abs(np.hypot(*ring.T) - 1).mean() > MAX_RING_MISFIT:
        raise InputError(_NO_RING)
    gamma = 1 / np.sqrt(1 - hole @ hole)
    boost = np.full((3, 3), gamma)
    boost[:2, :2] = np.eye(2) + np.outer(hole, hole) * gamma**2 / (1 + gamma)
    boost[2, :2] = boost[:2, 2] = gamma * hole
    return ellipse @ boost @ np.diag([1 / OUTER_RING_MM, 1 / OUTER_RING_MM, 1])


def _as_observations(pixels: np.ndarray, homography: np.ndarray) -> Observations:
    """The taps on the ring, and four points on the lip of a hole that is where it was tapped."""
    lip_mm = USUAL_RADII_MM[Part.HOLE] * np.vstack([np.eye(2), -np.eye(2)])
    xy_mm = np.vstack([lip_mm, transform(np.linalg.inv(homography), pixels[1:])])
    points_px = transform(homography, xy_mm)
    along_px = transform(homography, xy_mm + normals_to(xy_mm)) - points_px
    parts = np.repeat([Part.HOLE, Part.OUTER], [len(lip_mm), len(pixels) - 1])
    error_px = np.full(len(parts), TAP_ERROR_MM * np.hypot(*along_px.T).max())
    return Observations.of(parts, points_px, normals_to(along_px), error_px)
