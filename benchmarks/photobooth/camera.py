"""Light a table, path-trace it, and pass the result through a small camera's flaws."""

import tempfile
from pathlib import Path
from typing import Any

import cv2
import drjit
import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

from benchmarks.photobooth.meshes import Floats, about_z, write_ply
from benchmarks.photobooth.table import Settings, Table

try:
    mi.set_variant("llvm_ad_rgb")
except ImportError:  # no libLLVM: the same pictures, four times slower
    mi.set_variant("scalar_rgb")
mi.set_log_level(mi.LogLevel.Error)

SAMPLES = 16
"""Rays for each pixel. With 4 a picture takes under half the time, and is grainier."""


def photograph(table: Table, settings: Settings, rng: np.random.Generator) -> NDArray[np.uint8]:
    """Return a BGR picture of the table."""
    eye, up = _viewpoint(table.kit.size, settings, rng)
    with tempfile.TemporaryDirectory() as scratch:
        scene = {
            "type": "scene",
            "integrator": {"type": "direct"},
            "sensor": _sensor(eye, up, settings),
            "table": _tabletop(settings, rng),
            **_things(table, settings, Path(scratch)),
            **_lights(eye, settings, rng),
        }
        light = np.array(mi.render(mi.load_dict(scene), seed=int(rng.integers(2**31))), dtype=float)
    drjit.flush_kernel_cache()
    drjit.flush_malloc_cache()
    return _develop(np.nan_to_num(light[..., :3]).clip(0, 1e3), settings, rng)  # a stray ray can be infinite


def pixels_of(points: Floats, table: Table, settings: Settings, rng: np.random.Generator) -> Floats:
    """Where points of the board lie in the `photograph` that has this `rng`, to within a few pixels."""
    eye, up = _viewpoint(table.kit.size, settings, rng)
    back = eye / np.linalg.norm(eye)
    offsets = np.column_stack([(points - table.kit.size / 2) * (1, -1), np.zeros(len(points))]) - eye
    focal = settings["width"] / 2 / np.tan(np.radians(settings["fov"] / 2))
    seen = offsets @ np.stack([np.cross(up, back), -up], axis=1) / (-offsets @ back)[:, None]
    return np.asarray(
        seen * focal * (1 + settings["barrel"] / 2) + (settings["width"] / 2, settings["height"] / 2)
    )


def _direction(from_vertical: float, bearing: float) -> Floats:
    lean = np.radians(from_vertical)
    return about_z(bearing) @ (np.sin(lean), 0, np.cos(lean))


