"""Learners that users write."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from emotion_decision.documents.code import load_named
from emotion_decision.errors import RunError, suggestion
from emotion_decision.mind import learners
from emotion_decision.mind.actions import Behaviour
from emotion_decision.mind.options import open_behaviours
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


def find(scenario: Scenario) -> type[Learner] | None:
    """Return the class that `module:Class` or `file.py:Class` names, or None if it is built in."""
    reference, key = scenario.learning.learner, ("learning", "learner")
    source, _, name = reference.rpartition(":")
    if reference in BUILT_IN_LEARNERS:
        return None
    if not source:
        hint = suggestion(name, BUILT_IN_LEARNERS)
        raise scenario.origins.error(key, f"'{name}' is neither built in nor module:Class; {hint}")
    found = load_named(reference, key, scenario.origins)
    if not (isinstance(found, type) and issubclass(found, Learner)) or inspect.isabstract(found):
        raise scenario.origins.error(key, f"'{name}' in {source} is no Learner with a 'choose'")
    return found


def source_code(scenario: Scenario) -> bytes:
    """Return the file of the scenario's learner, or nothing for one that is built in."""
    own = find(scenario)
    return Path(own.choose.__code__.co_filename).read_bytes() if own else b""


def _learn(
    learner: Learner, mind: Mind, choice: Choice, now: Situation, count: int, _: int
) -> None:
    done = Behaviour(*map(int, choice.behaviour))
    learner.learn(
        done,
        float(now.reward_total - choice.reward_total),
        now,
        open_behaviours(mind.options, count),
    )


def _select(learner: Learner, mind: Mind, now: Situation, count: int, _: Spirit) -> int:
    options = open_behaviours(mind.options, count)
    if (chosen := learner.choose(now, options)) not in options:
        raise RunError(f"{type(learner).__name__}.choose returned {chosen!r}, which is not open")
    index = options.index(chosen)
    mind.options.weight[:count] = np.arange(count) == index
    mind.options.motive[:count] = now.motivation
    return index


learners.learn.register(Learner, _learn)
learners.select.register(Learner, _select)
