"""Saves a life in the room world so that it goes on exactly as if it had never stopped."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emotion_decision.memory.contents import Memory, recall, remember
from emotion_decision.mind.actions import Behaviour
from emotion_decision.mind.places import mark
from emotion_decision.mind.planner.needs import Tracking
from emotion_decision.mind.planner.state import Planner
from emotion_decision.mind.state import Choice, Mind
from emotion_decision.mind.thesis.learner import Tables
from emotion_decision.rooms.life import RoomLife, Thinker
from emotion_decision.rooms.state import Robots
from emotion_decision.scenario import MAIN_ROBOT, Scenario

_PASSING: dict[type, tuple[str, ...]] = {
    Planner: ("motivation", "haunt", "cornered", "unfaded", "alone", "welcome", "last_done"),
    Tables: ("chosen", "worth_of_the_rest", "deeds"),
}
"""Each learner's arrays that belong to the moment, and so are not among what it has learned."""


def suspend(life: RoomLife, earlier: Memory | None = None) -> Memory:
    """Return the life's memory, with the state of its world."""
    scenario, earlier = life.scenario, earlier or Memory()
    state = {
        "seed": life.seed,
        "clock": life.clock,
        "rng": life.world.rng.bit_generator.state,
        "robots": _as_lists(life.world.robots._asdict()),
        "minds": {name: _moment(thinker) for name, thinker in life.thinkers.items()},
    }
    society = {
        name: remember(scenario, peer.mind, peer.age, earlier.society.get(name))
        for name, peer in life.peers.items()
    }
    return replace(
        remember(scenario, life.mind, life.own.age, earlier),
        society={**earlier.society, **society},
        life={**state, "seal": _seal(scenario, state)},
    )


def resumable_seed(memory: Memory, scenario: Scenario) -> int | None:
    """Return the seed of the saved life, if it was lived in this very scenario."""
    state = dict(memory.life or {})
    return state["seed"] if state.pop("seal", None) == _seal(scenario, state) else None


def resume(life: RoomLife, memory: Memory) -> None:
    """Give a new life the memory and, for the same scenario and seed, the world as it was."""
    for name, thinker in life.thinkers.items():
        if own := memory if name == MAIN_ROBOT else memory.society.get(name):
            recall(own, life.scenario, thinker.mind)
            thinker.age = own.age
    if memory.life is None or resumable_seed(memory, life.scenario) != life.seed:
        return
    life.clock = memory.life["clock"]
    life.world.rng.bit_generator.state = memory.life["rng"]
    _fill(life.world.robots._asdict(), memory.life["robots"])
    for name, thinker in life.thinkers.items():
        _return_to(memory.life["minds"][name], thinker)


def _moment(thinker: Thinker) -> dict[str, Any]:
    return {
        "choice": _as_lists(thinker.choice._asdict()),
        "known": np.argwhere(thinker.mind.bearings.known.found).tolist(),
        "rng": thinker.mind.rng.bit_generator.state,
        "arrays": _as_lists(_passing_arrays(thinker.mind)),
    }


def _return_to(moment: Mapping[str, Any], thinker: Thinker) -> None:
    choice, known = moment["choice"], thinker.mind.bearings.known
    thinker.choice = Choice(**{**choice, "behaviour": Behaviour(*choice["behaviour"])})
    thinker.mind.rng.bit_generator.state = moment["rng"]
    _fill(_passing_arrays(thinker.mind), moment["arrays"])
    for room, item in np.argwhere(known.found).tolist():
        mark(known, room, item, [room, item] in moment["known"])  # a charger may be gone


def _passing_arrays(mind: Mind) -> dict[str, NDArray[Any]]:
    learner, feelings = mind.learner, mind.feelings
    return {
        "last_visit": mind.bearings.last_visit,
        "weight": mind.motives.weight,
        "feelings": feelings.state,
        "anger": feelings.anger,
        "last_level": feelings.level,
        **{name: getattr(learner, name) for name in _PASSING.get(type(learner), ())},
        **(
            {**learner.tracking._asdict(), "lost": learner.outlook.lost}
            if isinstance(learner, Planner)
            else {}
        ),
    }


def _as_lists(arrays: Mapping[str, Any]) -> dict[str, Any]:
    return {name: np.asarray(array).tolist() for name, array in arrays.items()}


def _fill(arrays: Mapping[str, NDArray[Any]], lists: Mapping[str, Any]) -> None:
    for name, array in arrays.items():
        array[...] = lists[name]


def _seal(scenario: Scenario, state: Mapping[str, Any]) -> str:
    """The state is indices, which mean nothing in another scenario or layout, or once edited."""
    layout = [Choice._fields, Robots._fields, Tracking._fields, *_PASSING.values()]
    text = json.dumps([scenario.fingerprint, layout, state], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()
