"""Videos that come from a phone in pieces, are scored one at a time, and are then deleted."""

import json
import logging
import math
import os
import secrets
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE

from filelock import FileLock, Timeout

from crokinole.environment import CAPTURE_OPTIONS
from crokinole.files import home
from crokinole.live.cameras import NoRoomError
from crokinole.live.sources.containers import container_of
from scoring.errors import InputError

MAX_VIDEO_BYTES = 20 * 10**9  # an hour of 1080p at 60 frames a second has about 13 thousand million
PIECE_BYTES = 4 * 10**6  # of one request, so that a lost one costs little
SPARE_BYTES = 500 * 10**6  # left on the disk, for the games file above all
UPLOADS_AT_ONCE = 2  # one is sent while another is scored
UPLOADS_LISTED = 16  # of those that have ended
ABANDONED_S = 600  # with no piece: longer than a phone is locked or out of range by accident
NICENESS = 19  # live cameras come first
NO_VIDEO = (
    "That file is no video. Choose an MP4, MOV, WebM, MKV or AVI that holds its own pictures."
)
CANCELLED = "It was cancelled."
# FFmpeg picks a reader by content, and those of playlists and concat lists open other files.
SELF_CONTAINED = "format_whitelist;mov,matroska,avi|protocol_whitelist;file"

log = logging.getLogger(__name__)


class Stage(StrEnum):
    SENDING = "sending"
    WAITING = "waiting"
    SCORING = "scoring"
    DONE = "done"
    FAILED = "failed"


@dataclass(frozen=True)
class Progress:
    share: float = 0.0  # of the video that has been scored
    rounds: int = 0
    trouble: str = ""  # why it could not be scored to its end, if it could not


def _folder() -> Path:
    return home() / "uploads"


def _claim(path: Path) -> FileLock:
    """Held while an upload is wanted, since several servers may share the folder."""
    lock = FileLock(path.with_suffix(".lock"), thread_local=False)
    lock.acquire(blocking=False)
    return lock


def _delete(path: Path, claim: FileLock) -> None:
    path.unlink(missing_ok=True)
    claim.release()
    Path(claim.lock_file).unlink(missing_ok=True)


class Upload:
    """One video, on its way through the stages. However it ends, its file is deleted."""

    def __init__(self, name: str, size_bytes: int, game_id: int) -> None:
        self.id, self.name, self.game_id = secrets.token_hex(12), name, game_id
        self.size_bytes, self.received_bytes = size_bytes, 0
        self.stage, self.progress = Stage.SENDING, Progress()
        self.heard_at_s = time.monotonic()
        self._path = _folder() / f"{self.id}.video"
        self._claim = _claim(self._path)
        self._process: subprocess.Popen[str] | None = None
        self._lock = threading.RLock()
        self.deleted = threading.Event()

    def append(self, offset: int, piece: bytes) -> bool:
        """Whether it was the last piece. One that is not the next is ignored, as a repeat is."""
        with self._lock:
            if self.stage is not Stage.SENDING or offset != self.received_bytes:
                return False
            self.heard_at_s = time.monotonic()
            if offset == 0 and container_of(piece) is None:
                self.stop(NO_VIDEO)
            elif offset + len(piece) > self.size_bytes:
                self.stop("More came than the video's stated size. Send it again.")
            else:
                self._write(piece)
            return self.stage is Stage.WAITING

    def _write(self, piece: bytes) -> None:
        try:
            with self._path.open("ab") as file:
                file.write(piece)
        except OSError as error:
            self.stop(f"The computer cannot keep the video: {error.strerror}. Make room.")
            return
        self.received_bytes += len(piece)
        if self.received_bytes == self.size_bytes:
            self.stage = Stage.WAITING

    def score(self) -> None:
        trouble = "The video could not be scored to its end. Save it as MP4, and send it again."
        with suppress(OSError, ValueError):  # the process did not start, or printed nonsense
            with self._lock:
                if self.stage is not Stage.WAITING:
                    return
                self.stage, self._process = Stage.SCORING, _start_scoring(self._path, self.game_id)
            with self._process as process:
                for line in process.stdout or ():
                    self.progress = Progress(**json.loads(line))
                if process.wait() == 0:
                    trouble = self.progress.trouble
                else:
                    log.info("A video's scorer ended with status %d", process.returncode)
        with self._lock:
            self._end(trouble)

    def stop(self, why: str) -> None:
        """Rounds that were found so far stay held."""
        with self._lock:
            if self.stage is Stage.SCORING and self._process and self._process.stdin:
                self._process.stdin.close()
            elif not self.deleted.is_set():
                self._end(why)

    def _end(self, trouble: str) -> None:
        sent = f"{self.received_bytes} of its {self.size_bytes} bytes"
        log.info("A video sent %s, and gave %d rounds. %s", sent, self.progress.rounds, trouble)
        _delete(self._path, self._claim)
        self.progress = Progress(self.progress.share, self.progress.rounds, trouble)
        self.stage = Stage.FAILED if trouble else Stage.DONE
        self.deleted.set()


