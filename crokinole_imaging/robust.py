"""Statistics that outliers do not sway."""

import numpy as np

MEDIAN_TO_SIGMA = 1.48  # a normal error's standard deviation, over its median size


def robust_sigma(residuals: np.ndarray) -> float:
    """The standard deviation of residuals about zero, from their median size."""
    return MEDIAN_TO_SIGMA * float(np.median(np.abs(residuals)))


def cauchy_weights(residuals: np.ndarray, scale: float) -> np.ndarray:
    """For iteratively reweighted least squares. A residual the size of `scale` counts half."""
    return 1 / (1 + (residuals / scale) ** 2)


def quick_median(values: np.ndarray, axis: int = 0) -> np.ndarray:
    """The upper of the two middle values, at a fraction of the cost of `np.median`."""
    index = values.shape[axis] // 2
    return np.partition(values, index, axis).take(index, axis)
