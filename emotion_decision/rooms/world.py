"""The room world: every robot does one thing in each step, and a move is one room."""

from emotion_decision.mind.actions import GREET, NO_REPLY, STAY, TAKE, USE, Behaviour
from emotion_decision.mind.appraisal import fear, wellbeing
from emotion_decision.mind.drives import Needs, follow_battery, grow, read_levels
from emotion_decision.mind.kernel import NONE, any_of, kernel
from emotion_decision.mind.motivation import Motives, dominant_motivation
from emotion_decision.mind.situation import Situation
from emotion_decision.rooms.changes import apply_changes
from emotion_decision.rooms.conduct import accepts, asks, errand, errand_room, is_needy, social_act
from emotion_decision.rooms.effects import act_on, undergo, use
from emotion_decision.rooms.state import Robots, World


@kernel
def sense(world: World, robot: int, motives: Motives) -> Situation:
    """Return the situation of a robot that decides for itself."""
    robots = world.robots
    read_levels(world.rules.drives, robots.level[robot], robots.reading[robot], world.rng)
    room, level, company = robots.room[robot], robots.reading[robot], robots.company[robot]
    beside, felt = world.places.found[room], wellbeing(motives, level)
    last = robots.underwent[robot]
    return Situation(
        room,
        beside,
        robots.held[robot],
        company,
        NO_REPLY if last[1] == NONE else Behaviour(last[0], last[1], last[2]),
        robots.asked_by[robot],
        level,
        dominant_motivation(motives, level, beside, any_of(company)),
        felt,
        fear(motives, level),
        felt,
        robots.charge[robot],
        robots.charge_gain[robot],
        1.0,
        1.0 * robots.moved[robot],
        robots.failed[robot],
    )


@kernel
def intend(robots: Robots, robot: int, behaviour: Behaviour, room: int) -> None:
    """Have `robot` do `behaviour` in the next step, and end it in `room`."""
    intent = robots.intent[robot]
    intent[0], intent[1], intent[2] = behaviour
    intent[3] = room


@kernel
def advance(world: World) -> None:
    """Play one step: first the robots that decide for themselves, then the scripted ones."""
    robots, scripted, failure = world.robots, world.rules.scripted, world.rules.failure
    for robot in range(len(scripted)):
        robots.asked_by[robot] = NONE
        can_fail = failure > 0 and not scripted[robot] and robots.intent[robot, 0] != STAY
        robots.failed[robot] = can_fail and world.rng.random() < failure
        if robots.failed[robot]:
            intend(robots, robot, Behaviour(STAY, NONE, NONE), robots.room[robot])
    for robot in range(len(scripted)):
        if not scripted[robot]:
            _live_by_intent(world, robot)
    for robot in range(len(scripted)):
        if scripted[robot]:
            _live_by_script(world, robot)
    for robot in range(len(scripted)):
        if not scripted[robot]:
            look_around(robots, robot)


@kernel
def make_changes(world: World, done: int, step: int) -> int:
    return apply_changes(world.rules.changes, world.places, world.rules.script.conduct, done, step)


@kernel
def look_around(robots: Robots, robot: int) -> None:
    for other in range(len(robots.room)):
        robots.company[robot, other] = other != robot and robots.room[other] == robots.room[robot]


@kernel
def needs_of(robots: Robots, robot: int) -> Needs:
    return Needs(robots.level[robot], robots.rest[robot])


@kernel
def _intended(robots: Robots, robot: int) -> Behaviour:
    return Behaviour(robots.intent[robot, 0], robots.intent[robot, 1], robots.intent[robot, 2])


@kernel
def _live_by_intent(world: World, robot: int) -> None:
    behaviour, room = _intended(world.robots, robot), world.robots.intent[robot, 3]
    world.robots.moved[robot] = room != world.robots.room[robot]
    _record(world.robots, robot, NO_REPLY)
    _carry_out(world, robot, behaviour, room)
    if world.rules.powered[robot]:
        _run_battery(world, robot, behaviour)


