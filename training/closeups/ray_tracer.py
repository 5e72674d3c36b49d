"""A small ray tracer, compiled by Numba.

Light is the sky's, the lamps', one diffuse bounce and one mirrored ray. That is enough for what
tells a solid from a print: contact shadows, highlights, and its image in the lacquer.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from training.closeups.surfaces import (
    FACE_TEXTURE,
    NO_SOLID,
    Hit,
    World,
    albedo_at,
    first_hit,
    material_at,
    normal_at,
)
from training.closeups.vectors import (
    ONES,
    ZEROS,
    Vector,
    compiled,
    dot,
    minus,
    plus_scaled,
    product,
    scaled,
    unit,
    vector,
)

LAMP_RECORD = np.dtype(
    [
        ("direction", "f8", 3),
        ("power_bgr", "f8", 3),
        ("radius_rad", "f8"),
        ("radiance", "f8"),  # in a mirror, for each unit of its power
    ]
)

# Rotated-grid supersampling: right and down from a pixel's centre.
SUBPIXELS = ((-0.375, -0.125), (0.125, -0.375), (0.375, 0.125), (-0.125, 0.375))
JITTER_BLOCK_PX = 3  # each such square shares out one even set of jitters, for `_denoised` to pool
GOLDEN_TURN = 0.618034
MAX_CLEAR_SURFACES = 6  # that a ray goes through
MIN_TRANSMITTANCE = 0.02
LACQUER_REFLECTANCE = 0.04  # seen square on
DARKEST_ALBEDO = 0.02
LIKE_NORMAL_SIGMA, LIKE_LOG_ALBEDO_SIGMA = 0.35, 0.45


class Lights(NamedTuple):
    lamps: np.ndarray
    sky: float


def render(
    world: World, lights: Lights, eye_mm: np.ndarray, targets_mm: np.ndarray, pixel_mm: np.ndarray
) -> np.ndarray:
    """The linear BGR light seen towards (rows, columns, 3) points.

    `pixel_mm` is (2, 3): the steps between them, right and down.
    """
    light, albedo, normal = np.zeros((3, *targets_mm.shape))
    _trace_pixels(world, lights, eye_mm, targets_mm, pixel_mm, light, albedo, normal)
    return _denoised(light, albedo, normal)


@compiled
def _trace_pixels(
    world: World,
    lights: Lights,
    eye_mm: np.ndarray,
    targets_mm: np.ndarray,
    pixel_mm: np.ndarray,
    light: np.ndarray,
    albedo: np.ndarray,
    normal: np.ndarray,
) -> None:
    """Adds each pixel's mean to the last three."""
    eye, right_mm, down_mm = vector(eye_mm), vector(pixel_mm[0]), vector(pixel_mm[1])
    block = JITTER_BLOCK_PX
    for row, column in np.ndindex(targets_mm.shape[0], targets_mm.shape[1]):
        for subpixel, (right, down) in enumerate(SUBPIXELS):
            target = plus_scaled(vector(targets_mm[row, column]), right_mm, right)
            ray = unit(minus(plus_scaled(target, down_mm, down), eye))
            in_block = (subpixel * block + row % block) * block + column % block
            jitter = _fibonacci_sphere(in_block, len(SUBPIXELS) * block * block)
            ray_light, ray_albedo, ray_normal = _trace_ray(world, lights, eye, ray, jitter)
            for channel in range(3):
                light[row, column, channel] += ray_light[channel] / len(SUBPIXELS)
                albedo[row, column, channel] += ray_albedo[channel] / len(SUBPIXELS)
                normal[row, column, channel] += ray_normal[channel] / len(SUBPIXELS)


@compiled
def _fibonacci_sphere(index: int, count: int) -> Vector:
    """One of so many evenly spread unit vectors."""
    z = 1 - 2 * (index + 0.5) / count
    radius, angle_rad = np.sqrt(1 - z * z), 2 * np.pi * index * GOLDEN_TURN
    return radius * np.cos(angle_rad), radius * np.sin(angle_rad), z


@compiled
def _trace_ray(
    world: World, lights: Lights, point: Vector, ray: Vector, jitter: Vector
) -> tuple[Vector, Vector, Vector]:
    """The light, the albedo and the normal along a ray, through whatever is clear."""
    light, albedos, normals = ZEROS, ZEROS, ZEROS
    transmittance = 1.0
    for _ in range(MAX_CLEAR_SURFACES):
        hit = first_hit(world, point, ray)
        if hit.solid == NO_SOLID:
            light = plus_scaled(light, ONES, transmittance * lights.sky / 3)
            break
        point, material = plus_scaled(point, ray, hit.distance_mm), material_at(world, hit)
        albedo, normal = albedo_at(world, hit, point), normal_at(world, hit, point)
        if material.opacity < 1 and dot(normal, ray) > 0:  # the far side of a clear wall
            normal = scaled(normal, -1.0)
        diffuse, specular = _illumination(world, lights, material, point, normal, ray, jitter)

        grazing = 1 - max(-dot(normal, ray), 0.0)
        fresnel = LACQUER_REFLECTANCE + 0.8 * grazing**5  # after Schlick
        opacity = min(material.opacity * (1 + 2 * grazing**2), 1.0)
        tinted = plus_scaled(scaled(diffuse, 1 - material.metal), specular, material.metal)
        light = plus_scaled(light, product(albedo, tinted), transmittance * opacity)
        light = plus_scaled(light, specular, transmittance * fresnel * material.gloss)
        albedos = plus_scaled(albedos, albedo, transmittance * opacity)
        normals = plus_scaled(normals, normal, transmittance * opacity)
        transmittance *= 1 - opacity
        if transmittance < MIN_TRANSMITTANCE:
            break
    return light, albedos, normals


