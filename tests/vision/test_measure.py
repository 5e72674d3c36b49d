"""Against the exact truth of the samples."""

from collections import Counter, defaultdict
from dataclasses import replace

import cv2
import numpy as np
import pytest

import crokinole
from benchmarks.stages import compare
from calibration.board import SIGMA_STEP, SigmaPoint
from scoring.values import Rings
from tests.support import (
    SAMPLES,
    picture,
    truth,
)
from tests.vision.pictures import pixel
from vision.color import ColorSample
from vision.measure import measure
from vision.outline import Outlines
from vision.shape import DiscShape


def test_discs_are_found_and_placed_within_their_stated_errors(scored):
    figures, counts = defaultdict(list), Counter()
    for name in SAMPLES:
        compare(scored(name), truth(name), figures, counts)
    assert counts["scoring discs"] > 50
    assert counts["missed"] == counts["extra"] == counts["on the wrong side"] == 0
    # With no allowance for their height, these would be out by up to 10 mm.
    assert np.percentile(np.abs(figures["distance from the hole"]), 95) < 0.7
    assert 0.5 < np.sqrt(np.mean(np.square(figures["scores"]))) < 1.4


def test_a_disc_is_measured_against_the_line_as_it_is_drawn(scored):
    """The picture bulges by 2 mm around one disc, line and all, so its margin stays the same."""
    disc = min(scored("overhead").discs, key=lambda disc: abs(np.hypot(*disc.xy_mm) - 175))
    outward = np.subtract(disc.pixel, pixel([0, 0]))
    grid = np.dstack(np.meshgrid(np.arange(1200.0), np.arange(1600.0)))
    nearness = np.exp(-((np.linalg.norm(grid - disc.pixel, axis=-1) / 170) ** 2))[..., None]
    bulge = (grid - 3 * nearness * outward / np.hypot(*outward)).astype(np.float32)
    moved = crokinole.score(cv2.remap(picture("overhead"), bulge, None, cv2.INTER_CUBIC)).discs
    same = min(moved, key=lambda other: np.hypot(*np.subtract(other.pixel, disc.pixel)))
    assert same.margin_mm == pytest.approx(disc.margin_mm, abs=0.6)


def test_what_the_fit_does_not_know_adds_to_a_discs_error_in_quadrature(scored):
    board = scored("overhead").calibration
    outlines = Outlines(DiscShape(), 0.1, np.array([[0.0, 180.0]]), 0.01 * np.eye(2)[None])
    wider = SigmaPoint(board.camera, Rings(tuple(np.add(board.rings.radii_mm, 1.5 * SIGMA_STEP))))
    sure, unsure = (
        measure(replace(board, sigma_points=points), outlines, 0, 5, ColorSample(np.zeros(3)))
        for points in ((), (wider,))
    )
    assert unsure.error_mm == pytest.approx(np.hypot(sure.error_mm, 1.5))
