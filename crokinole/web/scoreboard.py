"""What a scoreboard shows of a game and its camera, so that the screens need know no rule."""

from pydantic import BaseModel

from crokinole.games.report import GameReport
from crokinole.live.reports import LiveState
from crokinole.paints import paint_of
from scoring.rules import RULE_SETS


class Column(BaseModel):
    name: str
    color: str
    paint: str
    points: int | None  # in the game, if there is one
    running: int | None  # in the round on the board, if it is watched and not hidden
    tags: list[str]


class Scoreboard(BaseModel):
    sides: list[Column]
    watched: bool  # a camera follows this board's round
    round_over: bool  # that round has ended, and its discs are not yet cleared
    hidden: bool  # the running score and the hammer are kept from the players
    trouble: str  # the camera's
    held: str  # what waits for a person
    foul: str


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
    totals = {side.color: side.total for side in live.sides} if live else {}
    columns = [
        Column(
            name=name,
            color=color,
            paint=paint_of(color),
            points=points,
            running=totals.get(color, 0) if live and (live.over or not hide) else None,
            tags=_tags(game, live, index, color, hide),
        )
        for index, (name, color, points) in enumerate(sides)
    ]
    return Scoreboard(
        sides=columns,
        watched=live is not None,
        round_over=bool(live and live.over),
        hidden=hide,
        trouble=trouble,
        held=_held(game, earlier),
        foul=live.shot.caption if live and live.shot and live.shot.foul else "",
    )


def _shows_this_round(live: LiveState, game: GameReport | None, one_board: bool) -> bool:
    """Not a round of another game, nor one from a camera that could be at any of several boards."""
    if game and game.round_in_play is None:
        return False
    return (game is None or live.game_id == game.id) if live.booking else one_board


def _tags(
    game: GameReport | None, live: LiveState | None, side: int, color: str, hide: bool
) -> list[str]:
    team = game.teams[side] if game else ()

    def tag(player: str | None, doing: str) -> str:
        return f"{player} {doing}" if len(team) > 1 and player in team else doing.capitalize()

    tags = []
    if live and live.turn == color:
        tags.append(tag(live.shooter, "to shoot"))
    elif game and game.next_starter in team and not (live and live.shooting):
        tags.append(tag(game.next_starter, "starts"))
    if game and game.hammer in team and not hide:
        tags.append("Hammer")
    if live and not live.over:
        left = (s.discs_left for s in live.sides if s.color == color)
        tags += [f"{count} left" for count in left if count is not None]
    if game and game.winner == game.sides[side].name:
        tags.append("Winner")
    return tags


def _held(*games: GameReport | None) -> str:
    held = [played for game in games if game for played in game.held]
    if len(held) == 1:
        return f"A round of {'-'.join(map(str, held[0].totals))} is held. Confirm it on a phone."
    return f"{len(held)} rounds are held. Confirm them on a phone." if held else ""
