"""What a source promises: the happiness that it would bring, less the harm that comes with it."""

from typing import Final

from emotion_decision.mind.actions import EXPLORE
from emotion_decision.mind.appraisal import cost
from emotion_decision.mind.kernel import NONE, kernel
from emotion_decision.mind.motivation import Motives
from emotion_decision.mind.options import Options
from emotion_decision.mind.planner.beliefs import (
    FIRST_OBJECT,
    GREAT_NEED,
    IN_NEED,
    SATED,
    hope_of_relief,
)
from emotion_decision.mind.planner.learning import appetite_for
from emotion_decision.mind.planner.outlook import felt_level
from emotion_decision.mind.planner.state import Planner

CONTENTMENT: Final = 0.003
"""The value of staying. Like every option's, it is in wellbeing for each step."""
TOPPING_UP: Final = 0.1
"""The worth of renewing a rest in passing, for each unit of growth that it puts off."""
SURFEIT: Final = 0.5
"""What harms this much more when it is not needed is left until it is."""


@kernel
def offer(options: Options, index: int, value: float, motive: int, heading: int) -> None:
    """Raise an option's value to that of an errand which it begins."""
    if value > options.value[index]:
        options.value[index], options.motive[index] = value, motive
        if index == EXPLORE:
            options.heading[0] = heading


@kernel
def prospect(
    planner: Planner, motives: Motives, source: int, at_hand: bool, moves: float, hopefulness: float
) -> tuple[float, float, int]:
    """Return the wellbeing that one use saves, the harm that it does, and the need it serves."""
    effects, rhythms, outlook = planner.beliefs.effects, planner.beliefs.rhythms, planner.outlook
    appetite = appetite_for(planner, source) if source >= FIRST_OBJECT else IN_NEED
    saved, harm, surfeit, most, motive = 0.0, 0.0, 0.0, 0.0, NONE
    for drive in range(len(outlook.wait)):
        if motives.is_fear[drive]:
            continue
        chance, level = effects.chance[source, drive], felt_level(planner, drive)
        relief = chance * outlook.foreseen[drive]
        if level > 0:
            eased = cost(motives, drive, min(level, effects.eased[source, drive]))
            hope = hopefulness * hope_of_relief(effects, source, drive)
            relief += (1 - chance) * (eased + hope * cost(motives, drive, min(level, GREAT_NEED)))
        spent = rhythms.rest[drive] - planner.tracking.rest_left[drive]
        if at_hand and 3 * spent > rhythms.rest[drive]:
            relief += chance * TOPPING_UP * cost(motives, drive, rhythms.rate[drive] * spent)
        saved += relief
        if relief > most:
            most, motive = relief, drive

        added = effects.harm[source, appetite, drive]
        surfeit += added - effects.harm[source, IN_NEED, drive]
        added += (1 - chance) * rhythms.per_move[drive] * moves
        harm += motives.weight[drive] * added * outlook.wait[drive]  # it lasts until its own remedy
    return 0.0 if appetite == SATED and surfeit > SURFEIT else saved, harm, motive


@kernel
def net_gain(planner: Planner, relief: float, harm: float, drive: int) -> float:
    """Spread the harm over the steps from one remedy of `drive` to the next."""
    if drive == NONE:
        return -harm
    rhythms, level = planner.beliefs.rhythms, planner.tracking.level[drive]
    cycle = rhythms.rest[drive] + planner.outlook.wait[drive] + level / (rhythms.rate[drive] + 1e-3)
    desperation = max(1.0, level / GREAT_NEED)
    return float(relief - harm / (cycle * desperation))


@kernel
def share_of_errand(planner: Planner, relief: float, drive: int) -> float:
    """Return how much of a need one use meets, and so how much of the way there is its cost."""
    return min(1.0, relief / (float(planner.outlook.foreseen[drive]) + 1e-9))
