import numpy as np

from tests.vision.colors import discs, sorted_out
from vision.color import ColorSample


def test_a_sides_colour_is_no_evidence_of_a_disc():
    palette = sorted_out(discs(black=5, red=5))
    assert palette.log_odds_by_color(ColorSample(palette.labs["red"])) == 0


def test_a_colour_between_two_sides_is_either():
    palette = sorted_out(discs(white=4, natural=4))
    between = ColorSample(np.mean(list(palette.seen.values()), 0))
    assert max(palette.probabilities(between).values()) < 0.95
