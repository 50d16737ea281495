"""A memory as JSON's maps and lists, and back again with every field checked."""

import json
from pathlib import Path
from typing import Any, TypeVar

from emotion_decision.errors import InputError
from emotion_decision.memory.beliefs import AXES, SIGNED, Named
from emotion_decision.memory.contents import Memory
from emotion_decision.memory.tables import NO_MOTIVATION, NamedTables, graded_motivations
from emotion_decision.mind.options import Cell, named_cells, named_social_actions

FORMAT = "emotion_decision memory"
VERSION = 1
MAX_AGE = 10**15
LARGEST = 1e100
MAX_GRADES = 8
MAX_NAMES = 1000

_Field = TypeVar("_Field")
_COLUMNS = {
    "places": ("object", "room"),
    "values": ("motivation", *Cell._fields, "value"),
    "by_reply": ("motivation", *Cell._fields, "reply", "reply_object", "value"),
    "worst": (*Cell._fields, "value"),
}


def encode(memory: Memory) -> dict[str, Any]:
    tables = memory.tables
    rows: dict[str, Any] = {
        "places": memory.places,
        "values": ((need, *cell, value) for (need, cell), value in tables.values.items()),
        "by_reply": (
            (need, *cell, *by, value) for (need, cell, by), value in tables.by_reply.items()
        ),
        "worst": ((*cell, value) for cell, value in tables.worst.items()),
    }
    return {
        "format": FORMAT,
        "version": VERSION,
        "scenario": memory.scenario,
        "learner": memory.learner,
        "age": memory.age,
        "from_robot": memory.from_robot,
        "drives": memory.drives,
        "objects": memory.objects,
        **{
            key: [dict(zip(columns, row, strict=True)) for row in sorted(rows[key])]
            for key, columns in _COLUMNS.items()
        },
        **{
            key: [{"about": about, "value": value} for about, value in sorted(named.items())]
            for key, named in (("beliefs", memory.beliefs), ("tastes", memory.tastes))
        },
        "own_state": memory.own_state,
        "society": {name: encode(other) for name, other in memory.society.items()},
        "life": memory.life,
    }


def decode(document: Any, path: Path) -> Memory:
    def field(parent: Any, key: str, kind: type[_Field], where: str = "") -> _Field:
        value = parent.get(key) if isinstance(parent, dict) else None
        if kind is float and type(value) is int and abs(value) < MAX_AGE:
            value = float(value)
        if type(value) is not kind or (isinstance(value, float) and not abs(value) < LARGEST):
            raise InputError(f"{path}: {where}{key}: missing, or not a valid {kind.__name__}")
        return value

    def rows(key: str) -> list[list[Any]]:
        kinds = {name: float if name == "value" else str for name in _COLUMNS[key]}
        found = [
            [field(row, name, kind, f"{key}[{index}].") for name, kind in kinds.items()]
            for index, row in enumerate(field(document, key, list))
        ]
        if len({tuple(row[:-1] if "value" in kinds else row) for row in found}) < len(found):
            raise InputError(f"{path}: {key}: has two rows about the same thing")
        return found

    def names(parent: Any, key: str, where: str = "") -> tuple[str, ...]:
        if not all(type(name) is str for name in field(parent, key, list, where)):
            raise InputError(f"{path}: {where}{key}: is not a list of names")
        return tuple(parent[key])

    def named(key: str) -> Named:
        found = {}
        for index, row in enumerate(field(document, key, list)):
            about = names(row, "about", f"{key}[{index}].")
            if about in found:
                raise InputError(f"{path}: {key}[{index}].about: is given twice")
            found[about] = value = field(row, "value", float, f"{key}[{index}].")
            if len(about) - 1 != AXES.get(about[0] if about else ""):
                raise InputError(f"{path}: {key}[{index}].about: is nothing that it knows")
            if abs(value) > MAX_AGE or (value < 0 and about[0] not in SIGNED):
                raise InputError(f"{path}: {key}[{index}].value: {value} is out of range")
        return found

    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path}: not a memory of emotion_decision")
    if (version := field(document, "version", int)) != VERSION:
        raise InputError(f"{path}: version: this release reads version {VERSION}, not {version}")
    if not 0 <= (age := field(document, "age", int)) <= MAX_AGE:
        raise InputError(f"{path}: age: {age} is not a number of steps")

    memory = Memory(
        scenario=field(document, "scenario", str),
        learner=field(document, "learner", str),
        age=age,
        from_robot=field(document, "from_robot", bool),
        drives=names(document, "drives"),
        objects=names(document, "objects"),
        tables=NamedTables(
            {(need, Cell(*cell)): value for need, *cell, value in rows("values")},
            {
                (need, Cell(*cell), (reply, item)): value
                for need, *cell, reply, item, value in rows("by_reply")
            },
            {Cell(*cell): value for *cell, value in rows("worst")},
        ),
        beliefs=named("beliefs"),
        tastes=named("tastes"),
        own_state=document.get("own_state"),
        society={name: decode(own, path) for name, own in field(document, "society", dict).items()},
        places=frozenset((item, room) for item, room in rows("places")),
        life=None if document.get("life") is None else field(document, "life", dict),
    )
    if len(memory.drives) + len(memory.objects) > MAX_NAMES:
        raise InputError(f"{path}: more than {MAX_NAMES} drives and objects")
    _check_tables(memory, path)
    _check_own_state(memory, path)
    return memory


def _check_own_state(memory: Memory, path: Path) -> None:
    """It is carried along unread, so what cannot be written would fail the next save."""
    try:
        json.dumps(memory.own_state, allow_nan=False)
    except ValueError:
        raise InputError(f"{path}: own_state: has a number that is not finite") from None


def _check_tables(memory: Memory, path: Path) -> None:
    cells = {cell for _, cell in named_cells(memory.objects)}
    replies, tables = {None, *named_social_actions(memory.objects)}, memory.tables
    needs = {*graded_motivations(memory.drives, MAX_GRADES), NO_MOTIVATION}
    for key, need, cell, reply in (
        *(("values", need, cell, None) for need, cell in tables.values),
        *(("by_reply", *key) for key in tables.by_reply),
        *(("worst", NO_MOTIVATION, cell, None) for cell in tables.worst),
    ):
        state = "" if cell.state.startswith("in ") else cell.state
        known = cell._replace(robot="", state=state) in cells and reply in replies
        if not known or need not in needs:
            meaning = " ".join(filter(None, [*cell, *(reply or ())]))
            raise InputError(f"{path}: {key}: '{meaning}' for '{need}' is nothing that it knows")