def _start_scoring(path: Path, game_id: int) -> subprocess.Popen[str]:
    """At a low priority, and out of reach of the terminal's Ctrl-C."""
    command = [sys.executable, "-P", "-m", "crokinole.live.video_rounds", str(path), str(game_id)]
    # Given from the start, since on Windows OpenCV's plug-in does not see a later change.
    env = os.environ | {CAPTURE_OPTIONS: SELF_CONTAINED}
    start = partial(
        subprocess.Popen, command, env=env, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True
    )
    if sys.platform == "win32":
        return start(
            creationflags=subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
        )
    process = start(process_group=0)
    os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
    return process


class Uploads:
    """Those of one server."""

    def __init__(self) -> None:
        self.all: tuple[Upload, ...] = ()
        self._changing, self._scoring = threading.Lock(), threading.Lock()
        self._closed = threading.Event()
        for leftover in _folder().glob("*"):
            with suppress(Timeout, OSError):
                _delete(leftover, _claim(leftover))
        threading.Thread(target=self._drop_the_abandoned, daemon=True).start()

    def begin(self, name: str, size_bytes: int, game_id: int) -> Upload:
        if size_bytes > MAX_VIDEO_BYTES:
            limit = f"{MAX_VIDEO_BYTES / 1e9:g} GB"
            raise InputError(f"That video is over the limit of {limit}. Trim it to one game.")
        if size_bytes <= 0:
            raise InputError(NO_VIDEO)
        with self._changing:
            unfinished = [upload for upload in self.all if not upload.deleted.is_set()]
            if len(unfinished) >= UPLOADS_AT_ONCE:
                raise NoRoomError(
                    f"{UPLOADS_AT_ONCE} videos are under way. Wait for one, or cancel it."
                )
            promised_bytes = sum(other.size_bytes - other.received_bytes for other in unfinished)
            try:
                _folder().mkdir(parents=True, exist_ok=True)
                free_bytes = shutil.disk_usage(_folder()).free - promised_bytes - SPARE_BYTES
                if size_bytes > free_bytes:
                    lack_gb = math.ceil(10 * (size_bytes - free_bytes) / 1e9) / 10  # rounded up
                    raise NoRoomError(f"The computer's disk is too full. Free {lack_gb} GB on it.")
                upload = Upload(name, size_bytes, game_id)
            except OSError as error:
                raise NoRoomError(f"The computer cannot keep a video: {error.strerror}.") from None
            finished = [other for other in self.all if other not in unfinished]
            self.all = (*finished[-UPLOADS_LISTED:], *unfinished, upload)
            return upload

    def append(self, upload: Upload, offset: int, piece: bytes) -> None:
        if upload.append(offset, piece):
            threading.Thread(target=self._score_in_turn, args=[upload], daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        for upload in self.all:
            upload.stop(CANCELLED)
        for upload in self.all:
            upload.deleted.wait()

    def _score_in_turn(self, upload: Upload) -> None:
        with self._scoring:
            upload.score()

    def _drop_the_abandoned(self) -> None:
        while not self._closed.wait(ABANDONED_S / 10):
            for upload in self.all:
                is_silent = time.monotonic() - upload.heard_at_s > ABANDONED_S
                if upload.stage is Stage.SENDING and is_silent:
                    upload.stop("The rest of the video never came. Send it again.")
