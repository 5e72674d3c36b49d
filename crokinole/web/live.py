"""Routes of the live view: a camera's round, and what people say of it."""

from collections.abc import Sequence
from typing import Literal

import cv2
import numpy as np
from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel

from crokinole.drawing import to_jpeg
from crokinole.games.records import Game, Place
from crokinole.games.store import Store
from crokinole.live.reports import LiveState
from crokinole.live.session import Session
from crokinole.parsing import parse_place
from crokinole.web.routing import api_router
from crokinole.web.scene import Change, Line, Scene, pixels_of, scene

PICTURE_WIDTH_PX = 1280
REPLAY_STILLS = 48


class Twenty(BaseModel):
    color: str
    by: Literal[1, -1]


class Verdict(BaseModel):
    foul: bool


class Wanted(BaseModel):
    on: bool


class Undo(BaseModel):
    step: str | None = None


class Waiting(BaseModel):
    size: tuple[int, int] | None


class LiveScene(Scene):
    paths: list[Line]


def session_at(sessions: Sequence[Session], place: Place, game: Game | None) -> Session | None:
    """The camera that a screen shows beside `game`. One that books nothing shows everywhere."""
    for session in sessions:
        view = session.view
        if view.place is None or view.place.is_same(place):
            return session
        if game and game.id in (view.log.play.settings.game_id, view.game and view.game.id):
            return session
    return None


def live_routes(store: Store, sessions: Sequence[Session]) -> APIRouter:
    """Each takes the `game` or the `table` whose camera is meant."""
    router = api_router("/live")

    def camera(game: int | None, table: str | None) -> Session:
        if len(sessions) == 1 and game is None and table is None:
            return sessions[0]
        place = parse_place(game, table)
        if session := session_at(sessions, place, store.find(place)):
            return session
        raise HTTPException(404, "No camera is watching this board.")

    @router.get("/scene")
    def current_scene(game: int | None = None, table: str | None = None) -> LiveScene | Waiting:
        session = camera(game, table)
        result, play, frame = session.result(), session.view.log.play, session.frame
        if result is None:
            return Waiting(size=(frame.bgr.shape[1], frame.bgr.shape[0]) if frame else None)
        paths = play.last_shot.record.paths if play.last_shot and play.settings.referee else ()
        lines = [pixels_of(result, path.points_mm, 5) for path in paths]
        return LiveScene(**dict(scene(result)), paths=lines)

    @router.get("/picture")
    def picture(game: int | None = None, table: str | None = None) -> Response:
        if (frame := camera(game, table).frame) is None:
            raise HTTPException(404, "No picture has come yet.")
        return Response(to_jpeg(frame.bgr, PICTURE_WIDTH_PX, 75), media_type="image/jpeg")

    @router.get("/replay")
    def replay(game: int | None = None, table: str | None = None) -> Response:
        """The last shot from above, as square stills in one column."""
        views = camera(game, table).watcher.replay
        if not views:
            raise HTTPException(404, "There is no shot to replay yet.")
        column = np.vstack([cv2.flip(view, 0) for view in views[:REPLAY_STILLS]])
        return Response(to_jpeg(column, quality=90), media_type="image/jpeg")

    @router.post("/correct")
    def correct(change: Change, game: int | None = None, table: str | None = None) -> LiveState:
        session = camera(game, table)
        if (result := session.result()) is None:
            raise HTTPException(409, "The board is not in view.")
        session.correct(change.correction(result))
        return session.state()

    @router.post("/twenty")
    def twenty(change: Twenty, game: int | None = None, table: str | None = None) -> LiveState:
        session = camera(game, table)
        session.change_twenties(change.color, change.by)
        return session.state()

    @router.post("/overrule")
    def overrule(verdict: Verdict, game: int | None = None, table: str | None = None) -> LiveState:
        session = camera(game, table)
        session.overrule(foul=verdict.foul)
        return session.state()

    @router.post("/end")
    def end(game: int | None = None, table: str | None = None) -> LiveState:
        session = camera(game, table)
        session.end_round()
        return session.state()

    @router.post("/undo")
    def undo(
        shown: Undo | None = None, game: int | None = None, table: str | None = None
    ) -> LiveState:
        session = camera(game, table)
        session.undo(shown.step if shown else None)
        return session.state()

    @router.post("/redo")
    def redo(game: int | None = None, table: str | None = None) -> LiveState:
        session = camera(game, table)
        session.redo()
        return session.state()

    @router.post("/practice")
    def practice(wanted: Wanted, game: int | None = None, table: str | None = None) -> LiveState:
        session = camera(game, table)
        session.practise(wanted.on)
        return session.state()

    @router.post("/book")
    def book(game: int | None = None, table: str | None = None) -> LiveState:
        """Book the round on the board, and those that follow, at that place."""
        session = camera(game, table)
        named = game is not None or table is not None
        session.book_at(parse_place(game, table) if named else session.view.place or Place())
        return session.state()

    return router