def _viewpoint(board: Floats, settings: Settings, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Back the camera away until the whole board is in the picture."""
    back = _direction(settings["tilt"], rng.uniform(0, 360))
    upright = 90 if board[1] > board[0] else 0
    right = about_z(settings["turn"] + upright + rng.choice([0, 180])) @ (1, 0, 0)
    up = np.cross(back, right)
    up /= np.linalg.norm(up)
    right = np.cross(up, back)
    corners = np.array([(x, y, 0) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]) * (*board, 0)
    across = np.tan(np.radians(settings["fov"] / 2)) * settings["fill"] / (1 + settings["barrel"])
    down = across * settings["height"] / settings["width"]
    needed = np.maximum(abs(corners @ right) / across, abs(corners @ up) / down) + corners @ back
    return back * needed.max(), up


def _look(origin: Floats, up: Floats) -> Any:
    return mi.ScalarTransform4f().look_at(list(origin), [0, 0, 0], list(up))


def _sensor(eye: Floats, up: Floats, settings: Settings) -> dict[str, Any]:
    size = {"width": settings["width"], "height": settings["height"]}
    return {
        "type": "perspective",
        "fov": settings["fov"],
        "to_world": _look(eye, up),
        "film": {"type": "hdrfilm", "rfilter": {"type": "box"}, **size},
        "sampler": {"type": "multijitter", "sample_count": settings.get("samples", SAMPLES)},
    }


def _bitmap(pixels: Floats) -> dict[str, Any]:
    return {"type": "bitmap", "bitmap": mi.Bitmap(pixels.astype(np.float32)), "raw": True}


def _tabletop(settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    if settings["cloth"]:
        patches = rng.uniform(0.1, 0.9, (4, 3))[rng.integers(0, 4, (80, 80))] ** 2
        pixels = np.kron(patches, np.ones((12, 12, 1)))
    else:
        grain = cv2.resize(rng.uniform(0.7, 1.1, (400, 8)), (960, 960), interpolation=cv2.INTER_CUBIC)
        pixels = grain[..., None] * np.array([0.5, 0.3, 0.15]) * rng.uniform(0.15, 1.2)
    return {
        "type": "rectangle",
        "to_world": mi.ScalarTransform4f().scale(1200),
        "bsdf": {"type": "diffuse", "reflectance": _bitmap(pixels)},
    }


def _things(table: Table, settings: Settings, scratch: Path) -> dict[str, Any]:
    paper, solids = table.meshes()
    surfaces = [(mesh, _bitmap(table.prints[page]), settings["roughness"]) for page, mesh in paper.items()]
    surfaces.append((solids, {"type": "mesh_attribute", "name": "vertex_color"}, 0.3))
    shapes = {}
    for index, (mesh, colour, roughness) in enumerate(surfaces):
        path = scratch / f"{index}.ply"
        write_ply(mesh, path)
        finish = {"type": "principled", "base_color": colour, "roughness": float(np.sqrt(roughness))}
        shapes[f"thing{index}"] = {
            "type": "ply",
            "filename": str(path),
            "face_normals": True,
            "bsdf": {"type": "twosided", "bsdf": finish},
        }
    return shapes


def _tint(kelvin: float) -> Floats:
    """A black body's colour relative to daylight, at three wavelengths."""
    metres = np.array([610e-9, 550e-9, 460e-9])
    colour = np.expm1(0.014388 / (metres * 6500)) / np.expm1(0.014388 / (metres * kelvin))
    return np.asarray(colour / colour[1])


def _lights(eye: Floats, settings: Settings, rng: np.random.Generator) -> dict[str, Any]:
    bearing = np.degrees(np.arctan2(-eye[1], -eye[0])) if settings["glare"] else rng.uniform(0, 360)
    toward = _direction(settings["lamp_lean"], bearing)
    distance, radius = settings["lamp_distance_mm"], settings["lamp_radius_mm"]
    share = settings["lamp_share"]
    radiance = _tint(settings["lamp_kelvin"]) * share * (distance / radius) ** 2 / toward[2]
    room = _tint(settings["room_kelvin"]) * (1 - share)
    sideways = np.cross(toward, (0.1, 0.99, 0))
    sideways /= np.linalg.norm(sideways)
    lights: dict[str, Any] = {
        "room": {"type": "constant", "radiance": {"type": "rgb", "value": list(room)}},
        "lamp": {
            "type": "disk",
            "to_world": _look(toward * distance, sideways).scale(radius),
            "emitter": {"type": "area", "radiance": {"type": "rgb", "value": list(radiance)}},
        },
    }
    if settings["shadow"]:
        centre = toward * distance * 0.62 + sideways * rng.uniform(40, 110) * rng.choice([-1, 1])
        lights["leaning_head"] = {"type": "sphere", "center": list(centre), "radius": 70}
    return lights


def _develop(light: Floats, settings: Settings, rng: np.random.Generator) -> NDArray[np.uint8]:
    height, width, _ = light.shape
    x, y = np.meshgrid(np.arange(width) - (width - 1) / 2, np.arange(height) - (height - 1) / 2)
    r2 = (x**2 + y**2) / ((width**2 + height**2) / 4)
    bend = (1 + settings["barrel"] * r2) / (1 + settings["barrel"])
    source = np.stack([x * bend + (width - 1) / 2, y * bend + (height - 1) / 2], axis=-1)
    light = cv2.remap(light, source.astype(np.float32), None, cv2.INTER_LINEAR)
    light = cv2.GaussianBlur(light, (0, 0), settings["blur_px"])
    light *= (1 - settings["vignette"] * r2)[..., None]

    middle = light[height // 4 : -height // 4, width // 4 : -width // 4]
    gain = settings["exposure"] / np.percentile(middle[..., 1], 80)
    electrons = settings["electrons"]
    light = (rng.poisson(light * gain * electrons) + rng.normal(0, 2, light.shape)) / electrons

    share = settings["lamp_share"]
    cast = _tint(settings["lamp_kelvin"]) * share + _tint(settings["room_kelvin"]) * (1 - share)
    light = np.clip(light / cast ** settings["white_balance"], 0, 1)
    picture = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    picture += settings["contrast"] * (picture * picture * (3 - 2 * picture) - picture)
    picture += 0.5 * (picture - cv2.GaussianBlur(picture, (0, 0), 1.2))
    return np.asarray(np.clip(picture[..., ::-1] * 255, 0, 255).round(), dtype=np.uint8)
