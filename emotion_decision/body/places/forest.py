"""Open ground with trees on it. A room is a clearing, and the ground that is nearest to it."""

import numpy as np

from emotion_decision.body.geometry import Box, Disc, Point
from emotion_decision.body.places.place import DOOR_HYSTERESIS, Place
from emotion_decision.rooms.building import random_stream
from emotion_decision.scenario import Scenario

TRUNK_RADII = (0.15, 0.3)
CLEARING = 1.3
MARGIN = 4.0
MOST_AREA = 10_000
DETOUR = 1.5


class Forest(Place):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        assert scenario.forest
        self.stands = {
            room: dict.fromkeys(self.objects_ever_in(room), self.spare_stand(room))
            for room in self.centres
        }
        centres = np.array(list(self.centres.values()))
        low, high = (complex(of(centres.real), of(centres.imag)) for of in (np.min, np.max))
        self.ground = Box((low + high) / 2, high - low + 2 * MARGIN * (1 + 1j))
        if self.ground.size.real * self.ground.size.imag > MOST_AREA:
            raise scenario.origins.error(("forest",), f"would cover more than {MOST_AREA:,} m²")
        rng = random_stream(scenario.forest.seed, "forest")
        self.trees = plant(self.ground, scenario.forest.gap, rng, list(centres))

    def room_at(self, point: Point, previous: str | None = None) -> str:
        def distance(room: str) -> float:
            return abs(self.centres[room] - point) - DOOR_HYSTERESIS * (room == previous)

        return min(self.centres, key=distance)

    def forbidden_at(self, point: Point) -> str | None:  # noqa: ARG002
        return None

    def walls(self) -> list[Box]:
        return []

    def longest_move(self, radius: float) -> float:  # noqa: ARG002
        rooms, at = self.scenario.rooms.items(), self.centres
        moves = (abs(at[name] - at[beyond]) for name, room in rooms for beyond in room.doors)
        return DETOUR * max(moves, default=CLEARING)


def plant(ground: Box, gap: float, rng: np.random.Generator, clearings: list[Point]) -> list[Disc]:
    """Scatter trees until hardly another fits with `gap` between the trunks."""
    tries = round(12 * ground.size.real * ground.size.imag / gap**2)
    x, y = rng.uniform(-0.5, 0.5, (2, tries))
    centres = ground.centre + x * ground.size.real + 1j * y * ground.size.imag
    radii, trees = rng.uniform(*TRUNK_RADII, tries), []
    for clearing in clearings:
        free = np.abs(centres - clearing) > CLEARING + radii
        centres, radii = centres[free], radii[free]
    while len(centres):
        trees.append(tree := Disc(complex(centres[0]), float(radii[0])))
        free = np.abs(centres - tree.centre) > gap + tree.radius + radii
        centres, radii = centres[free], radii[free]
    return trees
