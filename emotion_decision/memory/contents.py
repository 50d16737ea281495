"""A memory's contents, and how they are matched to a scenario."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from emotion_decision.mind.deciding import Mind
from emotion_decision.mind.kernel import NONE
from emotion_decision.mind.options import Cell, named_cells
from emotion_decision.mind.places import mark
from emotion_decision.rooms.building import indices
from emotion_decision.scenario import Scenario

NO_MOTIVATION = "none"


@dataclass(frozen=True)
class Memory:
    scenario: str = ""
    age: int = 0  # steps lived, which is the position in the learning schedule
    drives: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    values: Mapping[tuple[str, Cell], float] = field(default_factory=dict)  # by motivation
    places: frozenset[tuple[str, str]] = frozenset()  # object and room
    life: Mapping[str, Any] | None = None  # the room world, for an exact resume

    def shares_anything_with(self, scenario: Scenario) -> bool:
        return bool({*self.drives} & {*scenario.drives} or {*self.objects} & {*scenario.objects})


def remember(scenario: Scenario, mind: Mind, age: int, earlier: Memory | None = None) -> Memory:
    """Return what `mind` knows, and whatever of `earlier` this scenario has no place for."""
    earlier = earlier or Memory()
    values = dict(earlier.values)
    cells = list(named_cells(list(scenario.objects)))
    for motivation, row in _rows(scenario).items():
        learned = mind.values[row].tolist()
        values.update(((motivation, cell), learned[column]) for column, cell in cells)

    rooms, objects = list(scenario.rooms), list(scenario.objects)
    known = {
        (objects[item], rooms[room]) for room, item in zip(*mind.known.found.nonzero(), strict=True)
    }
    elsewhere = {
        (item, room)
        for item, room in earlier.places
        if item not in scenario.objects or room not in scenario.rooms
    }
    return Memory(
        scenario=scenario.name,
        age=age,
        drives=tuple(dict.fromkeys([*scenario.drives, *earlier.drives])),
        objects=tuple(dict.fromkeys([*objects, *earlier.objects])),
        values={key: value for key, value in values.items() if value},
        places=frozenset(known | elsewhere),
    )


def recall(memory: Memory, scenario: Scenario, mind: Mind) -> None:
    """Give `mind` every part of `memory` that has a namesake in the scenario."""
    rows = _rows(scenario)
    columns = {cell: column for column, cell in named_cells(list(scenario.objects))}
    for (motivation, cell), value in memory.values.items():
        if motivation in rows and cell in columns:
            mind.values[rows[motivation], columns[cell]] = value
    rooms, objects = indices(scenario.rooms), indices(scenario.objects)
    for item, room in memory.places:
        if item in objects and room in rooms:
            mark(mind.known, rooms[room], objects[item], True)


def mismatches(memory: Memory, scenario: Scenario) -> list[str]:
    """Say what the memory has that the scenario lacks, and the reverse."""
    rooms = sorted({room for _, room in memory.places})
    unused = [
        *(f"drive '{name}'" for name in memory.drives if name not in scenario.drives),
        *(f"object '{name}'" for name in memory.objects if name not in scenario.objects),
        *(f"room '{name}'" for name in rooms if name not in scenario.rooms),
    ]
    new = [
        *(f"drive '{name}'" for name in scenario.drives if name not in memory.drives),
        *(f"object '{name}'" for name in scenario.objects if name not in memory.objects),
    ]
    notes = []
    if unused:
        notes.append(f"not in the scenario, so kept but not used: {', '.join(unused)}")
    if new:
        notes.append(f"new to this memory: {', '.join(new)}")
    if new and memory.age >= scenario.learning.steps and not scenario.learning.rate[1]:
        notes.append("its learning rate has reached 0; to learn more, set 'learning: {rate: ...}'")
    return notes


def _rows(scenario: Scenario) -> dict[str, int]:
    return {**indices(scenario.drives), NO_MOTIVATION: NONE}
