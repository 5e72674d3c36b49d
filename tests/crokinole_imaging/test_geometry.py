import numpy as np
import pytest

from crokinole_imaging.geometry import (
    angles_of,
    directions,
    lengths,
    normals_to,
    scaling,
    transform,
)

VECTORS = np.random.default_rng(0).normal(0, 50, (3, 4, 2))


def test_a_vector_is_its_length_times_the_direction_of_its_angle():
    assert lengths(VECTORS)[..., None] * directions(angles_of(VECTORS)) == pytest.approx(VECTORS)


def test_a_normal_is_a_quarter_turn_on():
    assert normals_to(VECTORS) == pytest.approx(directions(angles_of(VECTORS) + np.pi / 2))


def test_a_scaling_scales_and_then_shifts():
    assert transform(scaling(3, (5, -7)), VECTORS) == pytest.approx(3 * VECTORS + [5, -7])
