"""The web app: one page, and the routes behind it."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from crokinole.games.store import Store
from crokinole.live.session import Session
from crokinole.web.access import Access
from crokinole.web.games import game_routes
from crokinole.web.guard import PAGES, Guard
from crokinole.web.history import history_routes
from crokinole.web.live import live_routes
from crokinole.web.photos import Photos, photo_routes
from crokinole.web.refusals import explain_errors
from crokinole.web.rounds import round_routes
from crokinole.web.screens import screen_routes

STATIC = Path(__file__).with_name("static")

# Windows' registry may call it text/plain, and browsers then refuse to run it.
mimetypes.add_type("text/javascript", ".js")


def create_app(access: Access, sessions: Sequence[Session] = ()) -> FastAPI:
    app = FastAPI(openapi_url=None)
    store, photos = Store(), Photos()
    app.add_middleware(Guard, access=access)
    explain_errors(app)
    for router in (
        screen_routes(store, access, sessions),
        live_routes(store, sessions),
        photo_routes(photos, store),
        game_routes(store),
        round_routes(photos, store),
        history_routes(store),
    ):
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    for path in PAGES:
        app.get(path)(lambda: FileResponse(STATIC / "index.html"))
    return app
