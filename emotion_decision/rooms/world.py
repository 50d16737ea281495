"""The room world: every robot does one thing in each step, and a move is one room."""

from typing import NamedTuple

import numpy as np

from emotion_decision.mind.actions import GREET, TAKE, USE, Behaviour
from emotion_decision.mind.appraisal import wellbeing
from emotion_decision.mind.deciding import any_of
from emotion_decision.mind.drives import Drives, Needs, dominant_motivation, follow_battery, grow
from emotion_decision.mind.kernel import NONE, Flags, Floats, Ints, kernel
from emotion_decision.mind.places import Places, RoomMap, mark
from emotion_decision.mind.reserve import Power
from emotion_decision.mind.situation import Situation
from emotion_decision.rooms.conduct import (
    Script,
    accepts,
    asks,
    errand,
    errand_room,
    is_needy,
    social_act,
)
from emotion_decision.rooms.effects import Effects, act_on, draw_outcome, undergo


class Changes(NamedTuple):
    """Objects that are moved, in order of time."""

    step: Ints
    item: Ints
    rooms: Flags  # [change, room]


class Robots(NamedTuple):
    """Every robot's state, one row each. The learner's is the last."""

    room: Ints
    level: Floats
    rest: Floats
    held: Flags


class Battery(NamedTuple):
    """The learner's battery, in arrays of one element so that it can change in place."""

    charge: Floats
    gain: Floats  # over the last step
    docked: Flags


class World(NamedTuple):
    room_map: RoomMap
    drives: Drives
    effects: Effects
    script: Script
    changes: Changes
    power: Power
    charge_rate: float
    places: Places
    robots: Robots
    battery: Battery
    company: Flags  # [other]: beside the learner
    rng: np.random.Generator


@kernel
def sense(world: World) -> Situation:
    """Return the learner's situation."""
    robots, me = world.robots, len(world.company)
    room, level = robots.room[me], robots.level[me]
    for other in range(me):
        world.company[other] = robots.room[other] == room
    beside = world.places.found[room]
    return Situation(
        room,
        beside,
        robots.held[me],
        world.company,
        dominant_motivation(world.drives, level, beside, any_of(world.company)),
        wellbeing(world.drives.weight, level),
        world.battery.charge[0],
        world.battery.gain[0],
        False,
    )


@kernel
def advance(world: World, behaviour: Behaviour, room: int) -> None:
    """Play one step in which the learner does `behaviour` and ends in `room`."""
    me = len(world.company)
    moved = room != world.robots.room[me]
    _carry_out(world, me, behaviour, room)
    if world.power.drain > 0:
        _run_battery(world, behaviour, moved)
    for other in range(me):
        _live_by_script(world, other)


@kernel
def apply_changes(changes: Changes, places: Places, done: int, step: int) -> int:
    """Make the changes that are due by `step`, after the first `done`. Return how many are done."""
    while done < len(changes.step) and changes.step[done] <= step:
        for room in range(len(places.found)):
            mark(places, room, changes.item[done], changes.rooms[done, room])
        done += 1
    return done


@kernel
def _needs(world: World, robot: int) -> Needs:
    return Needs(world.robots.level[robot], world.robots.rest[robot])


@kernel
def _carry_out(world: World, robot: int, behaviour: Behaviour, room: int) -> None:
    robots, needs = world.robots, _needs(world, robot)
    grow(world.drives, needs, 1.0, 1.0 if room != robots.room[robot] else 0.0)
    robots.room[robot] = room
    if behaviour.action == TAKE:
        robots.held[robot, behaviour.target] = True
    elif behaviour.action == USE:
        robots.held[robot, behaviour.target] = False
        outcome = draw_outcome(world.effects, behaviour.target, world.rng)
        undergo(world.effects, outcome, world.drives, needs)
    elif behaviour.action >= GREET:
        _interact(world, robot, behaviour)


@kernel
def _interact(world: World, asker: int, act: Behaviour) -> None:
    """Request, answer, then one action each (thesis, section 7.5)."""
    other = act.target
    if other == len(world.company):
        return  # nothing is done to the learner unless it chose to interact
    motivation = _motivation(world, other)
    if not accepts(world.script, other, motivation):
        return
    reply = social_act(world.script, other, asker, world.rng)
    both_asked = is_needy(world.script, motivation)
    if both_asked and world.rng.random() < 0.5:
        asker, other, act, reply = other, asker, reply, act
    _receive(world, asker, act)
    _receive(world, other, reply)


@kernel
def _receive(world: World, actor: int, act: Behaviour) -> None:
    held = world.robots.held
    received = act_on(act.action, act.item, held[actor], held[act.target])
    undergo(world.effects, received, world.drives, _needs(world, act.target))


@kernel
def _run_battery(world: World, behaviour: Behaviour, moved: bool) -> None:
    battery, action, target = world.battery, behaviour.action, behaviour.target
    if moved or action == TAKE:
        battery.docked[0] = False
    elif action == USE and not world.script.portable[target]:
        battery.docked[0] = world.power.charger[target]
    change = world.charge_rate if battery.docked[0] else -world.power.drain
    charge = min(1.0, max(0.0, battery.charge[0] + change))
    battery.gain[0], battery.charge[0] = charge - battery.charge[0], charge
    follow_battery(world.drives, _needs(world, len(world.company)), charge, world.power.full)


@kernel
def _live_by_script(world: World, other: int) -> None:
    room, motivation = world.robots.room[other], _motivation(world, other)
    partner = _somebody_beside(world, other) if asks(world.script, motivation, world.rng) else NONE
    if partner != NONE:
        step = social_act(world.script, other, partner, world.rng)
    else:
        step = errand(world.script, world.places, room, world.robots.held[other], motivation)
    _carry_out(world, other, step, errand_room(world.room_map, world.places, room, step, world.rng))


@kernel
def _motivation(world: World, other: int) -> int:
    """Another robot has no battery, and company does not add to its motivation."""
    beside = world.places.found[world.robots.room[other]]
    return dominant_motivation(world.drives, world.robots.level[other], beside, False)


@kernel
def _somebody_beside(world: World, robot: int) -> int:
    chosen, met = NONE, 0
    for other in range(len(world.robots.room)):
        if other != robot and world.robots.room[other] == world.robots.room[robot]:
            met += 1
            if world.rng.random() * met < 1:
                chosen = other
    return chosen
