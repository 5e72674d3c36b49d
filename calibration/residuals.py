"""What is left along the rings after the fit: which points lie on them, and what that says."""

import numpy as np

from calibration.rings import OUTWARD, PLACES_A_RING, PLACES_PER_ERROR, RingPoints

ON_LINE_MM, ON_LINE_PX = 0.7, 0.6
MAX_JUMP_MM = 0.5  # from one place to the next
SPAN_RAD = 0.16  # about a disc on the middle ring
PLACES_PER_LOCAL_ERROR = 2
MIN_STRAY_MM = 0.35  # how far the best-made ring may be off its circle where it cannot be seen
UNSEEN_RING_MM = 6.0  # a ring that is nowhere seen has only the tracer's guess for a place
BROKEN_PLACES = PLACES_A_RING // 6
LOST_PLACES = PLACES_A_RING // 4  # more than an arm or a lamp's reflection accounts for
PLAIN_SIGNAL_TO_NOISE = 10.0
_ENDS = np.array([[-2, -1, 0], [1, 2, 3]])  # the points before a gap, and those after it


def on_line(points: RingPoints, residuals_mm: np.ndarray) -> np.ndarray:
    """Points on the circle, and those that it leads to without a jump.

    A ring drawn by hand strays from its circle smoothly; the edge of a disc beside it starts
    all at once.
    """
    found_mm = np.where(points.is_found, residuals_mm, np.nan)
    reached = abs(found_mm) < np.maximum(ON_LINE_MM, ON_LINE_PX / points.px_per_mm)
    joins = [(turn, abs(found_mm - np.roll(found_mm, turn, 1)) < MAX_JUMP_MM) for turn in (1, -1)]
    while True:
        before = reached.copy()
        for turn, is_joined in joins:
            reached |= np.roll(reached, turn, 1) & is_joined
        if (reached == before).all():
            return reached


def radial_residuals(
    points: RingPoints, residuals_mm: np.ndarray, is_on_line: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Local means of the residuals, with their errors: no ring is a circle, and no lens perfect.

    Where little of a ring is seen, the mean falls back to the circle and the error grows to how
    far the ring strays elsewhere.
    """
    precision = is_on_line * (points.px_per_mm / points.error_px) ** 2 / PLACES_PER_LOCAL_ERROR
    stray_mm2 = (precision * residuals_mm**2).sum(1) / (precision.sum(1) + 1e-9)
    nearness = np.exp((OUTWARD @ OUTWARD.T - 1) / SPAN_RAD**2)
    unseen_mm = UNSEEN_RING_MM / (1 + is_on_line.sum(1) / PLACES_PER_ERROR) ** 2
    spread_mm2 = np.maximum(stray_mm2, MIN_STRAY_MM**2) + unseen_mm**2
    total = precision @ nearness + 1 / spread_mm2[:, None]
    return (precision * residuals_mm) @ nearness / total, total**-0.5


def broken_arc(
    points: RingPoints, is_on_line: np.ndarray, is_visible: np.ndarray
) -> tuple[int, int] | None:
    """The ring and the middle place of a long gap in a line that is plain right up to it.

    A line that fades under glare or with distance does so by degrees. The inner ring is left
    out, since its pegs cut it off just as suddenly.
    """
    for ring in (1, 2):
        own = is_on_line[ring]
        seen = np.flatnonzero(own & np.roll(own, 1) & np.roll(own, -1))  # three are no accident
        if not len(seen):
            continue
        strength = points.signal_to_noise[ring, seen]
        for index in np.flatnonzero(np.diff(seen, append=seen[0] + PLACES_A_RING) > BROKEN_PLACES):
            start, end = seen[index], seen[(index + 1) % len(seen)]
            gap = (start + np.arange(1, (end - start) % PLACES_A_RING)) % PLACES_A_RING
            ends = np.median(strength.take(index + _ENDS, mode="wrap"), 1)
            is_long = (
                is_visible[ring, gap].sum() > BROKEN_PLACES
                or points.is_in_frame[ring, gap].sum() > LOST_PLACES
            )
            if is_long and ends.min() > PLAIN_SIGNAL_TO_NOISE:
                return ring, int(gap[len(gap) // 2])
    return None
