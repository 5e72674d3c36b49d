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
from crokinole.web.addresses import Address, addresses_to_offer
from crokinole.web.live import session_at
from crokinole.web.routing import api_router
from scoring.colors import COLORS
from scoring.errors import InputError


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


class Addresses(BaseModel):
    """Where other devices may reach this server, the likeliest first."""

    addresses: list[Address]
    port: int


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

    @router.get("/addresses")
    def addresses(request: Request) -> Addresses:
        reached_at, port = request.scope["server"]
        if access.key is None:
            return Addresses(addresses=[Address(reached_at)], port=port)
        proven = None if reached_at.startswith("127.") else reached_at
        return Addresses(addresses=addresses_to_offer(access.host, proven), port=port)

    @router.get("/qr")
    def qr_code(request: Request, table: str | None = None, host: str | None = None) -> Response:
        """The way to a table for a phone, with the key."""
        offer = addresses(request)
        hosts = [address.host for address in offer.addresses]
        if host and host not in hosts:  # the key is sent to no other computer
            raise InputError(f"{host} is not this computer. Choose from: {', '.join(hosts)}.")
        path = address_of("/", None if table is None else parse_place(None, table), access.key)
        picture = io.BytesIO()
        code = segno.make(f"http://{host or hosts[0]}:{offer.port}{path}", micro=False)
        code.save(picture, kind="png", scale=8)
        return Response(picture.getvalue(), media_type="image/png")

    @router.post("/pairing-code")
    def pairing_code() -> Pairing:
        return Pairing(code=access.renew_code())

    return router
