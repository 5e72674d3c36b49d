"""Find the board in a picture."""

from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np

from calibration.board import OUTER_RING_MM, Calibration, NoBoardError
from calibration.camera import unit_circle
from calibration.ellipses import find_ellipses
from calibration.fit import Priors
from calibration.plane import find_plane, find_ridges
from calibration.refine import guess_from_plane, refine
from calibration.rings import choose_rings
from calibration.sampling import log_level, shrink

SEARCH_MEGAPIXELS = (0.45, 1.3)  # the second look is for small boards and hairlines
ELLIPSES_TRIED = 7
MIN_MERIT = 0.9
SURE_SUPPORT = 0.64
ADVICE = "Take the photo from higher up, with the whole board in the frame and its lines visible."


def calibrate(bgr: np.ndarray, *, focal_px: float | None = None) -> Calibration:
    """Fit the largest board in a BGR picture. `focal_px` is a hint, such as EXIF gives.

    Raises `NoBoardError` with the reason.
    """
    gray = cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY)
    height, width = gray.shape
    if min(width, height) < 100:
        raise NoBoardError(f"The picture is only {width}x{height} pixels. Use a larger one.")
    boards: list[Calibration] = []
    tried = False
    for board in _attempts(gray, Priors((width, height), focal_px), boards):
        tried = True
        if board and board.is_a_board:
            boards.append(board)
    if not boards:
        cause = "no three rings around one centre" if tried else "nothing large and round"
        raise NoBoardError(f"No board found: the picture shows {cause}. {ADVICE}")
    largest = max(boards, key=lambda board: cv2.contourArea(_outline(board)))
    rivals = [board for board in boards if _covers(largest, board.camera.to_pixels(np.zeros(2)))]
    return max(rivals or boards, key=lambda board: board.mean_support)


def _outline(board: Calibration) -> np.ndarray:
    return board.camera.to_pixels(unit_circle(24) * OUTER_RING_MM).astype(np.float32)


def _covers(board: Calibration, pixel: np.ndarray) -> bool:
    return cv2.pointPolygonTest(_outline(board), pixel.tolist(), False) > 0


def _attempts(
    gray: np.ndarray, priors: Priors, accepted: list[Calibration]
) -> Iterator[Calibration | None]:
    """A fit from each promising ellipse, but for those that an `accepted` board explains."""
    level = log_level(gray)
    for megapixels in SEARCH_MEGAPIXELS:
        factor = min(float(np.sqrt(megapixels * 1e6 / gray.size)), 1.0)
        small = log_level(shrink(gray, factor))
        shift = (1 - factor) / 2
        enlarge = np.array([[1, 0, shift], [0, 1, shift], [0, 0, factor]]) / factor
        ridges = find_ridges(small)
        for ellipse in find_ellipses(small)[:ELLIPSES_TRIED]:
            area_px = np.pi * ellipse.radii_px.prod() / factor**2
            if any(
                _covers(board, ellipse.centre / factor)
                or area_px < cv2.contourArea(_outline(board))
                for board in accepted
                if board.mean_support >= SURE_SUPPORT
            ):
                continue
            plane = find_plane(ellipse, ridges)
            choice = (
                None
                if plane is None
                else choose_rings(small, partial(cv2.perspectiveTransform, m=plane), (0.6, 1.65), 4)
            )
            if plane is None or choice is None or choice.merit < MIN_MERIT:
                yield None
            else:
                yield refine(level, guess_from_plane(enlarge @ plane, choice, priors), priors)
        if factor == 1 or any(board.mean_support >= SURE_SUPPORT for board in accepted):
            return
