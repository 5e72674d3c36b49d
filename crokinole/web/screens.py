"""Routes that screens follow, and that bring a new screen to its table."""

import io
from collections.abc import Sequence

import segno
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from crokinole.games.database import StorageError
from crokinole.games.records import Game, Place
from crokinole.games.report import GameReport, report_of
from crokinole.games.store import Outlook, Store
from crokinole.live.reports import LiveState
from crokinole.live.session import Session
from crokinole.typed import parse_place
from crokinole.web.access import Access, address_of
from crokinole.web.live import session_at
from crokinole.web.routing import api_router
from crokinole.web.server import lan_address
from scoring.colors import COLORS


class Board(BaseModel):
    table: str
    game: GameReport | None
    live: LiveState | None


class State(Board):
    """What every screen follows. It is whole each time, so nothing can be missed."""

    earlier: GameReport | None
    tables: list[str]
    trouble: str | None
    colors: tuple[str, ...] = COLORS
    lan: bool


class Boards(BaseModel):
    boards: list[Board]
    trouble: None = None  # as in the state, so that a screen takes its last warning down


class Pairing(BaseModel):
    code: str


def screen_routes(store: Store, access: Access, sessions: Sequence[Session]) -> APIRouter:
    router = api_router()

    def board(place: Place, game: Game | None) -> Board:
        session = session_at(sessions, place, game)
        return Board(
            table=game.table if game else place.table,
            game=report_of(game) if game else None,
            live=session.state(game) if session else None,
        )

    @router.get("/state")
    def state(game: int | None = None, table: str | None = None) -> State:
        place, trouble = parse_place(game, table), None
        try:
            outlook = store.outlook(place)
        except StorageError as error:
            outlook, trouble = Outlook(None, None, []), str(error)
        return State(
            **dict(board(place, outlook.game)),
            earlier=report_of(outlook.earlier) if outlook.earlier else None,
            tables=outlook.tables,
            trouble=trouble,
            lan=access.key is not None,
        )

    @router.get("/tables")
    def tables() -> Boards:
        return Boards(boards=[board(Place(table=t), game) for t, game in store.tables().items()])

    @router.get("/qr")
    def qr_code(request: Request, table: str | None = None) -> Response:
        """The way to a table for a phone, with the key."""
        host, port = request.scope["server"]
        host = lan_address() if access.key and host.startswith("127.") else host
        address = address_of("/", None if table is None else parse_place(None, table), access.key)
        picture = io.BytesIO()
        code = segno.make(f"http://{host}:{port}{address}", micro=False)
        code.save(picture, kind="png", scale=8)
        return Response(picture.getvalue(), media_type="image/png")

    @router.post("/pairing-code")
    def pairing_code() -> Pairing:
        return Pairing(code=access.renew_code())

    return router
