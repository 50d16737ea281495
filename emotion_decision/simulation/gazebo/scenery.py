"""A building's or a forest's looks, as one mesh.

Gazebo's lidar takes time in the square of the number of visuals, so there is one for each colour.
"""

import cmath
import colorsys
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from emotion_decision.body.geometry import Box, Disc, Point
from emotion_decision.body.places import Place
from emotion_decision.body.places.forest import Forest
from emotion_decision.body.places.squares import WALL_THICKNESS, FloorPlan

WALL_HEIGHT = 0.5
DOOR_HEIGHT = 0.85
STAND_HEIGHT = 0.3

_WOOD, _PLASTER, _BOARDS = "0.5 0.33 0.2", "0.93 0.91 0.87", "0.78 0.63 0.45"
_RUG_COLOURS = 7
_TRUNK_HEIGHT, _COLUMN_SIDES = 1.9, 16
# Each face's corners, anticlockwise from outside, as numbers whose bits are x, y and z.
_FACES = {
    "-1 0 0": (0, 1, 3, 2),
    "1 0 0": (4, 6, 7, 5),
    "0 -1 0": (0, 4, 5, 1),
    "0 1 0": (2, 3, 7, 6),
    "0 0 -1": (0, 2, 6, 4),
    "0 0 1": (1, 5, 7, 3),
}
_AROUND = [cmath.rect(1, math.tau * side / _COLUMN_SIDES) for side in range(_COLUMN_SIDES)]


class Part(NamedTuple):
    """Boxes and columns of one colour between two heights."""

    name: str
    rgb: str
    boxes: list[Box]
    bottom: float
    top: float
    solid: bool = False
    columns: Sequence[Disc] = ()
    taper: float = 1.0  # a column's radius at the top, over that at the bottom


def colour(index: float, saturation: float, value: float) -> str:
    """Hues a golden angle apart stay distinct however many there are."""
    channels = colorsys.hsv_to_rgb(index * 0.381966 % 1, saturation, value)
    return " ".join(f"{channel:.3f}" for channel in channels)


def parts_of(place: Place) -> list[Part]:
    if isinstance(place, FloorPlan):
        return _building(place)
    assert isinstance(place, Forest)
    crowns = [Disc(at, 0.3 + 1.3 * radius) for at, radius in place.trees]
    clearings = [Disc(at, 1.1) for at in place.centres.values()]
    parts = [
        Part("grass", "0.36 0.5 0.27", [place.ground], -0.02, 0),
        Part("clearings", "0.62 0.62 0.4", [], 0, 0.004, columns=clearings),
        Part("trunks", _WOOD, [], 0, _TRUNK_HEIGHT, solid=True, columns=place.trees),
        Part(
            "crowns",
            "0.13 0.4 0.2",
            [],
            _TRUNK_HEIGHT,
            _TRUNK_HEIGHT + 1.3,
            columns=crowns,
            taper=0.02,
        ),
    ]
    return [part for part in parts if part.boxes or part.columns]


def _building(floor: FloorPlan) -> list[Part]:
    def squares(centres: Iterable[Point], side: float) -> list[Box]:
        return [Box(centre, complex(side, side)) for centre in centres]

    rooms, size, width = list(floor.centres.values()), floor.room_size, floor.door_width
    doors = [door for (room, beyond), door in floor.doors.items() if room < beyond]
    sills = [Box(door.centre, complex(WALL_THICKNESS, width) * door.through) for door in doors]
    lintels = [Box(door.centre, complex(0.13, width + 0.24) * door.through) for door in doors]
    to_post = 0.5j * (width + WALL_THICKNESS)
    posts = [door.centre + side * to_post * door.through for door in doors for side in (1, -1)]
    parts = [
        Part("walls", _PLASTER, floor.walls(), 0, WALL_HEIGHT, solid=True),
        Part("stands", _WOOD, floor.stand_boxes(), 0, STAND_HEIGHT, solid=True),
        Part("floors", _BOARDS, squares(rooms, size), -0.02, 0),
        Part("sills", _WOOD, sills, 0, 0.006),
        Part("posts", _WOOD, squares(posts, 0.12), 0, DOOR_HEIGHT),
        Part("lintels", _WOOD, lintels, DOOR_HEIGHT, DOOR_HEIGHT + 0.05),
    ]
    for hue in range(_RUG_COLOURS):
        alike = rooms[hue::_RUG_COLOURS]
        parts += [
            Part(f"rugs_{hue}", colour(hue + 1, 0.42, 0.68), squares(alike, 0.56 * size), 0, 0.004),
            Part(f"mats_{hue}", colour(hue + 1, 0.24, 0.86), squares(alike, 0.48 * size), 0, 0.007),
        ]
    return [part for part in parts if part.boxes]


def wavefront(parts: Iterable[Part]) -> str:
    """Return an OBJ file with an object for each part."""
    lines = [f"vn {normal}" for normal in _FACES]
    lines += (f"vn {outward.real:.4f} {outward.imag:.4f} 0" for outward in _AROUND)
    for part in parts:
        lines.append(f"o {part.name}")
        for box in part.boxes:
            lines += _box_lines(box, part)
        for disc in part.columns:
            lines += _column_lines(disc, part)
    return "\n".join(lines) + "\n"


def _box_lines(box: Box, part: Part) -> Iterator[str]:
    x, y = abs(box.size.real) / 2, abs(box.size.imag) / 2
    for dx, dy, z in product((-x, x), (-y, y), (part.bottom, part.top)):
        yield f"v {box.centre.real + dx:.4f} {box.centre.imag + dy:.4f} {z:.4f}"
    for normal, corners in enumerate(_FACES.values(), start=1):
        yield "f " + " ".join(f"{corner - 8}//{normal}" for corner in corners)


def _column_lines(disc: Disc, part: Part) -> Iterator[str]:
    for outward in _AROUND:
        for share, z in ((1, part.bottom), (part.taper, part.top)):
            at = disc.centre + share * disc.radius * outward
            yield f"v {at.real:.4f} {at.imag:.4f} {z:.4f}"
    count = 2 * _COLUMN_SIDES
    for side in range(_COLUMN_SIDES):
        corners = ((2 * side + step) % count for step in (0, 2, 3, 1))
        yield "f " + " ".join(f"{at - count}//{len(_FACES) + 1 + at // 2}" for at in corners)
    yield "f " + " ".join(f"{at - count}//{len(_FACES)}" for at in range(1, count, 2))
