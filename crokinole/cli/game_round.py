"""`crokinole game round`: from typed totals, or from a photo with the players' say."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crokinole.cli import options
from crokinole.cli.report import print_result, remind_of_twenties
from crokinole.cli.score import annotated, score_source
from crokinole.cli.scoreboard import print_game
from crokinole.cli.terminal import can_ask, warn
from crokinole.files import home
from crokinole.games.records import Game
from crokinole.games.store import RepeatedPhotoError, Store, check_open
from crokinole.typed import parse_colors, parse_overhang, parse_points, parse_totals, parse_twenties
from scoring.colors import counts_by_side, side_meant
from scoring.errors import CrokinoleError, InputError
from scoring.game import Round
from scoring.position import Status

if TYPE_CHECKING:
    from crokinole.result import Result

Totals = Annotated[
    str | None, typer.Option(metavar="A,B", help="In the order of the sides, 20s included.")
]


def typed_round(game: Game, totals: str | None, twenties: list[str] | None, old: Round) -> Round:
    """`old` with whatever was typed in its place."""
    counts = counts_by_side(parse_twenties(twenties), game.setup.colors)
    return Round(
        old.totals if totals is None else parse_totals(totals),
        tuple(counts.get(color, kept) for color, kept in zip(game.setup.colors, old.twenties)),
    )


def book_round(
    photo: Annotated[str | None, typer.Argument(metavar="[PHOTO]")] = None,
    totals: Totals = None,
    twenties: options.Twenties = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Book a result that is for review, unasked.")
    ] = False,
    again: Annotated[
        bool, typer.Option("--again", help="Book the photo of the last round once more.")
    ] = False,
    colors: options.Colors = None,
    overhang: options.Overhang = None,
    points: options.Points = None,
    annotate: options.AnnotateFolder = None,
    game_id: options.GameId = None,
    as_json: options.AsJson = False,
) -> None:
    """Book a round from a photo, or from --totals."""
    if (photo is None) == (totals is None):
        raise InputError("Give either a photo or the totals, written like --totals 60,45")
    store = Store()
    game = store.game(game_id)
    check_open(game)
    sides = game.setup.colors
    if photo is None:
        blank = Round((), (0,) * len(sides))
        print_game(store.book(game.id, typed_round(game, totals, twenties, blank)), as_json)
        return
    from crokinole.games.photo_round import evidence_of, round_of

    for color in parse_colors(colors) or ():
        side_meant(color, sides)
    set_aside = counts_by_side(parse_twenties(twenties), sides)
    result = score_source(
        photo,
        colors=sides,
        twenties=set_aside,
        overhang_mm=parse_overhang(overhang),
        points=parse_points(points),
        discs_a_side=game.setup.discs,
    )
    if not result.scored:
        raise CrokinoleError(f"{photo}: {result.message} Nothing was booked.")
    if can_ask():
        result = result if twenties else result.with_twenties(_ask_twenties(game))
        result = result if yes else _settle_doubts(result)
    if not as_json:
        print_result(result)
        if not twenties and not can_ask():
            remind_of_twenties(result)
    if annotate:
        warn(f"Annotated picture: {annotated(result, annotate)}")
    if result.status is Status.REVIEW and not yes:
        raise CrokinoleError(f"Nothing was booked. {result.message} Accept it with --yes.")
    played, evidence = round_of(result), evidence_of(result)
    try:
        game = store.book(game.id, played, evidence, again=again)
    except RepeatedPhotoError as error:
        if not (can_ask() and typer.confirm(f"{error} Book it again?", err=True)):
            raise CrokinoleError(f"{error} Nothing was booked; --again books it anyway.") from None
        game = store.book(game.id, played, evidence, again=True)
    print_game(game, as_json)


def _ask_number(question: str, lowest: int, highest: int, default: int | None = None) -> int:
    while not lowest <= (answer := typer.prompt(question, default, type=int, err=True)) <= highest:
        warn(f"Give a number from {lowest} to {highest}.")
    return answer


def _ask_twenties(game: Game) -> Mapping[str, int]:
    return {
        color: _ask_number(f"20s set aside by {name} ({color})", 0, game.setup.discs, default=0)
        for name, color in zip(game.setup.side_names, game.setup.colors)
    }


def _settle_doubts(result: "Result") -> "Result":
    if result.status is Status.REVIEW:
        from crokinole.drawing import annotate, to_jpeg

        picture: Path = home() / "review.jpg"
        picture.write_bytes(to_jpeg(annotate(result)))
        warn(f"Each doubt is shown enlarged in {picture}")
    while result.status is Status.REVIEW:
        doubt = result.doubts[0]
        warn(doubt.message, "yellow")
        for number, choice in enumerate(doubt.choices, 1):
            warn(f"  {number}. {choice.label}")
        warn("  0. Do not book this round")
        number = _ask_number("Your call", 0, len(doubt.choices))
        if not number:
            raise CrokinoleError("Nothing was booked. Take another photo, or use --totals.")
        result = result.corrected(doubt.choices[number - 1].correction)
    return result
