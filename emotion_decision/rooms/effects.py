"""What using an object and meeting a robot do. The learner is never told any of it."""

from typing import NamedTuple

import numpy as np

from emotion_decision.mind.actions import GIVE, STEAL, WAIT
from emotion_decision.mind.drives import Drives, Needs
from emotion_decision.mind.kernel import Flags, Floats, Ints, draw, kernel


class Effects(NamedTuple):
    """A table whose first rows are the actions, as received; the objects' outcomes follow."""

    satisfies: Flags  # [effect, drive]
    adds: Floats  # [effect, drive]
    chance: Floats  # [effect]
    first_outcome: Ints  # [object], and one more to end the last object's rows
    excess: Floats  # [object, drive]: added by a use that was not needed


@kernel
def undergo(effects: Effects, effect: int, drives: Drives, needs: Needs) -> None:
    """Apply one row of the table [7.4, 7.5]. Being satisfied restarts a satisfaction time."""
    for drive in range(len(needs.level)):
        if effects.satisfies[effect, drive]:
            needs.level[drive] = 0.0
            needs.rest[drive] = drives.satisfaction_steps[drive]
        needs.level[drive] = max(0.0, needs.level[drive] + effects.adds[effect, drive])


@kernel
def draw_outcome(effects: Effects, item: int, rng: np.random.Generator) -> int:
    """Return the effect of one use of `item`."""
    first, end = effects.first_outcome[item], effects.first_outcome[item + 1]
    return int(first + draw(effects.chance[first:end], rng))


@kernel
def use(effects: Effects, item: int, drives: Drives, needs: Needs, rng: np.random.Generator) -> int:
    """Apply one use of `item`, and return its effect."""
    outcome, remedy, needed = draw_outcome(effects, item, rng), False, False
    for drive in range(len(needs.level)):
        remedy |= effects.satisfies[outcome, drive]
        needed |= effects.satisfies[outcome, drive] and needs.level[drive] > 0
    undergo(effects, outcome, drives, needs)
    if remedy and not needed:
        for drive in range(len(needs.level)):
            needs.level[drive] += effects.excess[item, drive]
    return outcome


@kernel
def act_on(action: int, item: int, actor_holds: Flags, receiver_holds: Flags) -> int:
    """Pass on what is given or stolen, and return the action as it is received.

    Giving or stealing what is not held is no more than waiting.
    """
    if action not in (GIVE, STEAL):
        return action
    giver, taker = (
        (actor_holds, receiver_holds) if action == GIVE else (receiver_holds, actor_holds)
    )
    if not giver[item]:
        return WAIT
    giver[item], taker[item] = False, True
    return action
