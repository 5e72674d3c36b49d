"""The generators are seeded, and their labels are what the shipped networks see.

So a change to a generator, or to a network's input planes, cannot part the two unnoticed.
"""

import cv2
import numpy as np
import pytest
from scipy.special import expit

from calibration.align import align
from calibration.board import OUTER_RING_MM
from crokinole_imaging.geometry import lengths, transform, unit_circle
from crokinole_imaging.network import run_network
from crokinole_imaging.pyramid import Pyramid
from training.patches import AROUND_DISC, PATCH_PX, SPARE_STEPS, make_patch
from training.rooms.pictures import make_example as make_room
from vision.candidates import CELLS, DETECTOR_WEIGHTS, DetectorOutput, detector_planes
from vision.rectify import VIEW, BoardGrid
from vision.rim import RIM_WEIGHTS, RimOutput, rim_planes


@pytest.fixture(scope="module")
def patches():
    return [make_patch(seed) for seed in range(12)]


@pytest.mark.parametrize("make", [make_patch, make_room])
def test_a_seed_always_gives_the_same_example(make):
    np.testing.assert_equal(make(3), make(3))
    with pytest.raises(AssertionError):
        np.testing.assert_equal(make(3), make(4))


def test_the_detector_finds_discs_where_patches_say_that_they_are(patches):
    cells_mm = BoardGrid(
        round(PATCH_PX * VIEW.mm_per_px / CELLS.mm_per_px), CELLS.mm_per_px
    ).points_mm
    probabilities = []
    for patch in patches:
        (bgr,), (centre_mm,), (discs,) = patch["bgr"], patch["centre_mm"], patch["discs"]
        planes = detector_planes(bgr, centre_mm, patch["eye_mm"][0])
        logits = run_network(DETECTOR_WEIGHTS, planes[None])[0, DetectorOutput.DISC]
        for x_mm, y_mm, _, _, share_shown in discs:
            near = lengths(cells_mm + centre_mm - [x_mm, y_mm]) < 8
            if share_shown > 0.9 and near.any():
                probabilities.append(expit(logits[near].max()))
    assert len(probabilities) > 10
    assert np.median(probabilities) > 0.9


def test_the_rim_network_finds_edges_where_strips_say_that_they_are(patches):
    strips, parallaxes, kinds = (
        np.concatenate([patch[key] for patch in patches])
        for key in ("strip", "strip_parallax", "strip_kind")
    )
    discs = kinds == AROUND_DISC
    planes = rim_planes(
        strips[discs, :, SPARE_STEPS:-SPARE_STEPS], parallaxes[discs], ~discs[discs]
    )
    offsets_mm = run_network(RIM_WEIGHTS, planes)[:, RimOutput.OFFSET]
    assert len(offsets_mm) > 5
    assert np.median(np.abs(offsets_mm)) < 0.3


def test_the_tracer_finds_rings_where_rooms_say_that_they_are():
    ring_mm, misses_mm = unit_circle(12) * OUTER_RING_MM, []
    for room in map(make_room, range(6)):
        if np.isfinite(room["radii_mm"]).all():
            bgr, homography = cv2.imdecode(room["near_jpeg"], 1), room["near_homography"]
            found = align(Pyramid(bgr), homography).homography
            found_mm = transform(np.linalg.inv(found) @ homography, ring_mm)
            misses_mm.append(np.abs(lengths(found_mm) - OUTER_RING_MM).max())
    assert len(misses_mm) > 2
    assert np.median(misses_mm) < 4
