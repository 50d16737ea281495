"""The memory file: JSON, checked when read and replaced in one step when written."""

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from emotion_decision.documents.replacing import discard_drafts, replacing
from emotion_decision.documents.shipped import read_at_most
from emotion_decision.documents.stored import parse_json
from emotion_decision.errors import InputError, RunError
from emotion_decision.memory.contents import Memory, suited
from emotion_decision.memory.document import decode, encode
from emotion_decision.scenario import Scenario

MAX_MEGABYTES = 64


def load_memory(path: Path, scenario: Scenario | None = None) -> Memory:
    """Read a memory. With a scenario, refuse one that shares no drive or object with it."""
    try:
        memory = decode(parse_json(read_at_most(path, MAX_MEGABYTES)), path)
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
    try:
        if scenario:
            suited(scenario, memory)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return memory


def save_memory(path: Path, memory: Memory) -> None:
    """Replace the file whole or not at all."""
    try:
        with replacing(path) as draft, draft.open("w", encoding="utf-8") as stream:
            json.dump(encode(memory), stream, indent=1, allow_nan=False)
    except OSError as error:
        raise RunError(f"{path}: the memory could not be saved: {error.strerror}") from None
    except (TypeError, ValueError) as error:  # from the state of a learner that a user wrote
        raise RunError(f"{path}: the memory could not be saved: {error}") from None


@contextmanager
def claim(path: Path, scenario: Scenario, *, on_robot: bool = False) -> Iterator[Memory | None]:
    """Be the only writer of `path`, and yield the memory that is there, if any.

    Refuses a file that saving would destroy: one that is no memory, one of another scenario, or,
    unless `on_robot`, what a real robot has learned.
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
            memory = load_memory(path, scenario) if path.exists() else None
            if memory and memory.from_robot and not on_robot:
                raise InputError(f"{path}: is a real robot's memory; save to another file")
            discard_drafts(path)
            yield memory
        finally:
            lock_file.unlink(missing_ok=True)


def _acquire(lock: TextIO) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return os.fstat(lock.fileno()).st_nlink > 0  # or its last holder has just removed it
