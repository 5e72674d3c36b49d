"""What a scoreboard shows of a game and its camera, so that the screens need know no rule."""

from dataclasses import dataclass, replace

from crokinole.games.report import GameReport
from crokinole.live.reports import LiveState
from crokinole.paints import paint_of
from scoring.rules import RULE_SETS


@dataclass(frozen=True)
class Column:
    name: str
    color: str
    paint: str
    points: int | None  # in the game, if there is one
    running: int | None  # in the round on the board, if it is watched and not hidden
    twenties: int | None  # likewise
    discs_left: int | None
    has_hammer: bool
    is_winner: bool
    tags: list[str]

    @property
    def details(self) -> str:
        sunk = [f"{self.twenties} x 20"] if self.twenties else []
        left = [] if self.discs_left is None else [f"{self.discs_left} left"]
        return "  ·  ".join([*sunk, *left, *["Hammer"] * self.has_hammer])


@dataclass(frozen=True)
class Scoreboard:
    sides: list[Column]
    watched: bool  # a camera follows this board's round
    round_over: bool  # that round has ended, and its discs are not yet cleared
    hidden: bool  # the running score and the hammer are kept from the players
    trouble: str  # the camera's
    held: str  # what waits for a person
    foul: str
    heading: str  # the game's format, and how far it has got
    verdict: str  # once it has ended


def scoreboard(
    game: GameReport | None,
    live: LiveState | None,
    *,
    earlier: GameReport | None = None,
    hide: bool | None = None,
    one_board: bool = True,
) -> Scoreboard:
    """`hide` overrides what the rules say of hiding."""
    trouble = live.trouble if live and (live.booking or one_board) else ""
    if live and not _shows_this_round(live, game, one_board):
        live = None
    if hide is None:
        hide = RULE_SETS[game.rules].hides_score if game else bool(live and live.tournament)
    sides: list[tuple[str, str, int | None]]
    if game:
        sides = [(side.name, side.color, side.points) for side in game.sides]
    else:
        sides = [(s.color.capitalize(), s.color, None) for s in live.sides] if live else []
    columns = [_column(game, live, index, *side, hide=hide) for index, side in enumerate(sides)]
    return Scoreboard(
        sides=columns,
        watched=live is not None,
        round_over=bool(live and live.over),
        hidden=hide,
        trouble=trouble,
        held=_held(game, earlier),
        foul=live.shot.caption if live and live.shot and live.shot.foul else "",
        heading=_heading(game) if game else "",
        verdict=_verdict(game) if game and game.finished else "",
    )


def _column(
    game: GameReport | None,
    live: LiveState | None,
    index: int,
    name: str,
    color: str,
    points: int | None,
    *,
    hide: bool,
) -> Column:
    own = next((side for side in live.sides if side.color == color), None) if live else None
    is_told = live and (live.over or not hide)
    column = Column(
        name=name,
        color=color,
        paint=paint_of(color),
        points=points,
        running=(own.total if own else 0) if is_told else None,
        twenties=(own.twenties if own else 0) if is_told else None,
        discs_left=own.discs_left if own and live and not live.over else None,
        has_hammer=bool(game and game.hammer in game.teams[index] and not hide),
        is_winner=bool(game and game.winner == name),
        tags=_turn(game, live, index, color),
    )
    left = [] if column.discs_left is None else [f"{column.discs_left} left"]
    hammer, winner = ["Hammer"] * column.has_hammer, ["Winner"] * column.is_winner
    return replace(column, tags=[*column.tags, *hammer, *left, *winner])


def _heading(game: GameReport) -> str:
    length = f"to {game.to}" if game.to else f"{game.rounds_to_play} rounds"
    progress = f" · Round {game.round_in_play}" if game.round_in_play else ""
    return f"{game.rules.capitalize()}, {length}{progress}"


def _verdict(game: GameReport) -> str:
    return f"Winner: {game.winner}" if game.winner else "A draw"


def _shows_this_round(live: LiveState, game: GameReport | None, one_board: bool) -> bool:
    """Not a round of another game, nor one from a camera that could be at any of several boards."""
    if live.practice or (game and game.round_in_play is None):
        return False
    return (game is None or live.game_id == game.id) if live.booking else one_board


def _turn(game: GameReport | None, live: LiveState | None, side: int, color: str) -> list[str]:
    team = game.teams[side] if game else ()

    def tag(player: str | None, doing: str) -> str:
        return f"{player} {doing}" if len(team) > 1 and player in team else doing.capitalize()

    if live and live.turn == color:
        return [tag(live.shooter, "to shoot")]
    if game and game.next_starter in team and not (live and live.shooting):
        return [tag(game.next_starter, "starts")]
    return []


def _held(*games: GameReport | None) -> str:
    held = [played for game in games if game for played in game.held]
    if len(held) == 1:
        return f"A round of {'-'.join(map(str, held[0].totals))} is held. Confirm it on a phone."
    return f"{len(held)} rounds are held. Confirm them on a phone." if held else ""
