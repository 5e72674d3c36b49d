"""Routes of the live view, which exist while `watch` runs."""

from typing import Any, Literal

import cv2
import numpy as np
from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel

from crokinole.drawing import to_jpeg
from crokinole.live.captions import event_caption, shot_caption
from crokinole.live.session import Session
from crokinole.web.scene import Change, pixels_of, scene

PICTURE_WIDTH_PX = 1280
REPLAY_STILLS = 48


class Twenty(BaseModel):
    color: str
    by: Literal[1, -1]


class Verdict(BaseModel):
    foul: bool


def live_state(session: Session) -> dict[str, Any]:
    state = session.state()
    for key, caption in (("shot", shot_caption), ("round", event_caption)):
        if state[key]:
            state[key]["caption"] = caption(state[key])
    return state


def live_routes(session: Session) -> APIRouter:
    router = APIRouter(prefix="/api/live")

    @router.get("/scene")
    def current_scene() -> dict[str, Any]:
        result, play = session.result(), session.engine.play
        if result is None:
            return {"size": session.frame and session.frame.bgr.shape[1::-1]}
        paths = play.last_shot.record.paths if play.last_shot and play.terms.referee else ()
        return scene(result) | {"paths": [pixels_of(result, path.points_mm, 5) for path in paths]}

    @router.get("/picture")
    def picture() -> Response:
        if session.frame is None:
            raise HTTPException(404, "No picture has come yet.")
        return Response(to_jpeg(session.frame.bgr, PICTURE_WIDTH_PX, 75), media_type="image/jpeg")

    @router.get("/replay")
    def replay() -> Response:
        """The last shot from above, as square stills in one column."""
        views = session.engine.watcher.replay
        if not views:
            raise HTTPException(404, "There is no shot to replay yet.")
        column = np.vstack([cv2.flip(view, 0) for view in views[:REPLAY_STILLS]])
        return Response(to_jpeg(column, quality=90), media_type="image/jpeg")

    @router.post("/correct")
    def correct(change: Change) -> None:
        if (result := session.result()) is None:
            raise HTTPException(409, "The board is not in view.")
        session.correct(change.correction(result))

    @router.post("/twenty")
    def twenty(change: Twenty) -> None:
        session.change_twenties(change.color, change.by)

    @router.post("/overrule")
    def overrule(verdict: Verdict) -> None:
        session.overrule(foul=verdict.foul)

    router.post("/end")(session.end_round)
    router.post("/undo")(session.undo)
    return router
