"""Figures that come from running the command to its end."""

import csv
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
THESIS = {"learning.learner": "thesis"}
ONE_LIFE = ("train", "passage")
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
    run(*ONE_LIFE)  # so that the code is compiled
    for arguments, most in ((("--help",), 0.4), (("check", "passage"), 0.4), (ONE_LIFE, 1.5)):
        seconds = median(timed(*arguments) for _ in range(7))
        yield Figure(f"{' '.join(arguments[:2])}: whole process, s", seconds, at_most=most)

    def rate(jobs: int) -> float:
        many = ("passage-mixed", "--learner", "thesis", "--seeds", 300, "--jobs", jobs)
        return float(run("train", *many)["steps_per_second"])

    yield Figure("train: two jobs over one", median(rate(2) / rate(1) for _ in range(5)), 1.8)


def experiments(folder: Path) -> Iterator[Figure]:
    run("train", "passage", "--learner", "thesis")  # so that the code is compiled
    start = time.perf_counter()
    findings = run("reproduce", "--seeds", 100, "--out", folder / "thesis.html")["findings"]
    yield Figure("reproduce, 100 seeds: s", time.perf_counter() - start, at_most=180)
    by_label = {finding["label"]: finding for finding in findings}
    most = max(by_label[f"β = {beta}: elixirs drunk"]["most"] for beta in (0.7, 0.6, 0.5))
    yield Figure("most elixirs drunk by any seed at β ≤ 0.7", most, at_most=0)

    start = time.perf_counter()
    fear = ("passage-pepe", "--set", "learning.learner=thesis", "--vary", "drives.fear.danger=0,5")
    table = run("sweep", *fear, "--seeds", 1000, "--out", folder / "fear")["table"]
    yield Figure("sweep, 2,000 lives: s", time.perf_counter() - start)
    with Path(table).open(encoding="utf-8") as file:
        lives = list(csv.DictReader(file))
    for column, least, most in (("hits.pepe", None, 0.5), ("interactions.aran", 1, None)):
        without, with_fear = (
            sum(int(life[column]) for life in lives if life["drives.fear.danger"] == level)
            for level in ("0", "5")
        )
        yield Figure(f"{column}: with fear over without", with_fear / without, least, most)


def long_runs(simulator: str, duration: int, folder: Path) -> Iterator[Figure]:
    """Set a trained robot's life in a simulator beside the same memory's in rooms."""
    for scenario in ("passage-mixed", "home"):
        memory = folder / f"{scenario}-{simulator}.json"
        in_rooms = run("train", scenario, "--learner", "thesis", "--save", memory)["wellbeing"][0]
        options = ("--simulator", simulator, "--headless", "--speed", "max", "--duration", duration)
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


def from_nothing(simulator: str) -> Iterator[Figure]:
    options = ("--simulator", simulator, "--headless", "--speed", "max", "--duration", 7200)
    life = run("sim", "passage", "--untrained", *options)
    name, second_hour = f"passage from nothing in {simulator}", life["by_hour"][1]
    yield Figure(f"{name}: hour 2, safe zone", second_hour["safe_zone"], at_least=95)
    yield Figure(f"{name}: hour 2, wellbeing", second_hour["wellbeing"])
    yield Figure(f"{name}: collisions", life["collisions"], at_most=0)


def timed(*arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, check=True)
    return time.perf_counter() - start
