"""Lives whatever a sweep's journal lacks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from emotion_decision.errors import RunError
from emotion_decision.experiments.sweep.journal import Journal, Measures
from emotion_decision.experiments.sweep.plan import Cell
from emotion_decision.experiments.training import Training, in_batches, train
from emotion_decision.experiments.workers import on_cluster, on_cores
from emotion_decision.rooms.compiling import model_digest
from emotion_decision.rooms.tally import Tally


class Task(NamedTuple):
    key: str
    training: Training
    seeds: Sequence[int]
    model: str


def missing(cells: Sequence[Cell], seeds: range, journal: Journal, jobs: int) -> list[Task]:
    tasks = []
    for key, training in {cell.key: cell.training for cell in cells}.items():
        lacking = [seed for seed in seeds if (key, seed) not in journal.lives]
        batches = in_batches(lacking, training.steps + training.measure, jobs)
        tasks += [Task(key, training, batch, model_digest()) for batch in batches]
    return tasks


def run(tasks: Sequence[Task], journal: Journal, jobs: int, scheduler: str | None) -> Iterator[int]:
    """Record each task as it ends, and yield how many lives it had."""
    if not tasks:
        return
    kinds = {
        (t.training.scenario.learning.learner, len(t.training.scenario.thinkers)): t for t in tasks
    }
    for task in () if scheduler else kinds.values():
        task.training.warm_up()
    ended = on_cluster(_live, tasks, scheduler) if scheduler else on_cores(_live, tasks, jobs)
    for task, by_seed in ended:
        journal.add(task.key, by_seed)
        yield len(by_seed)


def _live(task: Task) -> dict[int, Measures]:
    if task.model != model_digest():
        raise RunError("a worker has another version of emotion_decision")
    battery = task.training.scenario.battery is not None
    return {seed: _measures(train(task.training, seed).measured, battery) for seed in task.seeds}


def _measures(tally: Tally, battery: bool) -> Measures:
    return {
        "wellbeing": tally.wellbeing,
        "safe_zone": tally.safe_zone,
        **({"lowest_charge": tally.lowest_charge} if battery else {}),
        **{f"uses.{name}": count for name, count in tally.uses.items()},
        **{f"interactions.{name}": count for name, count in tally.interactions.items()},
        **{f"hits.{name}": received["hit"] for name, received in tally.received.items()},
        **{
            f"society.{key}": n
            for key, n in (tally.society._asdict() if tally.society else {}).items()
        },
    }
