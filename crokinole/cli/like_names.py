"""Where the page would ask about a name, a command only tells, so that programs can go on."""

import shlex
from collections.abc import Sequence

from crokinole.cli.terminal import warn
from scoring.names import name_questions


def note_like_names(typed: Sequence[str], known: Sequence[str]) -> None:
    """`known` are those who had played before these names were stored."""
    for question in name_questions(typed, known):
        name, likeliest = question.name, question.like[0]
        if question.may_be_new:
            command = f"crokinole game rename {_quoted(name)} {_quoted(likeliest)}"
            warn(f"{name} is new here. If that is {likeliest}: `{command}`", "yellow")
        else:
            warn(f"{name} counts as {likeliest}, who has played before.", "yellow")


def _quoted(name: str) -> str:
    return name if name.isalnum() else shlex.quote(name)
