"""Finds the examples that need a second look. Cleaning the set is the main work of teaching."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from emotion_decision.roles.inputs import Category
from emotion_decision.roles.networks import Indices
from emotion_decision.teaching.examples import Examples

FEW_FOR_A_DECISION = 10
FEW_FOR_A_WORD = 3


class Remark(NamedTuple):
    rows: list[int]
    about: str


class Review(NamedTuple):
    contradictory: list[Remark]  # one situation, with different decisions
    duplicate: list[Remark]
    scarce: list[Remark]  # a decision or a word, which may be a slip of the pen


def review(examples: Examples) -> Review:
    situation, decided = situations(examples), examples.decided

    def remark(group: Indices) -> Remark:
        names = (examples.decisions[index] for index in dict.fromkeys(decided[group].tolist()))
        return Remark(examples.rows[group].tolist(), " or ".join(names))

    return Review(
        [remark(group) for group in _repeated(situation) if np.ptp(decided[group])],
        [remark(group) for group in _repeated(situation * len(examples.decisions) + decided)],
        list(_scarce(examples)),
    )


def situations(examples: Examples) -> Indices:
    """Return a number for each example, which is the same where the inputs are."""
    return np.unique(examples.codes, axis=0, return_inverse=True)[1].ravel()


def _repeated(keys: Indices) -> list[Indices]:
    """Return the groups of examples that share a key, in the order of the file."""
    order = np.argsort(keys, kind="stable")
    _, starts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    groups = (
        order[start : start + count]
        for start, count in zip(starts[counts > 1], counts[counts > 1], strict=True)
    )
    return sorted(groups, key=lambda group: group[0])


def _scarce(examples: Examples) -> Iterator[Remark]:
    columns = [("the decision", examples.decisions, examples.decided, FEW_FOR_A_DECISION)]
    for each, codes in zip(examples.inputs, examples.codes.T, strict=True):
        if isinstance(each, Category):
            columns.append((each.name, each.words, codes.astype(np.int64), FEW_FOR_A_WORD))
    for name, words, indices, few in columns:
        for index in np.flatnonzero(np.bincount(indices) < few):
            yield Remark(examples.rows[indices == index].tolist(), f"{name} '{words[index]}'")
