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
from crokinole.live.view import PATH_HEIGHT_MM
from crokinole.parsing import parse_place
from crokinole.web.routing import api_router
from crokinole.web.scene import CorrectionRequest, Polyline, Scene, pixels_of, scene
from crokinole_imaging.sampling import size_wh_of

LIVE_PICTURE_WIDTH_PX, LIVE_PICTURE_QUALITY = 1280, 75
REPLAY_QUALITY = 90  # higher, since people look closely at small stills
REPLAY_STILLS = 48  # the shot's first, in which its first contact falls


class TwentyChange(BaseModel):
    color: str
    by: Literal[1, -1]


class OverruleRequest(BaseModel):
    foul: bool


class PracticeSwitch(BaseModel):
    on: bool


class UndoRequest(BaseModel):
    step: str | None = None


class NoBoardYet(BaseModel):
    size: tuple[int, int] | None  # of the picture, once one has come


class LiveScene(Scene):
    paths: list[Polyline]  # of the last shot


def session_at(sessions: Sequence[Session], place: Place, game: Game | None) -> Session | None:
    """The camera that a screen shows beside `game`. One that books nothing shows everywhere."""
    for session in sessions:
        view = session.view
        if view.place is None or view.place.is_same(place):
            return session
        if game is None:
            continue
        if view.round_state.settings.game_id == game.id or (view.game and view.game.id == game.id):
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
    def current_scene(game: int | None = None, table: str | None = None) -> LiveScene | NoBoardYet:
        session = camera(game, table)
        result, frame = session.result(), session.frame
        if result is None:
            return NoBoardYet(size=size_wh_of(frame.bgr) if frame else None)
        shot = session.view.round_state.refereed_shot
        paths = shot.record.paths if shot else ()
        lines = [pixels_of(result, path.points_mm, PATH_HEIGHT_MM) for path in paths]
        return LiveScene(**dict(scene(result)), paths=lines)

    @router.get("/picture")
    def picture(game: int | None = None, table: str | None = None) -> Response:
        if (frame := camera(game, table).frame) is None:
            raise HTTPException(404, "No picture has come yet.")
        return Response(
            to_jpeg(frame.bgr, LIVE_PICTURE_WIDTH_PX, LIVE_PICTURE_QUALITY), media_type="image/jpeg"
        )

    @router.get("/replay")
    def replay(game: int | None = None, table: str | None = None) -> Response:
        """The last shot from above, as square stills in one column."""
        views = camera(game, table).watcher.replay
        if not views:
            raise HTTPException(404, "There is no shot to replay yet.")
        # Flipped, since the board's y runs up and a picture's runs down.
        column = np.vstack([cv2.flip(view, 0) for view in views[:REPLAY_STILLS]])
        return Response(to_jpeg(column, quality=REPLAY_QUALITY), media_type="image/jpeg")

    @router.post("/correct")
    def correct(
        change: CorrectionRequest, game: int | None = None, table: str | None = None
    ) -> LiveState:
        session = camera(game, table)
        if (result := session.result()) is None:
            raise HTTPException(409, "The board is not in view.")
        session.correct(change.correction(result))
        return session.state()

    @router.post("/twenty")
    def twenty(
        change: TwentyChange, game: int | None = None, table: str | None = None
    ) -> LiveState:
        session = camera(game, table)
        session.change_twenties(change.color, change.by)
        return session.state()

    @router.post("/overrule")
    def overrule(
        verdict: OverruleRequest, game: int | None = None, table: str | None = None
    ) -> LiveState:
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
        shown: UndoRequest | None = None, game: int | None = None, table: str | None = None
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
    def practice(
        wanted: PracticeSwitch, game: int | None = None, table: str | None = None
    ) -> LiveState:
        session = camera(game, table)
        session.practise(wanted.on)
        return session.state()

    @router.post("/book")
    def book(game: int | None = None, table: str | None = None) -> LiveState:
        """Book the round on the board, and those that follow, at that place."""
        session = camera(game, table)
        if game is None and table is None:
            session.book_at(session.view.place or Place())
        else:
            session.book_at(parse_place(game, table))
        return session.state()

    return router
