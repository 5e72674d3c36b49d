"""Which player takes which shot of a round, since a camera sees only colours."""

from collections.abc import Sequence

from scoring.game import Setup


def shooter(setup: Setup, rounds_before: int, shots: Sequence[str]) -> str | None:
    """Who takes the last of these shots, given by colour. None if that is no side's.

    Once the turns have gone astray a partner cannot be told, so the side is named.
    """
    if shots[-1] not in setup.colors:
        return None
    order = setup.shot_order
    start = order.index((setup.first + rounds_before) % len(setup.players))
    turns = range(start, start + len(shots))
    if list(shots) == [setup.colors[turn % len(setup.colors)] for turn in turns]:
        return setup.players[order[turns[-1] % len(order)]]
    return setup.side_names[setup.colors.index(shots[-1])]
