"""Holds a fifth of the examples out, trains on the rest, and tests."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from emotion_decision.errors import InputError, suggestion
from emotion_decision.roles import Role
from emotion_decision.roles.inputs import Matrix, encode
from emotion_decision.roles.networks import Indices, Network
from emotion_decision.teaching.backprop import Backprop
from emotion_decision.teaching.examples import read_examples
from emotion_decision.teaching.influence import Influence
from emotion_decision.teaching.review import Remark, Review, review, situations

Teacher = Backprop | Influence

TEACHERS: dict[str, type[Teacher]] = {"backprop": Backprop, "influence": Influence}
HOLD_OUT_ONE_IN = 5
_AT_A_TIME = 10_000


@dataclass(frozen=True)
class Lesson:
    role: Role
    examples: int
    held_out: int
    twins: int  # held-out examples whose situation was also trained on
    confusion: list[list[int]]  # held-out examples, by their decision and the role's
    review: Review
    disputed: list[Remark]  # any examples that the role decides otherwise

    @property
    def accuracy(self) -> float:
        return float(np.trace(self.confusion) / self.held_out)


def teach(
    source: str | Path,
    target: str,
    *,
    model: str = "backprop",
    ignore: Iterable[str] = (),
    seed: int = 0,
    settings: Mapping[str, Any] | None = None,
) -> Lesson:
    """Train a role to give the column `target` of a CSV file from its other columns."""
    teacher = teacher_for(model, settings or {})
    if seed < 0:
        raise InputError(f"seed: {seed} is below 0")
    examples = read_examples(source, target, ignore)
    inputs, decided, names = (
        encode(examples.inputs, examples.codes),
        examples.decided,
        examples.decisions,
    )
    held = folds(decided, np.random.default_rng(seed)) == 0
    held &= np.bincount(decided)[decided] > 1  # a decision's only example is needed for training
    if not held.any():
        raise InputError(f"{source}: there are too few examples of each decision to hold any out")
    network = teacher.train(inputs[~held], decided[~held], seed)

    answers, situation = answers_of(network, inputs), situations(examples)
    confusion = np.zeros((len(names),) * 2, np.int64)
    np.add.at(confusion, (decided[held], answers[held]), 1)
    mistakes = np.where(answers == decided, -1, decided * len(names) + answers)
    disputed = [
        Remark(
            examples.rows[mistakes == pair].tolist(),
            f"{names[pair // len(names)]}, where the role says {names[pair % len(names)]}",
        )
        for pair in np.unique(mistakes[mistakes >= 0])
    ]
    return Lesson(
        role=Role(examples.inputs, names, network),
        examples=len(decided),
        held_out=int(held.sum()),
        twins=int(np.isin(situation[held], situation[~held]).sum()),
        confusion=confusion.tolist(),
        review=review(examples),
        disputed=disputed,
    )


def teacher_for(model: str, settings: Mapping[str, Any]) -> Teacher:
    if model not in TEACHERS:
        raise InputError(f"there is no model '{model}'; {suggestion(model, TEACHERS)}")
    known = {field.name: field for field in fields(TEACHERS[model])}
    for name, value in settings.items():
        if name not in known:
            raise InputError(f"{model} has no setting '{name}'; {suggestion(name, known)}")
        low, high, is_whole = *known[name].metadata.values(), known[name].type is int
        if type(value) not in (int, known[name].type) or not low <= value <= high:
            raise InputError(
                f"{name}: {value!r} is not a {'whole ' * is_whole}number from {low} to {high}"
            )
    return TEACHERS[model](**settings)


def folds(decided: Indices, rng: np.random.Generator) -> Indices:
    """Deal the examples into five folds, in each of which every decision has its usual share."""
    dealt = np.empty_like(decided)
    dealt[np.lexsort((rng.random(len(decided)), decided))] = (
        np.arange(len(decided)) % HOLD_OUT_ONE_IN
    )
    return dealt


def answers_of(network: Network, inputs: Matrix) -> Indices:
    parts = np.split(inputs, range(_AT_A_TIME, len(inputs), _AT_A_TIME))
    return np.concatenate([network.chances(part).argmax(axis=1) for part in parts])
