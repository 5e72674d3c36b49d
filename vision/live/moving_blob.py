"""One blob in one frame, with what is needed to colour and measure it once a shot is over."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.camera import Camera
from vision.light import Light
from vision.live.blobs import PLAIN_CONTRAST
from vision.live.frames import RegisteredFrame
from vision.outline import fit_outlines
from vision.palette import Palette
from vision.shape import DiscShape
from vision.shots.tracks import Observation

BLOB_ERROR_MM = 2.5  # a blob's centre is pulled towards the disc's shadow
FAINT_BLOB_ERROR_MM, BOLD_CONTRAST = 3.75, 3 * PLAIN_CONTRAST  # more so, when it is less than bold
MOVING_OUTLINE_FLOOR_MM = 0.6  # for the smear of its motion
DISC_SHARE_RANGE = (0.35, 1.2)  # of a blurred blob's colour; the rest is the board's
MISCOLORED_DISTANCE = 14.0  # Lab

_CROP_CORNERS_MM = 50 * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])


def blob_error_mm(contrast: float) -> float:
    return FAINT_BLOB_ERROR_MM if contrast < BOLD_CONTRAST else BLOB_ERROR_MM


def crop_around(
    frame: RegisteredFrame, camera: Camera, centre_mm: np.ndarray
) -> tuple[np.ndarray, Camera]:
    return frame.crop(camera, centre_mm + _CROP_CORNERS_MM)


@dataclass(frozen=True, eq=False)
class MovingBlob:
    observation: Observation  # coarse, and with no colour yet
    centre_mm: np.ndarray
    contrast: float
    is_by_a_hand: bool
    bgr: np.ndarray
    board_bgr: np.ndarray  # of the empty board under it
    crop: np.ndarray  # of the frame, around it
    crop_camera: Camera

    @property
    def time_s(self) -> float:
        return self.observation.time_s

    def colored(self, palette: Palette, light: Light) -> Observation:
        """A blurred disc's colour lies between its side's and the board's."""
        lab, board_lab = light.lab(np.array([self.bgr, self.board_bgr]))
        misfits = {}
        for color, side_lab in palette.seen.items():
            towards_side = side_lab - board_lab
            share = (lab - board_lab) @ towards_side / (towards_side @ towards_side + 1e-6)
            mixed = board_lab + np.clip(share, *DISC_SHARE_RANGE) * towards_side
            misfits[color] = float(np.linalg.norm(lab - mixed))
        fitting = [color for color, misfit in misfits.items() if misfit < MISCOLORED_DISTANCE]
        return replace(self.observation, color=min(fitting, key=misfits.__getitem__, default=None))

    def measured(self, observation: Observation, shape: DiscShape) -> Observation:
        """Placed by its outline, as a disc at rest is, if that is the more exact."""
        no_say_in_the_radius = np.zeros(1)
        outline = fit_outlines(
            self.crop, self.crop_camera, self.centre_mm[None], shape, no_say_in_the_radius
        )
        error_mm = float(np.sqrt(np.trace(outline.covariances[0]) + MOVING_OUTLINE_FLOOR_MM**2))
        if error_mm > BLOB_ERROR_MM:
            return observation
        base_mm = shape.base(self.crop_camera, outline.centres_mm[0])
        return replace(observation, xy_mm=base_mm, error_mm=error_mm)
