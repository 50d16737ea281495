"""A memory's contents, and how they are matched to a scenario."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from emotion_decision.errors import InputError
from emotion_decision.memory.beliefs import (
    Named,
    fill_beliefs,
    fill_tastes,
    name_beliefs,
    name_tastes,
)
from emotion_decision.memory.tables import NamedTables, fill_tables, name_tables
from emotion_decision.mind.places import mark
from emotion_decision.mind.planner.state import Planner
from emotion_decision.mind.state import Mind
from emotion_decision.mind.thesis.learner import Tables
from emotion_decision.rooms.building import indices
from emotion_decision.rooms.minds import table_names
from emotion_decision.rooms.plugins import Learner
from emotion_decision.scenario import BUILT_IN_LEARNERS, Scenario, load_scenario


@dataclass(frozen=True)
class Memory:
    scenario: str = ""
    learner: str = ""
    age: int = 0  # steps lived, which is the position in the learning schedule
    drives: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    tables: NamedTables = field(default_factory=NamedTables)
    beliefs: Named = field(default_factory=dict)
    tastes: Named = field(default_factory=dict)
    own_state: Any = None  # of a learner that a user wrote
    society: Mapping[str, "Memory"] = field(default_factory=dict)  # of other robots that learn
    places: frozenset[tuple[str, str]] = frozenset()  # object and room
    from_robot: bool = False  # saved by a real robot, so that no simulation may replace it
    life: Mapping[str, Any] | None = None  # the room world, for an exact resume

    def shares_anything_with(self, scenario: Scenario) -> bool:
        return bool({*self.drives} & {*scenario.drives} or {*self.objects} & {*scenario.objects})


def remember(scenario: Scenario, mind: Mind, age: int, earlier: Memory | None = None) -> Memory:
    """Return what `mind` knows, and whatever of `earlier` this scenario has no place for."""
    earlier = earlier or Memory()
    rooms, objects = list(scenario.rooms), list(scenario.objects)
    known = {
        (objects[item], rooms[room])
        for room, item in zip(*mind.bearings.known.found.nonzero(), strict=True)
    }
    elsewhere = {
        (item, room)
        for item, room in earlier.places
        if item not in scenario.objects or room not in scenario.rooms
    }
    return replace(
        _with_learning(earlier, scenario, mind),
        scenario=scenario.name,
        learner=scenario.learning.learner,
        age=age,
        drives=tuple(dict.fromkeys([*scenario.drives, *earlier.drives])),
        objects=tuple(dict.fromkeys([*objects, *earlier.objects])),
        tastes=name_tastes(scenario, mind, earlier.tastes),
        life=None,
        from_robot=False,
        places=frozenset(known | elsewhere),
    )


def _with_learning(earlier: Memory, scenario: Scenario, mind: Mind) -> Memory:
    if isinstance(mind.learner, Tables):
        return replace(earlier, tables=name_tables(scenario, mind.learner, earlier.tables))
    if isinstance(mind.learner, Planner):
        return replace(earlier, beliefs=name_beliefs(scenario, mind, earlier.beliefs))
    if isinstance(mind.learner, Learner):
        return replace(earlier, own_state=mind.learner.state())
    return earlier


def suited(scenario: Scenario, memory: Memory | None) -> Scenario:
    """Return the scenario with the memory's learner, if it names none itself."""
    if not memory or memory.learner in ("", scenario.learning.learner):
        return scenario
    # Code is loaded only on the scenario's word, never on a memory's.
    if "learner" in scenario.data.get("learning", {}) or memory.learner not in BUILT_IN_LEARNERS:
        raise InputError(
            f"the memory is of the learner '{memory.learner}', not '{scenario.learning.learner}'"
        )
    return load_scenario(scenario, {"learning.learner": memory.learner})


def recall(memory: Memory, scenario: Scenario, mind: Mind) -> None:
    """Give `mind` every part of `memory` that has a namesake in the scenario."""
    if isinstance(mind.learner, Tables):
        fill_tables(memory.tables, scenario, mind)
    elif isinstance(mind.learner, Planner):
        fill_beliefs(memory.beliefs, scenario, mind)
    elif isinstance(mind.learner, Learner) and memory.own_state is not None:
        try:
            mind.learner.restore(memory.own_state)
        except Exception as error:  # a user's learner can raise anything
            problem = f"{type(mind.learner).__name__}.restore raised {error!r}"
            raise InputError(f"the memory's own_state does not fit: {problem}") from None
    fill_tastes(memory.tastes, scenario, mind)
    rooms, objects = indices(scenario.rooms), indices(scenario.objects)
    for item, room in memory.places:
        if item in objects and room in rooms:
            mark(mind.bearings.known, rooms[room], objects[item], True)


def mismatches(memory: Memory, scenario: Scenario) -> list[str]:
    """Say what the memory has that the scenario lacks, and the reverse."""
    rooms = sorted({room for _, room in memory.places})
    unused = [
        *(f"drive '{name}'" for name in memory.drives if name not in scenario.drives),
        *(f"object '{name}'" for name in memory.objects if name not in scenario.objects),
        *(f"room '{name}'" for name in rooms if name not in scenario.rooms),
    ]
    robots = sorted(memory.tables.robots() - {"", *table_names(scenario)})
    unused += (f"a table for '{name}'" for name in robots)
    new = [
        *(f"drive '{name}'" for name in scenario.drives if name not in memory.drives),
        *(f"object '{name}'" for name in scenario.objects if name not in memory.objects),
    ]
    notes = []
    if unused:
        notes.append(f"not in the scenario, so kept but not used: {', '.join(unused)}")
    if new:
        notes.append(f"new to this memory: {', '.join(new)}")
    learning = scenario.learning
    if (
        new
        and learning.learner == "thesis"
        and memory.age >= learning.steps
        and not learning.rate[1]
    ):
        notes.append("its learning rate has reached 0; to learn more, set 'learning: {rate: ...}'")
    return notes
