"""One step of thought: notice, then either carry on or learn and choose again."""

from typing import Final, NamedTuple

import numpy as np

from emotion_decision.mind.actions import EXPLORE, GO_TO, STAY, USE, Behaviour
from emotion_decision.mind.kernel import NONE, Flags, Floats, Ints, draw, kernel
from emotion_decision.mind.learning import Schedule, scheduled, updated_value, worth
from emotion_decision.mind.options import Options, Repertoire, behaviour_of, list_options
from emotion_decision.mind.places import Places, RoomMap, least_visited, mark, nearest, toward
from emotion_decision.mind.reserve import Power, must_charge, nearest_charger
from emotion_decision.mind.selection import boltzmann
from emotion_decision.mind.situation import Situation

NOTHING: Final = -2
"""A thing that no option concerns."""


class Mind(NamedTuple):
    """What the robot knows. It is told nothing of what objects and other robots do."""

    values: Floats  # [motivation, cell]; the last row, NONE, is for having no motivation
    known: Places
    last_visit: Ints  # [room], as an age
    room_map: RoomMap
    repertoire: Repertoire
    power: Power
    schedule: Schedule
    options: Options
    rng: np.random.Generator


class Choice(NamedTuple):
    """The behaviour under way, with what is needed to learn from it when it ends."""

    behaviour: Behaviour
    age: int  # when it was made
    on_reserve: bool  # made by the battery reserve
    option: int  # its index in `Mind.options`
    option_count: int
    motivation: int
    cell: int
    worth_of_the_rest: float
    reward_total: float


NO_CHOICE: Final = Choice(Behaviour(STAY, NONE, NONE), 0, False, 0, 0, NONE, NONE, 0.0, 0.0)
"""Where a life starts, and what takes the place of a choice whose reward is unknown."""


@kernel
def think(mind: Mind, choice: Choice, now: Situation, age: int) -> Choice:
    """Return what to do in the next step, for a robot that has lived `age` steps."""
    notice(mind, now, age)
    charger, on_reserve = NONE, False
    if mind.power.drain > 0:
        charger, moves = nearest_charger(mind.power, mind.room_map, mind.known, now.room)
        heading_there = choice.on_reserve and choice.behaviour.action != USE
        on_reserve = heading_there or must_charge(mind.power, now.charge, moves)
    if goes_on(mind, choice, now, on_reserve):
        return choice

    count = list_options(mind.options, mind.repertoire, mind.known, now)
    if choice.cell != NONE:
        learn(mind, choice, now, count, age)
    option = select(mind, now, count, age)
    if on_reserve:
        option = option_to_charge(mind.options, count, charger)
    return Choice(
        behaviour_of(mind.options, option),
        age,
        on_reserve,
        option,
        count,
        now.motivation,
        mind.options.cell[option],
        worth(mind.values[now.motivation], mind.options, count, mind.options.thing[option]),
        now.reward_total,
    )


@kernel
def next_room(mind: Mind, behaviour: Behaviour, room: int) -> int:
    """Return the room in which the next step of `behaviour` ends."""
    if behaviour.action == EXPLORE:
        return least_visited(mind.room_map, mind.last_visit, room, mind.rng)
    if behaviour.action == GO_TO:
        goal = nearest(mind.room_map, mind.known, room, behaviour.target)
        return toward(mind.room_map, room, goal)
    return room


@kernel
def notice(mind: Mind, now: Situation, age: int) -> None:
    """Remember what is in this room, and forget what is gone from it."""
    mind.last_visit[now.room] = age + 1
    for item in range(len(now.beside)):
        mark(mind.known, now.room, item, now.beside[item])


@kernel
def goes_on(mind: Mind, choice: Choice, now: Situation, on_reserve: bool) -> bool:
    """Tell whether the behaviour needs another step. A trip, a search or a charge is one choice."""
    action, target, _ = choice.behaviour
    if now.failed:
        return False
    if action == USE and mind.power.charger[target]:
        return bool(now.beside[target]) and now.charge < mind.power.full and now.charge_gain > 0
    if on_reserve != choice.on_reserve or (any_of(now.company) and not on_reserve):
        return False
    if action == GO_TO:
        return bool(mind.known.room_count[target] > 0 and not now.beside[target])
    return action == EXPLORE and not any_of(now.beside)


@kernel
def learn(mind: Mind, choice: Choice, now: Situation, count: int, age: int) -> None:
    """Credit the behaviour that has ended with the happiness and sadness felt since it began."""
    schedule = mind.schedule
    worth_now = worth(mind.values[now.motivation], mind.options, count, NOTHING)
    mind.values[choice.motivation, choice.cell] = updated_value(
        mind.values[choice.motivation, choice.cell],
        now.reward_total - choice.reward_total,
        worth_now - choice.worth_of_the_rest,
        scheduled(schedule.rate, age, schedule.steps),
        schedule.discount,
    )


@kernel
def select(mind: Mind, now: Situation, count: int, age: int) -> int:
    """Draw one of the options by its value under the dominant motivation."""
    options = mind.options
    for index in range(count):
        options.value[index] = mind.values[now.motivation, options.cell[index]]
    exploration = scheduled(mind.schedule.exploration, age, mind.schedule.steps)
    boltzmann(options.value[:count], exploration, options.weight[:count])
    return draw(options.weight[:count], mind.rng)


@kernel
def option_to_charge(options: Options, count: int, charger: int) -> int:
    """Return the option that uses `charger` or goes to it, or else the one that explores."""
    for index in range(count):
        if options.action[index] in (USE, GO_TO) and options.target[index] == charger:
            return index
    return EXPLORE


@kernel
def any_of(flags: Flags) -> bool:
    for flag in flags:  # noqa: SIM110 - Numba has no generator expressions
        if flag:
            return True
    return False
