"""Lives in the room world: learn, then measure, for one seed or many."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context

from emotion_decision.memory import Memory
from emotion_decision.memory.resuming import resume, suspend
from emotion_decision.rooms.life import Life, Tally
from emotion_decision.scenario import Scenario

Progress = Callable[[int], object]


@dataclass(frozen=True)
class Training:
    scenario: Scenario
    steps: int
    measure: int = 0
    memory: Memory | None = None  # to go on from
    keep_memory: bool = False
    compiled: bool = False


@dataclass(frozen=True)
class Trained:
    seed: int
    measured: Tally
    memory: Memory | None  # from before the measuring, which is no part of the life


def train(training: Training, seed: int, progress: Progress | None = None) -> Trained:
    """Live one life, and tell `progress` of each batch of steps."""
    life = Life(training.scenario, seed, compiled=training.compiled)
    if training.memory:
        resume(life, training.memory)

    def live(steps: int) -> Tally:
        # Compiled code cannot be interrupted, so it hands back control several times a second.
        tally, batch = Tally(), 200_000 if training.compiled else 1_000
        while tally.steps < steps:
            count = min(batch, steps - tally.steps)
            tally = life.live(count, tally)
            if progress:
                progress(count)
        return tally

    live(training.steps)
    memory = suspend(life, training.memory) if training.keep_memory else None
    life.settle()
    return Trained(seed, live(training.measure), memory)


def train_many(
    training: Training, seeds: Sequence[int], jobs: int, progress: Progress | None = None
) -> tuple[list[Trained], float]:
    """Return a life for each seed, and the steps lived a second once the code was compiled."""
    Life(training.scenario, compiled=training.compiled).live(0)
    start = time.perf_counter()
    if jobs > 1 and len(seeds) > 1:
        lives = list(_in_parallel(training, seeds, min(jobs, len(seeds)), progress))
    else:
        lives = [train(training, seed, progress) for seed in seeds]
    steps = len(seeds) * (training.steps + training.measure)
    return lives, steps / (time.perf_counter() - start)


def _in_parallel(
    training: Training, seeds: Sequence[int], jobs: int, progress: Progress | None
) -> Iterator[Trained]:
    # Forked workers inherit the compiled code.
    pool = ProcessPoolExecutor(jobs, mp_context=get_context("fork"))
    try:
        for life in pool.map(partial(train, training), seeds, chunksize=1 + len(seeds) // 100):
            if progress:
                progress(training.steps + training.measure)
            yield life
    finally:
        pool.shutdown(cancel_futures=True)
