"""Which of the circles around a centre are the three scoring rings."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from calibration.camera import unit_circle
from calibration.sampling import in_frame, sample

SECTORS = 36
RAYS_A_SECTOR = 8
STEP = 0.0025  # of the trial circle's radius: under a millimetre
FLANK_STEPS = 6
# Against the outer ring. Tournament boards have 1/3 and 2/3; family boards stray this far.
INNER_SHARES = (0.22, 0.44)
MIDDLE_SHARES = (0.54, 0.77)


@dataclass(frozen=True)
class RingChoice:
    radii: tuple[float, float, float]  # in the units of the plane that was searched
    polarity: int  # 1 for lines darker than the board, -1 for paler
    merit: float


def line_contrast(profiles: np.ndarray, flank: int) -> np.ndarray:
    """How far each sample lies below both its flanks, along the last axis."""
    padded = np.pad(profiles, [(0, 0), (flank, flank)], mode="edge")
    return np.minimum(padded[:, : -2 * flank], padded[:, 2 * flank :]) - profiles


def _candidates(profiles: np.ndarray, seen: np.ndarray, slack: int) -> list[tuple[int, float]]:
    """(step, evidence from 0 to 1) of the circles on which most sectors show a line."""
    contrast = line_contrast(profiles, FLANK_STEPS)
    # Measured against the grain around it, a pencil line counts nearly as much as paint.
    grain = np.abs(profiles - cv2.blur(profiles, (2 * FLANK_STEPS + 1, 1)))
    noise = 4 * float(np.median(grain[seen])) + 0.004
    shown = np.maximum(contrast, 0) / (np.abs(contrast) + noise) * seen
    nearby = cv2.dilate(shown, np.ones((1, 2 * slack + 1), np.uint8))
    evidence = (0.75 * nearby + 0.25 * shown).sum(0) / np.maximum(seen.sum(0), 0.6 * SECTORS)
    crest = cv2.dilate(evidence[None], np.ones((1, 2 * FLANK_STEPS + 1), np.uint8))[0]
    peaks = np.flatnonzero(evidence >= crest)
    evidence = np.maximum(evidence - np.percentile(evidence[seen.any(0)], 35), 0)
    return [(int(i), float(evidence[i])) for i in sorted(peaks[np.argsort(-evidence[peaks])[:14]])]


def choose_rings(
    gray: np.ndarray,
    to_pixels: Callable[[np.ndarray], np.ndarray],
    outer_range: tuple[float, float],
    slack: int,
) -> RingChoice | None:
    """The best three rings in a log-level picture, whose plane is known to `slack` steps."""
    radii = np.arange(0.14, outer_range[1] + 0.06, STEP, dtype=np.float32)
    rays = unit_circle(SECTORS * RAYS_A_SECTOR).astype(np.float32)
    pixels = to_pixels(rays[:, None] * radii[:, None])
    profiles = cv2.blur(sample(gray, pixels).reshape(SECTORS, RAYS_A_SECTOR, -1).mean(1), (2, 1))
    seen = in_frame(pixels[RAYS_A_SECTOR // 2 :: RAYS_A_SECTOR], gray)
    if not seen.any():
        return None
    choices = []
    for polarity in (1, -1):
        circles = _candidates(polarity * profiles, seen, slack)
        for triple in combinations(circles, 3):
            inner, middle, outer = (float(radii[step]) for step, _ in triple)
            if not (
                outer_range[0] < outer < outer_range[1]
                and INNER_SHARES[0] < inner / outer < INNER_SHARES[1]
                and MIDDLE_SHARES[0] < middle / outer < MIDDLE_SHARES[1]
            ):
                continue
            # The shooting line is the first line out from the 5s: whatever circles it is
            # decoration, the surface's edge or the rail.
            enclosed = max(
                (e for step, e in circles if 1.15 * middle < radii[step] < outer), default=0
            )
            evidence = [e for _, e in triple]
            like_middle = min(enclosed / (evidence[1] + 1e-6), 1)
            unusual = abs(inner / outer - 1 / 3) + abs(middle / outer - 2 / 3)
            merit = np.sqrt(evidence).sum() - 0.9 * like_middle**2 * evidence[2] - 2 * unusual
            choices.append(RingChoice((inner, middle, outer), polarity, float(merit)))
    return max(choices, key=lambda choice: choice.merit, default=None)
