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
from emotion_decision.mind.state import Choice
from emotion_decision.rooms.life import RoomLife
from emotion_decision.rooms.state import Robots
from emotion_decision.scenario import Scenario


def suspend(life: RoomLife, earlier: Memory | None = None) -> Memory:
    """Return the life's memory, with the state of its world."""
    choice = {name: np.asarray(value).tolist() for name, value in life.choice._asdict().items()}
    state = {
        "seed": life.seed,
        "clock": life.clock,
        "choice": choice,
        "known": np.argwhere(life.mind.bearings.known.found).tolist(),
        "mind_rng": life.mind.rng.bit_generator.state,
        "world_rng": life.world.rng.bit_generator.state,
        **{name: array.tolist() for name, array in _arrays(life).items()},
    }
    memory = remember(life.scenario, life.mind, life.age, earlier)
    return replace(memory, life={**state, "seal": _seal(life.scenario, state)})


def resumable_seed(memory: Memory, scenario: Scenario) -> int | None:
    """Return the seed of the saved life, if it was lived in this very scenario."""
    state = dict(memory.life or {})
    return state["seed"] if state.pop("seal", None) == _seal(scenario, state) else None


def resume(life: RoomLife, memory: Memory) -> None:
    """Give a new life the memory and, for the same scenario and seed, the world as it was."""
    recall(memory, life.scenario, life.mind)
    life.age = memory.age
    if memory.life is None or resumable_seed(memory, life.scenario) != life.seed:
        return
    state = memory.life
    life.clock = state["clock"]
    life.choice = Choice(
        **{**state["choice"], "behaviour": Behaviour(*state["choice"]["behaviour"])}
    )
    life.mind.rng.bit_generator.state = state["mind_rng"]
    life.world.rng.bit_generator.state = state["world_rng"]
    for name, array in _arrays(life).items():
        array[...] = state[name]
    known = life.mind.bearings.known
    for room, item in np.argwhere(known.found).tolist():
        mark(known, room, item, [room, item] in state["known"])  # a charger may be gone


def _arrays(life: RoomLife) -> dict[str, NDArray[Any]]:
    return {
        "last_visit": life.mind.bearings.last_visit,
        "chosen": life.mind.learner.chosen,
        "worth_of_the_rest": life.mind.learner.worth_of_the_rest,
        **life.world.robots._asdict(),
    }


def _seal(scenario: Scenario, state: Mapping[str, Any]) -> str:
    """The state is indices, which mean nothing in another scenario or layout, or once edited."""
    text = json.dumps([scenario.fingerprint, Choice._fields, Robots._fields, state], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()
