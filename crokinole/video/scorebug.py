"""Draws the scoreboard in a video's corner, and a caption along its foot."""

from PIL import ImageDraw

from crokinole.live.scoreboard import Column, Scoreboard
from crokinole.marks import PAPER, badge, font

PANEL, GOLD, SOFT, DARK = "#12100ce6", "#e9b45a", "#d6ccb9", "#1b1409"
ROWS_IN_SHORT_SIDE = 15
WIDTH_ROWS, POINTS_ROWS, RUNNING_ROWS = 8.6, 1.5, 1.3  # the panel's, in heights of a row
CAPTION_LINES = 3


def _fitting(draw: ImageDraw.ImageDraw, text: str, size_px: int, room_px: float) -> str:
    if draw.textlength(text, font(size_px)) <= room_px:
        return text
    while text and draw.textlength(f"{text}...", font(size_px)) > room_px:
        text = text[:-1]
    return f"{text.rstrip()}..."


def draw_scoreboard(
    draw: ImageDraw.ImageDraw, size_wh: tuple[int, int], board: Scoreboard, title: str
) -> None:
    row_px = min(size_wh) / ROWS_IN_SHORT_SIDE
    left = top = 0.35 * row_px
    right = left + WIDTH_ROWS * row_px
    for text, color in ((title, GOLD), (board.heading, SOFT), (board.verdict, GOLD)):
        if text:
            size_px = round(0.36 * row_px)
            draw.rectangle((left, top, right, top + 0.58 * row_px), PANEL)
            shown = _fitting(draw, text, size_px, right - left - 0.5 * row_px)
            draw.text((left + 0.25 * row_px, top + 0.3 * row_px), shown, color, font(size_px), "lm")
            top += 0.62 * row_px
    for index, side in enumerate(board.sides):
        _draw_side(draw, (left, top, right, top + row_px), index, side)
        top += 1.04 * row_px


def _draw_side(
    draw: ImageDraw.ImageDraw, box: tuple[float, float, float, float], index: int, side: Column
) -> None:
    left, top, right, bottom = box
    row_px, middle = bottom - top, (top + bottom) / 2
    points_from = right - POINTS_ROWS * row_px
    draw.rectangle(box, PANEL)
    draw.rectangle((points_from, top, right, bottom), GOLD)
    draw.circle((left + 0.5 * row_px, middle), 0.33 * row_px, SOFT)
    badge(draw, (left + 0.5 * row_px, middle), 0.25 * row_px, index, side.color)

    main = side.running if side.points is None else side.points
    figure_font = font(round(0.62 * row_px))
    draw.text(((points_from + right) / 2, middle), str(main or 0), DARK, figure_font, "mm")
    if side.points is not None and side.running is not None:
        place = points_from - 0.2 * row_px, middle
        draw.text(place, str(side.running), PAPER, font(round(0.48 * row_px)), "rm")

    text_from = left + row_px
    room_px = points_from - RUNNING_ROWS * row_px - text_from
    for text, color, size, y in ((side.name, PAPER, 0.44, 0.33), (side.details, SOFT, 0.28, 0.76)):
        size_px = round(size * row_px)
        shown = _fitting(draw, text, size_px, room_px)
        draw.text((text_from, top + y * row_px), shown, color, font(size_px), "lm")


def draw_caption(draw: ImageDraw.ImageDraw, size_wh: tuple[int, int], caption: str) -> None:
    """Wrapped to the frame's width."""
    width, height = size_wh
    size_px = round(min(size_wh) / 28)
    room_px, lines = width - 3 * size_px, [""]
    for word in caption.split():
        longer = f"{lines[-1]} {word}".strip()
        if draw.textlength(longer, font(size_px)) <= room_px or len(lines) == CAPTION_LINES:
            lines[-1] = longer
        else:
            lines.append(word)
    for up, line in enumerate(reversed(list(filter(None, lines)))):
        shown = _fitting(draw, line, size_px, room_px)
        y, half_px = height - (1.5 + 1.5 * up) * size_px, draw.textlength(shown, font(size_px)) / 2
        margin_px = half_px + 0.5 * size_px
        draw.rectangle(
            (width / 2 - margin_px, y - 0.75 * size_px, width / 2 + margin_px, y + 0.75 * size_px),
            PANEL,
        )
        draw.text((width / 2, y), shown, PAPER, font(size_px), "mm")
