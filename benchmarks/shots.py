"""How often the referee calls simulated shots right, at each frame rate."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
import typer

from benchmarks.shot_film import Studio
from benchmarks.shot_physics import SHOOTER, PlayedShot, film, play_shot
from scoring.rules import Call, Rules
from scoring.shots import FoulRules, rule_on
from scoring.values import HOLE_RADIUS_MM
from vision.shots.record import record_shot

FOUL_RULES = FoulRules.of(Rules.CLASSIC)


def tally(shots: Sequence[PlayedShot], fps: float) -> Counter[tuple[Call, Call]]:
    """Counts of (true call, referee's call)."""
    return Counter(
        (shot.call(), rule_on(record_shot(film(shot, fps, seed), SHOOTER, 0), FOUL_RULES).call)
        for seed, shot in enumerate(shots)
    )


def false_fouls(calls: Counter[tuple[Call, Call]]) -> int:
    """Valid shots called anything else, and any other allowed shot called a foul."""
    return sum(
        count
        for (true, said), count in calls.items()
        if (true is Call.VALID and said not in (Call.VALID, Call.UNSURE))
        or (true not in FOUL_RULES.fouls and said in FOUL_RULES.fouls)
    )


def tally_on_film(
    studio: Studio, shots: Sequence[PlayedShot], fps: float
) -> Counter[tuple[Call, Call]]:
    """The same through the whole watcher. A shot that is not seen counts as `unsure`."""
    calls = Counter[tuple[Call, Call]]()
    for seed, shot in enumerate(shots):
        watched = studio.watch(shot, fps, np.random.default_rng(seed).random())
        said = [rule_on(seen.record, FOUL_RULES).call for seen in watched] or [Call.UNSURE]
        colors = [seen.record.color for seen in watched]
        if colors not in ([], [SHOOTER]) or false_fouls(Counter([(shot.call(), said[0])])):
            print(f"  shot {seed}, {shot.call()}, was called {', '.join(said)} for {colors}")
        calls[shot.call(), said[0]] += 1
    return calls


def main(
    count: int = 600,
    first_seed: int = 0,
    board: Annotated[
        Path | None, typer.Option(help="Draw them on this clip's first frame.")
    ] = None,
    rates: Annotated[list[int] | None, typer.Option("--fps")] = None,
) -> None:
    studio = Studio(cv2.VideoCapture(str(board)).read()[1]) if board else None
    seeds = range(first_seed, first_seed + count)
    shots = [studio.shot(seed) if studio else play_shot(seed) for seed in seeds]
    if studio:  # the physics has no hole
        shots = [shot for shot in shots if np.hypot(*shot.places_mm[-1].T).min() > HOLE_RADIUS_MM]
    count = len(shots)
    kinds = Counter(shot.call() for shot in shots)
    print(", ".join(f"{total} {kind}" for kind, total in kinds.most_common()))
    for fps in rates or (60, 30, 15):
        calls = tally_on_film(studio, shots, fps) if studio else tally(shots, fps)
        right = sum(calls[kind, kind] for kind in kinds) / count
        unsure = sum(calls[kind, Call.UNSURE] for kind in kinds) / count
        each = ", ".join(f"{kind} {calls[kind, kind] / total:.0%}" for kind, total in kinds.items())
        print(
            f"{fps} fps: {right:.1%} right, {unsure:.1%} unsure, {false_fouls(calls)} false fouls"
        )
        print(f"  right by kind: {each}")


if __name__ == "__main__":
    typer.run(main)
