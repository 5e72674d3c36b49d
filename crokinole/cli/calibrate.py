"""`crokinole calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from crokinole.cli import options
from crokinole.cli.report import save_picture
from crokinole.cli.score import picture_named
from crokinole.cli.terminal import emit, out, say, table
from crokinole.parsing import parse_points
from scoring.position import RING_NAMES, Status


def calibrate(
    photo: Annotated[str, typer.Argument(metavar="PHOTO")],
    as_json: options.AsJson = False,
    points: options.Points = None,
    annotate: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the picture of the fit goes.")
    ] = Path(),
) -> None:
    """Show how the board was fitted to a photo."""
    from calibration.board import NoBoardError
    from crokinole.drawing import show_fit, to_jpeg
    from crokinole.photo import UnreadableError
    from crokinole.pipeline import find_board, open_picture

    try:
        picture = open_picture(picture_named(photo))
        board = find_board(picture, parse_points(points))
    except (NoBoardError, UnreadableError) as error:
        if as_json:
            status = Status.NO_BOARD if isinstance(error, NoBoardError) else Status.UNREADABLE
            emit({"source": photo, "status": status.value, "message": str(error)})
        raise
    scale = picture.full_size_wh[0] / board.size_wh[0]
    camera, rings = board.camera, board.rings
    caption = (
        f"tilt {camera.tilt_deg:.0f} degrees, lines {rings.line_width_mm:.1f} mm wide, "
        f"{len(board.pegs_mm) or 'no'} pegs, residual {board.residual_px * scale:.2f} px"
    )
    path = save_picture(annotate, photo, "fit", to_jpeg(show_fit(picture, board, caption)))
    if as_json:
        figures = {
            "line_width_mm": rings.line_width_mm,
            "hole_radius_mm": board.hole_radius_mm,
            "tilt_deg": camera.tilt_deg,
            "residual_px": board.residual_px * scale,
            "focal_px": camera.focal_px * scale,
            "division_k1": camera.division_k1,
        }
        emit(
            {"source": photo, "status": Status.OK.value, "annotated": str(path)}
            | {"radii_mm": [round(radius, 2) for radius in rings.radii_mm]}
            | {"support": [round(share, 2) for share in board.support]}
            | {"pegs": len(board.pegs_mm), "quadrant_lines": board.quadrant_rad is not None}
            | {"edge_radius_mm": board.edge_radius_mm and round(board.edge_radius_mm, 1)}
            | {name: round(float(figure), 3) for name, figure in figures.items()}
        )
        return
    rows = zip(
        RING_NAMES, (f"{r:.1f}" for r in rings.radii_mm), (f"{s:.0%}" for s in board.support)
    )
    out.print(table(("ring", "radius, mm", "line seen"), rows))
    say(caption)
    say("A photo has no scale, so the outer ring is taken to be tournament size.", "dim")
    say(f"Picture of the fit: {path}")
