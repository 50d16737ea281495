"""Figures about roles, and about the two networks that can learn them."""

import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.datasets import load_iris
from threadpoolctl import threadpool_limits

from emotion_decision.bench.commands import run
from emotion_decision.bench.figure import Figure
from emotion_decision.documents.spreadsheet import write_sheet
from emotion_decision.experiments.workers import cores, on_cores
from emotion_decision.roles.inputs import Matrix, encode
from emotion_decision.roles.networks import Indices
from emotion_decision.teaching.backprop import Backprop
from emotion_decision.teaching.examples import EXAMPLES, read_examples
from emotion_decision.teaching.influence import Influence
from emotion_decision.teaching.lesson import (
    HOLD_OUT_ONE_IN,
    TEACHERS,
    Teacher,
    answers_of,
    folds,
    teach,
)

REPEATS = 3
CANDIDATES = [
    Backprop(neurons, layers, penalty)
    for (neurons, layers), penalty in product(((8, 1), (24, 2)), (0.001, 0.03, 1.0))
]
CONTENDERS: dict[str, list[Teacher]] = {
    "tuned perceptron": [*CANDIDATES],
    "influence network": [Influence()],
    "the same with no opinions": [Influence(influence=0)],
}


def roles(folder: Path) -> Iterator[Figure]:
    for name in EXAMPLES.shipped():
        found = [100 * teach(name, "decision", seed=seed).accuracy for seed in range(10)]
        yield Figure(f"{name}: held-out accuracy, %", found[0], at_least=95)
        yield Figure(f"{name}: the worst of ten splits, %", min(found))
    for rows in (100_000, 1_000_000):
        table = _generated(folder / f"{rows}.csv", rows)
        for model in TEACHERS:
            start = time.perf_counter()
            accuracy = run("teach", table, "--target", "decision", "--model", model)["accuracy"]
            seconds, name = time.perf_counter() - start, f"teach, {model}, {rows:,} rows"
            yield Figure(f"{name}: s", seconds, at_most=60 * rows / 100_000)
            yield Figure(f"{name}: accuracy, %", 100 * accuracy)


def roles_on_wheels() -> Iterator[Figure]:
    life = run("sim", "home-roles", "--simulator", "planar", "--speed", "max", "--duration", 3600)
    yield Figure("an hour in home-roles: meetings with the host", life["interactions"]["pip"], 1)
    yield Figure("the same: with the loner", life["interactions"]["rex"], at_most=0)
    yield Figure("the same: collisions", life["collisions"], at_most=0)


def networks(data: Path | None) -> Iterator[Figure]:
    """Five-fold cross-validation, repeated, on Iris and each table with a `label` in `data`."""
    iris, kinds = load_iris(return_X_y=True)
    sets = {"iris": ((iris - iris.mean(axis=0)) / iris.std(axis=0), kinds)}
    for path in sorted(data.glob("*.csv")) if data else ():
        examples = read_examples(path, "label")
        sets[path.stem] = encode(examples.inputs, examples.codes), examples.decided
    scores: dict[str, list[float]] = {name: [] for name in CONTENDERS}
    for title, table in sets.items():
        tasks = [(name, *table, repeat) for name in CONTENDERS for repeat in range(REPEATS)]
        done = list(on_cores(_cross_validated, tasks, cores()))
        for name, own in scores.items():
            own.append(100 * float(np.mean([score for task, score in done if task[0] == name])))
            yield Figure(f"{title}: {name}, %", own[-1])
    means = {name: float(np.mean(own)) for name, own in scores.items()}
    for name, mean in means.items():
        least = round(means["tuned perceptron"], 2) if name == "influence network" else None
        yield Figure(f"mean of {len(sets)} sets: {name}, %", mean, least)


def _cross_validated(task: tuple[str, Matrix, Indices, int]) -> float:
    name, inputs, decided, repeat = task
    with threadpool_limits(1):
        return _accuracy(CONTENDERS[name], inputs, decided, repeat)


def _accuracy(teachers: list[Teacher], inputs: Matrix, decided: Indices, seed: int) -> float:
    """Among several teachers, each fold's is chosen by cross-validation on its training rows."""
    dealt, right = folds(decided, np.random.default_rng(seed)), 0
    for fold in range(HOLD_OUT_ONE_IN):
        training, (best, *rivals) = (inputs[dealt != fold], decided[dealt != fold]), teachers
        if rivals:
            best = max(teachers, key=lambda each: _accuracy([each], *training, seed))
        answers = answers_of(best.train(*training, seed), inputs[dealt == fold])
        right += int((answers == decided[dealt == fold]).sum())
    return right / len(decided)


def _generated(path: Path, rows: int) -> Path:
    """Six numbers and a word, and five decisions with curved borders."""
    rng = np.random.default_rng(rows)
    numbers, words = rng.normal(size=(rows, 6)).round(3), rng.integers(4, size=rows)
    scores = np.sin(numbers[:, :5]) + 0.3 * numbers[:, 5:] * numbers[:, :5] + 0.5 * np.eye(5)[words]
    names = [*"abcdef", "weather", "decision"]
    weather = np.array(["sun", "rain", "fog", "snow"])[words].tolist()
    columns = zip(*numbers.T.tolist(), weather, scores.argmax(axis=1).tolist(), strict=True)
    write_sheet(path, names, (dict(zip(names, row, strict=True)) for row in columns))
    return path
