"""The cells of a sweep, all checked before any is lived."""

import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from emotion_decision.errors import InputError
from emotion_decision.experiments.training import Training
from emotion_decision.rooms import plugins
from emotion_decision.rooms.compiling import model_digest
from emotion_decision.scenario import load_scenario

MAX_CELLS = 2000
MAX_LIVES = 1_000_000
MAX_STEPS = 10**12


@dataclass(frozen=True)
class Cell:
    levels: Mapping[str, Any]  # the scenario's name, and each varied key's value
    training: Training

    @cached_property
    def key(self) -> str:
        """The same for cells whose lives go the same way."""
        scenario, steps, measure = (
            self.training.scenario,
            self.training.steps,
            self.training.measure,
        )
        text = json.dumps([model_digest(), scenario.fingerprint, steps, measure]).encode()
        return hashlib.sha256(text + plugins.source_code(scenario)).hexdigest()[:20]


def plan_cells(
    sources: Sequence[str],
    varied: Mapping[str, Sequence[Any]],
    fixed: Mapping[str, Any],
    measure: int,
    seeds: int,
) -> list[Cell]:
    """Return every combination. Among the keys, `steps` is the length of the life."""
    count = len(sources) * math.prod(map(len, varied.values()))
    if count > MAX_CELLS or count * seeds > MAX_LIVES:
        raise InputError(
            f"{count:,} cells of {seeds:,} seeds: the limits are {MAX_CELLS:,} cells "
            f"and {MAX_LIVES:,} lives"
        )
    for key, values in varied.items():
        if key in fixed:
            raise InputError(f"{key}: is both set and varied")
        if twice := [value for at, value in enumerate(values) if value in values[:at]]:
            hint = "decimals take a point, not a comma"
            raise InputError(f"{key}: {twice[0]} is listed twice; {hint}")

    scenarios = [load_scenario(source) for source in sources]
    if len({scenario.name for scenario in scenarios}) < len(scenarios):
        raise InputError("two of the scenarios have the same name")
    cells = []
    for base, *values in product(scenarios, *varied.values()):
        levels = dict(zip(varied, values, strict=True))
        settings = {**fixed, **levels}
        scenario = load_scenario(base, {k: v for k, v in settings.items() if k != "steps"})
        steps = settings.get("steps", scenario.learning.steps)
        if type(steps) is not int or not 0 <= steps <= MAX_STEPS:
            raise InputError(f"steps: {steps!r} is not a whole number from 0 to {MAX_STEPS:,}")
        plugins.find(scenario)  # which fails if there is no such learner
        cells.append(Cell({"scenario": base.name, **levels}, Training(scenario, steps, measure)))
    return cells
