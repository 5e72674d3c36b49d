"""How often the referee calls simulated shots right, at each frame rate."""

from collections import Counter
from collections.abc import Sequence

import typer

from benchmarks.shot_physics import SHOOTER, PlayedShot, film, play_shot
from scoring.rules import Call, Rules
from scoring.shots import House, rule_on
from vision.shots.record import record_shot

HOUSE = House.of(Rules.CLASSIC)


def tally(shots: Sequence[PlayedShot], fps: float) -> Counter[tuple[Call, Call]]:
    """Counts of (true call, referee's call)."""
    return Counter(
        (shot.call(), rule_on(record_shot(film(shot, fps, seed), SHOOTER, 0), HOUSE).call)
        for seed, shot in enumerate(shots)
    )


def false_fouls(calls: Counter[tuple[Call, Call]]) -> int:
    """Valid shots called anything else, and any other allowed shot called a foul."""
    return sum(
        count
        for (true, said), count in calls.items()
        if (true is Call.VALID and said not in (Call.VALID, Call.UNSURE))
        or (true not in HOUSE.fouls and said in HOUSE.fouls)
    )


def main(count: int = 600, first_seed: int = 0) -> None:
    shots = [play_shot(seed) for seed in range(first_seed, first_seed + count)]
    kinds = Counter(shot.call() for shot in shots)
    print(", ".join(f"{total} {kind}" for kind, total in kinds.most_common()))
    for fps in (60, 30, 15):
        calls = tally(shots, fps)
        right = sum(calls[kind, kind] for kind in kinds) / count
        unsure = sum(calls[kind, Call.UNSURE] for kind in kinds) / count
        each = ", ".join(f"{kind} {calls[kind, kind] / total:.0%}" for kind, total in kinds.items())
        print(
            f"{fps} fps: {right:.1%} right, {unsure:.1%} unsure, {false_fouls(calls)} false fouls"
        )
        print(f"  right by kind: {each}")


if __name__ == "__main__":
    typer.run(main)
