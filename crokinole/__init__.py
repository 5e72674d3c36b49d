"""Scores crokinole from a picture. Only the names in `__all__` are public.

import crokinole
result = crokinole.score("round.jpg")
print(result.winner, result.difference)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from crokinole.installation import check_not_shadowed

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
    from scoring.doubts import Choice, Correction, Doubt, DoubtKind, Status
    from scoring.errors import CrokinoleError, InputError
    from scoring.rules import Call
    from scoring.totals import SideTotal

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

# Each name is imported when it is first used, so that no one waits for what they do not need.
_WITHOUT_PICTURES = {
    "crokinole.games.figures": ["PlayerFigures"],
    "crokinole.games.report": ["GameReport"],
    "crokinole.games.review": ["RoundReview", "StoredShot"],
    "crokinole.history": ["read_figures", "read_game", "read_games", "read_shots"],
    "crokinole.live.reports": ["EventReport", "RoundEndReport", "ScoreReport", "ShotReport"],
    "scoring.doubts": ["Choice", "Correction", "Doubt", "DoubtKind", "Status"],
    "scoring.errors": ["CrokinoleError", "InputError"],
    "scoring.rules": ["Call"],
    "scoring.totals": ["SideTotal"],
}
_WITH_PICTURES = {
    "crokinole.drawing": ["annotate"],
    "crokinole.pipeline": ["score"],
    "crokinole.result": ["Result", "ScoredDisc"],
    "crokinole.watching": ["watch"],
}


def __getattr__(name: str) -> Any:
    for module, names in (_WITHOUT_PICTURES | _WITH_PICTURES).items():
        if name in names:
            check_not_shadowed("scoring")
            if module in _WITH_PICTURES:
                check_not_shadowed("calibration", "vision")
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'crokinole' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
