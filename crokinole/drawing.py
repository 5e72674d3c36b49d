"""The annotated picture: the marked photo, its totals, and each doubt enlarged."""

import textwrap
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageColor, ImageDraw

from calibration.board import Calibration
from crokinole.marks import ALERT, INK, PAPER, Marks, badge, font
from crokinole.photo import Photo
from crokinole.result import Result, verdict_of
from crokinole_imaging.geometry import directions, unit_circle
from scoring.position import Doubt, DoubtKind, Position, Status
from scoring.values import PEG_RADIUS_MM

LONG_SIDE_PX = 1500
MIN_WIDTH_PX = 1000
INSET_PX = 300
MARGIN_PX = 28
PANEL_GAP_ROWS = 3  # the blank top of the first panel, or what a small JPEG leaves of it
CLOSE_UP_MM = {DoubtKind.LINE: 28, DoubtKind.DISC: 45, DoubtKind.HOLE: 45, DoubtKind.SIDE: 45}
MUTED = "#b4bac6"


def _view(
    photo: Photo, size_wh: tuple[int, int], zoom: float, corner_px: np.ndarray
) -> Image.Image:
    source = cv2.GaussianBlur(photo.bgr, (0, 0), 0.35 / zoom) if zoom < 0.8 else photo.bgr
    warp = np.c_[np.eye(2) * zoom, (0.5 - corner_px) * zoom - 0.5]
    bgr = cv2.warpAffine(source, warp, size_wh, flags=cv2.INTER_CUBIC)
    return Image.fromarray(bgr[..., ::-1])


def _whole(photo: Photo, calibration: Calibration) -> tuple[Image.Image, Marks]:
    height, width = photo.bgr.shape[:2]
    zoom = LONG_SIDE_PX / max(width, height)
    size_wh = round(width * zoom), round(height * zoom)
    return _view(photo, size_wh, zoom, np.zeros(2)), Marks(calibration.camera, size_wh, zoom)


def close_up_mm(doubt: Doubt) -> float:
    """How far around a doubt a person needs to see."""
    return CLOSE_UP_MM.get(doubt.kind, 90)


def enlarged(result: Result, doubt: Doubt, size_px: int = INSET_PX) -> Image.Image | None:
    """The place that a doubt is about, close up; None if it is about the whole picture."""
    if doubt.xy_mm is None:
        return None
    photo, calibration = result.board()
    around = calibration.camera.to_pixels(doubt.xy_mm + unit_circle(16) * close_up_mm(doubt))
    span_px = np.ptp(around, axis=0).max()
    zoom, corner_px = size_px / span_px, around.mean(0) - span_px / 2
    marks = Marks(calibration.camera, (size_px, size_px), zoom, corner_px)
    if doubt.kind is DoubtKind.LINE:
        marks.rings(result.position)
        marks.footprints(result.position)
    return marks.over(_view(photo, (size_px, size_px), zoom, corner_px))


def _panel_of(title: str, rows: Sequence[tuple[str, int, str]], width: int) -> Image.Image:
    """Each row is a side's colour, its total, and what that is made of."""
    panel = Image.new("RGB", (width, 96 + 56 * len(rows)), INK)
    draw = ImageDraw.Draw(panel)
    draw.text((MARGIN_PX, 48), title, PAPER, font(42), "lm", stroke_width=0.6)
    for index, (color, total, parts) in enumerate(rows):
        y = 112 + 56 * index
        badge(draw, (MARGIN_PX + 20, y), 19, index, color)
        draw.text((MARGIN_PX + 58, y), color, PAPER, font(34), "lm")
        draw.text((MARGIN_PX + 340, y), str(total), PAPER, font(40), "rm", stroke_width=0.6)
        draw.text((MARGIN_PX + 380, y), parts, MUTED, font(28), "lm")
    return panel


def _totals_panel(result: Result, width: int) -> Image.Image:
    rows = []
    for side in result.sides:
        counts = zip((side.twenties, side.fifteens, side.tens, side.fives), (20, 15, 10, 5))
        sums = "  +  ".join(f"{count} x {value}" for count, value in counts if count)
        rows.append((side.color, side.total, sums))
    panel = _panel_of(result.verdict.capitalize(), rows, width)
    if result.status is Status.REVIEW:
        warning = "Check before you trust it"
        ImageDraw.Draw(panel).text((width - MARGIN_PX, 48), warning, ALERT, font(28), "rm")
    return panel


