"""A scored picture as a round of a game."""

import hashlib

from crokinole.drawing import annotate, to_jpeg
from crokinole.games.records import Evidence
from crokinole.result import Result
from scoring.game import Round

PICTURE_WIDTH_PX = 720


def evidence_of(result: Result) -> Evidence:
    photo, _ = result.board()
    picture = to_jpeg(annotate(result), PICTURE_WIDTH_PX, quality=75)
    return Evidence(result.as_dict()["discs"], picture, hashlib.sha256(photo.bgr.data).hexdigest())


def round_of(result: Result) -> Round:
    """`result` must have been scored with the game's colours, which puts its sides in order."""
    totals = tuple(side.total for side in result.sides)
    return Round(totals, tuple(side.twenties for side in result.sides))
