"""A small ray tracer for solids of revolution, compiled by Numba.

Light is the sky's, the lamps', one diffuse bounce and one mirrored ray. That is enough for what
tells a solid from a print: contact shadows, highlights, and its image in the lacquer.
"""

import numpy as np
from numba import njit
from numpy.lib.stride_tricks import sliding_window_view

# A solid is a run of cone segments about its own z axis, and the affine map into its frame.
SOLID = np.dtype(
    [
        ("to_own", "f8", (3, 4)),
        ("centre", "f8", 3),
        ("reach", "f8"),
        ("first", "i8"),
        ("last", "i8"),
    ]
)
# From (r, z) at `start` to `end`; `normals` are (r, z) at the two ends.
SEGMENT = np.dtype(
    [("start", "f8", 2), ("end", "f8", 2), ("normals", "f8", (2, 2)), ("material", "i8")]
)
MATERIAL = np.dtype(
    [
        ("color", "f8", 3),
        ("texture", "i8"),  # multiplies the colour, laid on from above
        ("texel_mm", "f8"),
        ("texture_centre_mm", "f8", 2),
        ("gloss", "f8"),  # 1 is lacquer
        ("shininess", "f8"),
        ("opacity", "f8"),
        ("metal", "f8"),
        ("ribs", "f8"),  # around its wall
    ]
)
# `spread` is the lamp's angular radius, and `glare` its radiance in a mirror.
LAMP = np.dtype([("direction", "f8", 3), ("power", "f8", 3), ("spread", "f8"), ("glare", "f8")])

Vector = tuple[float, float, float]
FAR_MM = 1e6
CLEARANCE_MM = 0.02
MAX_LAYERS = 6
GOLDEN_TURN = 0.618034
DARKEST_ALBEDO = 0.02
LACQUER_REFLECTANCE = 0.04
# Nothing here allocates, so the reference counting that arrays would cost is left out.
compiled = njit(fastmath=True, error_model="numpy", _nrt=False)


@compiled
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def _plus(a: Vector, b: Vector, times: float) -> Vector:
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


@compiled
def _times(a: Vector, b: Vector) -> Vector:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@compiled
def _vector(a: np.ndarray) -> Vector:
    return a[0], a[1], a[2]


@compiled
def _unit(a: Vector) -> Vector:
    return _plus((0.0, 0.0, 0.0), a, 1 / np.sqrt(_dot(a, a) + 1e-18))


@compiled
def _mapped(matrix: np.ndarray, a: Vector, shift: float) -> Vector:
    return (
        matrix[0, 0] * a[0] + matrix[0, 1] * a[1] + matrix[0, 2] * a[2] + matrix[0, 3] * shift,
        matrix[1, 0] * a[0] + matrix[1, 1] * a[1] + matrix[1, 2] * a[2] + matrix[1, 3] * shift,
        matrix[2, 0] * a[0] + matrix[2, 1] * a[1] + matrix[2, 2] * a[2] + matrix[2, 3] * shift,
    )


@compiled
def _meet_cone(o: Vector, d: Vector, r0: float, z0: float, r1: float, z1: float) -> float:
    if z0 == z1:
        t = (z0 - o[2]) / (d[2] + 1e-15)
        squared = (o[0] + t * d[0]) ** 2 + (o[1] + t * d[1]) ** 2
        return t if t > CLEARANCE_MM and (squared - r0 * r0) * (squared - r1 * r1) <= 0 else FAR_MM
    if (o[2] >= max(z0, z1) and d[2] >= 0) or (o[2] <= min(z0, z1) and d[2] <= 0):
        return FAR_MM
    slope = (r1 - r0) / (z1 - z0)
    radius, growth = r0 + slope * (o[2] - z0), slope * d[2]
    a = d[0] * d[0] + d[1] * d[1] - growth * growth + 1e-15
    b = o[0] * d[0] + o[1] * d[1] - radius * growth
    discriminant = b * b - a * (o[0] * o[0] + o[1] * o[1] - radius * radius)
    nearest = FAR_MM
    if discriminant > 0:
        root = np.sqrt(discriminant)
        for t in ((-b - root) / a, (-b + root) / a):
            z = o[2] + t * d[2]
            if CLEARANCE_MM < t < nearest and (z - z0) * (z - z1) <= 0:
                nearest = t
    return nearest


