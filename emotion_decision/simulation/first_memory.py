"""Sees to the memory that a simulated robot starts from."""

import os
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from emotion_decision.errors import InputError
from emotion_decision.experiments.life import Life
from emotion_decision.launching.settings import memory_folder
from emotion_decision.memory import Memory, claim, load_memory, save_memory
from emotion_decision.rooms.compiling import can_compile
from emotion_decision.scenario import Scenario
from emotion_decision.simulation.settings import Settings

WORTH_COMPILING = 1_000_000
"""Fewer scripted steps than this take less time than a first compilation. A mind's costs five."""


def provide_memory(scenario: Scenario, settings: Settings, say: Callable[[str], object]) -> Path:
    """Return the file for the behaviour node, having checked it or trained it."""
    path = (settings.memory or _new_path(scenario)).absolute()
    if (
        path.is_file()
        and not settings.untrained
        and (real := load_memory(path, scenario)).from_robot
    ):
        say(f"{path} is a real robot's memory, so the simulation learns on a copy.")
        path = _new_path(scenario).absolute()
        with claim(path, scenario):
            save_memory(path, replace(real, from_robot=False))
    with claim(path, scenario) as existing:
        if existing and settings.untrained:
            raise InputError(f"{path}: an untrained robot would replace this memory")
        if not existing and not settings.untrained:
            say(f"No memory yet: training one for {scenario.learning.steps:,} steps in rooms.")
            save_memory(path, _trained(scenario, settings.seed))
    return path


def _trained(scenario: Scenario, seed: int) -> Memory:
    steps = scenario.learning.steps
    compiled = (
        can_compile()
        and steps * (len(scenario.others) + 5 * len(scenario.thinkers)) > WORTH_COMPILING
    )
    unchanging = replace(scenario, changes=(), turns=())  # they are meant to come as a surprise
    life = Life(unchanging, seed, compiled=compiled)
    life.live(steps)
    return replace(life.memory(), life=None)


def _new_path(scenario: Scenario) -> Path:
    """Each run has a file of its own, so that none replaces what another learned."""
    name = f"{scenario.path.stem}-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}.json"  # noqa: DTZ005
    return memory_folder() / "sim" / name
