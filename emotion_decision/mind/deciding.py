"""One step of thought: notice, then either carry on or learn and choose again."""

from emotion_decision.mind.actions import EXPLORE, GO_TO, USE
from emotion_decision.mind.bearings import next_room, notice
from emotion_decision.mind.fear import Caution
from emotion_decision.mind.feelings import SURPRISE, feel, mood, startle
from emotion_decision.mind.kernel import NONE, any_of, kernel
from emotion_decision.mind.learners import advise, begin, learn, observe, select
from emotion_decision.mind.options import Options, behaviour_of, list_options
from emotion_decision.mind.places import toward
from emotion_decision.mind.reserve import must_charge, nearest_charger
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Choice, Mind, Spirit, with_room


@kernel
def think(mind: Mind, choice: Choice, now: Situation, age: int) -> Choice:
    """Return what to do in the next step, for a robot that has lived `age` steps."""
    room_map, known, last_visit = mind.bearings
    feel(mind.feelings, mind.motives, choice.behaviour, now, choice.option != NONE)
    mind.influence.about[0] = NONE
    if notice(mind.bearings, now, age):
        startle(mind.feelings, 1.0)
    if now.failed and choice.room != NONE:
        last_visit[choice.room] = age + 1  # so that a search turns away from a closed door
    observe(mind.learner, mind, choice, now)

    charger, on_reserve = NONE, False
    if mind.power.drain > 0:
        charger, moves = nearest_charger(mind.power, room_map, known, now.room)
        heading_there = choice.on_reserve and choice.behaviour.action != USE
        on_reserve = heading_there or must_charge(mind.power, now.charge, moves)
    if goes_on(mind, choice, now, on_reserve):
        return with_room(choice, next_room(mind.bearings, choice.behaviour, now.room, mind.rng))

    count = list_options(mind.options, mind.repertoire, known, now)
    if choice.option != NONE:
        learn(mind.learner, mind, choice, now, count, age)
    mind.options.heading[0] = NONE
    advise(mind.adviser, mind, now, count, age)
    option = select(mind.learner, mind, now, count, spirit(mind, age))
    heading = mind.options.heading[0] if option == EXPLORE and not on_reserve else NONE
    if on_reserve:
        option = option_to_charge(mind.options, count, charger)
    behaviour = behaviour_of(mind.options, option)
    if heading == NONE:
        room = next_room(mind.bearings, behaviour, now.room, mind.rng)
    else:
        room = toward(room_map, now.room, heading)
    choice = Choice(
        behaviour, heading, room, age, on_reserve, option, count, now.reward_total, now.fear
    )
    begin(mind.learner, mind, choice, now)
    return choice


@kernel
def spirit(mind: Mind, age: int) -> Spirit:
    """A good mood makes for daring and exploring, and a surprise for exploring."""
    daring, risky, dangerous = mind.caution
    lift = mind.feelings.temperament.sway * mood(mind.feelings)
    caution = Caution(min(max(daring + lift, 0.0), 1.0), risky, dangerous)
    return Spirit(age, caution, 1 + lift + mind.feelings.state[SURPRISE])


@kernel
def goes_on(mind: Mind, choice: Choice, now: Situation, on_reserve: bool) -> bool:
    """Tell whether the behaviour needs another step. A trip, a search or a charge is one choice."""
    action, target, _ = choice.behaviour
    if now.failed:
        return False
    if action == USE and mind.power.charger[target]:
        return bool(now.beside[target]) and now.charge < mind.power.full and now.charge_gain > 0
    if not mind.steadfast or on_reserve != choice.on_reserve:
        return False
    if any_of(now.company) and not on_reserve:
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
