"""The web app: one page, and the routes behind it."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from crokinole.games.database import StorageError
from crokinole.games.store import ConflictError, NoGameError, RepeatedPhotoError, Store
from crokinole.live.session import Session
from crokinole.web.access import Access
from crokinole.web.games import game_routes
from crokinole.web.guard import PAGES, Guard, refusal
from crokinole.web.live import live_routes, live_state
from crokinole.web.photos import Photos, photo_routes
from scoring.colors import COLORS
from scoring.errors import CrokinoleError

STATIC = Path(__file__).with_name("static")
STATUS_OF = {NoGameError: 404, ConflictError: 409, RepeatedPhotoError: 409, StorageError: 503}

# Windows' registry may call it text/plain, and browsers then refuse to run it.
mimetypes.add_type("text/javascript", ".js")


def create_app(access: Access, session: Session | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    store, photos = Store(), Photos()
    app.add_middleware(Guard, access=access)
    app.include_router(photo_routes(photos, store))
    app.include_router(game_routes(photos, store))
    if session:
        app.include_router(live_routes(session))
    app.mount("/static", StaticFiles(directory=STATIC))
    for path in PAGES:
        app.get(path)(lambda: FileResponse(STATIC / "index.html"))

    @app.get("/api/state")
    def state() -> dict[str, Any]:
        """What every screen follows. It is whole each time, so nothing can be missed."""
        games, trouble = [], None
        try:
            pinned = session.pinned_game_id if session else None
            games = [store.game(pinned)] if pinned else store.games(1)
        except StorageError as error:
            trouble = str(error)
        return {
            "game": games[0].as_dict() if games else None,
            "live": live_state(session) if session else None,
            "trouble": trouble,
            "colors": COLORS,
            "lan": access.key is not None,
        }

    @app.post("/api/pairing-code")
    def pairing_code() -> dict[str, str]:
        return {"code": access.renew_code()}

    @app.exception_handler(CrokinoleError)
    def explain(_: Request, error: CrokinoleError) -> Response:
        body = {"message": str(error), "repeated": isinstance(error, RepeatedPhotoError)}
        return JSONResponse(body, STATUS_OF.get(type(error), 400))

    @app.exception_handler(HTTPException)
    def restate(_: Request, error: HTTPException) -> Response:
        return refusal(error.status_code, error.detail)

    @app.exception_handler(RequestValidationError)
    def name_the_field(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:])) or "request"
        return refusal(400, f"Check the {field}: {first['msg']}.")

    return app
