"""Shortest ways over a lattice of floor."""

import math
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from emotion_decision.body.geometry import NO_POINTS, Point, Points
from emotion_decision.body.places.occupancy import Cells, Lattice

SQUEEZE = 0.04
"""The least gap on each side that a route may have."""

_COMFORT = 0.4
_CROWDED = 30.0
_NEARBY = 12.0
"""Most trips are within so many metres, and need no search of the whole floor."""
_NEIGHBOURS = ((0, 1), (1, 0), (1, 1), (1, -1))


class Route(NamedTuple):
    points: Points
    gaps: NDArray[np.float64]  # between the robot and the map, at each point

    @property
    def length(self) -> float:
        return float(np.abs(np.diff(self.points)).sum())


class Web:
    """The open cells, each linked to its eight neighbours."""

    def __init__(self, lattice: Lattice, open_cells: Cells) -> None:
        self.cells = open_cells.nonzero()
        self.points = lattice.points(*self.cells)
        self._lattice = lattice
        nodes = np.full(lattice.shape, -1, np.int32)
        nodes[self.cells] = np.arange(len(self.points))
        nearest = distance_transform_edt(~open_cells, return_distances=False, return_indices=True)
        self.nearest_node = nodes[tuple(nearest)]
        (rows, columns), padded = self.cells, np.pad(nodes, 1, constant_values=-1)
        ends = np.stack([padded[rows + 1 + up, columns + 1 + right] for up, right in _NEIGHBOURS])
        kinds, self._starts = (ends >= 0).nonzero()
        self._ends, self._lengths = ends[ends >= 0], np.where(kinds < 2, 1.0, math.sqrt(2))

    def node(self, point: Point) -> int:
        return int(self.nearest_node[self._lattice.cell(point)])

    def graph(self, cost: NDArray[np.float64]) -> Any:
        """Each link goes both ways, or every search would begin by making it so."""
        weights = self._lengths * (cost[self._starts] + cost[self._ends])
        one_way = csr_matrix((weights, (self._starts, self._ends)), shape=(len(cost),) * 2)
        return one_way + one_way.T


class Router:
    """Plans for a round robot, which keeps to the middle where it can."""

    def __init__(self, lattice: Lattice, clearance: NDArray[np.float64], radius: float) -> None:
        self._web, self._radius = Web(lattice, clearance >= radius + SQUEEZE), radius
        self.spacing = lattice.spacing
        self._gaps = clearance[self._web.cells] - radius
        self._cost = 1 + 4 * np.maximum(0, 1 - self._gaps / _COMFORT) ** 2
        graph = self._web.graph(self._cost)
        self._usual_tree = lru_cache(maxsize=32)(partial(_tree, graph))

    def route(self, start: Point, goal: Point, avoiding: Points = NO_POINTS) -> Route | None:
        """Return the way, around the points to avoid if there is one, or None if it is shut."""
        web = self._web
        if not len(web.points):
            return None
        node, end = web.node(start), web.node(goal)
        if len(avoiding):
            tree = self._tree_avoiding(avoiding, end)
        elif (tree := self._usual_tree(end, 2 * _NEARBY / self.spacing))[node] < 0 and node != end:
            tree = self._usual_tree(end)
        nodes = [node]
        while node != end:
            if (node := tree[node]) < 0:
                return None
            nodes.append(node)
        return Route(web.points[nodes], self._gaps[nodes])

    def _tree_avoiding(self, points: Points, goal: int) -> Any:
        reach, middle = self._radius + SQUEEZE, points.mean()
        (near,) = (
            np.abs(self._web.points - middle) < np.abs(points - middle).max() + reach
        ).nonzero()
        crowded = np.abs(self._web.points[near, None] - points).min(axis=1, initial=np.inf) < reach
        cost = self._cost.copy()
        cost[near[crowded]] += _CROWDED
        return _tree(self._web.graph(cost), goal)


def _tree(graph: Any, goal: int, most_cost: float = math.inf) -> Any:
    """Return each node's next one on the way to `goal`."""
    return dijkstra(graph, indices=goal, limit=most_cost, return_predecessors=True)[1]
