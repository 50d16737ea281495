"""One step of thought: notice, then either carry on or learn and choose again."""

from emotion_decision.mind.actions import EXPLORE, GO_TO, USE
from emotion_decision.mind.bearings import notice
from emotion_decision.mind.kernel import NONE, any_of, kernel
from emotion_decision.mind.options import Options, behaviour_of, list_options
from emotion_decision.mind.reserve import must_charge, nearest_charger
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Choice, Mind
from emotion_decision.mind.thesis.learner import begin, learn, select


@kernel
def think(mind: Mind, choice: Choice, now: Situation, age: int) -> Choice:
    """Return what to do in the next step, for a robot that has lived `age` steps."""
    room_map, known, _ = mind.bearings
    notice(mind.bearings, now, age)
    charger, on_reserve = NONE, False
    if mind.power.drain > 0:
        charger, moves = nearest_charger(mind.power, room_map, known, now.room)
        heading_there = choice.on_reserve and choice.behaviour.action != USE
        on_reserve = heading_there or must_charge(mind.power, now.charge, moves)
    if goes_on(mind, choice, now, on_reserve):
        return choice

    count = list_options(mind.options, mind.repertoire, known, now)
    if choice.option != NONE:
        learn(mind.learner, mind, choice, now, count, age)
    option = select(mind.learner, mind, now, count, age)
    if on_reserve:
        option = option_to_charge(mind.options, count, charger)
    behaviour = behaviour_of(mind.options, option)
    choice = Choice(
        behaviour, age, on_reserve, option, count, now.motivation, now.reward_total, now.fear
    )
    begin(mind.learner, mind, choice)
    return choice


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
        return bool(mind.bearings.known.room_count[target] > 0 and not now.beside[target])
    return action == EXPLORE and not any_of(now.beside)


@kernel
def option_to_charge(options: Options, count: int, charger: int) -> int:
    """Return the option that uses `charger` or goes to it, or else the one that explores."""
    for index in range(count):
        if options.action[index] in (USE, GO_TO) and options.target[index] == charger:
            return index
    return EXPLORE
