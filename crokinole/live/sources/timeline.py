"""When a live frame was taken. Frames arrive in bursts, so when it came is a poor guide."""

MIN_STEP_S = 1e-3
CLOCK_JUMP_S = 10.0  # a sender's clock that parts from ours by more in one frame has been reset
MAX_BURST_S = 0.5  # a longer wait for a frame without a stamp is a gap
FITTED_FRAMES = 60


class Timeline:
    """By the sender's stamps where they advance, and else by a line fitted to the arrivals."""

    def __init__(self) -> None:
        self.lead_s = 0.0  # of the last frame's time over its arrival
        self._time_s = 0.0
        self._arrived_s: float | None = None
        self._stamp_s: float | None = None
        self._fitted, self._interval_s = 0, 0.0

    def restart(self) -> None:
        """The sender's clock may have started again, so only ours knows how long the gap was."""
        self._stamp_s, self._fitted = None, 0

    def time_of(self, stamp_s: float | None, arrived_s: float) -> float:
        if self._arrived_s is None:
            self._fitted = 1
        else:
            waited_s = arrived_s - self._arrived_s
            step_s = max(self._step_s(stamp_s, waited_s), MIN_STEP_S)
            self._time_s += step_s
            self.lead_s += step_s - waited_s
        self._stamp_s, self._arrived_s = stamp_s, arrived_s
        return self._time_s

    def _step_s(self, stamp_s: float | None, waited_s: float) -> float:
        if stamp_s is not None and self._stamp_s is not None:
            step_s = stamp_s - self._stamp_s
            if step_s > 0 and abs(step_s - waited_s) < CLOCK_JUMP_S:
                self._fitted = 1
                return step_s
        if self._fitted <= 1:
            self.lead_s = 0.0  # the fit starts from the last frame
        late_s = waited_s - self.lead_s - self._interval_s
        if not self._fitted or abs(late_s) > MAX_BURST_S:
            self._fitted, self.lead_s = 1, 0.0
            return waited_s
        # An alpha-beta filter, with the gains that make it a least-squares line through n frames.
        n = self._fitted = min(self._fitted + 1, FITTED_FRAMES)
        step_s = self._interval_s + late_s * 2 * (2 * n - 1) / (n * (n + 1))
        self._interval_s += late_s * 6 / (n * (n + 1))
        return step_s
