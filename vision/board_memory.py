"""What a confirmed round showed of a game's board: its sides' discs, and its empty hole."""

from dataclasses import dataclass, replace

import numpy as np

from scoring.position import DoubtKind, Position
from scoring.values import TWENTY
from vision.hole import HoleLook
from vision.light import Light
from vision.sides import Palette
from vision.survey import Survey

SAME_RING_SHARE = 0.008  # of the outer ring: 2.5 mm, which two photos of one board agree within
SAME_DISC_MM = 12.0  # a disc that a person nudged is still the one that was seen
STRANGER_LOG_ODDS = -3.0


@dataclass(frozen=True, eq=False)
class BoardMemory:
    ring_shares: tuple[float, float]  # the inner and the middle ring, against the outer
    peg_count: int
    light: Light
    tones: dict[str, np.ndarray]
    empty_hole: HoleLook | None

    def palette(self, named: Palette) -> Palette:
        return replace(named, tones={color: self.tones.get(color) for color in named.tones})

    def is_of(self, seen: Survey) -> bool:
        """Whether a survey that was made in this memory's light shows the same board and discs."""
        known = Palette(dict(self.tones))
        discs = [sighting.color for sighting in seen.sightings if sighting.log_odds > 0]
        strangers = sum(known.log_odds_by_color(disc) < STRANGER_LOG_ODDS for disc in discs)
        return (
            len(seen.calibration.pegs_mm) == self.peg_count
            and np.allclose(_ring_shares(seen), self.ring_shares, rtol=0, atol=SAME_RING_SHARE)
            and self.light.could_become(seen.light)
            and strangers <= max(len(discs) / 3, 1)
        )


def _ring_shares(seen: Survey) -> tuple[float, float]:
    inner_mm, middle_mm, outer_mm = seen.calibration.rings.radii_mm
    return inner_mm / outer_mm, middle_mm / outer_mm


def learn_board(seen: Survey, confirmed: Position, earlier: BoardMemory | None) -> BoardMemory:
    """From a survey, and the position that a person accepted for it, corrections and all.

    What is still in doubt there was passed over and not confirmed, so it teaches nothing.
    """
    open_kinds = {doubt.kind for doubt in confirmed.doubts}
    doubted = {doubt.disc for doubt in confirmed.doubts if doubt.kind is not DoubtKind.LINE}
    samples: dict[str, list[np.ndarray]] = {}
    for disc in confirmed.discs:
        if disc.id in doubted or DoubtKind.COLORS in open_kinds:
            continue
        if disc.in_hole:
            looks = [seen.hole.color] if seen.hole else []
        else:
            near = (s for s in seen.sightings if np.hypot(*(s.xy_mm - disc.xy_mm)) < SAME_DISC_MM)
            looks = [sighting.color for sighting in near]
        for look in looks[:1]:
            samples.setdefault(disc.color, []).append(look.tone)
    tones = dict(earlier.tones) if earlier else {}
    for color, shown in samples.items():
        tones[color] = np.median([*shown, tones[color]] if color in tones else shown, 0)

    empty_hole = earlier.empty_hole if earlier else None
    is_empty = not any(confirmed.value(disc) == TWENTY for disc in confirmed.discs)
    # The look that was most like a disc is kept, since it is the one that could be asked about.
    if is_empty and seen.hole and DoubtKind.HOLE not in open_kinds:
        alike = [empty_hole] if empty_hole and empty_hole.has_color_of(seen.hole) else []
        empty_hole = max([seen.hole, *alike], key=lambda look: look.log_odds_by_shape)
    return BoardMemory(
        _ring_shares(seen), len(seen.calibration.pegs_mm), seen.light, tones, empty_hole
    )
