"""Keeps a memory file up to date without holding up a decision."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from emotion_decision.errors import RunError
from emotion_decision.memory import Memory, claim, save_memory
from emotion_decision.scenario import Scenario


class MemoryKeeper:
    """It is the file's only writer until it is closed."""

    def __init__(self, path: Path, scenario: Scenario, *, on_robot: bool) -> None:
        self.path, self._on_robot = path, on_robot
        self.trouble: str | None = None
        self._held = ExitStack()
        self.found = self._held.enter_context(claim(path, scenario, on_robot=on_robot))
        self._writer = ThreadPoolExecutor(1)  # a slow disk must not stop the heartbeat
        self._writing: Future[None] | None = None

    def save_soon(self, memory: Memory) -> None:
        if self._writing is None or self._writing.done():
            own = replace(memory, own_state=deepcopy(memory.own_state))
            self._writing = self._writer.submit(self._save, own)

    def close(self, memory: Memory | None) -> None:
        """Save a last time. Raises `RunError` if that fails."""
        with self._held:
            self._writer.shutdown()
            if memory:
                self._save(memory)
                if self.trouble:
                    raise RunError(self.trouble)

    def _save(self, memory: Memory) -> None:
        try:
            save_memory(self.path, replace(memory, from_robot=self._on_robot))
            self.trouble = None
        except RunError as error:
            self.trouble = str(error)
