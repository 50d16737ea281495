"""A life as users' programs see it."""

from pathlib import Path

from emotion_decision.errors import InputError
from emotion_decision.memory import Memory, claim, load_memory, save_memory, suited
from emotion_decision.memory.resuming import resumable_seed, resume, suspend
from emotion_decision.memory.words import sentences
from emotion_decision.mind.thesis.learner import Tables
from emotion_decision.rooms.life import RoomLife
from emotion_decision.rooms.plugins import Learner
from emotion_decision.scenario import Scenario, load_scenario


class Life(RoomLife):
    """A robot in the room world, new or going on from a memory.

    `seed` defaults to the memory's, or 0. `compiled` defaults to whether Numba is installed.
    """

    def __init__(
        self,
        scenario: str | Path | Scenario,
        seed: int | None = None,
        *,
        memory: str | Path | Memory | None = None,
        compiled: bool | None = None,
    ) -> None:
        scenario = load_scenario(scenario)
        if isinstance(memory, str | Path):
            memory = load_memory(Path(memory), scenario)
        scenario = suited(scenario, memory)
        super().__init__(scenario, first_seed(seed, memory, scenario), compiled=compiled)
        self._inherited = memory
        if memory:
            resume(self, memory)

    def memory(self) -> Memory:
        """Return what the robot has learned, by name."""
        return suspend(self, self._inherited)

    def beliefs(self) -> list[str]:
        """Return the same in plain words."""
        return [sentence for _, sentence in sentences(self.memory(), self.scenario.fear)]

    def save(self, path: str | Path) -> None:
        """Save the memory. Refuses to replace a file that is no memory of this robot."""
        with claim(Path(path), self.scenario):
            save_memory(Path(path), self.memory())

    def retune(
        self,
        *,
        rate: float | None = None,
        exploration: float | None = None,
        daring: float | None = None,
    ) -> None:
        """Hold alpha, delta or beta at a value from now on."""
        limits = {"rate": (rate, 1), "exploration": (exploration, 1000), "daring": (daring, 1)}
        for name, (value, most) in limits.items():
            if value is not None and not 0 <= value <= most:
                raise InputError(f"{name}: {value} is not from 0 to {most}")
        tables, caution = self.mind.learner, self.mind.caution
        if not isinstance(tables, Tables) and (rate, exploration) != (None, None):
            raise InputError("only the thesis' learner has a rate and an exploration to hold")
        if isinstance(tables, Learner) and daring is not None:
            raise InputError("a learner of your own has no daring to hold")
        if rate is not None:
            tables = tables._replace(schedule=tables.schedule._replace(rate=(float(rate),) * 2))
        if exploration is not None:
            held = (float(exploration),) * 2
            tables = tables._replace(schedule=tables.schedule._replace(exploration=held))
        if daring is not None:
            caution = caution._replace(daring=float(daring))
        self.own.mind = self.mind._replace(learner=tables, caution=caution)


def first_seed(seed: int | None, memory: Memory | None, scenario: Scenario) -> int:
    if seed is None:
        return (resumable_seed(memory, scenario) if memory else None) or 0
    if seed < 0:
        raise InputError(f"seed: {seed} is below 0")
    return seed
