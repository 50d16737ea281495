"""Follows each drive through noisy readings, and learns when and how fast it comes back."""

import math
from typing import Final, NamedTuple

from emotion_decision.mind.kernel import Flags, Floats, kernel
from emotion_decision.mind.planner.beliefs import Rhythms

RESOLUTION: Final = 1e-4
NOISE_WEIGHT: Final = 0.02
GROWTH_WEIGHT: Final = 0.005
RIDGE: Final = 1e-3


class Tracking(NamedTuple):
    """Where each drive is believed to stand."""

    reading: Floats  # the last one
    level: Floats  # with the noise smoothed
    growing: Flags
    floor: Floats  # its level when it last came to rest
    rested: Floats  # steps since it was last satisfied, or -1 if that is unknown
    felt: Flags  # that satisfaction was felt, and not merely expected
    rest_left: Floats


@kernel
def blur(rhythms: Rhythms, drive: int) -> float:
    """Return the largest difference between two levels that may mean nothing."""
    return float(3 * rhythms.noise[drive] + RESOLUTION)


@kernel
def expected_growth(rhythms: Rhythms, drive: int, steps: float, moves: float) -> float:
    return float(rhythms.rate[drive] * steps + rhythms.per_move[drive] * moves)


@kernel
def start_over(tracking: Tracking, drive: int, reading: float) -> None:
    """Take a reading that does not follow from the last, as after a restart."""
    tracking.reading[drive] = tracking.level[drive] = tracking.floor[drive] = reading
    tracking.growing[drive], tracking.rested[drive], tracking.rest_left[drive] = False, -1, 0


@kernel
def pass_time(tracking: Tracking, drive: int, steps: float) -> None:
    tracking.rest_left[drive] = max(0.0, tracking.rest_left[drive] - steps)
    if tracking.rested[drive] >= 0:
        tracking.rested[drive] += steps


@kernel
def follow(
    tracking: Tracking, rhythms: Rhythms, drive: int, reading: float, steps: float, moves: float
) -> None:
    """Take the reading after a step in which nothing was used or received."""
    change = reading - tracking.reading[drive]
    # Left alone a drive never falls, so falls measure the noise.
    fall = min(change, 0.0)
    variance = rhythms.noise[drive] * rhythms.noise[drive]
    rhythms.noise[drive] = math.sqrt(variance + NOISE_WEIGHT * (2 * fall * fall - variance))
    level, unclear = tracking.level[drive], blur(rhythms, drive)
    if tracking.growing[drive]:
        _fit_growth(rhythms, drive, change, steps, moves)
        level += expected_growth(rhythms, drive, steps, moves)
    trust = 1.0 if unclear < 2 * RESOLUTION or abs(reading - level) > 2 * unclear else 0.3
    tracking.reading[drive], tracking.level[drive] = reading, level + trust * (reading - level)

    risen = tracking.level[drive] - tracking.floor[drive]
    if not tracking.growing[drive] and risen > unclear:
        _time_the_rest(tracking, rhythms, drive, risen)
        tracking.growing[drive], tracking.rest_left[drive] = True, 0.0


@kernel
def come_to_rest(
    tracking: Tracking, rhythms: Rhythms, drive: int, chance: float, felt: bool
) -> None:
    """The drive was satisfied or, if it was too low for that to be felt, may have been."""
    tracking.rest_left[drive] += chance * (rhythms.rest[drive] - tracking.rest_left[drive])
    tracking.felt[drive] = felt
    if chance > 0.5:
        tracking.growing[drive], tracking.rested[drive] = False, 0.0
        tracking.level[drive] = tracking.floor[drive] = 0.0


@kernel
def _time_the_rest(tracking: Tracking, rhythms: Rhythms, drive: int, risen: float) -> None:
    if tracking.rested[drive] < 0:
        return
    late_by = risen / rhythms.rate[drive] if rhythms.rate[drive] > RESOLUTION else 1.0
    rest = max(0.0, tracking.rested[drive] - late_by)
    # A satisfaction that was only expected may not have happened, so it proves no shorter time.
    if tracking.felt[drive] or rest > rhythms.rest[drive]:
        rhythms.rests_timed[drive] += 1
        rhythms.rest[drive] += (rest - rhythms.rest[drive]) / min(rhythms.rests_timed[drive], 2)


@kernel
def _fit_growth(rhythms: Rhythms, drive: int, change: float, steps: float, moves: float) -> None:
    """Fit change = rate * steps + per_move * moves."""
    sums = rhythms.growth_sums[drive]
    terms = (steps * steps, steps * moves, moves * moves, steps * change, moves * change)
    for index in range(5):
        sums[index] += terms[index] - GROWTH_WEIGHT * sums[index]
    # While every step is a move the two cannot be told apart, and time is the likelier cause.
    tt, tm, mm, ty, my = sums[0] + RIDGE, sums[1], sums[2] + 10 * RIDGE, sums[3], sums[4]
    per_move = max(0.0, (tt * my - tm * ty) / (tt * mm - tm * tm))
    rhythms.per_move[drive], rhythms.rate[drive] = per_move, max(0.0, (ty - tm * per_move) / tt)
