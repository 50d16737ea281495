"""The thesis' equations, put together: learn from a behaviour, and choose the next."""

from typing import Final, NamedTuple

from emotion_decision.mind.actions import GREET, STEAL, WAIT, Behaviour
from emotion_decision.mind.fear import is_dangerous, updated_worst, with_fear
from emotion_decision.mind.feelings import STRONG_FEELING, grudge, startle
from emotion_decision.mind.influence import form_opinion, has_an_opinion
from emotion_decision.mind.kernel import NONE, Floats, Ints, draw, kernel
from emotion_decision.mind.options import social_cell, social_index
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Choice, Mind, Spirit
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
    grades: int  # rows for each motivation, the next one for each doubling of its drive
    schedule: Schedule
    rewarded_by_wellbeing: bool
    chosen: Ints  # the row, the cell and the thing of the behaviour under way
    worth_of_the_rest: Floats  # one element: of the other things, when it was chosen
    deeds: Ints  # [robot, action - GREET]: the row and the cell that an opinion of it is about


@kernel
def learn(tables: Tables, mind: Mind, choice: Choice, now: Situation, count: int, age: int) -> None:
    """Credit the behaviour that has ended with the happiness and sadness felt since it began."""
    schedule, row, cell, thing = (
        tables.schedule,
        tables.chosen[0],
        tables.chosen[1],
        tables.chosen[2],
    )
    rate = scheduled(schedule.rate, age, schedule.steps)
    reward = now.reward_total - choice.reward_total
    # Counting fear's own coming and going would make harmless company fearsome.
    without_fear = reward + now.fear - choice.fear
    if has_an_opinion(mind.influence, now.received):
        # Company has one state, so V(s') - V(s) is 0, and RV is the reward.
        motivation = NONE if row == NONE else row // tables.grades
        form_opinion(mind.influence, motivation, now.received, without_fear)
        _note_deed(tables, choice.behaviour, row, cell)
    if rate == 0:
        return
    social = choice.behaviour.action >= GREET
    if tables.rewarded_by_wellbeing:
        reward = now.wellbeing
    elif social:
        reward = without_fear

    worth_now = worth(tables.values[row_for(tables, mind, now)], mind.options, count, NOTHING)
    future, values = worth_now - tables.worth_of_the_rest[0], tables.values[row]
    error = abs(reward + schedule.discount * future - values[cell])
    startle(mind.feelings, error / (error + STRONG_FEELING) if values[cell] else 0.0)
    table = mind.repertoire.table[choice.behaviour.target] if social else NONE
    if social and tables.algorithm[table] != PLAIN_Q:
        by_reply = tables.by_reply[row, table, social_index(choice.behaviour)]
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
def _note_deed(tables: Tables, done: Behaviour, row: int, cell: int) -> None:
    """A theft or a gift of what is not held is received, and judged, as waiting."""
    for action in (done.action, WAIT if done.action >= STEAL else done.action):
        deed = tables.deeds[done.target, action - GREET]
        deed[0], deed[1] = row, cell


@kernel
def heed(tables: Tables, mind: Mind, robot: int, action: int, opinion: float, age: int) -> None:
    """Add IVQ's term, alpha beta OP, to the update of that deed."""
    row, cell = tables.deeds[robot, action - GREET]
    if cell != NONE:
        rate = scheduled(tables.schedule.rate, age, tables.schedule.steps)
        tables.values[row, cell] += rate * mind.influence.weight[robot] * opinion
        tables.deeds[robot, action - GREET, 1] = NONE


@kernel
def judge_company(tables: Tables, mind: Mind) -> None:
    """Work out whom the robot fears."""
    objects, waiting = len(mind.repertoire.portable), social_index(Behaviour(WAIT, NONE, NONE))
    for robot, table in enumerate(mind.repertoire.table):
        worst = tables.worst[social_cell(objects, table, waiting)]
        mind.feared[robot] = is_dangerous(mind.caution, worst)


@kernel
def select(tables: Tables, mind: Mind, now: Situation, count: int, spirit: Spirit) -> int:
    """Draw one of the options by its value under the dominant motivation."""
    options, schedule, row = mind.options, tables.schedule, row_for(tables, mind, now)
    for index in range(count):
        value = tables.values[row, options.cell[index]]
        feared = with_fear(spirit.caution, value, tables.worst[options.cell[index]])
        anger = grudge(mind.feelings, options.action[index], options.target[index])
        options.value[index] = feared - anger + options.favour[index]
        options.dread[index] = value - feared
        options.motive[index] = now.motivation
    exploration = spirit.exploration * scheduled(schedule.exploration, spirit.age, schedule.steps)
    boltzmann(options.value[:count], exploration, options.weight[:count])
    return draw(options.weight[:count], mind.rng)


@kernel
def begin(tables: Tables, mind: Mind, choice: Choice, now: Situation) -> None:
    """Keep what is needed to learn from `choice` when it ends."""
    options, row = mind.options, row_for(tables, mind, now)
    thing = options.thing[choice.option]
    tables.chosen[0], tables.chosen[1], tables.chosen[2] = row, options.cell[choice.option], thing
    tables.worth_of_the_rest[0] = worth(tables.values[row], options, choice.option_count, thing)


@kernel
def row_for(tables: Tables, mind: Mind, now: Situation) -> int:
    """Return the inner state: the dominant motivation and its grade."""
    drive, grade = now.motivation, 0
    if drive == NONE:
        return NONE
    while grade + 1 < tables.grades and now.level[drive] >= mind.motives.activation[drive] * (
        2 << grade
    ):
        grade += 1
    return drive * tables.grades + grade
