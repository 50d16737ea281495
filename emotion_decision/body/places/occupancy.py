"""Reads and writes maps as Nav2's map server does."""

import warnings
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from ruamel.yaml import YAML

from emotion_decision.body.geometry import Point, Points
from emotion_decision.documents.files import read_map
from emotion_decision.documents.schema import check_shape
from emotion_decision.documents.shipped import CONFIG
from emotion_decision.errors import InputError

MAX_CELLS = 25_000_000

Cells = NDArray[np.bool_]
"""Rows from the south, columns from the west."""


class Lattice(NamedTuple):
    """Where the cells of an array lie."""

    first: Point  # the middle of the south-western cell
    spacing: float
    shape: tuple[int, ...]

    def cell(self, point: Point) -> tuple[int, int]:
        """Return the row and column nearest to `point`."""
        offset, (rows, columns) = (point - self.first) / self.spacing, self.shape
        row, column = round(offset.imag), round(offset.real)
        return min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)

    def points(self, rows: Any, columns: Any) -> Points:
        points: Points = self.first + self.spacing * (columns + 1j * rows)
        return points

    def holds(self, point: Point) -> bool:
        return bool(abs(self.points(*self.cell(point)) - point) <= self.spacing)


class Occupancy(NamedTuple):
    lattice: Lattice
    free: Cells  # unknown cells are not


def read_occupancy(path: Path) -> Occupancy:
    about, origins = read_map(path, "a map.yaml has keys such as 'image' and 'resolution'")
    check_shape(about, origins, CONFIG / "map.schema.json")
    x, y, yaw = about["origin"]
    if abs(yaw) > 1e-3:
        raise origins.error(("origin",), "a map that is turned is not supported; its yaw must be 0")
    picture = origins.path(("image",), about["image"])
    try:
        grey, opaque = _pixels(picture)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        problem = getattr(error, "strerror", None) or error
        raise origins.error(("image",), f"cannot read {picture}: {problem}") from None

    if about.get("mode", "").lower() == "raw":
        free = grey == 0
    else:
        shades = np.arange(256, dtype=np.float32) / 255
        free = ((shades if about["negate"] else 1 - shades) <= about["free_thresh"])[grey] & opaque
    if not free.any():
        raise origins.error(("image",), "has no free cell; check 'negate' and 'free_thresh'")
    spacing = float(about["resolution"])
    return Occupancy(Lattice(complex(x, y) + spacing * (0.5 + 0.5j), spacing, free.shape), free)


def write_mask(path: Path, lattice: Lattice, marked: Cells) -> Path:
    """Write a map in which the marked cells are occupied, and return its picture's path."""
    picture, corner = path.with_suffix(".pgm"), lattice.first - lattice.spacing * (0.5 + 0.5j)
    if taken := next(filter(Path.exists, (path, picture)), None):
        raise InputError(f"{taken}: already exists")
    about = {
        "image": picture.name,
        "mode": "trinary",
        "resolution": lattice.spacing,
        "origin": [round(corner.real, 6), round(corner.imag, 6), 0.0],
        "negate": 0,
        "occupied_thresh": 0.65,
        "free_thresh": 0.196,
    }
    try:
        Image.fromarray(np.where(marked, 0, 254).astype(np.uint8)[::-1]).save(picture)
        YAML().dump(about, path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    return picture


def _pixels(picture: Path) -> tuple[NDArray[np.uint8], Cells]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about a size that is refused here anyway
        with Image.open(picture, formats=("PPM", "PNG", "BMP")) as image:
            if image.width * image.height > MAX_CELLS:
                raise ValueError(f"it has more than {MAX_CELLS:,} cells")
            if image.mode.startswith(("I", "F")):
                raise ValueError("it has more than 8 bits a pixel")
            pixels = np.asarray(image.convert("LA"))[::-1]
    return pixels[..., 0], pixels[..., 1] == 255
