"""Vectors and colours as tuples of three floats, which compiled code keeps in registers."""

import numpy as np
from numba import njit

Vector = tuple[float, float, float]
ZEROS, ONES = (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)

# Nothing compiled allocates, so the reference counting that arrays would cost is left out.
compiled = njit(fastmath=True, error_model="numpy", _nrt=False)


@compiled
def vector(array: np.ndarray) -> Vector:
    return array[0], array[1], array[2]


@compiled
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def scaled(a: Vector, factor: float) -> Vector:
    return a[0] * factor, a[1] * factor, a[2] * factor


@compiled
def plus_scaled(a: Vector, b: Vector, factor: float) -> Vector:
    return a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor


@compiled
def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@compiled
def product(a: Vector, b: Vector) -> Vector:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@compiled
def unit(a: Vector) -> Vector:
    return scaled(a, 1 / np.sqrt(dot(a, a) + 1e-18))


@compiled
def map_direction(affine: np.ndarray, a: Vector) -> Vector:
    """Through a (3, 4) affine map, without its shift."""
    return dot(vector(affine[0]), a), dot(vector(affine[1]), a), dot(vector(affine[2]), a)


@compiled
def map_point(affine: np.ndarray, a: Vector) -> Vector:
    x, y, z = map_direction(affine, a)
    return x + affine[0, 3], y + affine[1, 3], z + affine[2, 3]


@compiled
def unmap_normal(affine: np.ndarray, normal: Vector) -> Vector:
    """A normal goes back through a map by the transpose."""
    x, y, z = normal
    from_x = scaled(vector(affine[0]), x)
    return unit(plus_scaled(plus_scaled(from_x, vector(affine[1]), y), vector(affine[2]), z))
