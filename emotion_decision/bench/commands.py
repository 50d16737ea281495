"""Figures that come from running the command to its end."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from emotion_decision.bench.figure import Figure
from emotion_decision.errors import RunError

COMMAND = (sys.executable, "-m", "emotion_decision")
LEAST_SPEED = {"gazebo": 10, "planar": 50}


def run(*arguments: object) -> dict[str, Any]:
    command = [*COMMAND, *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RunError(f"'{' '.join(command[3:])}' failed: {done.stderr.strip()}")
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def training() -> Iterator[Figure]:
    lives = ("--learner", "thesis", "--steps", 25_000, "--measure", 5000, "--seeds", 50)
    alone = run("train", "passage", *lives)
    yield Figure("passage: median wellbeing", median(alone["wellbeing"]), at_least=98.4)
    yield Figure("passage: median safe zone, %", median(alone["safe_zone"]), at_least=99.5)
    yield Figure("passage: steps a second", alone["steps_per_second"])
    mixed = run("train", "passage-mixed", *lives)
    yield Figure("passage-mixed: steps a second", mixed["steps_per_second"])
    for command in ("check", "train"):
        seconds = median(_timed(command, "passage") for _ in range(5))
        yield Figure(f"{command} passage: whole process, s", seconds)


def long_runs(simulator: str, seconds: int, folder: Path) -> Iterator[Figure]:
    """Set a trained robot's life in a simulator beside the same memory's in rooms."""
    for scenario in ("passage-mixed", "home"):
        memory = folder / f"{scenario}-{simulator}.json"
        in_rooms = run("train", scenario, "--save", memory)["wellbeing"][0]
        options = ("--simulator", simulator, "--headless", "--speed", "max", "--duration", seconds)
        life = run("sim", scenario, "--memory", memory, *options)

        name = f"{scenario} in {simulator}"
        speed = life["sim_seconds"] / life["wall_seconds"]
        yield Figure(f"{name}: times real time", speed, at_least=LEAST_SPEED[simulator])
        yield Figure(f"{name}: wellbeing", life["wellbeing"])
        yield Figure(f"{name}: gap to rooms", abs(life["wellbeing"] - in_rooms), at_most=3)
        yield Figure(f"{name}: collisions", life["collisions"], at_most=0)
        yield Figure(f"{name}: least clearance, m", life["least_clearance_m"])
        yield Figure(f"{name}: failed steps", life["failed_steps"], at_most=0)
        yield Figure(f"{name}: interactions", sum(life["interactions"].values()), at_least=1)
        if scenario == "home":
            yield Figure(f"{name}: lowest charge", life["lowest_charge"], at_least=0.01)
        else:
            yield Figure(
                f"{name}: uses of the rarest object", min(life["uses"].values()), at_least=1
            )


def _timed(*arguments: object) -> float:
    start = time.perf_counter()
    run(*arguments)
    return time.perf_counter() - start
