"""Learners that users write."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from runpy import run_path
from typing import Any

import numpy as np

from emotion_decision.errors import RunError, suggestion
from emotion_decision.mind import learners
from emotion_decision.mind.actions import Behaviour
from emotion_decision.mind.options import behaviour_of
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Choice, Mind, Spirit
from emotion_decision.scenario import BUILT_IN_LEARNERS, Scenario


class Learner(ABC):
    """Subclass this, and name the class in `learning.learner`.

    A situation's arrays are reused in the next step, so copy any that you keep.
    """

    def __init__(self, scenario: Scenario, rng: np.random.Generator) -> None:
        """Draw only from `rng`, so that a seed gives one life."""
        self.scenario, self.rng = scenario, rng

    @abstractmethod
    def choose(self, now: Situation, options: Sequence[Behaviour]) -> Behaviour:
        """Return one of `options`."""

    def learn(  # noqa: B027
        self, done: Behaviour, reward: float, now: Situation, options: Sequence[Behaviour]
    ) -> None:
        """Hear how a behaviour ended. It is the last one chosen, or the battery reserve's."""

    def state(self) -> Any:
        """Return what the memory file should keep, as JSON's maps, lists, words and numbers."""
        return None

    def restore(self, state: Any) -> None:  # noqa: B027
        """Take back what `state` returned."""


def find(scenario: Scenario) -> type[Learner]:
    """Return the class that `module:Class` or `file.py:Class` names."""
    source, _, name = scenario.learning.learner.rpartition(":")
    key = ("learning", "learner")
    if not source:
        hint = suggestion(name, BUILT_IN_LEARNERS)
        raise scenario.origins.error(key, f"'{name}' is neither built in nor module:Class; {hint}")
    try:
        found = _names(_place(source, scenario)).get(name)
    except (ImportError, OSError, SyntaxError, TypeError, ValueError) as error:
        raise scenario.origins.error(key, f"cannot load '{source}': {error}") from None
    if not (isinstance(found, type) and issubclass(found, Learner)) or inspect.isabstract(found):
        raise scenario.origins.error(key, f"'{name}' in {source} is no Learner with a 'choose'")
    return found


def source_code(scenario: Scenario) -> bytes:
    """Return the file of the scenario's learner, or nothing for one that is built in."""
    if scenario.learning.learner in BUILT_IN_LEARNERS:
        return b""
    return Path(find(scenario).choose.__code__.co_filename).read_bytes()


def _place(source: str, scenario: Scenario) -> str | Path:
    if not source.endswith(".py"):
        return source
    written_in_a_file = not scenario.origins["learning", "learner"].startswith("setting")
    folder = Path(scenario.origins["learning", "learner"].rpartition(":")[0]).parent
    return ((folder if written_in_a_file else Path()) / source).resolve()


@cache
def _names(place: str | Path) -> dict[str, Any]:
    return run_path(str(place)) if isinstance(place, Path) else vars(import_module(place))


def _open(mind: Mind, count: int) -> list[Behaviour]:
    return [Behaviour(*map(int, behaviour_of(mind.options, index))) for index in range(count)]


def _learn(
    learner: Learner, mind: Mind, choice: Choice, now: Situation, count: int, _: int
) -> None:
    done = Behaviour(*map(int, choice.behaviour))
    learner.learn(done, float(now.reward_total - choice.reward_total), now, _open(mind, count))


def _select(learner: Learner, mind: Mind, now: Situation, count: int, _: Spirit) -> int:
    options = _open(mind, count)
    if (chosen := learner.choose(now, options)) not in options:
        raise RunError(f"{type(learner).__name__}.choose returned {chosen!r}, which is not open")
    index = options.index(chosen)
    mind.options.weight[:count] = np.arange(count) == index
    mind.options.motive[:count] = now.motivation
    return index


learners.learn.register(Learner, _learn)
learners.select.register(Learner, _select)
