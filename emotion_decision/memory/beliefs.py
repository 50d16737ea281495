"""The planner's beliefs and any mind's tastes, by name."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

import numpy as np

from emotion_decision.memory.tables import NO_MOTIVATION
from emotion_decision.mind.actions import ACTIONS, GREET
from emotion_decision.mind.planner import beliefs
from emotion_decision.mind.planner.acquaintance import judge_company
from emotion_decision.mind.state import Mind
from emotion_decision.rooms.minds import belief_axes
from emotion_decision.scenario import Scenario

Named = Mapping[tuple[str, ...], float]
"""A key is an array's name, then a name along each of its axes."""

AXES = {
    "weight": 1,
    "liking": 2,
    "seen": 3,
    **{
        f"{part}.{name}": len(axes.split())
        for part, own in beliefs.AXES.items()
        for name, axes in own.items()
    },
}
"""How many each array has."""

SIGNED = ("effects.worst", "neighbours.worst", "neighbours.esteem", "rhythms.growth_sums")
"""The arrays that can hold a number below 0."""


def name_beliefs(scenario: Scenario, mind: Mind, earlier: Named) -> Named:
    """Return those that are not 0, and whatever of `earlier` this scenario has no place for."""
    named = dict(earlier)
    for keys, array in _arrays(scenario, mind):
        named.update(zip(keys, array.ravel().tolist(), strict=True))
    return {key: value for key, value in named.items() if value}


def fill_beliefs(named: Named, scenario: Scenario, mind: Mind) -> None:
    for keys, array in _arrays(scenario, mind):
        array.flat = [named.get(key, 0.0) for key in keys]
    judge_company(mind.learner.beliefs.neighbours, mind.caution, mind.feared)


def name_tastes(scenario: Scenario, mind: Mind, earlier: Named) -> Named:
    """A weight is kept as a factor, so that it follows an edit of the scenario's own."""
    named = dict(earlier)
    for key, array, index, unit in _tastes(scenario, mind):
        named[key] = float(array[index] / unit)
    return {key: value for key, value in named.items() if value or key[0] != "seen"}


def fill_tastes(named: Named, scenario: Scenario, mind: Mind) -> None:
    for key, array, index, unit in _tastes(scenario, mind):
        if key in named:
            array[index] = named[key] * unit


def _arrays(scenario: Scenario, mind: Mind) -> Iterator[tuple[Iterator[tuple[str, ...]], Any]]:
    for part, arrays in belief_axes(scenario).items():
        for name, axes in arrays.items():
            array = getattr(getattr(mind.learner.beliefs, part), name)
            yield product([f"{part}.{name}"], *axes), array


def _tastes(scenario: Scenario, mind: Mind) -> Iterator[tuple[tuple[str, ...], Any, Any, float]]:
    for row, drive in enumerate(scenario.drives):
        if scenario.temperament.adaptation and (inborn := mind.feelings.inborn_weight[row]):
            yield ("weight", drive), mind.motives.weight, row, inborn
        for column, item in enumerate(scenario.objects if scenario.temperament.liking else ()):
            yield ("liking", drive, item), mind.motives.liking, (row, column), 1.0
    seen = mind.influence.seen
    about = product([*scenario.drives, NO_MOTIVATION], scenario.robots, ACTIONS[GREET:])
    for index, names in zip(np.ndindex(seen.shape), about, strict=False):
        yield ("seen", *names), seen, index, 1.0