@compiled
def _meet(
    origin: Vector, ray: Vector, solids: np.ndarray, segments: np.ndarray
) -> tuple[float, int, int]:
    """The distance to the nearest surface, its solid and its segment; -1 for the sky."""
    nearest, met_solid, met_segment = FAR_MM, -1, -1
    for index in range(len(solids)):
        solid = solids[index]
        offset = _plus(_vector(solid.centre), origin, -1.0)
        along = _dot(offset, ray)
        if _dot(offset, offset) - along**2 > solid.reach**2 or along < -solid.reach:
            continue
        o, d = _mapped(solid.to_own, origin, 1.0), _mapped(solid.to_own, ray, 0.0)
        for number in range(solid.first, solid.last):
            cone = segments[number]
            t = _meet_cone(o, d, cone.start[0], cone.start[1], cone.end[0], cone.end[1])
            if t < nearest:
                nearest, met_solid, met_segment = t, index, number
    return nearest, met_solid, met_segment


@compiled
def _normal(own: Vector, solid: np.record, cone: np.record, ribs: float) -> Vector:
    r = np.hypot(own[0], own[1]) + 1e-9
    dr, dz = cone.end[0] - cone.start[0], cone.end[1] - cone.start[1]
    share = ((r - cone.start[0]) * dr + (own[2] - cone.start[1]) * dz) / (dr * dr + dz * dz)
    outward = cone.normals[0, 0] + (cone.normals[1, 0] - cone.normals[0, 0]) * share
    z = cone.normals[0, 1] + (cone.normals[1, 1] - cone.normals[0, 1]) * share
    swerve = 0.9 * np.sin(ribs * np.arctan2(own[1], own[0])) if ribs else 0.0
    x, y = (own[0] - swerve * own[1]) * outward / r, (own[1] + swerve * own[0]) * outward / r
    m = solid.to_own
    return _unit(
        (
            m[0, 0] * x + m[1, 0] * y + m[2, 0] * z,
            m[0, 1] * x + m[1, 1] * y + m[2, 1] * z,
            m[0, 2] * x + m[1, 2] * y + m[2, 2] * z,
        )
    )


@compiled
def _reflected(place: float, size: int) -> int:
    """A texture is mirrored beyond its edges."""
    index = int(abs(place + size / 2)) % (2 * size)
    return min(index, 2 * size - 1 - index)


@compiled
def _albedo(own: Vector, material: np.record, textures: np.ndarray) -> Vector:
    size, centre_mm = textures.shape[1], material.texture_centre_mm
    column = _reflected((own[0] - centre_mm[0]) / material.texel_mm, size)
    row = _reflected((own[1] - centre_mm[1]) / material.texel_mm, size)
    return _times(_vector(textures[material.texture, row, column]), _vector(material.color))


@compiled
def _on_sphere(u: float, v: float) -> Vector:
    z = 1 - 2 * (u % 1)
    ring = np.sqrt(1 - z * z)
    return ring * np.cos(2 * np.pi * v), ring * np.sin(2 * np.pi * v), z


