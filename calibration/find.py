"""Find the board in a picture: propose, recognise, measure."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.align import Alignment, align, first_model, traced_circles
from calibration.board import Calibration, Cause, NoBoardError
from calibration.fit import Priors
from calibration.locate import Proposal, propose_boards
from calibration.pegs import has_pegs
from calibration.refine import refine
from calibration.tracer import Circle
from crokinole_imaging.geometry import transform, unit_circle
from crokinole_imaging.pyramid import Pyramid
from crokinole_imaging.sampling import in_frame

MIN_SIDE_PX = 100
SEARCH_PIXELS = (64_000, 250_000)  # the second look is for a board that is small in the picture
PROPOSALS_A_LOOK = 3
MIN_BOARD_PROBABILITY = 0.5
SURE_OF_HOLE = 0.97  # nearly all boards have pegs, so one without must be plain
MIN_AGREEMENT = 0.45  # of the rays, with the three rings
LIKE_SIZE = 0.5  # of the largest board's area
MAX_TILT_DEG = 81
MIN_SHARE_IN_FRAME = 1 / 3
DARK_LEVEL = 30

ADVICE = {
    Cause.TOO_DARK: "the picture is almost black. Turn on a light, or uncover the lens.",
    Cause.NOTHING_ROUND: "nothing in the picture looks like one. Get all three rings in the frame.",
    Cause.NO_RINGS: (
        "something round is in view, but not three rings on it. If the lines are faint, take the "
        "photo from closer and without glare, or show where the board is."
    ),
    Cause.NO_HOLE_OR_PEGS: (
        "there are rings, but no hole or pegs within them. If it is a board, uncover its middle, "
        "or show where it is."
    ),
    Cause.CUT_OFF: "most of it is outside the picture. Step back, and get all three rings in.",
    Cause.TOO_LOW: "it is seen almost edge on. Take the photo from higher up.",
}


def calibrate(bgr: np.ndarray, *, focal_px: float | None = None) -> Calibration:
    """Fit the largest board in a BGR picture. `focal_px` is a hint, such as EXIF gives.

    Raises `NoBoardError` with the cause.
    """
    height, width = bgr.shape[:2]
    if min(width, height) < MIN_SIDE_PX:
        message = f"The picture is only {width}x{height} pixels. Use a larger one."
        raise NoBoardError(Cause.TOO_FEW_PIXELS, message)
    pyramid, priors = Pyramid(bgr), Priors((width, height), focal_px)
    failures: dict[Cause, Alignment | None] = {Cause.NOTHING_ROUND: None}
    for pixel_count in SEARCH_PIXELS:
        boards = _recognised(pyramid, propose_boards(pyramid, pixel_count), failures)
        for rank, board in enumerate(boards):
            found = measure(bgr, board, priors)
            if found.is_a_board and found.camera.tilt_deg <= MAX_TILT_DEG:
                least_px = LIKE_SIZE * _area_px(board)
                rivals = (other for other in boards[rank + 1 :] if _area_px(other) > least_px)
                return replace(found, other_boards_px=tuple(map(_hole_px, rivals)))
            failures[Cause.TOO_LOW if found.is_a_board else Cause.NO_RINGS] = board
    cause = _true_cause(bgr, failures, priors)
    raise NoBoardError(cause, f"No board found: {ADVICE[cause]}")


def _recognised(
    pyramid: Pyramid, proposals: list[Proposal], failures: dict[Cause, Alignment | None]
) -> list[Alignment]:
    """The boards among `proposals`, largest first. Likely ones that fail go into `failures`."""
    boards: list[Alignment] = []
    for proposal in proposals[:PROPOSALS_A_LOOK]:
        hole_px = transform(proposal.homography, np.zeros(2))
        if any(
            _covers(board, hole_px) or proposal.area_px < LIKE_SIZE**2 * _area_px(board)
            for board in boards
        ):
            continue
        alignment = align(pyramid, proposal.homography)
        if cause := why_no_board(alignment, pyramid.full):
            if proposal.probability > MIN_BOARD_PROBABILITY:
                failures.setdefault(cause, alignment)
        elif alignment and not any(_covers(board, _hole_px(alignment)) for board in boards):
            boards.append(alignment)
    return sorted(boards, key=_area_px, reverse=True)


def _true_cause(bgr: np.ndarray, failures: dict[Cause, Alignment | None], priors: Priors) -> Cause:
    """That of the attempt which came nearest to a board."""
    if is_too_dark(bgr):
        return Cause.TOO_DARK
    cause = max(failures)
    alignment = failures[cause]
    # The tracer puts rings on anything round, so they are looked for before they are spoken of.
    return (
        cause
        if alignment and measure(bgr, alignment, priors).is_a_board
        else min(cause, Cause.NO_RINGS)
    )


def is_too_dark(bgr: np.ndarray) -> bool:
    step = max(len(bgr) // 48, 1)
    return bool((bgr[::step, ::step] >= DARK_LEVEL).mean() < 0.01)


def measure(bgr: np.ndarray, alignment: Alignment, priors: Priors) -> Calibration:
    circles = traced_circles(alignment)
    model = first_model(alignment.homography, alignment.radii_mm, circles, priors)
    return refine(bgr, model, circles, alignment.tracing, priors)


def why_no_board(alignment: Alignment | None, bgr: np.ndarray) -> Cause | None:
    if alignment is None:
        return Cause.NO_RINGS
    rings = slice(Circle.INNER, Circle.EDGE)
    rings_mm = unit_circle(24) * alignment.radii_mm[rings, None, None]
    share_in_frame = in_frame(transform(alignment.homography, rings_mm), bgr).mean()
    if alignment.agreement[rings].mean() < MIN_AGREEMENT * share_in_frame:
        return Cause.NO_RINGS
    if share_in_frame < MIN_SHARE_IN_FRAME:
        return Cause.CUT_OFF
    tracing = alignment.tracing
    if tracing.board_probability < (MIN_BOARD_PROBABILITY if has_pegs(tracing) else SURE_OF_HOLE):
        return Cause.NO_HOLE_OR_PEGS
    return None


def _hole_px(board: Alignment) -> np.ndarray:
    return transform(board.homography, np.zeros(2))


def _area_px(board: Alignment) -> float:
    return float(cv2.contourArea(board.outline_px))


def _covers(board: Alignment, pixel: np.ndarray) -> bool:
    return bool(cv2.pointPolygonTest(board.outline_px, pixel.tolist(), False) > 0)
