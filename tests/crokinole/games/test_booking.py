"""The service that books and changes rounds."""

import pytest

from crokinole.games import booking, seating
from crokinole.games.errors import ConflictError
from tests.crokinole.games.files import ROUND


def test_a_request_happens_once_and_a_stale_one_not_at_all(store):
    seen = store.game()
    for _ in range(2):
        game = booking.book(store, seen.id, ROUND, revision=seen.revision, request="tap")
    assert len(game.rounds) == len(seen.rounds) + 1
    for change in (
        lambda: booking.book(store, seen.id, ROUND, revision=seen.revision, request="other phone"),
        lambda: booking.take_back(store, seen.id, revision=seen.revision),
        lambda: booking.correct(store, seen.id, 1, totals=(0, 0), revision=seen.revision),
        lambda: booking.redo(store, seen.id, revision=seen.revision),
        lambda: seating.abandon(store, seen.id, revision=seen.revision),
        lambda: seating.delete(store, seen.id, revision=seen.revision),
    ):
        with pytest.raises(ConflictError):
            change()
