"""A result as the page draws it, and the page's corrections as the rules take them."""

from dataclasses import asdict
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from calibration.camera import unit_circle
from crokinole.drawing import close_up_mm
from crokinole.result import Result
from scoring.position import Action, Correction
from vision.shape import DiscShape

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Pair = tuple[Coordinate, Coordinate]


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


def pixels_of(result: Result, xy_mm: Any, z_mm: float = 0.0) -> list[list[float]]:
    photo, calibration = result.board()
    points = calibration.camera.to_pixels(np.reshape(xy_mm, (-1, 2)), z_mm)
    return photo.to_full(points).round(1).tolist()


def scene(result: Result) -> dict[str, Any]:
    """`result.as_dict()`, with shapes to draw, in the photo's pixels, and each doubt's choices."""
    record: dict[str, Any] = result.as_dict() | {"size": result.photo and result.photo.full_size_wh}
    if not result.scored:
        return record
    (photo, calibration), position = result.board(), result.position
    shape, circle = DiscShape(position.disc_radius_mm), unit_circle(72)
    for entry, disc in zip(record["discs"], position.discs):
        outline = shape.outline_px(calibration.camera, np.array(disc.xy_mm), in_hole=disc.in_hole)
        entry["outline"] = photo.to_full(outline).round(1).tolist()
        entry["in_hole"] = disc.in_hole
    for entry, doubt in zip(record["doubts"], position.doubts):
        entry |= {"gap_mm": doubt.gap_mm, "choices": [asdict(choice) for choice in doubt.choices]}
        if doubt.xy_mm:
            entry["around"] = pixels_of(result, doubt.xy_mm + circle[::6] * close_up_mm(doubt))
            entry["footprint"] = pixels_of(
                result, doubt.xy_mm + circle * position.touching_radius_mm
            )
    edges_mm = np.subtract(position.rings.radii_mm, position.rings.line_width_mm / 2)
    return record | {
        "verdict": result.verdict,
        "set_aside": dict(position.set_aside),
        "rings": [pixels_of(result, unit_circle(180) * radius) for radius in edges_mm],
        "frame": pixels_of(result, circle[::3] * edges_mm[2] * 1.16),
    }
