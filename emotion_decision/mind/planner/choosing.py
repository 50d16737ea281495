"""Chooses the errand that promises the most happiness for each step that it takes.

An errand is all that a remedy needs: going, taking and using until it works, or waiting for company
and asking. Each option is valued as the first step of the best errand that it begins.
"""

import math
from typing import Final

from emotion_decision.mind.actions import EXPLORE, GO_TO, STAY, TAKE, USE
from emotion_decision.mind.appraisal import cost
from emotion_decision.mind.fear import with_fear
from emotion_decision.mind.kernel import NONE, kernel, total
from emotion_decision.mind.planner.beliefs import (
    CORNERED,
    FIRST_OBJECT,
    GREAT_NEED,
    IN_NEED,
    Effects,
    steps_for,
)
from emotion_decision.mind.planner.company import value_company
from emotion_decision.mind.planner.outlook import felt_level, look_ahead
from emotion_decision.mind.planner.prospects import (
    CONTENTMENT,
    net_gain,
    offer,
    prospect,
    share_of_errand,
)
from emotion_decision.mind.planner.state import Planner
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Mind, Spirit

CURIOSITY: Final = 0.3
"""The value of heading for a room that has never been seen."""
SHORTEST_SEARCH: Final = 6
"""In moves. Were searching a small, known place cheaper, nothing else would ever be tried."""
STOCKING: Final = 0.4
"""The value of taking a sure remedy along."""


@kernel
def select(planner: Planner, mind: Mind, now: Situation, count: int, spirit: Spirit) -> int:
    options = mind.options
    for index in range(count):
        options.value[index] = options.dread[index] = options.weight[index] = 0.0
        options.motive[index] = NONE
    options.value[STAY] = CONTENTMENT
    look_ahead(planner, mind, now)
    _value_exploring(planner, mind, now, spirit)
    for item in range(len(now.beside)):
        _value_object(planner, mind, now, count, item, spirit)
    if len(now.company) > 1:
        value_company(planner, mind, now, count, spirit)
    _value_ending_fear(planner, mind, now, count)

    best = STAY
    for index in range(count):
        options.value[index] += options.favour[index]
        best = index if options.value[index] > options.value[best] else best
    options.weight[best] = 1.0
    return best


@kernel
def _value_object(
    planner: Planner, mind: Mind, now: Situation, count: int, item: int, spirit: Spirit
) -> None:
    options, outlook, effects = mind.options, planner.outlook, planner.beliefs.effects
    source, beside = FIRST_OBJECT + item, now.beside[item]
    relief, harm, motive = prospect(
        planner, mind.motives, source, beside, outlook.moves[item], spirit.exploration
    )
    usual = net_gain(planner, relief, harm, motive)
    gain = with_fear(spirit.caution, usual, effects.worst[source] - 1e-6)
    each_use = steps_for(planner.beliefs.efforts.handle[item])
    steps = outlook.reach[item] * share_of_errand(planner, relief, motive) + each_use
    first = USE if outlook.reach[item] == 0 else TAKE if beside else GO_TO
    for index in range(count):
        if options.action[index] == first and options.target[index] == item:
            options.value[index], options.motive[index] = gain / steps, motive
            options.dread[index] = (usual - gain) / steps
            if first == TAKE and gain == usual:
                offer(
                    options, index, STOCKING * _usefulness(effects, source) / each_use, NONE, NONE
                )
            return
    # Its place is unknown, but exploring finds things.
    offer(options, EXPLORE, min(gain, GREAT_NEED) / steps, motive, NONE)


@kernel
def _usefulness(effects: Effects, source: int) -> float:
    best = 0.0
    for drive in range(effects.chance.shape[1]):
        best = max(best, 0.5 if effects.eased[source, drive] > 0 else effects.chance[source, drive])
    return 1.0 if effects.tried[source, IN_NEED] == 0 else best


@kernel
def _value_exploring(planner: Planner, mind: Mind, now: Situation, spirit: Spirit) -> None:
    time_in = planner.beliefs.neighbours.time_in
    unseen, nearest = NONE, math.inf
    for room in range(len(time_in)):
        if time_in[room] < 0.5 and room != now.room:
            distance = mind.bearings.room_map.distance[now.room, room] + mind.rng.random()
            unseen, nearest = (room, distance) if distance < nearest else (unseen, nearest)
    eagerness = spirit.exploration / steps_for(planner.beliefs.efforts.move[NONE])
    if unseen != NONE:
        offer(mind.options, EXPLORE, eagerness * CURIOSITY, NONE, unseen)
    search = max(len(time_in), SHORTEST_SEARCH if unseen == NONE else 1)
    for drive in range(len(now.level)):
        if not mind.motives.is_fear[drive]:
            need = cost(mind.motives, drive, min(felt_level(planner, drive), GREAT_NEED))
            hope = max(0.0, 0.5 - planner.outlook.covered[drive])
            offer(mind.options, EXPLORE, eagerness * hope * need / search, drive, unseen)


@kernel
def _value_ending_fear(planner: Planner, mind: Mind, now: Situation, count: int) -> None:
    options, effects = mind.options, planner.beliefs.effects
    planner.cornered[0] = CORNERED * (mind.bearings.room_map.door_count[now.room] == 1)
    for drive in range(len(now.level)):
        if mind.motives.is_fear[drive] and now.level[drive] > 0:
            fear = cost(mind.motives, drive, now.level[drive])
            for index in range(count):
                if options.action[index] in (STAY, EXPLORE, GO_TO):
                    source = planner.cornered[0] + (STAY if index == STAY else EXPLORE)
                    chance = effects.chance[source, drive]
                    hope = 1 / math.sqrt(1 + total(effects.relief[source, drive]))
                    options.value[index] += (chance + (1 - chance) * hope) * fear
                    options.motive[index] = drive
