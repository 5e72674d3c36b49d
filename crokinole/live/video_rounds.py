"""Scores an uploaded video into held rounds: `python -m crokinole.live.video_rounds FILE GAME`."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Event

from crokinole.games.records import Game, Place
from crokinole.games.store import Store
from crokinole.games.video_progress import VideoRun
from crokinole.live.options import WatchOptions
from crokinole.live.scorekeeper import Scorekeeper
from crokinole.live.session import Session
from crokinole.live.sources.video import Video, minutes, video_digest
from crokinole.live.upload import CANCELLED, NO_VIDEO, Progress
from crokinole.live.upload_job import run_job
from crokinole.live.watch import Watch
from crokinole.photo import is_photo
from scoring.doubts import DoubtKind, general_doubt
from scoring.errors import CrokinoleError
from scoring.live.announcements import Announcement, RoundEnded

REPORT_S = 0.3  # between lines of progress


class HeldRounds:
    """A session that books nothing, and the keeper that holds each of its rounds in the game."""

    def __init__(self, store: Store, game: Game, digest: str | None) -> None:
        options = WatchOptions(game.setup.rules, game.setup.discs, game.setup.colors)
        self.session = Session(options, self._hold)
        self.keeper = Scorekeeper(store, Place(game.id))
        self.keeper.video = VideoRun(digest) if digest else None
        self.requests: tuple[str, ...] = ()
        self._game_id = game.id
        has_had_it = digest and store.rounds_from(game, digest)
        self._is_repeat = digest and has_had_it and not store.was_interrupted(digest, game)

    def _hold(self, announcement: Announcement) -> None:
        if not isinstance(announcement, RoundEnded):
            return
        message = f"From a video, where it ends at {minutes(announcement.time_s)}."
        if self._is_repeat:
            message += " This game has had rounds from the same video before."
        doubt = general_doubt(DoubtKind.GAME, message, key="video")
        position = announcement.position
        position = replace(position, suspicions=(doubt, *position.suspicions))
        self.keeper.refresh()
        if self.keeper.game is None:
            raise CrokinoleError("Its game was deleted.")
        rounds = self.session.rounds
        request = rounds.name_of(announcement.number)
        held = replace(announcement, game_id=self._game_id, position=position)
        self.keeper.keep(held, request, rounds.picture)
        self.keeper.save()
        self.requests += (request,)


def _score(unwanted: Event, file: str, game_id: str) -> Iterator[Progress]:
    path = Path(file)
    if is_photo(path):  # a HEIC starts as an MP4 does
        raise CrokinoleError(NO_VIDEO)
    store = Store()
    rounds = HeldRounds(store, store.game(Place(int(game_id))), video_digest(path))
    video = Video(path, name="the video")
    with closing(Watch(video, rounds.session)) as watch:
        while not (watch.ended.wait(REPORT_S) or unwanted.is_set()):
            share = min(rounds.session.time_s / video.nominal_s, 1) if video.nominal_s else 0
            yield Progress(share, rounds.requests)
    if not (watch.fault or unwanted.is_set()):
        rounds.keeper.note_the_videos_end()
    rounds.keeper.save()
    yield Progress(1, rounds.requests)
    if watch.fault:
        raise watch.fault
    if rounds.keeper.unsaved:
        raise CrokinoleError("Some rounds could not be saved. Make room, and send the video again.")
    if unwanted.is_set():
        raise CrokinoleError(CANCELLED)


if __name__ == "__main__":
    run_job(_score)
