"""Print a kit, tape its sheets together, cut out its pieces and set up a position."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pypdfium2

from benchmarks.photobooth.meshes import (
    Floats,
    Mesh,
    about_z,
    block,
    figure,
    hand,
    lathe,
    merge,
    pawn,
    surface,
)

Position = dict[str, list[str]]
Settings = dict[str, Any]

DOTS_PER_MM = 6
SKINS = np.array([[0.62, 0.40, 0.30], [0.50, 0.28, 0.17], [0.28, 0.14, 0.07], [0.11, 0.055, 0.03]])


def linear(srgb: Floats) -> Floats:
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def is_carrier(piece: str) -> bool:
    """Icebergs and tokens lie underneath whatever shares their place."""
    return piece == "iceberg" or piece.startswith("token:")


class Kit:
    """A folder written by `boardside kit`."""

    def __init__(self, folder: Path) -> None:
        self.layout = json.loads((folder / "layout.json").read_text(encoding="utf-8"))
        document = pypdfium2.PdfDocument(folder / "kit.pdf")
        used = [*self.layout["sheets"], *self.layout["pieces"].values()]
        self.pages: dict[int, Floats] = {}
        for number in {item["page"] for item in used}:
            image = document[number - 1].render(scale=DOTS_PER_MM * 25.4 / 72).to_pil()
            self.pages[number] = linear(np.asarray(image.convert("RGB")) / 255)
        far = [np.add(sheet["at"], sheet["crop"][2:]) for sheet in self.layout["sheets"]]
        self.size: Floats = np.max(far, axis=0)

    def texture_point(self, page: int, x: Floats, y: Floats) -> Floats:
        height, width, _ = self.pages[page].shape
        return np.stack([x * DOTS_PER_MM / width, y * DOTS_PER_MM / height], axis=-1)


class Table:
    """One set-up: `paper` holds the meshes cut from each page, `solids` everything else."""

    def __init__(self, kit: Kit, position: Position, settings: Settings, rng: np.random.Generator):
        self.kit, self.settings, self.rng = kit, settings, rng
        self.paper: dict[int, list[Mesh]] = defaultdict(list)
        self.solids = [block(1, 1, 1, np.zeros(3)).placed(0, 0, -10)]  # a mesh may not be empty
        self.prints = self._print()
        self.slips = [
            (rng.uniform(-1, 1, 2) * settings["seam_mm"], rng.uniform(-0.25, 0.25) * settings["seam_mm"])
            for _ in kit.layout["sheets"]
        ]
        for index in range(len(self.slips)):
            self._lay_sheet(index)
        for place, pieces in position.items():
            self._set_place(place, pieces)
        self._scatter_crumbs(round(settings["crumbs"]))
        if settings["hand"]:
            self._reach_in()

    def _print(self) -> dict[int, Floats]:
        """A home printer: weak black, duller colours, each ink a little off."""
        fade = self.settings["fade"]
        inks = 1 + self.rng.uniform(-1, 1, 3) * self.settings["ink_drift"]
        prints = {}
        for number, page in self.kit.pages.items():
            grey = page.mean(axis=2, keepdims=True)
            dulled = (page + (grey - page) * fade) ** inks
            black = 0.035 + 0.12 * fade
            prints[number] = black + (0.85 - black) * cv2.GaussianBlur(dulled, (0, 0), 0.6)
        return prints

    def _on_table(self, index: int, x: Floats, y: Floats) -> Floats:
        """Where a point of the ideal board lies once its sheet has slipped and curled."""
        sheet = self.kit.layout["sheets"][index]
        half = np.divide(sheet["crop"][2:], 2)
        centre = sheet["at"] + half
        dx, dy = x - centre[0], y - centre[1]
        curl = self.settings["curl_mm"] * ((dx / half[0]) ** 4 + (dy / half[1]) ** 4) / 2
        shift, turn = self.slips[index]
        local = np.stack([dx, -dy, 0.2 + 0.12 * index + curl], axis=-1)
        middle = centre - self.kit.size / 2 + shift
        return np.asarray(local @ about_z(turn).T + (middle[0], -middle[1], 0))

    def _spot(self, point: Floats) -> Floats:
        sheets = self.kit.layout["sheets"]
        centres = [sheet["at"] + np.divide(sheet["crop"][2:], 2) for sheet in sheets]
        nearest = int(np.argmin(np.linalg.norm(centres - point, axis=1)))
        return self._on_table(nearest, np.asarray(point[0]), np.asarray(point[1]))

    def _lay_sheet(self, index: int) -> None:
        sheet = self.kit.layout["sheets"][index]
        left, top, width, height = sheet["crop"]
        x, y = np.meshgrid(np.linspace(0, width, 17), np.linspace(height, 0, 17))
        points = self._on_table(index, x + sheet["at"][0], y + sheet["at"][1])
        uv = self.kit.texture_point(sheet["page"], x + left, y + top)
        self.paper[sheet["page"]].append(surface(points, uv))

    def _set_place(self, place: str, pieces: list[str]) -> None:
        left, top, width, height = self.kit.layout["places"][place]
        room = np.array([width, height], dtype=float)
        centre = room / 2 + (left, top) + self.rng.uniform(-1, 1, 2) * self.settings["sloppy_mm"]
        floor = self.rng.uniform(0.4, 0.6)  # neighbours that overlap lie one over the other
        riders = [piece for piece in pieces if not is_carrier(piece)]
        offsets = self._huddle(riders, room)
        if riders:  # however sloppy, every piece keeps its middle 4 mm inside the place
            low = np.add((left, top), 4) - offsets.min(axis=0)
            centre = np.clip(centre, low, np.add(room, (left, top)) - 4 - offsets.max(axis=0))
        for piece in filter(is_carrier, pieces):
            floor += self._cut_out(piece, centre, floor)
        for piece, offset in zip(riders, offsets, strict=True):
            if self.settings["standing"] and piece.startswith(("penguin:", "counter:")):
                self._stand(pawn(self._plastic(piece)), centre + offset, floor)
                continue
            thickness = self._cut_out(piece, centre + offset, floor)
            if self.settings["standing"] and piece.startswith("traveller:"):
                toy = figure(*self.rng.uniform(0.1, 0.85, (3, 3)) ** 3)
                self._stand(toy, centre + offset, floor + thickness)

    def _huddle(self, riders: list[str], room: Floats, tries: int = 20) -> Floats:
        """Offsets from the middle of a place at which pieces may touch but never overlap."""
        if len(riders) < 2:
            return np.zeros((len(riders), 2))
        width = max(max(self.kit.layout["pieces"][piece]["box"][2:]) for piece in riders)
        # Two that cannot lie corner to corner within a small square hang a little over its edges.
        reach = np.maximum(room - width, 0.72 * width * (len(riders) == 2)) / 2
        spots = self.rng.uniform(-1, 1, (len(riders), 2)) * reach * 0.5
        for _ in range(400):
            apart = spots[:, None] - spots[None]
            distance = np.linalg.norm(apart, axis=2) + np.eye(len(riders)) * width
            if distance.min() >= width - 0.01:
                return np.asarray(spots - spots.mean(axis=0))
            push = apart / distance[..., None] * np.maximum(width - distance, 0)[..., None]
            spots += push.sum(axis=1) * 0.55 + self.rng.normal(0, 0.02, spots.shape)
            spots = np.clip(spots, -reach, reach)
        if tries:  # they have jammed
            return self._huddle(riders, room, tries - 1)
        raise ValueError(f"{len(riders)} pieces {width} mm wide do not fit a {room} mm place")

    def _cut_out(self, piece: str, point: Floats, floor: float) -> float:
        """Lay down a printed piece glued on card; return its thickness."""
        shape = self.kit.layout["pieces"][piece]
        left, top, width, height = shape["box"]
        thickness, card = self._edge(piece)
        if shape["shape"] == "disc":
            face = lathe([(width / 2, 0), (0.001, 0)], card, sides=40)
            edge = lathe([(width / 2, 0), (width / 2, thickness)], card, sides=40)
        else:
            x, y = np.meshgrid((-width / 2, width / 2), (-height / 2, height / 2))
            face = surface(np.stack([x, y, 0 * x], axis=-1), card)
            edge = block(width, height, thickness - 0.05, card)
        x, y, _ = face.points.T
        uv = self.kit.texture_point(shape["page"], left + width / 2 + x, top + height / 2 - y)
        x, y, z = self._spot(point)
        turn = self.rng.uniform(0, 360)
        printed = Mesh(face.points, face.faces, uv).placed(x, y, z + floor + thickness, turn)
        self.paper[shape["page"]].append(printed)
        self.solids.append(edge.placed(x, y, z + floor, turn))
        return thickness

    def _edge(self, piece: str) -> tuple[float, Floats]:
        """The thickness and colour of what it is glued on."""
        return float(self.settings["card_mm"]), np.array([0.55, 0.45, 0.33])

    def _plastic(self, piece: str) -> Floats:
        """A shop-bought pawn is near its team's printed colour, never equal to it."""
        code = self.kit.layout["pieces"][piece]["colour"]
        colour = linear(np.array(list(bytes.fromhex(code[1:]))) / 255)
        return np.asarray(0.015 + 0.75 * colour * self.rng.uniform(0.7, 1.15, 3))

    def _stand(self, mesh: Mesh, point: Floats, floor: float) -> None:
        x, y, z = self._spot(point)
        self.solids.append(mesh.placed(x, y, z + floor, self.rng.uniform(0, 360)))

    def _scatter_crumbs(self, count: int) -> None:
        for _ in range(count):
            colour = np.array([0.5, 0.3, 0.12]) * self.rng.uniform(0.3, 1.4)
            width, depth = self.rng.uniform(2, 6, 2)
            crumb = block(width, depth, 2.0, colour)
            self._stand(crumb, self.rng.uniform(0, 1, 2) * self.kit.size, 0)

    def _reach_in(self) -> None:
        skin = SKINS[self.rng.integers(len(SKINS))]
        arm = hand(skin, self.rng.uniform(0.1, 0.9, 3) ** 2, self.rng.uniform(0.7, 1.4))
        scaled = Mesh(arm.points * self.rng.uniform(0.65, 1.05), arm.faces, arm.paint)
        self._stand(scaled, self.rng.uniform(0.15, 0.85, 2) * self.kit.size, 0)

    def meshes(self) -> tuple[dict[int, Mesh], Mesh]:
        return {page: merge(parts) for page, parts in self.paper.items()}, merge(self.solids)
