"""How the cost of a step grows with a scenario, and memory with a life."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from emotion_decision.bench.figure import Figure
from emotion_decision.experiments.generating import Size, random_scenario
from emotion_decision.experiments.life import Life
from emotion_decision.scenario import BUILT_IN_LEARNERS, load_scenario

USUAL = Size(rooms=20, objects=3, drives=3, others=3)
TENFOLD = Size(rooms=200, objects=30, drives=30, others=30)

_PEAK_MEMORY = """
import resource, sys
from emotion_decision import Life
Life("passage-mixed").live(int(sys.argv[1]))
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def growth(folder: Path) -> Iterator[Figure]:
    for learner in BUILT_IN_LEARNERS:
        yield from _step_costs(folder, learner)
    _peak_megabytes(0)
    short, long = _peak_megabytes(10**4), _peak_megabytes(10**7)
    yield Figure("memory for 10 million steps over 10,000, MB", long - short, at_most=2)


def _step_costs(folder: Path, learner: str) -> Iterator[Figure]:
    """Rooms out of sight should cost nothing, and each other part no more than its number."""
    sizes = {"usual": USUAL, "everything": TENFOLD}
    sizes |= {part: USUAL._replace(**{part: count}) for part, count in TENFOLD._asdict().items()}
    lives = {}
    for name, size in sizes.items():
        path = folder / f"{name}.yaml"
        path.write_text(json.dumps(random_scenario(0, size)))
        lives[name] = Life(load_scenario(path, {"learning.learner": learner}))
    rounds = [{name: _cost(life) for name, life in lives.items()} for _ in range(5)]
    cost = {name: min(costs[name] for costs in rounds) for name in sizes}
    yield Figure(f"{learner}, usual size: ns a step", cost["usual"])
    # Each other robot has every drive, so the world itself has a hundred times the work.
    limits = {"rooms": 1.5, "objects": 10, "drives": 10, "others": 10, "everything": 100}
    for name, limit in limits.items():
        yield Figure(
            f"{learner}, ten times the {name}: times the cost",
            cost[name] / cost["usual"],
            None,
            limit,
        )


def _cost(life: Life, steps: int = 20_000) -> float:
    start = time.perf_counter()
    life.live(steps)
    return 1e9 * (time.perf_counter() - start) / steps


def _peak_megabytes(steps: int) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, str(steps)]))
