"""The marks laid over a board: rings, outlines, values and doubts.

A badge has its side's colour and a shape of its own, so no mark depends on telling hues apart.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from calibration.camera import Camera
from crokinole.paints import paint_of
from crokinole_imaging.geometry import unit_circle
from scoring.position import Position
from vision.shape import DiscShape

INK, PAPER, RING, ALERT = "#16181d", "#ffffff", "#19c8ff", "#ffc61a"
BADGE_CORNERS = (24, 4, 6, 5)
SMOOTHING = 2  # Pillow draws no anti-aliased lines, so marks are drawn larger and reduced


@cache
def font(size_px: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(size_px, 6))


def badge(
    draw: ImageDraw.ImageDraw,
    xy: Iterable[float],
    radius: float,
    side: int,
    color: str,
    text: str = "",
) -> None:
    corners, fill = BADGE_CORNERS[side % len(BADGE_CORNERS)], paint_of(color)
    ink = INK if ImageColor.getrgb(fill)[1] > 135 else PAPER  # green is most of brightness
    x, y = xy
    reach = radius / np.cos(np.pi / corners) ** 0.75
    draw.regular_polygon((x, y, reach), corners, 0, fill, ink, max(round(radius / 9), 1))
    draw.text((x, y), text, ink, font(round(radius * 1.2)), "mm", stroke_width=radius / 40)


class Marks:
    """A transparent layer over the part of a picture that starts at `corner_px`, zoomed."""

    def __init__(
        self,
        camera: Camera,
        size_wh: tuple[int, int],
        zoom: float = 1.0,
        corner_px: np.ndarray | float = 0.0,
    ) -> None:
        self.camera, self.zoom, self.corner_px = camera, zoom, corner_px
        self.layer = Image.new("RGBA", (size_wh[0] * SMOOTHING, size_wh[1] * SMOOTHING))
        self.draw = ImageDraw.Draw(self.layer)

    def _place(self, pixels: np.ndarray) -> np.ndarray:
        return (pixels + 0.5 - self.corner_px) * self.zoom * SMOOTHING - 0.5

    def line(self, pixels: np.ndarray, color: str, width_px: float, *, cased: bool = False) -> None:
        points = self._place(pixels).ravel().tolist()
        if cased:
            self.draw.line(points, INK, round((width_px + 2) * SMOOTHING), "curve")
        self.draw.line(points, color, round(width_px * SMOOTHING), "curve")

    def loop(self, pixels: np.ndarray, color: str, width_px: float, *, cased: bool = False) -> None:
        self.line(np.vstack([pixels, pixels[:2]]), color, width_px, cased=cased)

    def rings(self, position: Position, width_px: float = 1.5) -> None:
        """The inner edge of each line, which is the edge that a disc touches first."""
        for radius_mm in position.rings.radii_mm:
            edge = unit_circle(240) * (radius_mm - position.rings.line_width_mm / 2)
            self.loop(self.camera.to_pixels(edge), RING, width_px)

    def footprints(self, position: Position) -> None:
        """Each disc as seen from straight above: what is measured against the lines."""
        for disc in position.discs:
            self.loop(
                self.camera.to_pixels(disc.xy_mm + unit_circle(60) * position.touching_radius_mm),
                ALERT,
                1.5,
            )

    def discs(self, position: Position) -> None:
        shape = DiscShape(position.disc_radius_mm)
        outlines = [
            shape.outline_px(self.camera, np.array(disc.xy_mm), in_hole=disc.in_hole)
            for disc in position.discs
        ]
        for outline in outlines:
            self.loop(outline, PAPER, 1.5, cased=True)
        for disc, outline in zip(position.discs, map(self._place, outlines)):
            radius = max(0.32 * np.ptp(outline, axis=0).max(), 8 * SMOOTHING)
            side = position.colors.index(disc.color)
            badge(self.draw, outline.mean(0), radius, side, disc.color, str(position.value(disc)))

    def halo(self, xy_mm: Iterable[float], label: str) -> None:
        halo = self.camera.to_pixels(np.array(xy_mm) + unit_circle(40) * 29, 4)
        self.loop(halo, ALERT, 3, cased=True)
        x, y = self._place(halo[5]).tolist()
        size = round(max(np.ptp(self._place(halo)[:, 0]) / 3.2, 14 * SMOOTHING))
        self.draw.text(
            (x, y), label, ALERT, font(size), "lb", stroke_width=size / 7, stroke_fill=INK
        )

    def finished(self) -> Image.Image:
        return self.layer.reduce(SMOOTHING)

    def over(self, picture: Image.Image) -> Image.Image:
        layer = self.finished()
        picture.paste(layer, mask=layer)
        return picture
