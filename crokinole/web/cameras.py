"""Routes that start, feed, aim and stop a table's camera."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from ipaddress import ip_address
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import BaseModel, Field

from crokinole.drawing import to_jpeg
from crokinole.games.records import Place
from crokinole.games.store import Store
from crokinole.live.aiming import aim_of, rings_px
from crokinole.live.cameras import REPLACED, STOPPED, Cameras
from crokinole.live.sources import Frame, Source
from crokinole.live.sources.browser import BrowserCamera
from crokinole.live.sources.camera import Camera, camera_names, snapshot
from crokinole.live.sources.stream import Stream
from crokinole.live.speech import Line, speech
from crokinole.live.watch import Watch
from crokinole.parsing import parse_place
from crokinole.web import scene
from crokinole.web.access import Access, address_of
from crokinole.web.guard import host_of, whole_body
from crokinole.web.live import session_at
from crokinole.web.rates import at_most
from crokinole.web.routing import api_router
from crokinole.web.server import port_of
from scoring.errors import InputError

PREVIEW_WIDTH_PX = 640
CHANGES_A_SECOND, LOOKS_A_SECOND, BATCHES_A_SECOND = 5, 50, 100


class Kind(StrEnum):
    BROWSER = "browser"
    COMPUTER = "computer"
    STREAM = "stream"
    VIDEO = "video"  # only `watch` plays one


class Start(BaseModel):
    """One of the first three."""

    sender: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    device: int | None = None
    address: Annotated[str, Field(max_length=2000, pattern=r"^[^\x00]*$")] | None = None
    replace: bool = False


class Preview(BaseModel):
    device: int


class Running(BaseModel):
    kind: Kind
    name: str
    advice: str
    ready: bool
    fps: float | None
    seen: int
    dropped: int
    size: tuple[int, int] | None
    rings: list[scene.Line]


class CameraReply(BaseModel):
    camera: Running | None
    notice: str  # why the last camera here was stopped, if no person did that
    is_the_computer: bool  # that asked


class Received(BaseModel):
    """Counts of the camera's frames so far."""

    seen: int
    dropped: int


class Device(BaseModel):
    device: int
    name: str


class Devices(BaseModel):
    devices: list[Device]


class SecurePage(BaseModel):
    address: str


class Speech(BaseModel):
    lines: list[Line]


def is_the_computer(request: Request) -> bool:
    """By the peer's address, which no header can change."""
    peer, reached_at = request.scope["client"][0], request.scope["server"][0]
    return ip_address(peer).is_loopback or peer == reached_at


def only_the_computer(request: Request) -> None:
    if not is_the_computer(request):
        raise HTTPException(403, "Only the computer itself may open its cameras or a stream.")


def _jpeg(frame: Frame) -> Response:
    return Response(to_jpeg(frame.bgr, PREVIEW_WIDTH_PX), media_type="image/jpeg")


def _kind_of(source: Source) -> Kind:
    kinds = {BrowserCamera: Kind.BROWSER, Camera: Kind.COMPUTER, Stream: Kind.STREAM}
    return kinds.get(type(source), Kind.VIDEO)


def _running(watch: Watch, *, is_behind: bool) -> Running:
    session, source, frame, fps = watch.session, watch.source, watch.frame, watch.fps
    aim = aim_of(session, frame, fps, is_behind=is_behind)
    return Running(
        kind=_kind_of(source),
        name=source.name,
        advice=aim.advice,
        ready=aim.ready,
        fps=fps and round(fps, 1),
        seen=watch.seen,
        dropped=source.dropped,
        size=(frame.bgr.shape[1], frame.bgr.shape[0]) if frame else None,
        rings=rings_px(session).round(1).tolist(),
    )


