"""A real place: rooms of any shape, on a map or on open floor."""

import cmath
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image, ImageDraw
from scipy.ndimage import binary_dilation, binary_erosion, distance_transform_edt
from scipy.sparse.csgraph import dijkstra

from emotion_decision.body.geometry import Box, Point, Pose
from emotion_decision.body.places.occupancy import Cells, Lattice, Occupancy, read_occupancy
from emotion_decision.body.places.place import DOOR_HYSTERESIS, FENCE_SPACING, STAND_REACH, Place
from emotion_decision.body.places.routes import Router, Web
from emotion_decision.scenario import Room, Scenario

MOST_NODES = 150_000
"""A larger floor is planned more coarsely, so that a plan never holds the body up for long."""

_OPEN_FLOOR_MARGIN = 3.0
_ROOM_FOR_A_ROBOT = 0.28
_AROUND = [0j, *(cmath.rect(DOOR_HYSTERESIS, eighth * math.pi / 4) for eighth in range(8))]


class RealPlace(Place):
    """A room is its outline, or else the floor from which it is the shortest drive away."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self._rooms = {**scenario.rooms, **scenario.forbidden}
        self._names = list(self._rooms)
        self.map = read_occupancy(scenario.map_file) if scenario.map_file else self._open_floor()
        self._lattice, self._clearance = _coarse_clearance(self.map)
        self._routers: dict[float, Router] = {}
        self._longest: dict[float, float] = {}
        self._check_on_the_floor()
        self._labels = self._label_rooms()
        self._check_labels()
        self._allowed_labels = self._labels
        if scenario.forbidden:
            self._fence_off()
        self._spots: dict[Point, Pose] = {}
        self.stands = {room: dict(self._stands(room)) for room in self.centres}

    def room_at(self, point: Point, previous: str | None = None) -> str:
        near = (self._names[self._allowed_labels[self._lattice.cell(point + o)]] for o in _AROUND)
        here = next(near)
        return previous if previous and previous != here and previous in near else here

    def forbidden_at(self, point: Point) -> str | None:
        room = self._names[self._labels[self._lattice.cell(point)]]
        return room if room in self.scenario.forbidden else None

    def forbidden_cells(self) -> Cells:
        """Return which of the map's cells are in a forbidden room."""
        fine, coarse = self.map.lattice, self._lattice
        rows = [coarse.cell(complex(fine.points(row, 0)))[0] for row in range(fine.shape[0])]
        columns = [coarse.cell(complex(fine.points(0, at)))[1] for at in range(fine.shape[1])]
        cells: Cells = (self._labels >= len(self.centres))[np.ix_(rows, columns)] & self.map.free
        return cells

    def has_room_for_a_robot(self, point: Point) -> bool:
        return bool(self._clearance[self._lattice.cell(point)] >= _ROOM_FOR_A_ROBOT)

    def before_stand(self, room: str, stand: Point) -> Pose:
        known = (spot for at, spot in self._spots.items() if abs(at - stand) < 1e-3)
        return next(known, None) or super().before_stand(room, stand)

    def router(self, radius: float) -> Router:
        if radius not in self._routers:
            self._routers[radius] = Router(self._lattice, self._clearance, radius)
        return self._routers[radius]

    def longest_move(self, radius: float) -> float:
        if radius not in self._longest:
            self._longest[radius] = self._find_longest_move(radius)
        return self._longest[radius]

    def _find_longest_move(self, radius: float) -> float:
        longest, router = 0.0, self.router(radius)
        for name, room in self.scenario.rooms.items():
            objects = {item: self._spots[at].at for item, at in self.stands[name].items()}
            rooms = {beyond: self.centres[beyond] for beyond in room.doors}
            for there, start in (*rooms.items(), *objects.items()):
                route = router.route(start, self.centres[name])
                if route is None or abs(route.points[-1] - self.centres[name]) > 1:
                    problem = f"a robot of radius {radius:g} m has no way from here to '{there}'"
                    raise self.scenario.origins.error(("rooms", name), problem)
                longest = max(longest, route.length)
        return longest

    def walls(self) -> list[Box]:
        """Return the cells that border on free ones, with those in a row joined."""
        lattice, free = self.map
        edge = binary_dilation(np.pad(free, 1), np.ones((3, 3), bool)) & ~np.pad(free, 1)
        boxes = list(_runs(edge, longer_than=1))
        for row, column, length in boxes:
            edge[row, column : column + length] = False
        sizes = [(row, column, complex(length, 1)) for row, column, length in boxes]
        sizes += [(row, column, complex(1, n)) for column, row, n in _runs(edge.T, longer_than=0)]
        corner = lattice.first - 1.5 * lattice.spacing * (1 + 1j)
        return [
            Box(
                corner + (complex(column, row) + size / 2) * lattice.spacing, size * lattice.spacing
            )
            for row, column, size in sizes
        ]

    def _open_floor(self) -> Occupancy:
        corners = [at for room in self._rooms.values() for at in (room.at, *room.outline)]
        corners += [item.at[:2] for item in self.scenario.objects.values() if item.at]
        low, high = np.min(corners, axis=0), np.max(corners, axis=0)
        width, depth = high - low + 2 * _OPEN_FLOOR_MARGIN
        spacing = max(FENCE_SPACING, math.sqrt(width * depth / MOST_NODES))
        shape = (math.ceil(depth / spacing), math.ceil(width / spacing))
        return Occupancy(
            Lattice(complex(*(low - _OPEN_FLOOR_MARGIN)), spacing, shape), np.ones(shape, bool)
        )

    def _check_on_the_floor(self) -> None:
        rooms = {("rooms", name, "at"): room.at for name, room in self.scenario.rooms.items()}
        objects = self.scenario.objects.items()
        poses = {("objects", name, "at"): item.at[:2] for name, item in objects if item.at}
        lattice, free = self.map
        for key, at in {**rooms, **poses}.items():
            if not lattice.holds(complex(*at)):
                raise self.scenario.origins.error(key, "is beyond the edge of the map")
            if not free[lattice.cell(complex(*at))]:
                raise self.scenario.origins.error(key, "is in a wall, or where the map is unknown")
        if not (self._clearance > self._lattice.spacing).any():
            raise self.scenario.origins.error(("map",), "has no floor wide enough for a robot")

    def _label_rooms(self) -> Any:
        # A link between cells this far from the walls crosses none.
        web = Web(self._lattice, self._clearance > 0.75 * self._lattice.spacing)
        rooms = list(self._rooms.values())
        spreading = [index for index, room in enumerate(rooms) if not room.outline]
        if min(spreading, default=len(rooms)) >= len(self.centres):
            spreading += range(len(self.centres))
        seeds = [web.node(complex(*rooms[index].at)) for index in spreading]
        graph = web.graph(np.ones(len(web.points)))
        sources = dijkstra(graph, indices=seeds, return_predecessors=True, min_only=True)[2]
        owner = np.full(len(web.points), min(spreading), np.int16)  # of floor that is shut off
        for index, seed in zip(spreading, seeds, strict=True):
            owner[sources == seed] = index
        labels = owner[web.nearest_node]
        for index, room in enumerate(rooms):
            if room.outline:
                labels[self._inside(room)] = index
        return labels

    def _inside(self, room: Room) -> Cells:
        image, lattice = Image.new("1", self._lattice.shape[::-1]), self._lattice
        corners = [(complex(*at) - lattice.first) / lattice.spacing for at in room.outline]
        ImageDraw.Draw(image).polygon([(round(at.real), round(at.imag)) for at in corners], fill=1)
        return np.asarray(image)

    def _check_labels(self) -> None:
        error = self.scenario.origins.error
        for name, centre in self.centres.items():
            if (found := self._names[self._labels[self._lattice.cell(centre)]]) != name:
                raise error(("rooms", name, "at"), f"lies in '{found}'; move it, or the outlines")
        for name, item in self.scenario.objects.items():
            if item.at and item.rooms:
                found = self._names[self._labels[self._lattice.cell(complex(*item.at[:2]))]]
                if found not in item.rooms:
                    raise error(("objects", name, "at"), f"lies in '{found}', not in its 'rooms'")

    def _fence_off(self) -> None:
        forbidden, spacing = self._labels >= len(self.centres), self._lattice.spacing
        if not forbidden.any():
            return
        # Where a wall is the fence, the lidar sees it.
        edge = forbidden & ~binary_erosion(forbidden) & (self._clearance > 0)
        self.fence = self._lattice.points(*edge.nonzero())
        self._clearance = np.minimum(self._clearance, distance_transform_edt(~forbidden) * spacing)
        outside = distance_transform_edt(forbidden, return_distances=False, return_indices=True)
        self._allowed_labels = self._labels[tuple(outside)]

    def _stands(self, room: str) -> Iterator[tuple[str, Point]]:
        """An object with no pose of its own is used from the room's."""
        for name in self.objects_ever_in(room):
            at, spot = self.scenario.objects[name].at, self.room_pose(room)
            if at and self.room_at(complex(*at[:2])) == room:
                spot = Pose(complex(*at[:2]), at[2])
            self._spots[stand := spot.on_the_map(STAND_REACH)] = spot
            yield name, stand


def _coarse_clearance(occupancy: Occupancy) -> tuple[Lattice, Any]:
    """Return the distance to the walls, on a lattice that is coarse enough to plan on."""
    (first, spacing, _), free = occupancy
    rows, columns = (np.flatnonzero(free.any(axis=axis)) for axis in (1, 0))
    known = np.pad(free[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], 1)
    stride = max(1, round(FENCE_SPACING / spacing), math.ceil(math.sqrt(free.sum() / MOST_NODES)))
    clearance = (distance_transform_edt(known)[::stride, ::stride] - 0.5) * spacing
    corner = first + spacing * complex(columns[0] - 1, rows[0] - 1)
    return Lattice(corner, spacing * stride, clearance.shape), clearance


def _runs(cells: Cells, longer_than: int) -> Iterator[tuple[int, int, int]]:
    """Yield the row, first column and length of each run of cells."""
    steps = np.diff(np.pad(cells, ((0, 0), (1, 1))).astype(np.int8))
    (rows, starts), (_, ends) = (steps == 1).nonzero(), (steps == -1).nonzero()
    for row, start, end in zip(rows.tolist(), starts.tolist(), ends.tolist(), strict=True):
        if end - start > longer_than:
            yield row, start, end - start
