import numpy as np
import pytest

import crokinole
from tests.support import PLAIN_TOTALS, free_spot, totals, true_camera, with_close_call


def test_all_that_is_exported_can_be_imported():
    assert all(getattr(crokinole, name) for name in crokinole.__all__)


def test_corrections_give_a_new_result_scored_by_the_rules(scored):
    result = scored("overhead")
    disc = next(disc for disc in result.discs if (disc.color, disc.value) == ("blue", 15))
    tens = true_camera("overhead").to_pixels(np.array(free_spot("overhead")))
    assert totals(result.remove_disc(disc.id)) == {"blue": 50, "black": 30}
    assert totals(result.recolor_disc(disc.id, "BLACK")) == {"blue": 50, "black": 45}
    assert totals(result.move_disc(disc.id, tens)) == {"blue": 60, "black": 30}
    assert totals(result.add_disc(tens, "black")) == {"blue": 65, "black": 40}
    assert totals(result.decide(disc.id, 0)) == {"blue": 50, "black": 30}
    turned = result.with_twenties({"black": 2})
    assert (turned.winner, turned.difference) == ("black", 5)
    assert totals(result) == PLAIN_TOTALS


def test_a_close_call_is_drawn_enlarged_until_it_is_decided():
    result = crokinole.score(with_close_call())
    (disc,) = (disc for disc in result.discs if disc.close_call)
    decided = result.decide(disc.id, 10)
    assert (result.status, decided.status) == ("review", "ok")
    assert len(crokinole.annotate(result)) > len(crokinole.annotate(decided)) + 250


def test_a_result_with_no_score_cannot_be_corrected_or_drawn():
    result = crokinole.score(np.zeros((400, 400, 3), np.uint8))
    assert result.status == "no_board"
    for use in (lambda: result.add_disc((1, 1), "red"), lambda: crokinole.annotate(result)):
        with pytest.raises(crokinole.InputError, match="No board"):
            use()
