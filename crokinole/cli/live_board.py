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
from crokinole.live.captions import shot_caption
from crokinole.live.session import Session
from scoring.errors import CrokinoleError
from vision.live.watcher import NO_BOARD

ADD_KEYS, STRIKE_KEYS = "1234", "5678"
REFRESH_S = 0.1
HELP = "e end round   o overrule   u undo   q quit"


def press(session: Session, key: str) -> None:
    state = session.state()
    for side, add, strike in zip(state["sides"], ADD_KEYS, STRIKE_KEYS):
        if key in (add, strike):
            session.change_twenties(side["color"], 1 if key == add else -1)
    if key == "e":
        session.end_round()
    elif key == "u":
        session.undo()
    elif key == "o" and state["shot"]:
        session.overrule(foul=not state["shot"]["foul"])


def _panel(session: Session) -> Panel:
    state, game = session.state(), session.game
    rows = [
        (
            side["color"] + " (to shoot)" * (side["color"] == state["turn"]),
            plain(side["total"], "bold"),
            f"{side['twenties']}{' (foul)' * (side['color'] in state['fouled_twenties'])}",
            "" if side["discs_left"] is None else side["discs_left"],
            f"{add} / {strike}",
        )
        for side, add, strike in zip(state["sides"], ADD_KEYS, STRIKE_KEYS)
    ]
    lines = [plain(message, "yellow") for message in state["aiming"]]
    if state["shot"]:
        lines.append(
            plain(shot_caption(state["shot"]), "bold red" if state["shot"]["foul"] else "")
        )
    if game:
        points = map("{} {}".format, game.setup.side_names, game.standing.points)
        lines.append(plain(f"{', '.join(points)}. {outcome(game)}"))
    waiting = state["waiting_for"]
    lines.append(plain(f"Waiting for {waiting}" if waiting else "Watching", "dim"))
    grid = table(("side", "total", "20s", "discs left", "add / strike a 20"), rows)
    return Panel(Group(grid, *lines), subtitle=plain(HELP, "dim"))


@contextmanager
def live_board(session: Session, *, quiet: bool) -> Iterator[Callable[[], bool]]:
    """Gives a function to call after each frame, which says whether to go on."""
    told, shown_at_s = {"notice": "", "waiting": ""}, 0.0

    def tell(topic: str, news: str) -> None:
        if news != told[topic] and news:
            warn(news)
        told[topic] = news

    def report() -> bool:
        no_board = session.engine.watcher.waiting_for == NO_BOARD
        lost = session.interruption or NO_BOARD * no_board
        tell("waiting", f"Waiting for {lost}" if lost else "")
        tell("notice", session.notice)
        return True

    if quiet or not (can_ask() and out.is_terminal):
        yield report
        return

    def refresh() -> bool:
        nonlocal shown_at_s
        key = pressed().lower()
        try:
            press(session, key)
        except CrokinoleError as error:
            warn(error, "red")
        if key or time.monotonic() - shown_at_s > REFRESH_S:
            shown_at_s = time.monotonic()
            tell("notice", session.notice)
            live.update(_panel(session), refresh=True)
        return key != "q"

    with key_presses() as pressed, Live(console=out, auto_refresh=False) as live:
        yield refresh
        live.update(_panel(session), refresh=True)
