"""Solids of revolution as the ray tracer reads them: where a ray meets one, and what is there."""

from typing import NamedTuple

import numpy as np

from training.closeups.vectors import (
    Vector,
    compiled,
    dot,
    map_direction,
    map_point,
    minus,
    product,
    unmap_normal,
    vector,
)

# A solid is a run of cones about the z axis of its own frame.
SOLID_RECORD = np.dtype(
    [
        ("to_own", "f8", (3, 4)),  # the affine map into that frame
        ("centre_mm", "f8", 3),  # of its bounding sphere
        ("radius_mm", "f8"),
        ("first_cone", "i8"),
        ("end_cone", "i8"),  # one past its last
    ]
)
# What one segment of a profile sweeps out. Each pair is (radius, z).
CONE_RECORD = np.dtype(
    [
        ("start_mm", "f8", 2),
        ("end_mm", "f8", 2),
        ("start_normal", "f8", 2),
        ("end_normal", "f8", 2),
        ("material", "i8"),
    ]
)
MATERIAL_RECORD = np.dtype(
    [
        ("color", "f8", 3),
        ("texture", "i8"),  # multiplies the colour, laid on from above
        ("texel_mm", "f8"),
        ("texture_centre_mm", "f8", 2),
        ("gloss", "f8"),  # 1 is lacquer
        ("shininess", "f8"),
        ("opacity", "f8"),
        ("metal", "f8"),
        ("ribs", "f8"),  # how many stand around its wall
    ]
)
FACE_TEXTURE, PLAIN_TEXTURE = 0, 1  # the first two are the board's face, and all ones

NO_SOLID = -1
NO_HIT_MM = 1e6
MIN_HIT_MM = 0.02  # or a ray would meet the surface that it starts from
RIB_SLOPE = 0.9


class World(NamedTuple):
    solids: np.ndarray
    cones: np.ndarray
    materials: np.ndarray
    textures: np.ndarray  # (n, size, size, 3)


class Hit(NamedTuple):
    distance_mm: float
    solid: int  # NO_SOLID for the sky
    cone: int


@compiled
def _distance_to_cone(origin: Vector, ray: Vector, cone: np.record) -> float:
    """In the cone's own frame."""
    x, y, z = origin
    dx, dy, dz = ray
    start_radius, start_z = cone.start_mm[0], cone.start_mm[1]
    end_radius, end_z = cone.end_mm[0], cone.end_mm[1]
    if start_z == end_z:  # a flat ring
        distance = (start_z - z) / (dz + 1e-15)
        radius_squared = (x + distance * dx) ** 2 + (y + distance * dy) ** 2
        is_on_ring = (radius_squared - start_radius**2) * (radius_squared - end_radius**2) <= 0
        return distance if distance > MIN_HIT_MM and is_on_ring else NO_HIT_MM
    if (z >= max(start_z, end_z) and dz >= 0) or (z <= min(start_z, end_z) and dz <= 0):
        return NO_HIT_MM

    # The ray is as far from the axis as the cone is where a t² + 2 b t + c = 0.
    slope = (end_radius - start_radius) / (end_z - start_z)
    radius, growth = start_radius + slope * (z - start_z), slope * dz
    a = dx * dx + dy * dy - growth * growth + 1e-15
    b = x * dx + y * dy - radius * growth
    c = x * x + y * y - radius * radius
    discriminant = b * b - a * c
    nearest = NO_HIT_MM
    if discriminant > 0:
        root = np.sqrt(discriminant)
        for distance in ((-b - root) / a, (-b + root) / a):
            hit_z = z + distance * dz
            if MIN_HIT_MM < distance < nearest and (hit_z - start_z) * (hit_z - end_z) <= 0:
                nearest = distance
    return nearest


@compiled
def first_hit(world: World, origin: Vector, ray: Vector) -> Hit:
    nearest = Hit(NO_HIT_MM, NO_SOLID, 0)
    for index in range(len(world.solids)):
        solid = world.solids[index]
        to_centre = minus(vector(solid.centre_mm), origin)
        ahead_mm = dot(to_centre, ray)
        passes_by = dot(to_centre, to_centre) - ahead_mm**2 > solid.radius_mm**2
        if passes_by or ahead_mm < -solid.radius_mm:
            continue
        own_origin, own_ray = map_point(solid.to_own, origin), map_direction(solid.to_own, ray)
        for cone in range(solid.first_cone, solid.end_cone):
            distance_mm = _distance_to_cone(own_origin, own_ray, world.cones[cone])
            if distance_mm < nearest.distance_mm:
                nearest = Hit(distance_mm, index, cone)
    return nearest


@compiled
def material_at(world: World, hit: Hit) -> np.record:
    return world.materials[world.cones[hit.cone].material]


@compiled
def normal_at(world: World, hit: Hit, point: Vector) -> Vector:
    """Interpolated between the cone's two ends, so that a few cones look round."""
    to_own, cone = world.solids[hit.solid].to_own, world.cones[hit.cone]
    x, y, z = map_point(to_own, point)
    radius = np.hypot(x, y) + 1e-9
    start_radius, start_z = cone.start_mm[0], cone.start_mm[1]
    run, rise = cone.end_mm[0] - start_radius, cone.end_mm[1] - start_z
    share = ((radius - start_radius) * run + (z - start_z) * rise) / (run * run + rise * rise)
    outward = cone.start_normal[0] + (cone.end_normal[0] - cone.start_normal[0]) * share
    upward = cone.start_normal[1] + (cone.end_normal[1] - cone.start_normal[1]) * share
    ribs = material_at(world, hit).ribs
    sideways = RIB_SLOPE * np.sin(ribs * np.arctan2(y, x)) if ribs else 0.0
    own = (x - sideways * y) * outward / radius, (y + sideways * x) * outward / radius, upward
    return unmap_normal(to_own, own)


@compiled
def _texel(from_centre: float, size: int) -> int:
    """A texture is mirrored beyond its edges."""
    index = int(abs(from_centre + size / 2)) % (2 * size)
    return min(index, 2 * size - 1 - index)


@compiled
def albedo_at(world: World, hit: Hit, point: Vector) -> Vector:
    material, size = material_at(world, hit), world.textures.shape[1]
    x, y, _ = map_point(world.solids[hit.solid].to_own, point)
    column = _texel((x - material.texture_centre_mm[0]) / material.texel_mm, size)
    row = _texel((y - material.texture_centre_mm[1]) / material.texel_mm, size)
    return product(vector(world.textures[material.texture, row, column]), vector(material.color))
