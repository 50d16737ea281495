"""How a stretch of a life went: counted as it is lived, then put into words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from emotion_decision.mind.actions import ACTIONS, GREET, HIT, STEAL
from emotion_decision.mind.appraisal import wellbeing
from emotion_decision.mind.kernel import NONE, Floats, Ints, kernel
from emotion_decision.mind.motivation import Motives
from emotion_decision.rooms.state import World
from emotion_decision.scenario import Scenario

WELLBEING_SUM, SAFE_STEPS, LOWEST_CHARGE, SOCIETY_SUM, HITS, THEFTS = range(6)


class Trace(NamedTuple):
    """One row for each step, as things stood at its end."""

    wellbeing: Floats
    drives: Floats  # [step, drive]
    room: Ints
    action: Ints  # an index into ACTIONS
    target: Ints  # an object or a robot, or -1

    @classmethod
    def empty(cls, steps: int, drives: int) -> "Trace":
        indices = (np.zeros(steps, np.int64) for _ in range(3))
        return cls(np.zeros(steps), np.zeros((steps, drives)), *indices)


class Counts(NamedTuple):
    safe_zone: float
    sums: Floats
    effects: Ints  # [effect]
    received: Ints  # [robot, action]
    trace: Trace  # of no length, unless it was asked for

    @classmethod
    def empty(cls, scenario: Scenario, world: World, traced_steps: int) -> "Counts":
        return cls(
            scenario.safe_zone,
            np.array([0.0, 0.0, 1.0, 0.0, 0.0, 0.0]),
            np.zeros(len(world.rules.effects.chance), np.int64),
            np.zeros((len(scenario.robots), len(ACTIONS)), np.int64),
            Trace.empty(traced_steps, len(scenario.drives)),
        )


@kernel
def count_step(counts: Counts, world: World, motives: Motives, robot: int, step: int) -> None:
    robots, sums, trace = world.robots, counts.sums, counts.trace
    felt = wellbeing(motives, robots.level[robot])
    sums[WELLBEING_SUM] += felt
    sums[SAFE_STEPS] += felt >= counts.safe_zone
    sums[LOWEST_CHARGE] = min(sums[LOWEST_CHARGE], robots.charge[robot])
    effect, partner = robots.underwent[robot, 0], robots.underwent[robot, 1]
    if partner != NONE:
        counts.received[partner, effect] += 1
    elif effect != NONE:
        counts.effects[effect] += 1
    if step < len(trace.wellbeing):
        trace.wellbeing[step], trace.room[step] = felt, robots.room[robot]
        trace.action[step], trace.target[step] = robots.intent[robot, 0], robots.intent[robot, 1]
        for drive in range(trace.drives.shape[1]):
            trace.drives[step, drive] = robots.level[robot, drive]


@kernel
def count_society(counts: Counts, world: World) -> None:
    robots, sums = world.robots, counts.sums
    for robot in range(len(robots.room)):
        if not world.rules.scripted[robot]:
            sums[SOCIETY_SUM] += wellbeing(world.rules.motives, robots.level[robot])
            if robots.underwent[robot, 1] != NONE:
                sums[HITS] += robots.underwent[robot, 0] == HIT
                sums[THEFTS] += robots.underwent[robot, 0] == STEAL


class Society(NamedTuple):
    """How all the robots with a mind fared."""

    wellbeing: float  # the mean, by the weights that they were born with
    hits: int  # that they took
    thefts: int


@dataclass(frozen=True)
class Tally:
    steps: int
    wellbeing: float  # the mean, or NaN over no steps
    safe_zone: float  # the percentage of steps that ended in it
    lowest_charge: float
    outcomes: Mapping[str, list[int]]  # by object: how often each of its outcomes came
    received: Mapping[str, Mapping[str, int]]  # by robot and action
    society: Society | None  # if another robot has a mind
    trace: Trace | None = field(default=None, compare=False, repr=False)

    @property
    def uses(self) -> dict[str, int]:
        return {name: sum(counts) for name, counts in self.outcomes.items()}

    @property
    def interactions(self) -> dict[str, int]:
        return {name: sum(counts.values()) for name, counts in self.received.items()}

    @classmethod
    def of(cls, counts: Counts, steps: int, scenario: Scenario, world: World) -> "Tally":
        first, sums = world.rules.effects.first_outcome, counts.sums.tolist()
        lives = steps * len(scenario.thinkers)
        society = Society(
            sums[SOCIETY_SUM] / (lives or math.nan), int(sums[HITS]), int(sums[THEFTS])
        )
        return cls(
            steps,
            sums[WELLBEING_SUM] / steps if steps else float("nan"),
            100 * sums[SAFE_STEPS] / steps if steps else float("nan"),
            sums[LOWEST_CHARGE],
            {
                name: counts.effects[first[item] : first[item + 1]].tolist()
                for item, name in enumerate(scenario.objects)
            },
            {
                name: dict(zip(ACTIONS[GREET:], row[GREET:], strict=True))
                for name, row in zip(scenario.others, counts.received.tolist(), strict=False)
            },
            society if len(scenario.thinkers) > 1 else None,
            counts.trace if len(counts.trace.wellbeing) else None,
        )