@kernel
def _live_by_script(world: World, robot: int) -> None:
    rules, places, robots, rng = world
    room, motivation = robots.room[robot], _motivation(world, robot)
    partner = _somebody_beside(world, robot) if asks(rules.script, motivation, rng) else NONE
    if partner != NONE:
        step = social_act(rules.script, robot, partner, rng)
    else:
        step = errand(rules.script, robot, places, room, robots.held[robot], motivation)
    _carry_out(world, robot, step, errand_room(rules.room_map, places, room, step, rng))


@kernel
def _carry_out(world: World, robot: int, behaviour: Behaviour, room: int) -> None:
    rules, robots, needs = world.rules, world.robots, needs_of(world.robots, robot)
    grow(rules.drives, needs, 1.0, 1.0 if room != robots.room[robot] else 0.0)
    robots.room[robot] = room
    if behaviour.action == TAKE:
        robots.held[robot, behaviour.target] = True
    elif behaviour.action == USE:
        robots.held[robot, behaviour.target] = False
        outcome = use(rules.effects, behaviour.target, rules.drives, needs, world.rng)
        _record(robots, robot, Behaviour(outcome, NONE, NONE))
    elif behaviour.action >= GREET:
        _interact(world, robot, behaviour)


@kernel
def _interact(world: World, asker: int, act: Behaviour) -> None:
    """Request, answer, then one action each (thesis, section 7.5)."""
    other, script, scripted = act.target, world.rules.script, world.rules.scripted
    if scripted[other]:
        motivation = _motivation(world, other)
        if not accepts(script, other, motivation):
            return
        reply = social_act(script, other, asker, world.rng)
        both_asked = is_needy(script, motivation)
    else:
        # Nothing is done to a learner unless it chose to interact. Two that chose each other
        # interact once, in the turn of the second.
        reply, both_asked = _intended(world.robots, other), True
        chose_the_asker = reply.action >= GREET and reply.target == asker
        if not chose_the_asker:
            world.robots.asked_by[other] = asker
        if scripted[asker] or not chose_the_asker or asker < other:
            return
    if both_asked and world.rng.random() < 0.5:
        asker, other, act, reply = other, asker, reply, act
    _receive(world, asker, act)
    _receive(world, other, reply)


@kernel
def _receive(world: World, actor: int, act: Behaviour) -> None:
    rules, robots = world.rules, world.robots
    received = act_on(act.action, act.item, robots.held[actor], robots.held[act.target])
    undergo(rules.effects, received, rules.drives, needs_of(robots, act.target))
    item = act.item if received == act.action else NONE
    _record(robots, act.target, Behaviour(received, actor, item))


@kernel
def _record(robots: Robots, robot: int, effect: Behaviour) -> None:
    underwent = robots.underwent[robot]
    underwent[0], underwent[1], underwent[2] = effect


@kernel
def _run_battery(world: World, robot: int, behaviour: Behaviour) -> None:
    rules, robots, action, target = world.rules, world.robots, behaviour.action, behaviour.target
    if robots.moved[robot] or action == TAKE:
        robots.docked[robot] = False
    elif action == USE and not rules.script.portable[target]:
        robots.docked[robot] = rules.power.charger[target]
    change = rules.charge_rate if robots.docked[robot] else -rules.power.drain
    charge = min(1.0, max(0.0, robots.charge[robot] + change))
    robots.charge_gain[robot], robots.charge[robot] = charge - robots.charge[robot], charge
    follow_battery(rules.drives, needs_of(robots, robot), charge, rules.power.full)


@kernel
def _motivation(world: World, robot: int) -> int:
    """Company does not add to a scripted robot's motivation."""
    beside = world.places.found[world.robots.room[robot]]
    return dominant_motivation(world.rules.motives, world.robots.level[robot], beside, False)


@kernel
def _somebody_beside(world: World, robot: int) -> int:
    chosen, met = NONE, 0
    for other in range(len(world.robots.room)):
        if other != robot and world.robots.room[other] == world.robots.room[robot]:
            met += 1
            if world.rng.random() * met < 1:
                chosen = other
    return chosen
