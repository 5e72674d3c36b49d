"""Routes that take a video in pieces, and say how far it is scored."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel, Field

from crokinole.games import booking
from crokinole.games.records import Game, Place
from crokinole.games.store import Store
from crokinole.live.upload import CANCELLED, PIECE_BYTES, Stage, Upload
from crokinole.live.uploads import Uploads
from crokinole.web.guard import whole_body
from crokinole.web.rates import CHANGES_PER_SECOND, POLLS_PER_SECOND, at_most
from crokinole.web.routing import api_router

PIECES_PER_SECOND = 50  # of 4 MB: faster than gigabit Ethernet


class NewVideo(BaseModel):
    game: int
    name: Annotated[str, Field(max_length=300)]
    size_bytes: int


class VideoReply(BaseModel):
    id: str
    name: str
    stage: Stage
    size_bytes: int
    received_bytes: int
    share: float  # of the present stage
    rounds: int
    message: str
    piece_bytes: int = PIECE_BYTES  # the most that one request may hold


class Videos(BaseModel):
    videos: list[VideoReply]


def _found(upload: Upload, game: Game | None) -> str:
    requests = upload.progress.requests
    count = sum(stored.request in requests for stored in game.held) if game else 0
    if not count:
        return "None of its rounds is left to check." if requests else ""
    return f"{'One round is' if count == 1 else f'{count} rounds are'} held for you to check."


def _message(upload: Upload, game: Game | None, share: float) -> str:
    if upload.is_stalled:
        return f"Sending stopped at {share:.0%}. To go on from there, choose the same video again."
    found, trouble = _found(upload, game), upload.progress.trouble
    return {
        Stage.SENDING: "Sending. Keep the page open.",
        Stage.WAITING: "Waiting for another video to be scored.",
        Stage.SCORING: f"Scoring. {found}",
        Stage.DONE: found or "No round was played in it.",
        Stage.FAILED: f"{trouble[:1].upper()}{trouble[1:]} {found}",
    }[upload.stage].strip()


def _reply(upload: Upload, store: Store) -> VideoReply:
    game = store.find(Place(upload.game_id)) if upload.progress.requests else None
    if upload.stage is Stage.SENDING:
        share = upload.received_bytes / upload.size_bytes
    else:
        share = upload.progress.share
    return VideoReply(
        id=upload.id,
        name=upload.name,
        stage=upload.stage,
        size_bytes=upload.size_bytes,
        received_bytes=upload.received_bytes,
        share=share,
        rounds=len(upload.progress.requests),
        message=_message(upload, game, share),
    )


def video_routes(store: Store, uploads: Uploads) -> APIRouter:
    router = api_router("/videos")
    changes = [at_most(CHANGES_PER_SECOND)]

    def find_upload(video: str) -> Upload:
        for upload in uploads.all:
            if upload.id == video:
                return upload
        raise HTTPException(404, "The scorer no longer has that video. Send it again.")

    @router.get("", dependencies=[at_most(POLLS_PER_SECOND)])
    def videos(game: int) -> Videos:
        its_own = (upload for upload in uploads.all if upload.game_id == game)
        return Videos(videos=[_reply(upload, store) for upload in its_own])

    @router.post("", dependencies=changes)
    def begin(new: NewVideo) -> VideoReply:
        booking.check_open(store.game(Place(new.game)))
        return _reply(uploads.begin(new.name, new.size_bytes, new.game), store)

    @router.post("/piece", dependencies=[at_most(PIECES_PER_SECOND)])
    async def piece(request: Request, video: str, offset: int) -> VideoReply:
        content = await whole_body(request)
        upload = find_upload(video)
        await to_thread.run_sync(uploads.append, upload, offset, content)
        return await to_thread.run_sync(_reply, upload, store)

    @router.post("/cancel", dependencies=changes)
    def cancel(video: str) -> VideoReply:
        upload = find_upload(video)
        upload.stop(CANCELLED)
        return _reply(upload, store)

    return router
