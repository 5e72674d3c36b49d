"""Which player takes which shot of a round, since a camera sees only colours."""

from collections.abc import Sequence

from scoring.game import Setup


def shooter(setup: Setup, rounds_before: int, shots: Sequence[str]) -> str | None:
    """Who takes the last of these shots, given by colour. None if that is no side's.

    Once the turns have gone astray a partner cannot be told, so the side is named.
    """
    if shots[-1] not in setup.colors:
        return None
    due = [setup.player_at(rounds_before, turn) for turn in range(len(shots))]
    if list(shots) == [setup.colors[setup.side_of(player)] for player in due]:
        return setup.players[due[-1]]
    return setup.side_names[setup.colors.index(shots[-1])]
