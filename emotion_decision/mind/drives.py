"""Drives, which measure needs."""

from typing import NamedTuple

import numpy as np

from emotion_decision.mind.kernel import Flags, Floats, kernel


class Drives(NamedTuple):
    """How each drive behaves."""

    rate: Floats
    per_move: Floats
    satisfaction_steps: Floats
    at_empty: Floats  # above zero for a drive that follows the battery
    in_danger: Floats  # above zero for a drive that is fear
    noise: Floats  # the standard deviation of a reading


class Needs(NamedTuple):
    """Where each of one robot's drives stands."""

    level: Floats
    rest: Floats  # steps of its satisfaction time that are left


@kernel
def grow(drives: Drives, needs: Needs, steps: float, moves: float) -> None:
    """Let `steps` pass, in which the robot drove the length of `moves` rooms [7.1-7.3]."""
    if steps <= 0:
        return
    for drive in range(len(needs.level)):
        resting = min(needs.rest[drive], steps)
        needs.rest[drive] -= resting
        growth = drives.rate[drive] * steps + drives.per_move[drive] * moves
        needs.level[drive] += growth * (1 - resting / steps)


@kernel
def follow_battery(drives: Drives, needs: Needs, charge: float, full: float) -> None:
    """Set the battery's drives: zero at `full`, growing as the charge falls."""
    for drive in range(len(needs.level)):
        if drives.at_empty[drive] > 0:
            needs.level[drive] = drives.at_empty[drive] * max(0.0, 1 - charge / full)


@kernel
def follow_danger(drives: Drives, needs: Needs, company: Flags, feared: Flags) -> None:
    """Set fear: at its full level beside a robot that is feared, and otherwise zero [7.6]."""
    in_danger = False
    for robot in range(len(company)):
        in_danger |= company[robot] and feared[robot]
    for drive in range(len(needs.level)):
        if drives.in_danger[drive] > 0:
            needs.level[drive] = drives.in_danger[drive] if in_danger else 0.0


@kernel
def read_levels(drives: Drives, level: Floats, reading: Floats, rng: np.random.Generator) -> None:
    """Fill `reading` with the levels as they are measured."""
    for drive in range(len(level)):
        reading[drive] = level[drive]
        if drives.noise[drive] > 0:
            reading[drive] = max(0.0, level[drive] + drives.noise[drive] * rng.standard_normal())
