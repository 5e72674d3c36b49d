"""Scores crokinole from a picture. Only the names in `__all__` are public.

import crokinole
result = crokinole.score("round.jpg")
print(result.winner, result.difference)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from scoring.errors import CrokinoleError, InputError
from scoring.position import Choice, Correction, Doubt, DoubtKind, Status
from scoring.rules import Call
from scoring.totals import SideTotal

if TYPE_CHECKING:
    from crokinole.drawing import annotate
    from crokinole.games.figures import PlayerFigures
    from crokinole.games.report import GameReport
    from crokinole.games.review import RoundReview, StoredShot
    from crokinole.history import read_figures, read_game, read_games, read_shots
    from crokinole.live.reports import EventReport, RoundEndReport, ScoreReport, ShotReport
    from crokinole.pipeline import score
    from crokinole.result import Result, ScoredDisc
    from crokinole.watching import watch

__all__ = [
    "Call",
    "Choice",
    "Correction",
    "CrokinoleError",
    "Doubt",
    "DoubtKind",
    "EventReport",
    "GameReport",
    "InputError",
    "PlayerFigures",
    "Result",
    "RoundEndReport",
    "RoundReview",
    "ScoreReport",
    "ScoredDisc",
    "ShotReport",
    "SideTotal",
    "Status",
    "StoredShot",
    "annotate",
    "read_figures",
    "read_game",
    "read_games",
    "read_shots",
    "score",
    "watch",
]

# Each is imported when it is first used, so that no one waits for what they do not need.
_LATE = {
    name: module
    for module, names in {
        "drawing": ["annotate"],
        "games.figures": ["PlayerFigures"],
        "games.report": ["GameReport"],
        "games.review": ["RoundReview", "StoredShot"],
        "history": ["read_figures", "read_game", "read_games", "read_shots"],
        "live.reports": ["EventReport", "RoundEndReport", "ScoreReport", "ShotReport"],
        "pipeline": ["score"],
        "result": ["Result", "ScoredDisc"],
        "watching": ["watch"],
    }.items()
    for name in names
}


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module 'crokinole' has no attribute {name!r}")
    return getattr(import_module(f"crokinole.{_LATE[name]}"), name)
