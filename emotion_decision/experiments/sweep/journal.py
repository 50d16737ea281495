"""The lives that a sweep has finished, one line each, so that none is lived twice."""

import fcntl
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from emotion_decision.errors import InputError, RunError

NAME = "journal.jsonl"

Measures = Mapping[str, float]


class Journal:
    def __init__(self, file: BinaryIO) -> None:
        self.lives: dict[tuple[str, int], Measures] = {}
        self._file = file
        file.seek(0)
        for line in file:
            with suppress(ValueError, TypeError, RecursionError):  # cut short, so lived again
                key, seed, measures = json.loads(line)
                if {"wellbeing", "safe_zone"} <= set(measures) and _all_numbers(measures):
                    self.lives[key, seed] = measures

    def add(self, key: str, by_seed: Mapping[int, Measures]) -> None:
        # Each line starts with its break, which ends any line that was cut short.
        lines = ("\n" + json.dumps([key, seed, measures]) for seed, measures in by_seed.items())
        try:
            self._file.write("".join(lines).encode())
            self._file.flush()
        except OSError as error:
            raise RunError(f"{self._file.name}: cannot be written: {error.strerror}") from None
        self.lives.update(((key, seed), measures) for seed, measures in by_seed.items())


@contextmanager
def open_journal(folder: Path) -> Iterator[Journal]:
    """Be the only sweep in `folder`, which is new, empty or an earlier sweep's."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()) and not (folder / NAME).exists():
            raise InputError(f"{folder}: holds files that are not a sweep's; choose a new folder")
        file = (folder / NAME).open("a+b")
    except OSError as error:
        raise InputError(f"{folder}: cannot write there: {error.strerror}") from None
    with file:
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # which forked workers do not inherit
        except OSError:
            raise InputError(f"{folder}: another sweep is running there") from None
        yield Journal(file)


def _all_numbers(measures: object) -> bool:
    return isinstance(measures, dict) and all(type(v) in (int, float) for v in measures.values())
