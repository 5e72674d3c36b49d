"""The live scoreboard in the terminal, and its keys."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Group
from rich.live import Live
from rich.panel import Panel

from crokinole.cli.keys import key_presses
from crokinole.cli.scoreboard import outcome
from crokinole.cli.terminal import can_ask, out, plain, table, warn
from crokinole.live.practice import practice_summary
from crokinole.live.reports import UndoStep
from crokinole.live.session import Session
from scoring.errors import CrokinoleError

ADD_KEYS, STRIKE_KEYS = "1234", "5678"
REFRESH_S = 0.1
HELP = "e end round   o overrule   u undo   r redo   q quit"


def press(session: Session, key: str, asked: UndoStep | None = None) -> UndoStep | None:
    """Act on a key. Returns a step that waits for a yes, to be given back as `asked`."""
    if asked:
        if key == "y":
            session.undo(asked.step)
        return None
    state = session.state()
    for side, add, strike in zip(state.sides, ADD_KEYS, STRIKE_KEYS):
        if key in (add, strike):
            session.change_twenties(side.color, 1 if key == add else -1)
    if key == "u" and state.undo and state.undo.asks_first:
        return state.undo
    if key == "u":
        session.undo(state.undo.step if state.undo else None)
    elif key == "r":
        session.redo()
    elif key == "e":
        session.end_round()
    elif key == "o" and state.shot:
        session.overrule(foul=not state.shot.foul)
    return None


def _panel(session: Session, asked: UndoStep | None) -> Panel:
    state, game = session.state(), session.view.game
    waiting = f"Waiting for {state.waiting_for}" if state.waiting_for else "Watching"
    status = plain(state.trouble, "bold yellow") if state.trouble else plain(waiting, "dim")
    if state.practice:
        tally = plain(practice_summary(state.practice), "bold")
        return Panel(Group(tally, status), title="Practice", subtitle=plain("q quit", "dim"))
    rows = [
        (
            side.color + " (to shoot)" * (side.color == state.turn),
            plain(side.total, "bold"),
            f"{side.twenties}{' (foul)' * (side.color in state.fouled_twenties)}",
            "" if side.discs_left is None else side.discs_left,
            f"{add} / {strike}",
        )
        for side, add, strike in zip(state.sides, ADD_KEYS, STRIKE_KEYS)
    ]
    lines = [plain(message, "yellow") for message in (*state.aiming, state.warning) if message]
    if state.shot:
        lines.append(plain(state.shot.caption, "bold red" if state.shot.foul else ""))
    if game:
        points = map("{} {}".format, game.setup.side_names, game.standing.points)
        lines.append(plain(f"{', '.join(points)}. {outcome(game)}"))
    if asked:
        lines.append(plain(f"{asked.label}? y does it; any other key leaves it.", "bold yellow"))
    elif state.undo:
        lines.append(plain(f"u: {state.undo.label}", "dim"))
    if state.redo:
        lines.append(plain(f"r: {state.redo}", "dim"))
    grid = table(("side", "total", "20s", "discs left", "add / strike a 20"), rows)
    return Panel(Group(grid, *lines, status), subtitle=plain(HELP, "dim"))


@contextmanager
def live_board(session: Session, *, quiet: bool) -> Iterator[Callable[[], bool]]:
    """Gives a function to call after each frame, which says whether to go on."""
    told: dict[str, str] = {}
    asked, shown_at_s = None, 0.0

    def tell(topic: str, news: str) -> None:
        if news and news != told.get(topic):
            warn(news)
        told[topic] = news

    def tell_of_rounds() -> None:
        last = session.view.last
        if last and session.view.place:
            is_held = last.stored and last.stored.held_for
            how = " Use the page, or `crokinole game confirm`." if is_held else ""
            tell("notice", last.notice + how)

    def report() -> bool:
        tell("trouble", "" if session.has_ended else session.trouble)
        tell("warning", session.view.warning if session.view.place else "")
        tell_of_rounds()
        return True

    if quiet or not (can_ask() and out.is_terminal):
        yield report
        return

    def refresh() -> bool:
        nonlocal asked, shown_at_s
        if key := pressed().lower():
            try:
                asked = press(session, key, asked)
            except CrokinoleError as error:
                asked = None
                warn(error, "red")
        tell_of_rounds()
        if key or time.monotonic() - shown_at_s > REFRESH_S:
            shown_at_s = time.monotonic()
            live.update(_panel(session, asked), refresh=True)
        return key != "q"

    with key_presses() as pressed, Live(console=out, auto_refresh=False) as live:
        yield refresh
        live.update(_panel(session, None), refresh=True)