@compiled
def render(
    eye: np.ndarray,
    targets: np.ndarray,
    pixel_mm: np.ndarray,
    solids: np.ndarray,
    segments: np.ndarray,
    materials: np.ndarray,
    textures: np.ndarray,
    lamps: np.ndarray,
    sky: float,
    layers: np.ndarray,
) -> None:
    """Fill `layers` with the linear BGR light, the albedo and the normal seen towards `targets`.

    Those are (rows, columns, 3) points, and `pixel_mm` is the (2, 3) step between them. Each 3x3
    block of pixels shares out one even set of stray directions, for `denoised` to pool.
    """
    pattern = ((-0.375, -0.125), (0.125, -0.375), (0.375, 0.125), (-0.125, 0.375))
    nothing, white = (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)
    for row, column in np.ndindex(targets.shape[0], targets.shape[1]):
        total, albedos, normals = nothing, nothing, nothing
        for count, (right, down) in enumerate(pattern):
            target = _plus(_vector(targets[row, column]), _vector(pixel_mm[0]), right)
            ray = _unit(_plus(_plus(target, _vector(pixel_mm[1]), down), _vector(eye), -1.0))
            turn = 9 * count + 3 * (row % 3) + column % 3
            stray = _on_sphere((turn + 0.5) / 36, turn * GOLDEN_TURN)
            point, through = _vector(eye), 1.0
            for _ in range(MAX_LAYERS):
                t, solid, segment = _meet(point, ray, solids, segments)
                if solid < 0:
                    total = _plus(total, white, through * sky / 3)
                    break
                point, material = _plus(point, ray, t), materials[segments[segment].material]
                own = _mapped(solids[solid].to_own, point, 1.0)
                normal = _normal(own, solids[solid], segments[segment], material.ribs)
                if material.opacity < 1 and _dot(normal, ray) > 0:
                    normal = _plus(nothing, normal, -1.0)
                facing = max(-_dot(normal, ray), 0.0)
                mirrored = _plus(ray, normal, 2 * facing)

                # What the bounced ray and the mirrored one see is taken to be half lit.
                light, image = nothing, nothing
                for is_mirror in (False, True):
                    onward = _unit(_plus(normal, stray, 0.999))
                    if is_mirror:
                        onward = _unit(_plus(mirrored, stray, 1.5 / material.shininess))
                    gap, other, part = _meet(point, onward, solids, segments)
                    seen = _plus(nothing, white, sky)
                    if other >= 0 and materials[segments[part].material].opacity > 0.5:
                        there = _mapped(solids[other].to_own, _plus(point, onward, gap), 1.0)
                        color = _albedo(there, materials[segments[part].material], textures)
                        seen = _plus(nothing, color, 0.15 + 0.6 * gap / (gap + 6))
                    elif is_mirror:
                        for lamp in lamps:
                            off = 2 * (1 - _dot(onward, _vector(lamp.direction))) / lamp.spread**2
                            seen = _plus(seen, _vector(lamp.power), lamp.glare / (1 + off**3))
                    if is_mirror:
                        image = seen
                    else:
                        light = seen
                for lamp in lamps:
                    towards = _unit(_plus(_vector(lamp.direction), stray, lamp.spread))
                    cosine = _dot(normal, towards)
                    if cosine <= 0:
                        continue
                    _, other, part = _meet(point, towards, solids, segments)
                    passed = 1 - materials[segments[part].material].opacity if other >= 0 else 1.0
                    light = _plus(light, _vector(lamp.power), passed * cosine)
                    if passed > 0 and material.texture:  # the board has only its mirror image
                        halfway = _unit(_plus(towards, ray, -1.0))
                        glint = max(_dot(normal, halfway), 0.5) ** material.shininess
                        image = _plus(image, _vector(lamp.power), glint * material.shininess / 4)

                albedo = _albedo(own, material, textures)
                fresnel = LACQUER_REFLECTANCE + 0.8 * (1 - facing) ** 5
                opacity = min(material.opacity * (1 + 2 * (1 - facing) ** 2), 1.0)
                diffuse = _plus(_plus(nothing, light, 1 - material.metal), image, material.metal)
                total = _plus(total, _times(albedo, diffuse), through * opacity)
                total = _plus(total, image, through * fresnel * material.gloss)
                albedos = _plus(albedos, albedo, through * opacity)
                normals = _plus(normals, normal, through * opacity)
                through *= 1 - opacity
                if through < 0.02:
                    break
        for layer, sums in enumerate((total, albedos, normals)):
            for channel in range(3):
                layers[layer, row, column, channel] = sums[channel] / len(pattern)


def denoised(light: np.ndarray, albedo: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """Pool the light of like neighbours. Grainy shadows would tell a network what is solid."""
    albedo = albedo + DARKEST_ALBEDO
    guide = np.dstack([normal / 0.35, np.log(albedo) / 0.45]).transpose(2, 0, 1).astype("f4")
    shading = (light / albedo).transpose(2, 0, 1).astype("f4")
    guides, shadings = (
        sliding_window_view(
            np.pad(planes, [(0, 0), (1, 1), (1, 1)], "edge"), light.shape[:2], (1, 2)
        )
        for planes in (guide, shading)
    )
    weights = np.exp(-((guides - guide[:, None, None]) ** 2).sum(0) / 2)
    return ((shadings * weights).sum((1, 2)) / weights.sum((0, 1))).transpose(1, 2, 0) * albedo
