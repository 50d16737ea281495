"""The memory file: JSON, checked when read and replaced in one step when written."""

import fcntl
import json
import math
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, TypeVar

from emotion_decision.errors import InputError, RunError
from emotion_decision.memory.contents import NO_MOTIVATION, Memory
from emotion_decision.mind.options import Cell, named_cells
from emotion_decision.scenario import Scenario

FORMAT = "emotion_decision memory"
VERSION = 1
MAX_BYTES = 64 * 1024 * 1024
MAX_AGE = 10**15
MAX_NAMES = 1000

_Field = TypeVar("_Field")


def load_memory(path: Path, scenario: Scenario | None = None) -> Memory:
    """Read a memory. With a scenario, refuse one that shares no drive or object with it."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than the limit of {MAX_BYTES >> 20} MB for a memory")
        memory = _decode(json.loads(path.read_bytes()), path)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}:{error.lineno}: the memory is truncated, or is not a memory: {error.msg}"
        ) from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError(f"{path}: not a memory, which is a JSON file") from None

    if scenario and not memory.shares_anything_with(scenario):
        raise InputError(
            f"{path}: the memory shares no drive or object with '{scenario.name}'. "
            f"It comes from '{memory.scenario}', with the drives {', '.join(memory.drives)}"
        )
    return memory


def save_memory(path: Path, memory: Memory) -> None:
    """Replace the file whole or not at all."""
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent) as folder:
            draft = Path(folder, "draft")
            with draft.open("w", encoding="utf-8") as stream:
                json.dump(_encode(memory), stream, indent=1, allow_nan=False)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
    except OSError as error:
        raise RunError(f"{path}: the memory could not be saved: {error.strerror}") from None


@contextmanager
def claim(path: Path, scenario: Scenario) -> Iterator[Memory | None]:
    """Be the only writer of `path`, and yield the memory that is there, if any.

    Refuses a file that saving would destroy: one that is no memory, or another robot's.
    """
    target = path.resolve()
    lock_file = target.with_name(f".{target.name}.lock")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = lock_file.open("w")
    except OSError as error:
        raise InputError(f"{path}: cannot save a memory there: {error.strerror}") from None
    with lock:
        if not _acquire(lock):
            raise InputError(f"{path}: another process is saving to this memory")
        try:
            yield load_memory(path, scenario) if path.exists() else None
        finally:
            lock_file.unlink(missing_ok=True)


def _acquire(lock: TextIO) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return os.fstat(lock.fileno()).st_nlink > 0  # or its last holder has just removed it


def _encode(memory: Memory) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "scenario": memory.scenario,
        "age": memory.age,
        "drives": memory.drives,
        "objects": memory.objects,
        "places": [{"object": item, "room": room} for item, room in sorted(memory.places)],
        "values": [
            {"motivation": motivation, **cell._asdict(), "value": value}
            for (motivation, cell), value in sorted(memory.values.items())
        ],
        "life": memory.life,
    }


def _decode(document: Any, path: Path) -> Memory:
    def field(parent: Any, key: str, kind: type[_Field], where: str = "") -> _Field:
        value = parent.get(key) if isinstance(parent, dict) else None
        if kind is float and type(value) is int and abs(value) < MAX_AGE:
            value = float(value)
        if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
            raise InputError(f"{path}: {where}{key}: missing, or not a valid {kind.__name__}")
        return value

    def rows(key: str, *columns: tuple[str, type]) -> list[list[Any]]:
        return [
            [field(row, name, kind, f"{key}[{index}].") for name, kind in columns]
            for index, row in enumerate(field(document, key, list))
        ]

    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path}: not a memory of emotion_decision")
    if (version := field(document, "version", int)) != VERSION:
        raise InputError(f"{path}: version: this release reads version {VERSION}, not {version}")
    if not 0 <= (age := field(document, "age", int)) <= MAX_AGE:
        raise InputError(f"{path}: age: {age} is not a number of steps")

    words = ((name, str) for name in ("motivation", *Cell._fields))
    memory = Memory(
        scenario=field(document, "scenario", str),
        age=age,
        drives=tuple(map(str, field(document, "drives", list))),
        objects=tuple(map(str, field(document, "objects", list))),
        values={
            (motivation, Cell(*cell)): value
            for motivation, *cell, value in rows("values", *words, ("value", float))
        },
        places=frozenset(
            (item, room) for item, room in rows("places", ("object", str), ("room", str))
        ),
        life=None if document.get("life") is None else field(document, "life", dict),
    )
    if len(memory.drives) + len(memory.objects) > MAX_NAMES:
        raise InputError(f"{path}: more than {MAX_NAMES} drives and objects")
    cells = {cell for _, cell in named_cells(memory.objects)}
    for motivation, cell in memory.values:
        if cell not in cells or motivation not in (*memory.drives, NO_MOTIVATION):
            meaning = " ".join(filter(None, cell))
            raise InputError(
                f"{path}: values: '{meaning}' for '{motivation}' is nothing that it knows"
            )
    return memory
