"""The real `serve --lan` in a folder of its own, and a clip's truth to hold it against."""

import json
import os
import re
import ssl
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import cv2
import httpx

LEAD_S, TAIL_S = 6, 6  # of a still board, before and after the clip


@dataclass(frozen=True)
class Served:
    key: str
    plain: str
    secure: str
    folder: Path

    def client(self) -> httpx.Client:
        trust = ssl.create_default_context(cafile=self.folder / "certificate.pem")
        key = {"authorization": f"Bearer {self.key}"}
        base = f"{self.secure}/api"
        return httpx.Client(base_url=base, headers=key, verify=trust, trust_env=False, timeout=30)


@contextmanager
def served() -> Iterator[Served]:
    command = [sys.executable, "-m", "crokinole", "serve", "--lan", "--no-open", "--port", "0"]
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"CROKINOLE_HOME": folder, "PYTHONIOENCODING": "utf-8"}
        with subprocess.Popen(command, stderr=subprocess.PIPE, env=env, encoding="utf-8") as server:
            try:
                assert server.stderr
                printed = ""
                while "Ctrl-C" not in printed:
                    printed += server.stderr.readline() or sys.exit(printed)
                plain, key = re.findall(r"at (\S+)/\?key=(\S+)", printed)[0]
                secure = "https://127.0.0.1:" + re.findall(r"to port (\d+)", printed)[0]
                yield Served(key, plain, secure, Path(folder))
            finally:
                server.terminate()


class Truth:
    def __init__(self, clip: Path) -> None:
        self.known: dict[str, Any] = json.loads(clip.with_suffix(".json").read_text("utf-8"))
        self.colors: list[str] = self.known["colors"]
        self.fps = round(cv2.VideoCapture(str(clip)).get(cv2.CAP_PROP_FPS))

    def _in_order(self, totals: dict[str, int]) -> list[int]:
        return [totals[color] for color in self.colors]

    def start_game(self, api: httpx.Client, table: str = "1") -> None:
        terms = {"colors": self.colors, "discs": self.known["discs_per_side"], "table": table}
        api.post("/games", json={"players": ["Ann", "Bob"], **terms}).raise_for_status()

    def verdict(self, api: httpx.Client, table: str = "1") -> str:
        game = api.get("/state", params={"table": table}).json()["game"]
        booked, held = ([played["totals"] for played in game[kind]] for kind in ("rounds", "held"))
        true = [self._in_order(played["totals"]) for played in self.known["rounds"]]
        if (booked, held) == (true, []):
            return "right"
        why = " ".join(played["message"] for played in game["held"])
        return f"{booked} for {true}, and held {held}. {why}"

    def delays_s(
        self, shown: Sequence[tuple[float, list[int]]], clock_s: Callable[[float], float]
    ) -> list[float]:
        """From each rest with new totals until a screen shows them; infinite if it does not.

        `shown` is each change of that screen, and `clock_s` turns the clip's time into its time.
        A score that is there before the rest, as a 20's is while it is lifted out, has no delay.
        """
        delays_s = []
        for before, rest in pairwise(self.known["rests"]):
            if rest["totals"] == before["totals"] or not any(rest["totals"].values()):
                continue
            since_s, from_s, to_s = map(clock_s, (before["to_s"], rest["from_s"], rest["to_s"]))
            true = self._in_order(rest["totals"])
            right_s = [
                at_s for at_s, totals in shown if since_s < at_s < to_s + 2 and totals == true
            ]
            delays_s.append(max(min(right_s, default=float("inf")) - from_s, 0))
        return delays_s