@compiled
def _illumination(
    world: World,
    lights: Lights,
    material: np.record,
    point: Vector,
    normal: Vector,
    ray: Vector,
    jitter: Vector,
) -> tuple[Vector, Vector]:
    """The light that falls on a point, and the light that it mirrors back along the ray."""
    diffuse = _bounced_light(world, lights, point, unit(plus_scaled(normal, jitter, 0.999)))
    mirrored = plus_scaled(ray, normal, 2 * max(-dot(normal, ray), 0.0))
    blurred = unit(plus_scaled(mirrored, jitter, 1.5 / material.shininess))
    specular = _mirrored_light(world, lights, point, blurred)
    for lamp in lights.lamps:
        to_lamp = unit(plus_scaled(vector(lamp.direction), jitter, lamp.radius_rad))
        cosine = dot(normal, to_lamp)
        if cosine <= 0:
            continue
        unshaded = 1 - _opacity(world, first_hit(world, point, to_lamp))
        diffuse = plus_scaled(diffuse, vector(lamp.power_bgr), unshaded * cosine)
        # A Blinn-Phong highlight. The board has only its mirror image.
        if unshaded > 0 and material.texture != FACE_TEXTURE:
            halfway = unit(minus(to_lamp, ray))
            highlight = max(dot(normal, halfway), 0.5) ** material.shininess
            specular = plus_scaled(
                specular, vector(lamp.power_bgr), highlight * material.shininess / 4
            )
    return diffuse, specular


@compiled
def _opacity(world: World, hit: Hit) -> float:
    return 0.0 if hit.solid == NO_SOLID else material_at(world, hit).opacity


@compiled
def _half_lit(world: World, hit: Hit, point: Vector, ray: Vector) -> Vector:
    """A guess at the light from what a second ray meets: the nearer that is, the more shaded."""
    albedo = albedo_at(world, hit, plus_scaled(point, ray, hit.distance_mm))
    return scaled(albedo, 0.15 + 0.6 * hit.distance_mm / (hit.distance_mm + 6))


@compiled
def _bounced_light(world: World, lights: Lights, point: Vector, ray: Vector) -> Vector:
    hit = first_hit(world, point, ray)
    if _opacity(world, hit) > 0.5:
        return _half_lit(world, hit, point, ray)
    return scaled(ONES, lights.sky)


@compiled
def _mirrored_light(world: World, lights: Lights, point: Vector, ray: Vector) -> Vector:
    """As the bounced light, but with the lamps themselves in the sky."""
    hit = first_hit(world, point, ray)
    if _opacity(world, hit) > 0.5:
        return _half_lit(world, hit, point, ray)
    light = scaled(ONES, lights.sky)
    for lamp in lights.lamps:
        radii_squared = 2 * (1 - dot(ray, vector(lamp.direction))) / lamp.radius_rad**2
        light = plus_scaled(light, vector(lamp.power_bgr), lamp.radiance / (1 + radii_squared**3))
    return light


def _denoised(light: np.ndarray, albedo: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """A joint bilateral filter on the shading, guided by normal and albedo.

    Grainy shadows would tell a network what is solid.
    """
    albedo = albedo + DARKEST_ALBEDO
    guide = np.dstack([normal / LIKE_NORMAL_SIGMA, np.log(albedo) / LIKE_LOG_ALBEDO_SIGMA])
    guides, shadings = _neighbourhoods(guide), _neighbourhoods(light / albedo)
    own = JITTER_BLOCK_PX // 2
    weights = np.exp(-((guides - guides[:, own, own][:, None, None]) ** 2).sum(0) / 2)
    shading = (shadings * weights).sum((1, 2)) / weights.sum((0, 1))
    return shading.transpose(1, 2, 0) * albedo


def _neighbourhoods(picture: np.ndarray) -> np.ndarray:
    """(channels, block, block, rows, columns): the picture shifted to each place in a block."""
    margin = JITTER_BLOCK_PX // 2
    planes = picture.transpose(2, 0, 1).astype(np.float32)
    padded = np.pad(planes, [(0, 0), (margin, margin), (margin, margin)], "edge")
    return sliding_window_view(padded, picture.shape[:2], (1, 2))
