"""`crokinole game round`: from typed totals, or from photos with the players' say."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crokinole.cli import options
from crokinole.cli.report import print_result, remind_of_twenties
from crokinole.cli.score import annotated, in_order, picture_named
from crokinole.cli.scoreboard import print_game
from crokinole.cli.terminal import can_ask, warn
from crokinole.files import expand, home
from crokinole.games import booking
from crokinole.games.errors import RepeatedError
from crokinole.games.records import Game
from crokinole.games.store import Store
from crokinole.parsing import (
    parse_colors,
    parse_counts,
    parse_overhang,
    parse_place,
    parse_points,
    parse_totals,
)
from scoring.colors import side_meant
from scoring.doubts import Status
from scoring.errors import CrokinoleError, InputError
from scoring.game import Round, missing_twenties

if TYPE_CHECKING:
    from crokinole.result import Result

MAX_PHOTOS = 50  # all are scored, and held in memory, before the first is booked


def book_round(
    photos: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PHOTO", help="Photos or folders, a round each.", show_default=False
        ),
    ] = None,
    totals: options.Totals = None,
    twenties: options.SideTwenties = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Book a result that is for review, unasked.")
    ] = False,
    again: Annotated[
        bool, typer.Option("--again", help="Book a photo that has been booked, once more.")
    ] = False,
    colors: options.Colors = None,
    overhang: options.Overhang = None,
    points: options.Points = None,
    annotate: options.AnnotateFolder = None,
    game_id: options.GameId = None,
    table: options.Table = None,
    as_json: options.AsJson = False,
) -> None:
    """Book a round from each photo, in order, or one from --totals."""
    if bool(photos) == (totals is not None):
        raise InputError("Give either a photo or the totals, written like --totals 60,45")
    store = Store()
    game = store.game(parse_place(game_id, table))
    booking.check_open(game)
    sides, counts = game.setup.colors, game.setup.by_side(parse_counts(twenties))
    if totals is not None:
        played = Round(parse_totals(totals), tuple(counts.get(n, 0) for n in range(len(sides))))
        game = booking.book(store, game.id, played)
        note_missing_twenties(game, played)
        print_game(game, as_json)
        return
    from crokinole.games.photo_round import book_photo, read_for

    for color in parse_colors(colors) or ():
        side_meant(color, sides)
    sources = expand(photos or ())
    if len(sources) > 1 and (twenties or points):
        raise InputError(
            "--twenties and --points are for one photo. Book these one by one, or leave it out: "
            "a terminal then asks for each photo's 20s."
        )
    results = _scored(store, game, sources, overhang, points)
    if len(results) > 1:
        _check_together(store, game, results, reviews=not (yes or can_ask()), repeats=not again)
    for booked, result in enumerate(results):
        try:
            booking.check_open(game)
            if booked:  # the photos before it have taught the game
                result = read_for(store, game, result, result.position.overhang_mm)
            result = result.with_twenties({sides[side]: count for side, count in counts.items()})
            if can_ask():
                result = _asked_about(game, result, twenties=not twenties, doubts=not yes)
            if not as_json:
                print_result(result)
            if annotate:
                warn(f"Annotated picture: {annotated(result, annotate)}")
            if not yes:
                _check_reviewed(result)
            try:
                game = book_photo(store, game.id, result, again=again or len(results) > 1)
            except RepeatedError as error:
                allow_repeat(error)
                game = book_photo(store, game.id, result, again=True)
        except CrokinoleError as error:
            if not booked:
                raise
            print_game(game, as_json)
            left = ", ".join(sources[booked:])
            raise CrokinoleError(f"{booked} booked, but not {left}. {error}") from None
    if not (as_json or twenties or can_ask()):
        remind_of_twenties(results[-1])
    print_game(game, as_json)


def note_missing_twenties(game: Game, played: Round) -> None:
    if note := missing_twenties(game.setup, played):
        warn(f"{note} They break ties in the standings: `game edit ROUND --twenties` adds them.")


def allow_repeat(error: CrokinoleError) -> None:
    """Return only if a person says that it is to be booked again."""
    if not (can_ask() and typer.confirm(f"{error} Book it again?", err=True)):
        raise CrokinoleError(f"{error} Nothing was booked; --again books it anyway.") from None


def _scored(
    store: Store, game: Game, sources: Sequence[str], overhang: str | None, points: str | None
) -> list["Result"]:
    from crokinole.games.photo_round import score_for

    if len(sources) > MAX_PHOTOS:
        raise InputError(f"That is {len(sources)} photos. Book at most {MAX_PHOTOS} at a time.")
    overhang_mm, pixels = parse_overhang(overhang), parse_points(points)

    def work(source: str) -> "Result":
        result = score_for(
            store, game, picture_named(source), overhang_mm=overhang_mm, points=pixels
        )
        if not result.scored:
            raise CrokinoleError(f"{source}: {result.message} Nothing was booked.")
        return replace(result, source=source)

    return list(in_order(work, sources))


def _check_together(
    store: Store, game: Game, results: list["Result"], *, reviews: bool, repeats: bool
) -> None:
    """Whatever would stop several photos halfway stops them before the first."""
    from crokinole.games.photo_round import digest_of

    earlier: dict[str, str] = {}
    for result in results:
        if reviews:
            _check_reviewed(result)
        digest = digest_of(result)
        if repeats and digest in earlier:
            allow_repeat(InputError(f"{result.source} is the same photo as {earlier[digest]}."))
        elif repeats:
            try:
                booking.check_not_booked(store, game, digest, f"photo, {result.source}")
            except RepeatedError as error:
                allow_repeat(error)
        earlier[digest] = result.source


def _check_reviewed(result: "Result") -> None:
    if result.status is Status.REVIEW:
        raise CrokinoleError(
            f"{result.source} was not booked. {result.message} Accept it with --yes."
        )


def _asked_about(game: Game, result: "Result", *, twenties: bool, doubts: bool) -> "Result":
    warn(f"Round {len(game.rounds) + 1}: {result.source}", "bold")
    result = result.with_twenties(_ask_twenties(game)) if twenties else result
    return _settle_doubts(result) if doubts else result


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
            raise CrokinoleError("That round was not booked. Take another photo, or use --totals.")
        result = result.corrected(doubt.choices[number - 1].correction)
    return result