def camera_routes(store: Store, access: Access, cameras: Cameras) -> APIRouter:
    """Each takes the `game` or the `table` whose camera is meant."""
    router = api_router()
    changes, looks = [at_most(CHANGES_A_SECOND)], [at_most(LOOKS_A_SECOND)]
    own_changes = [*changes, Depends(only_the_computer)]

    def watch_at(place: Place) -> Watch | None:
        return cameras.watch_of(session_at(cameras.sessions, place, store.find(place)))

    def watch_through(device: int) -> Watch | None:
        sources = ((watch, watch.source) for watch in cameras.watches)
        return next((w for w, s in sources if isinstance(s, Camera) and s.device == device), None)

    def open_camera(device: int) -> Camera:
        names = cameras.on_main_thread(camera_names)
        if device not in names:
            raise InputError("That camera is no longer there. Plug it in, and look again.")
        if watch_through(device):
            raise HTTPException(409, f"{names[device]} is already watching a table. Stop it first.")
        return cameras.on_main_thread(partial(Camera, device, names[device]))

    @router.get("/camera", dependencies=looks)
    def camera(request: Request, game: int | None = None, table: str | None = None) -> CameraReply:
        place = parse_place(game, table)
        watch, why = watch_at(place), cameras.why_stopped_at(place)
        return CameraReply(
            camera=_running(watch, is_behind=cameras.load.is_behind) if watch else None,
            notice="" if watch or why in (STOPPED, REPLACED) else why,
            is_the_computer=is_the_computer(request),
        )

    @router.get("/camera/picture", dependencies=looks)
    def picture(game: int | None = None, table: str | None = None) -> Response:
        """As the camera has it. The live view's is steadied, which would hide how it is aimed."""
        watch = watch_at(parse_place(game, table))
        if not (watch and watch.frame):
            raise HTTPException(404, "No picture has come yet.")
        return _jpeg(watch.frame)

    @router.post("/camera/start", dependencies=changes)
    def start(
        request: Request, asked: Start, game: int | None = None, table: str | None = None
    ) -> CameraReply:
        place = parse_place(game, table)
        opener: Callable[[], Source]
        match asked.sender, asked.device, asked.address:
            case str(sender), None, None:
                opener = partial(BrowserCamera, sender)
            case None, int(device), None:
                only_the_computer(request)
                opener = partial(open_camera, device)
            case None, None, str(address):
                only_the_computer(request)
                opener = partial(Stream, address)
            case _:
                raise InputError("Give one of sender, device and address.")
        if place.game_id is not None:
            store.game(place)  # there may be no such game
        with cameras.changing:
            old, own = watch_at(place), cameras.watch_fed_by(asked.sender)
            if own is None or own is not old:  # or else its page has only come back
                if old and not asked.replace:
                    raise HTTPException(409, f"This table is watched by {old.source.name}.")
                if own:
                    cameras.stop(own)
                cameras.start(opener, place, old)
        return camera(request, game, table)

    @router.post("/camera/stop", dependencies=changes)
    def stop(request: Request, game: int | None = None, table: str | None = None) -> CameraReply:
        if watch := watch_at(parse_place(game, table)):
            cameras.stop(watch)
        return camera(request, game, table)

    @router.post("/camera/frames", dependencies=[at_most(BATCHES_A_SECOND)])
    async def frames(request: Request, sender: str) -> Received:
        batch, watch = await whole_body(request), cameras.watch_fed_by(sender)
        if watch and isinstance(watch.source, BrowserCamera):
            await to_thread.run_sync(watch.source.receive, batch)
            return Received(seen=watch.seen, dropped=watch.source.dropped)
        if why := cameras.why_stopped(sender):
            raise HTTPException(409, why)
        raise HTTPException(404, "This camera has not been started.")

    @router.get("/camera/devices", dependencies=own_changes)
    def devices() -> Devices:
        names = cameras.on_main_thread(camera_names)
        return Devices(devices=[Device(device=index, name=name) for index, name in names.items()])

    @router.post("/camera/preview", dependencies=own_changes)
    def preview(asked: Preview) -> Response:
        """A POST, so that no other site's picture link can switch a camera on."""
        with cameras.changing:
            watch = watch_through(asked.device)
            frame = (watch and watch.frame) or snapshot(open_camera(asked.device))[-1]
        return _jpeg(frame)

    @router.post("/camera/secure-page", dependencies=changes)
    def secure_page(
        request: Request, game: int | None = None, table: str | None = None
    ) -> SecurePage:
        """The same page over HTTPS, which from now on has a certificate for this address."""
        if access.https is None:
            raise HTTPException(404, "The scorer was not started for other devices to use.")
        host, port = host_of(request), port_of(access.https.listener)
        access.https.certificate.cover(host)
        place = None if game is None and table is None else parse_place(game, table)
        return SecurePage(address=f"https://{host}:{port}{address_of('/', place, access.key)}")

    @router.get("/speech", dependencies=looks)
    def lines(game: int | None = None, table: str | None = None) -> Speech:
        place = parse_place(game, table)
        played = store.find(place)
        if (session := session_at(cameras.sessions, place, played)) is None:
            return Speech(lines=speech(played, None, 0))
        return Speech(lines=speech(played, session.state(played), session.view.log.play.number))

    return router
