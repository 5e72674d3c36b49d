"""People's corrections to a live board, laid over each position that the camera gives.

A disc keeps its id until it moves, so a correction to it holds just that long.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scoring.events import Rest
from scoring.position import Correction, Disc, Position
from scoring.values import DISC_RADIUS_MM, TWENTY

FIRST_ADDED_ID = 10**9  # the camera's ids count up from 1


@dataclass(frozen=True)
class Amendments:
    discs: Mapping[int, Disc | None] = field(default_factory=dict)  # by id; None is no disc
    settled: frozenset[str] = frozenset()  # the ids of doubts

    @classmethod
    def of(cls, correction: Correction, before: Position) -> "Amendments":
        """What a correction changes. Raises `InputError` if it does not fit the position."""
        after = replace(before, last_id=FIRST_ADDED_ID).corrected(correction)
        discs: dict[int, Disc | None] = {d.id: None for d in before.discs if d not in after.discs}
        for disc in set(after.discs) - set(before.discs):
            # What is worth 20 is in the hole, and is lifted out; all else stays on the surface.
            discs[disc.id] = replace(disc, in_hole=after.value(disc) == TWENTY)
        answered = {doubt.id for doubt in before.suspicions if doubt not in after.suspicions}
        return cls(discs, (after.dismissed - before.dismissed) | answered)

    def __or__(self, later: "Amendments") -> "Amendments":
        return Amendments({**self.discs, **later.discs}, self.settled | later.settled)

    def over(self, position: Position) -> Position:
        ids = {disc.id for disc in position.discs}
        added = (disc for key, disc in self.discs.items() if is_added(key) and key not in ids)
        amended = (self.discs.get(disc.id, disc) for disc in position.discs)
        discs = tuple(disc for disc in (*amended, *added) if disc)
        return replace(
            position,
            colors=tuple(dict.fromkeys((*position.colors, *(disc.color for disc in discs)))),
            discs=discs,
            dismissed=position.dismissed | self.settled,
        )

    def after(self, rest: Rest, *, swept: bool) -> "Amendments":
        """Those that still hold. An added disc stays until its place changes, or a sweep."""
        seen = {disc.id for disc in rest.position.discs}

        def holds(key: int, disc: Disc | None) -> bool:
            if not is_added(key):
                return key in seen
            if disc is None or swept or disc.xy_mm in rest.changed:
                return False
            others = (other for other in rest.position.discs if other.id not in self.discs)
            return all(math.dist(disc.xy_mm, other.xy_mm) > DISC_RADIUS_MM for other in others)

        return replace(self, discs={k: disc for k, disc in self.discs.items() if holds(k, disc)})

    def for_next_round(self, seen: Position) -> "Amendments":
        """What was said of the scene, such as a knot or a glare, outlasts a round."""
        return Amendments(
            {key: disc for key, disc in self.discs.items() if not is_added(key)},
            self.settled & {doubt.id for doubt in seen.doubts},
        )

    def mislead_the_referee(self, seen: Position) -> bool:
        """Whether a disc is in play that the camera does not see, or gives to another side."""
        colors = {disc.id: disc.color for disc in seen.discs}
        return any(d and not d.in_hole and d.color != colors.get(d.id) for d in self.discs.values())


def is_added(disc_id: int) -> bool:
    return disc_id > FIRST_ADDED_ID
