"""Keeps the board in view: finds it, and finds it again after a knock."""

import numpy as np

from calibration.board import Calibration, NoBoardError
from calibration.find import calibrate
from calibration.follow import recalibrate
from vision.live.overhead import Overhead, turn_between

RETRY_S = 0.5  # a search costs several frames' time, so one that fails is not repeated at once


class Lookout:
    def __init__(self) -> None:
        self.board: Calibration | None = None
        self._tried_at_s = -np.inf

    def use(self, board: Calibration) -> None:
        self.board, self.overhead = board, Overhead(board)

    def find(self, bgr: np.ndarray, time_s: float) -> None:
        if time_s - self._tried_at_s < RETRY_S:
            return
        try:
            self.use(calibrate(bgr))
        except NoBoardError:
            self._tried_at_s = time_s

    def find_again(self, bgr: np.ndarray, time_s: float, rest: np.ndarray) -> bool:
        """Whether it was found. Its axes follow the wood, as the level picture `rest` shows it."""
        if self.board is None or time_s - self._tried_at_s < RETRY_S:
            return False
        self._tried_at_s = time_s
        if (found := recalibrate(bgr, self.board)) is None:
            return False
        self.use(found.turned(turn_between(rest, Overhead(found).level_of(bgr))))
        return True