def _doubt_panel(result: Result, doubt: Doubt, letter: str, width: int) -> Image.Image:
    inset = enlarged(result, doubt)
    left = MARGIN_PX + (INSET_PX + MARGIN_PX if inset else 0)
    lines = textwrap.wrap(doubt.message, (width - left) // 15)
    panel = Image.new("RGB", (width, max(INSET_PX if inset else 0, 60 + 36 * len(lines)) + 20), INK)
    if inset:
        panel.paste(inset, (MARGIN_PX, 0))
    title = letter if doubt.gap_mm is None else f"{letter}   gap {doubt.gap_mm:+.1f} mm"
    draw = ImageDraw.Draw(panel)
    draw.text((left, 0), title, ALERT, font(38), stroke_width=0.6)
    draw.multiline_text((left, 56), "\n".join(lines), PAPER, font(27), spacing=9)
    return panel


def _stacked(picture: Image.Image, panels: list[Image.Image]) -> np.ndarray:
    width = panels[0].width
    page = Image.new("RGB", (width, picture.height), INK)
    page.paste(picture, ((width - picture.width) // 2, 0))
    return cv2.cvtColor(
        np.vstack([np.asarray(part) for part in (page, *panels)]), cv2.COLOR_RGB2BGR
    )


def annotate(result: Result) -> np.ndarray:
    """A BGR picture that explains a result. Raises `InputError` if it has no score."""
    picture, marks = _whole(*result.board())
    marks.rings(result.position)
    marks.discs(result.position)
    width = max(picture.width, MIN_WIDTH_PX)
    panels = [_totals_panel(result, width)]
    for letter, doubt in zip(ascii_uppercase, result.doubts):
        if doubt.xy_mm:
            marks.halo(doubt.xy_mm, letter)
        panels.append(_doubt_panel(result, doubt, letter, width))
    return _stacked(marks.over(picture), panels)


def with_new_totals(annotated: np.ndarray, totals: Mapping[str, int]) -> np.ndarray:
    """A picture from `annotate`, at any size, with these totals in place of all its panels."""
    is_blank = (abs(annotated.astype(int) - ImageColor.getrgb(INK)[::-1]) < 8).all(axis=(1, 2))
    gaps = np.flatnonzero(sliding_window_view(is_blank[1:], PANEL_GAP_ROWS).all(axis=1))
    board = Image.fromarray(annotated[: gaps[0] + 1 if len(gaps) else None, :, ::-1])
    board = board.resize((MIN_WIDTH_PX, board.height * MIN_WIDTH_PX // board.width))
    rows = [(color, total, "as the players have it") for color, total in totals.items()]
    return _stacked(board, [_panel_of(verdict_of(totals).capitalize(), rows, MIN_WIDTH_PX)])


def show_fit(photo: Photo, calibration: Calibration, caption: str) -> np.ndarray:
    """A BGR picture of the fitted board: rings, hole, edge, pegs and quadrant lines."""
    picture, marks = _whole(photo, calibration)
    camera, (_, middle_mm, outer_mm) = calibration.camera, calibration.rings.radii_mm
    marks.rings(Position(calibration.rings), 2)
    for radius_mm in filter(None, (calibration.hole_radius_mm, calibration.edge_radius_mm)):
        marks.loop(camera.to_pixels(unit_circle(120) * radius_mm), ALERT, 1.5)
    for peg_mm in calibration.pegs_mm:
        marks.loop(camera.to_pixels(peg_mm + unit_circle(16) * PEG_RADIUS_MM), ALERT, 1.5)
    if calibration.quadrant_rad is not None:
        for outward in directions(calibration.quadrant_rad + np.arange(4) * np.pi / 2):
            marks.line(camera.to_pixels(np.outer([middle_mm, outer_mm], outward)), ALERT, 1.5)
    panel = Image.new("RGB", (max(picture.width, MIN_WIDTH_PX), 80), INK)
    ImageDraw.Draw(panel).text((MARGIN_PX, 40), caption, PAPER, font(26), "lm")
    return _stacked(marks.over(picture), [panel])


def to_jpeg(bgr: np.ndarray, max_width_px: int | None = None, quality: int = 88) -> bytes:
    """Pixels only: none of the source's metadata, such as where it was taken, comes along."""
    if max_width_px and bgr.shape[1] > max_width_px:
        size_wh = max_width_px, max(round(bgr.shape[0] * max_width_px / bgr.shape[1]), 1)
        bgr = cv2.resize(bgr, size_wh, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
