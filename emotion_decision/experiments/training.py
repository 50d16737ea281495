"""Lives in the room world: learn, then measure, for one seed or many."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from emotion_decision.experiments.life import Life
from emotion_decision.experiments.workers import on_cores
from emotion_decision.memory import Memory
from emotion_decision.rooms.life import Progress
from emotion_decision.rooms.tally import Tally
from emotion_decision.scenario import Scenario

STEPS_A_TASK = 300_000
"""Enough to dwarf the cost of handing a task over, and few enough to lose little."""


@dataclass(frozen=True)
class Training:
    scenario: Scenario
    steps: int
    measure: int = 0
    memory: Memory | None = None  # to go on from
    keep_memory: bool = False

    def warm_up(self) -> None:
        """Compile, or load what was compiled before."""
        Life(self.scenario).live(1)


@dataclass(frozen=True)
class Trained:
    seed: int
    measured: Tally
    memory: Memory | None  # from before the measuring, which is no part of the life


def train(training: Training, seed: int, progress: Progress | None = None) -> Trained:
    """Live one life, and tell `progress` of each batch of steps."""
    life = Life(training.scenario, seed, memory=training.memory)
    life.live(training.steps, progress=progress)
    memory = life.memory() if training.keep_memory else None
    life.settle()
    return Trained(seed, life.live(training.measure, progress=progress), memory)


def train_each(training: Training, seeds: Sequence[int]) -> list[Trained]:
    return [train(training, seed) for seed in seeds]


def in_batches(seeds: Sequence[int], steps: int, jobs: int) -> list[Sequence[int]]:
    """Cut `seeds` into tasks, for lives of so many `steps`."""
    size = max(1, min(STEPS_A_TASK // max(steps, 3000), len(seeds) // jobs))
    return [seeds[first : first + size] for first in range(0, len(seeds), size)]


def train_many(
    training: Training, seeds: Sequence[int], jobs: int, progress: Progress | None = None
) -> tuple[list[Trained], float]:
    """Return a life for each seed, and the steps lived a second once the code was compiled."""
    training.warm_up()
    start, steps = time.perf_counter(), training.steps + training.measure
    if jobs == 1 or len(seeds) == 1:
        lives = [train(training, seed, progress) for seed in seeds]
    else:
        lives = []
        for _, done in on_cores(
            partial(train_each, training), in_batches(seeds, steps, jobs), jobs
        ):
            lives += done
            if progress:
                progress(steps * len(done))
    rate = len(seeds) * steps / (time.perf_counter() - start)
    return sorted(lives, key=lambda life: life.seed), rate
