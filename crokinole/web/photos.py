"""Routes that score a photo and its corrections."""

import secrets
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Form, HTTPException, Response, UploadFile
from fastapi.responses import FileResponse, JSONResponse
from pydantic import BaseModel, Field

from crokinole import samples
from crokinole.drawing import annotate, to_jpeg
from crokinole.games.photo_round import score_for
from crokinole.games.records import Place
from crokinole.games.store import Store
from crokinole.parsing import parse_colors, parse_overhang, parse_points, parse_twenties
from crokinole.pipeline import score
from crokinole.result import Result
from crokinole.sides import SideAction, with_sides_changed
from crokinole.web.routing import api_router
from crokinole.web.scene import CorrectionRequest, Scene, scene

SCORED_AT_ONCE = 2  # other uploads wait their turn on disk
PHOTOS_KEPT = 16  # two for each of a club's boards
MAX_CORRECTIONS = 500  # each is applied again at every request
SHOWN_WIDTH_PX = 2100  # enough to zoom in on a disc, and quick over Wi-Fi
SHOWN_QUALITY = 85
FormText = Annotated[str | None, Form()]


class SideChange(BaseModel):
    action: SideAction
    color: str
    to: str = ""


class Review(BaseModel):
    """All that a person has said about a photo. The page keeps it, so it outlives the server."""

    photo: str
    corrections: list[CorrectionRequest | SideChange] = Field(
        default=[], max_length=MAX_CORRECTIONS
    )
    twenties: dict[str, int] = {}


class PhotoScene(Scene):
    photo: str


class Photos:
    """The last few photos, as they were first scored."""

    def __init__(self) -> None:
        self._results: OrderedDict[str, Result] = OrderedDict()

    def keep(self, result: Result) -> str:
        name = secrets.token_hex(12)
        self._results[name] = result
        while len(self._results) > PHOTOS_KEPT:
            self._results.popitem(last=False)
        return name

    def reviewed(self, review: Review) -> Result:
        result = self._results.get(review.photo)
        if result is None:
            raise HTTPException(410, "That photo is no longer here. Send it again.")
        for change in review.corrections:
            if isinstance(change, SideChange):
                position = with_sides_changed(
                    result.position, change.action, change.color, change.to
                )
                result = replace(result, position=position)
            else:
                result = result.corrected(change.correction(result))
        return result.with_twenties(review.twenties) if result.scored else result


def photo_routes(photos: Photos, store: Store) -> APIRouter:
    router = api_router()
    limiter = CapacityLimiter(SCORED_AT_ONCE)

    async def score_upload(photo: UploadFile, scorer: Callable[[bytes], Result]) -> Result:
        result = await to_thread.run_sync(lambda: scorer(photo.file.read()), limiter=limiter)
        return replace(result, source=photo.filename or "")

    @router.post("/score")
    async def score_photo(
        photo: UploadFile,
        colors: FormText = None,
        twenties: FormText = None,
        overhang: FormText = None,
    ) -> Response:
        scorer = partial(
            score,
            colors=parse_colors(colors),
            twenties=parse_twenties([twenties] if twenties else None),
            overhang_mm=parse_overhang(overhang),
        )
        result = await score_upload(photo, scorer)
        return JSONResponse(result.as_dict(), 200 if result.scored else 422)

    @router.post("/photos")
    async def keep_photo(
        photo: UploadFile, game: Annotated[int | None, Form()] = None, points: FormText = None
    ) -> PhotoScene:
        scorer: Callable[..., Result] = score
        if game is not None:
            stored_game = await to_thread.run_sync(store.game, Place(game))
            scorer = partial(score_for, store, stored_game)
        result = await score_upload(photo, partial(scorer, points=parse_points(points)))
        return PhotoScene(**dict(scene(result)), photo=photos.keep(result))

    @router.post("/review")
    def review_photo(review: Review) -> PhotoScene:
        return PhotoScene(**dict(scene(photos.reviewed(review))), photo=review.photo)

    @router.post("/review/picture")
    def marked_picture(review: Review) -> Response:
        return Response(to_jpeg(annotate(photos.reviewed(review))), media_type="image/jpeg")

    @router.get("/photos/{name}")
    def picture(name: str) -> Response:
        photo = photos.reviewed(Review(photo=name)).photo
        if photo is None:
            raise HTTPException(404, "That file was no picture.")
        return Response(to_jpeg(photo.bgr, SHOWN_WIDTH_PX, SHOWN_QUALITY), media_type="image/jpeg")

    @router.get("/sample")
    def sample() -> Response:
        return FileResponse(samples.PHOTO)

    return router
