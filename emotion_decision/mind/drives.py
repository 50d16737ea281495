"""Drives, which measure needs, and the motivations that they give rise to."""

from typing import Final, NamedTuple

from emotion_decision.mind.kernel import NONE, Flags, Floats, Ints, kernel

COMPANY: Final = -2
"""In `Drives.stimulus`: any other robot."""


class Drives(NamedTuple):
    """How each drive behaves."""

    rate: Floats
    per_move: Floats
    satisfaction_steps: Floats
    at_empty: Floats  # above zero for a drive that follows the battery
    in_danger: Floats  # above zero for a drive that is fear
    weight: Floats
    activation: Floats
    stimulus: Ints  # an object, COMPANY or NONE
    incentive: Floats  # what the stimulus adds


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
def intensity(drives: Drives, level: Floats, drive: int, beside: Flags, company: bool) -> float:
    """Return one motivation's intensity: M = D + w, or 0 below the activation level [6.2, 6.3]."""
    if level[drive] < drives.activation[drive]:
        return 0.0
    stimulus = drives.stimulus[drive]
    present = company if stimulus == COMPANY else stimulus != NONE and beside[stimulus]
    return float(level[drive] + (drives.incentive[drive] if present else 0.0))


@kernel
def dominant_motivation(drives: Drives, level: Floats, beside: Flags, company: bool) -> int:
    """Return the drive whose motivation is most intense, or NONE."""
    dominant, strongest = NONE, 0.0
    for drive in range(len(level)):
        strength = intensity(drives, level, drive, beside, company)
        if strength > strongest:
            dominant, strongest = drive, strength
    return dominant
