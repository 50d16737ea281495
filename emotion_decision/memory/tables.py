"""The thesis learner's tables, by name."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from emotion_decision.mind.kernel import NONE
from emotion_decision.mind.options import Cell, named_social_actions, social_cell
from emotion_decision.mind.state import Mind
from emotion_decision.mind.thesis.learner import Tables, judge_company
from emotion_decision.mind.thesis.social import PLAIN_Q, action_value
from emotion_decision.rooms.building import indices
from emotion_decision.rooms.minds import table_cells, table_names
from emotion_decision.scenario import Scenario

NO_MOTIVATION = "none"

Reply = tuple[str, str]
"""An action, and the object that it steals or gives."""

_Key = TypeVar("_Key")


@dataclass(frozen=True)
class NamedTables:
    """Entries that are 0 are left out. A key starts with the motivation, if it has one."""

    values: Mapping[tuple[str, Cell], float] = field(default_factory=dict)
    by_reply: Mapping[tuple[str, Cell, Reply], float] = field(default_factory=dict)
    worst: Mapping[Cell, float] = field(default_factory=dict)

    def robots(self) -> set[str]:
        """Return whom there are tables about."""
        cells = [key[1] for key in self.values] + [key[1] for key in self.by_reply] + [*self.worst]
        return {cell.robot for cell in cells}


def name_tables(scenario: Scenario, tables: Tables, earlier: NamedTables) -> NamedTables:
    """Return `tables` by name, and whatever of `earlier` this scenario has no place for."""
    cells, rows = table_cells(scenario), _rows(scenario)
    replies = named_social_actions(list(scenario.objects))
    values = {
        (motivation, cell): value
        for motivation, row in rows.items()
        for cell, value in zip(cells, tables.values[row].tolist(), strict=True)
    }
    by_reply = {
        (motivation, cell, reply): value
        for motivation, cell, row in _joint_rows(scenario, tables)
        if row.any()
        for reply, value in zip(replies, row.tolist(), strict=True)
    }
    worst = {cell: float(tables.worst[column]) for column, cell in enumerate(cells)}
    return NamedTables(
        _over(earlier.values, values),
        _over(earlier.by_reply, by_reply),
        _over(earlier.worst, worst),
    )


def fill_tables(named: NamedTables, scenario: Scenario, mind: Mind) -> None:
    """Fill the mind's tables. A robot that is new to it starts with what it knew of everybody."""
    tables: Tables = mind.learner
    met = named.robots()

    def source(cell: Cell) -> Cell:
        return cell if cell.robot in met else cell._replace(robot="")

    cells = [source(cell) for cell in table_cells(scenario)]
    tables.worst[:] = [named.worst.get(cell, 0.0) for cell in cells]
    for motivation, row in _rows(scenario).items():
        tables.values[row] = [named.values.get((motivation, cell), 0.0) for cell in cells]

    replies = named_social_actions(list(scenario.objects))
    for motivation, cell, by_reply in _joint_rows(scenario, tables):
        by_reply[:] = [named.by_reply.get((motivation, source(cell), r), 0.0) for r in replies]
        if not by_reply.any():  # learned by plain Q, whatever the reply
            by_reply[:] = named.values.get((motivation, source(cell)), 0.0)
    _value_by_replies(scenario, tables)
    judge_company(tables, mind)


def _value_by_replies(scenario: Scenario, tables: Tables) -> None:
    """The memory may come from another algorithm, which valued the same replies differently."""
    for row, table, action in np.argwhere(tables.by_reply.any(axis=3)).tolist():
        tables.values[row, social_cell(len(scenario.objects), table, action)] = action_value(
            tables.algorithm[table], tables.by_reply[row, table, action]
        )


def _over(earlier: Mapping[_Key, float], later: Mapping[_Key, float]) -> dict[_Key, float]:
    return {key: value for key, value in {**earlier, **later}.items() if value}


def graded_motivations(drives: Iterable[str], grades: int) -> list[str]:
    return [f"{drive} {n + 1}" if n else drive for drive in drives for n in range(grades)]


def _rows(scenario: Scenario) -> dict[str, int]:
    graded = graded_motivations(scenario.drives, scenario.learning.grades)
    return {**indices(graded), NO_MOTIVATION: NONE}


def _joint_rows(scenario: Scenario, tables: Tables) -> Iterator[tuple[str, Cell, Any]]:
    """Yield each social action's values by reply, where an algorithm keeps them."""
    actions = named_social_actions(list(scenario.objects))
    for table, robot in enumerate(table_names(scenario)):
        if tables.algorithm[table] != PLAIN_Q:
            for motivation, row in _rows(scenario).items():
                for index, (action, item) in enumerate(actions):
                    cell = Cell(action, item, "", robot)
                    yield motivation, cell, tables.by_reply[row, table, index]
