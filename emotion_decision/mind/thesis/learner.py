"""The thesis' equations, put together: learn from a behaviour, and choose the next."""

from typing import Final, NamedTuple

from emotion_decision.mind.actions import GREET, WAIT, Behaviour
from emotion_decision.mind.fear import is_dangerous, updated_worst, with_fear
from emotion_decision.mind.kernel import NONE, Floats, Ints, draw, kernel
from emotion_decision.mind.options import social_cell, social_index
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Choice, Mind
from emotion_decision.mind.thesis.learning import Schedule, best_of, scheduled, updated_value, worth
from emotion_decision.mind.thesis.selection import boltzmann
from emotion_decision.mind.thesis.social import PLAIN_Q, action_value

NOTHING: Final = -2
"""A thing that no option concerns."""


class Tables(NamedTuple):
    values: Floats  # [motivation, cell]; the last row, NONE, is for having no motivation
    by_reply: Floats  # [motivation, table, action, reply]; has no table if plain Q serves all
    worst: Floats  # [cell]
    algorithm: Ints  # [table]
    schedule: Schedule
    rewarded_by_wellbeing: bool
    chosen: Ints  # the cell and the thing of the behaviour under way
    worth_of_the_rest: Floats  # one element: of the other things, when it was chosen


@kernel
def learn(tables: Tables, mind: Mind, choice: Choice, now: Situation, count: int, age: int) -> None:
    """Credit the behaviour that has ended with the happiness and sadness felt since it began."""
    schedule, cell, thing = tables.schedule, tables.chosen[0], tables.chosen[1]
    rate = scheduled(schedule.rate, age, schedule.steps)
    if rate == 0:
        return
    reward = now.reward_total - choice.reward_total
    # Counting fear's own coming and going would make harmless company fearsome.
    without_fear = reward + now.fear - choice.fear
    social = choice.behaviour.action >= GREET
    if tables.rewarded_by_wellbeing:
        reward = now.wellbeing
    elif social:
        reward = without_fear

    worth_now = worth(tables.values[now.motivation], mind.options, count, NOTHING)
    future, values = worth_now - tables.worth_of_the_rest[0], tables.values[choice.motivation]
    table = mind.repertoire.table[choice.behaviour.target] if social else NONE
    if social and tables.algorithm[table] != PLAIN_Q:
        by_reply = tables.by_reply[choice.motivation, table, social_index(choice.behaviour)]
        reply = WAIT - GREET if now.received.action == NONE else social_index(now.received)
        by_reply[reply] = updated_value(by_reply[reply], reward, future, rate, schedule.discount)
        values[cell] = action_value(tables.algorithm[table], by_reply)
    else:
        values[cell] = updated_value(values[cell], reward, future, rate, schedule.discount)

    future = best_of(tables.worst, mind.options, count, thing)
    tables.worst[cell] = updated_worst(tables.worst[cell], without_fear, future, schedule.discount)
    if choice.behaviour.action == WAIT:
        judge_company(tables, mind)


@kernel
def judge_company(tables: Tables, mind: Mind) -> None:
    """Work out whom the robot fears."""
    objects, waiting = len(mind.repertoire.portable), social_index(Behaviour(WAIT, NONE, NONE))
    for robot, table in enumerate(mind.repertoire.table):
        worst = tables.worst[social_cell(objects, table, waiting)]
        mind.feared[robot] = is_dangerous(mind.caution, worst)


@kernel
def select(tables: Tables, mind: Mind, now: Situation, count: int, age: int) -> int:
    """Draw one of the options by its value under the dominant motivation."""
    options, schedule = mind.options, tables.schedule
    for index in range(count):
        value = tables.values[now.motivation, options.cell[index]]
        options.value[index] = with_fear(mind.caution, value, tables.worst[options.cell[index]])
        options.dread[index] = value - options.value[index]
    exploration = scheduled(schedule.exploration, age, schedule.steps)
    boltzmann(options.value[:count], exploration, options.weight[:count])
    return draw(options.weight[:count], mind.rng)


@kernel
def begin(tables: Tables, mind: Mind, choice: Choice) -> None:
    """Keep what is needed to learn from `choice` when it ends."""
    options = mind.options
    thing = options.thing[choice.option]
    tables.chosen[0], tables.chosen[1] = options.cell[choice.option], thing
    tables.worth_of_the_rest[0] = worth(
        tables.values[choice.motivation], options, choice.option_count, thing
    )
