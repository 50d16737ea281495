"""Sees to the memory that a simulated robot starts from."""

import os
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from emotion_decision.errors import InputError
from emotion_decision.experiments.training import Training, train
from emotion_decision.memory import claim, load_memory, save_memory
from emotion_decision.scenario import Scenario
from emotion_decision.simulation.settings import Settings


def provide_memory(scenario: Scenario, settings: Settings, say: Callable[[str], object]) -> Path:
    """Return the file for the behaviour node, having checked it or trained it."""
    path = (settings.memory or _new_path(scenario)).absolute()
    with claim(path):
        if path.exists():
            if settings.untrained:
                raise InputError(f"{path}: an untrained robot would replace this memory")
            load_memory(path, scenario)
        elif not settings.untrained:
            steps = scenario.learning.steps
            say(f"No memory yet: training one for {steps:,} steps in the room world.")
            # The changes are meant to come as a surprise. Compiling would outlast the training.
            training = Training(replace(scenario, changes=()), steps, keep_memory=True)
            memory = train(training, settings.seed).memory
            assert memory is not None
            save_memory(path, replace(memory, life=None))
    return path


def _new_path(scenario: Scenario) -> Path:
    """Each run has a file of its own, so that none replaces what another learned."""
    ros_home = Path(os.environ.get("ROS_HOME") or "~/.ros").expanduser()
    name = f"{scenario.path.stem}-{datetime.now():%Y%m%d-%H%M%S}-{os.getpid()}.json"  # noqa: DTZ005
    return ros_home / "emotion_decision" / "sim" / name
