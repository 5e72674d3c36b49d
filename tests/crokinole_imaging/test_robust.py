import numpy as np
import pytest

from crokinole_imaging.robust import quick_median, robust_sigma


def test_a_few_outliers_hardly_sway_the_robust_sigma():
    residuals = np.random.default_rng(0).normal(0, 2, 4000)
    residuals[:80] = 1000
    assert robust_sigma(residuals) == pytest.approx(2, rel=0.06)


@pytest.mark.parametrize("axis", [0, 1, 2])
def test_the_quick_median_of_an_odd_count_is_the_median(axis):
    values = np.random.default_rng(0).random((5, 7, 9))
    assert (quick_median(values, axis) == np.median(values, axis)).all()
