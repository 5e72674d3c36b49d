"""Scores crokinole from a picture. Only the names in `__all__` are public.

import crokinole
result = crokinole.score("round.jpg")
print(result.winner, result.difference)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from scoring.errors import CrokinoleError, InputError
from scoring.position import Choice, Correction, Doubt, DoubtKind, Status
from scoring.totals import SideTotal

if TYPE_CHECKING:
    from crokinole.drawing import annotate
    from crokinole.pipeline import score
    from crokinole.result import Result, ScoredDisc

__all__ = [
    "Choice",
    "Correction",
    "CrokinoleError",
    "Doubt",
    "DoubtKind",
    "InputError",
    "Result",
    "ScoredDisc",
    "SideTotal",
    "Status",
    "annotate",
    "score",
]

# These need OpenCV, which a command that reads no picture should not wait for.
_LATE = {"score": "pipeline", "annotate": "drawing", "Result": "result", "ScoredDisc": "result"}


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module 'crokinole' has no attribute {name!r}")
    return getattr(import_module(f"crokinole.{_LATE[name]}"), name)
