"""What a shot struck first: its straight run is carried on, many times, within its errors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scoring.position import Disc
from scoring.shots import Contact, Struck
from vision.live.paths import Glimpse, velocity

PEG_RADIUS_MM = 4.75
PEG_ERROR_MM = 1.0  # of a peg's place and size together
DISC_ERROR_MM = 0.5
TRIALS = 600
SURE_OF_A_FOUL = 0.99  # a false foul is worse than no call
SURE_OF_FAIR_PLAY = 0.85


@dataclass(frozen=True)
class FirstContact:
    known: bool
    contact: Contact | None = None
    disc: Disc | None = None


def first_contact(
    run: Sequence[Glimpse],
    color: str,
    moved: Sequence[Disc],
    unmoved: Sequence[Disc],
    pegs_mm: np.ndarray,
    radius_mm: float,
) -> FirstContact:
    """Trials that strike a disc which did not move, or something already passed, are struck out."""
    rng = np.random.default_rng(0)
    # The last glimpse may be just after the contact, so it does not steer unless it must.
    steering = run[:-1] if len(run) > 2 else run
    start = run[0].xy_mm
    heading = (steering[-1].xy_mm - start) / np.hypot(*(steering[-1].xy_mm - start))
    axes = np.array([heading, heading[::-1] * [-1, 1]]).T
    ahead, aside = (np.array([g.xy_mm - start for g in steering]) @ axes).T
    errors_mm = np.array([g.error_mm for g in steering])
    noisy = aside[:, None] + errors_mm[:, None] * rng.standard_normal((len(steering), TRIALS))
    slope, offset = np.polyfit(ahead, noisy, 1, w=1 / errors_mm)
    offset += (
        0.5 * errors_mm.mean() * rng.standard_normal(TRIALS)
    )  # shadows bias all glimpses alike

    discs = [*moved, *unmoved]
    places = (np.vstack([*(disc.xy_mm for disc in discs), pegs_mm]) - start) @ axes
    is_peg = np.arange(len(places)) >= len(discs)
    reach_mm = radius_mm + np.where(is_peg, PEG_RADIUS_MM, radius_mm)
    jitter_mm = np.where(is_peg, PEG_ERROR_MM, DISC_ERROR_MM)
    apart_mm = places[:, 1] - offset[:, None] - slope[:, None] * places[:, 0]
    room = reach_mm**2 - (apart_mm + jitter_mm * rng.standard_normal(apart_mm.shape)) ** 2
    hits_mm = np.where(room > 0, places[:, 0] - np.sqrt(np.abs(room)), np.inf)
    step_mm = np.hypot(*velocity(run[-2], run[-1])) * (run[-1].time_s - run[-2].time_s)
    hits_mm[hits_mm > (run[-1].xy_mm - start) @ heading + 3 * step_mm + radius_mm] = np.inf
    first, at_mm = hits_mm.argmin(1), hits_mm.min(1)

    free = np.isinf(at_mm)
    passed = is_peg[first] & (at_mm < ahead[-1] - 2 * radius_mm)
    possible = np.where(free, not moved, ((first < len(moved)) | is_peg[first]) & ~passed)
    # With two glimpses, nothing shows that the second came before the contact.
    bent_unseen = len(run) == 2 and _could_have_bent(places, reach_mm, ahead[-1])
    if possible.mean() < 0.05 or bent_unseen:
        return FirstContact(known=False)
    outcomes, counts = np.unique(np.where(free, -1, first)[possible], return_counts=True)
    best = int(outcomes[counts.argmax()])
    disc = discs[best] if 0 <= best < len(discs) else None
    fair = best < 0 or (disc is not None and disc.color != color)
    if counts.max() / counts.sum() < (SURE_OF_FAIR_PLAY if fair else SURE_OF_A_FOUL):
        return FirstContact(known=False)
    if best < 0:
        return FirstContact(known=True)
    x, y = (start + heading * np.median(at_mm[possible & (first == best)])).tolist()
    struck = Struck.DISC if disc else Struck.PEG
    return FirstContact(True, Contact(struck, (x, y), disc.color if disc else None), disc)


def _could_have_bent(places: np.ndarray, reach_mm: np.ndarray, length_mm: float) -> bool:
    """Whether anything stands near enough to the way between two glimpses to have turned it."""
    ways_mm = np.hypot(*places.T) + np.hypot(places[:, 0] - length_mm, places[:, 1])
    return bool((ways_mm - 2 * reach_mm < 1.15 * length_mm).any())
