"""A result as the page draws it, and the page's corrections as the rules take them."""

from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from crokinole.drawing import close_up_mm
from crokinole.live.reports import SideScore
from crokinole.paints import paint_of
from crokinole.result import Result
from crokinole_imaging.geometry import unit_circle
from scoring.position import Action, Choice, Correction, Point, Status
from vision.shape import DiscShape

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Pair = tuple[Coordinate, Coordinate]
Line = list[list[float]]  # pixels


class DiscReply(BaseModel):
    id: int
    color: str
    pixel: Point
    xy_mm: Point
    value: int
    margin_mm: float | None
    margin_error_mm: float | None
    close_call: bool
    outline: Line
    in_hole: bool


class DoubtReply(BaseModel):
    id: str
    kind: str
    message: str
    pixel: Point | None
    disc: int | None
    remark: bool
    gap_mm: float | None
    choices: list[Choice]
    around: Line | None = None
    footprint: Line | None = None


class Scene(BaseModel):
    """What `score --json` prints, with shapes to draw and each doubt's choices."""

    source: str
    status: Status
    message: str
    sides: list[SideScore]
    winner: str | None
    difference: int
    discs: list[DiscReply]
    doubts: list[DoubtReply]
    size: tuple[int, int] | None
    verdict: str
    set_aside: dict[str, int] = {}
    paints: dict[str, str] = {}  # how to show each side's colour
    hole: Point | None = None
    rings: list[Line] | None = None
    frame: Line | None = None


class Change(BaseModel):
    """A `Correction` whose place may be the pixel that was tapped."""

    action: Action
    disc: int | None = None
    color: str | None = None
    value: int | None = None
    xy_mm: Pair | None = None
    pixel: Pair | None = None
    doubt: str | None = None

    def correction(self, result: Result) -> Correction:
        # People point at the middle of a disc, which is half its height above its base.
        middle_mm = DiscShape(result.position.disc_radius_mm).height_mm / 2
        xy_mm = result.point_at(self.pixel, middle_mm) if self.pixel else self.xy_mm
        return Correction(self.action, self.disc, self.color, self.value, xy_mm, self.doubt)


def pixels_of(result: Result, xy_mm: Any, z_mm: float = 0.0) -> Line:
    photo, calibration = result.board()
    points = calibration.camera.to_pixels(np.reshape(xy_mm, (-1, 2)), z_mm)
    return photo.to_full(points).round(1).tolist()


def scene(result: Result) -> Scene:
    record: dict[str, Any] = result.as_dict() | {"verdict": result.verdict}
    if not result.scored:
        return Scene(**record, size=result.photo.full_size_wh if result.photo else None)
    (photo, calibration), position = result.board(), result.position
    shape, circle = DiscShape(position.disc_radius_mm), unit_circle(72)
    for entry, disc in zip(record["discs"], position.discs):
        outline = shape.outline_px(calibration.camera, np.array(disc.xy_mm), in_hole=disc.in_hole)
        entry["outline"] = photo.to_full(outline).round(1).tolist()
        entry["in_hole"] = disc.in_hole
    for entry, doubt in zip(record["doubts"], position.doubts):
        entry |= {"id": doubt.id, "gap_mm": doubt.gap_mm, "choices": doubt.choices}
        if doubt.xy_mm:
            entry["around"] = pixels_of(result, doubt.xy_mm + circle[::6] * close_up_mm(doubt))
            entry["footprint"] = pixels_of(
                result, doubt.xy_mm + circle * position.touching_radius_mm
            )
    edges_mm = np.subtract(position.rings.radii_mm, position.rings.line_width_mm / 2)
    return Scene(
        **record,
        size=photo.full_size_wh,
        set_aside=dict(position.set_aside),
        paints={color: paint_of(color) for color in position.colors},
        hole=result.pixel_of((0, 0)),
        rings=[pixels_of(result, unit_circle(180) * radius) for radius in edges_mm],
        frame=pixels_of(result, circle[::3] * edges_mm[2] * 1.16),
    )
