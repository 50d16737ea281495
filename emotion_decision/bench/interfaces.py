"""Each command, library call and topic path, at the usual size and at ten times that."""

import json
import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from emotion_decision import Life, load_role, load_scenario
from emotion_decision.bench.commands import timed
from emotion_decision.bench.figure import Figure
from emotion_decision.bench.scale import TENFOLD, USUAL
from emotion_decision.experiments.generating import random_scenario

SIZES = {"usual": USUAL, "tenfold": TENFOLD}
SEED = 7
OFFICE, CELL = 80, 0.05
"""An office's side in cells, and a cell's in metres."""

Timings = Iterator[tuple[str, float]]


def commands(folder: Path) -> Iterator[Figure]:
    """As whole processes."""

    def timings(size: str) -> Timings:
        path, mapped = _scenario(folder, size), _mapped(folder, size)
        memory, recording = folder / f"{size}.json", folder / f"{size}.mcap"
        lived = ("--simulator", "planar", "--speed", "max", "--duration", 120)
        timed("train", path, "--steps", 1)  # so that the code is compiled
        by_name: dict[str, list[object]] = {
            "check": [path],
            "train": [path, "--save", memory],
            "beliefs": [memory],
            "report, of training": [path, "--out", folder / f"{size}.html"],
            "sweep": [path, "--out", folder / f"{size}-sweep"],
            "world": [path, folder / f"{size}-world"],
            "sim": [path, *lived, "--memory", memory, "--record", recording],
            "report, of a recording": [recording, "--out", folder / f"{size}.html"],
            "examples": [recording, folder / f"{size}.csv"],
            "check, on a map": [mapped],
            "keepout": [mapped, folder / f"{size}-mask.yaml"],
            "sim, on a map": [mapped, *lived, "--profile", "generic"],
        }
        for name, arguments in by_name.items():
            yield name, timed(name.partition(",")[0], *arguments)

    return _compared(timings, "s")


def visits(folder: Path) -> Iterator[Figure]:
    """The commands that listen to a running robot."""
    from emotion_decision.bench.deployment import simulated_clock
    from emotion_decision.bench.probing import probed

    def timings(size: str) -> Timings:
        mapped, robot = _mapped(folder, size), ("--profile", "generic", "--use-sim-time")
        with probed(str(mapped), "--profile", "generic", "--bare") as probe:
            probe.wait_until(simulated_clock(probe))
            yield "doctor", timed("doctor", mapped, *robot)
            yield "mark", timed("mark", mapped, "object", "lamp", *robot)

    return _compared(timings, "s")


def library(folder: Path) -> Iterator[Figure]:
    from emotion_decision.environments import RoomsEnv

    def timings(size: str) -> Timings:
        path, memory = _scenario(folder, size), folder / f"{size}-library.json"
        life = Life(scenario := load_scenario(path))
        life.live(2000)
        calls: dict[str, Callable[[], object]] = {
            "load_scenario": partial(load_scenario, path),
            "Life": partial(Life, scenario),
            "live(1)": partial(life.live, 1),
            "memory": life.memory,
            "beliefs": life.beliefs,
            "save": partial(life.save, memory),
            "Life, from a memory": partial(Life, scenario, memory=memory),
            "RoomsEnv": partial(RoomsEnv, scenario),
        }
        for name, call in calls.items():
            yield name, _milliseconds(call)

    yield from _compared(timings, "ms")
    host, situation = load_role("host"), {"company": 1, "received": "none", "holding": 0, "urge": 1}
    yield Figure("load_role: ms", _milliseconds(partial(load_role, "host")))
    yield Figure("Role.decide: ms", _milliseconds(partial(host.decide, situation)))


def topics(folder: Path) -> Iterator[Figure]:
    """In real time. The simulator has the usual company, as it would hog both cores otherwise."""
    from emotion_decision.bench.latency import path_delays

    def timings(size: str) -> Timings:
        path = folder / f"{size}-topics.yaml"
        contents = random_scenario(SEED, SIZES[size]._replace(others=USUAL.others))
        path.write_text(json.dumps(contents | {"step_seconds": 1}))
        for name, delays in path_delays(str(path)).items():
            yield f"{name}, median", float(np.median(delays))
            yield f"{name}, p99", float(np.percentile(delays, 99))

    return _compared(timings, "ms")


def _compared(timings: Callable[[str], Timings], unit: str) -> Iterator[Figure]:
    usual, tenfold = (dict(timings(size)) for size in SIZES)
    for name, cost in usual.items():
        yield Figure(f"{name}: {unit}", cost)
        yield Figure(f"{name}, tenfold: {unit}", tenfold[name], at_most=round(10 * cost, 2))


def _milliseconds(call: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        call()
        return 1000 * (time.perf_counter() - start)

    return float(np.median([once() for _ in range(5)]))


def _scenario(folder: Path, size: str) -> Path:
    (path := folder / f"{size}.yaml").write_text(json.dumps(random_scenario(SEED, SIZES[size])))
    return path


def _mapped(folder: Path, size: str) -> Path:
    """A floor of offices, each with a door to the next ones. The last is forbidden."""
    count = SIZES[size].rooms
    columns = math.ceil(math.sqrt(count))
    office = np.full((OFFICE, OFFICE), 254, np.uint8)
    office[:2, :28] = office[:2, -28:] = office[:28, :2] = office[-28:, :2] = 0
    Image.fromarray(np.tile(office, (columns, columns))[::-1]).save(folder / f"{size}.pgm")
    about = {"image": f"{size}.pgm", "resolution": CELL, "origin": [0, 0, 0], "negate": 0}
    thresholds = {"occupied_thresh": 0.65, "free_thresh": 0.196}
    (folder / f"{size}-map.yaml").write_text(json.dumps(about | thresholds))

    rooms: dict[str, Any] = {
        f"office{n}": {
            "at": [(index + 0.5) * OFFICE * CELL for index in divmod(n, columns)],
            "doors": [f"office{n - 1 if n % columns else n - columns}"] * bool(n),
            "forbidden": n == count - 1,
        }
        for n in range(count)
    }
    needs = {"drives": {"boredom": {"rate": 0.1, "initial": 3}}}
    path = folder / f"{size}-mapped.yaml"
    path.write_text(json.dumps({"map": f"{size}-map.yaml", "rooms": rooms, **needs}, indent=1))
    return path
