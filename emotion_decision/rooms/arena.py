"""Copies of the room world in which robots are told what to do from outside."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from emotion_decision.mind.actions import STAY, Behaviour
from emotion_decision.mind.bearings import Bearings, next_room, notice
from emotion_decision.mind.kernel import NONE, Flags, Floats, Ints, kernel
from emotion_decision.mind.options import Options, Repertoire, list_options
from emotion_decision.mind.places import Places
from emotion_decision.mind.situation import Situation
from emotion_decision.rooms.state import Robots, World
from emotion_decision.rooms.world import advance, intend, make_changes, sense

Observations = NDArray[np.float32]


class Seats(NamedTuple):
    """One row for each robot that is told what to do, copy by copy."""

    action: Ints
    observation: Observations
    mask: NDArray[np.int8]
    reward: Floats
    wellbeing: Floats
    known: Places
    last_visit: Ints


class Arena(NamedTuple):
    world: World  # each array of its robots has a first axis for the copies, which share the rest
    agents: Ints  # the robots that have a seat
    seats: Seats
    repertoire: Repertoire
    options: Options
    behaviours: Ints  # [action]
    action_of_cell: Ints
    clock: Ints  # the steps played, or NONE before the first look; then the changes made


@kernel
def play(_last: int, _round: int, arena: Arena) -> int:
    """Play a step in every copy, and let each seat observe. Return the steps played.

    The first call of an episode only observes.
    """
    copies, agents, clock = len(arena.world.robots.room), arena.agents, arena.clock
    if clock[0] != NONE:
        for copy in range(copies):
            world = _copy(arena.world, copy)
            for index, robot in enumerate(agents):
                _act(arena, world, robot, copy * len(agents) + index)
            advance(world)
    clock[0] += 1
    clock[1] = make_changes(arena.world, clock[1], clock[0])
    for copy in range(copies):
        world = _copy(arena.world, copy)
        for index, robot in enumerate(agents):
            _observe(arena, world, robot, copy * len(agents) + index)
    return int(clock[0])


@kernel
def _act(arena: Arena, world: World, robot: int, seat: int) -> None:
    action = arena.seats.action[seat]
    row = arena.behaviours[action if arena.seats.mask[seat, action] else STAY]
    behaviour = Behaviour(row[0], row[1], row[2])
    room = next_room(_bearings(arena, seat), behaviour, world.robots.room[robot], world.rng)
    intend(world.robots, robot, behaviour, room)


@kernel
def _observe(arena: Arena, world: World, robot: int, seat: int) -> None:
    seats, now, bearings = (
        arena.seats,
        sense(world, robot, world.rules.motives),
        _bearings(arena, seat),
    )
    notice(bearings, now, arena.clock[0])
    seats.reward[seat] = now.wellbeing - seats.wellbeing[seat]
    seats.wellbeing[seat] = now.wellbeing
    _describe(now, bearings.known, seats.observation[seat])
    mask = seats.mask[seat]
    for action in range(len(mask)):
        mask[action] = 0
    for option in range(list_options(arena.options, arena.repertoire, bearings.known, now)):
        mask[arena.action_of_cell[arena.options.cell[option]]] = 1


@kernel
def _describe(now: Situation, known: Places, observation: Observations) -> None:
    """Fill in the parts that `environments.game.layout` lists, in its order."""
    drives, objects = len(now.level), len(now.held)
    for drive in range(drives):
        observation[drive], observation[drives + drive] = now.level[drive], drive == now.motivation
    at = _append(observation, 2 * drives, now.held)
    at = _append(observation, at, now.beside)
    for item in range(objects):
        observation[at + item] = known.room_count[item] > 0
    at = _append(observation, at + objects, now.company)
    observation[at] = now.charge
    for room in range(len(known.found)):
        observation[at + 1 + room] = room == now.room


@kernel
def _append(observation: Observations, at: int, flags: Flags) -> int:
    for index in range(len(flags)):
        observation[at + index] = flags[index]
    return at + len(flags)


@kernel
def _copy(world: World, at: int) -> World:
    every = world.robots
    robots = Robots(
        every.room[at], every.level[at], every.rest[at], every.reading[at], every.held[at],
        every.charge[at], every.charge_gain[at], every.docked[at], every.moved[at],
        every.failed[at], every.company[at], every.asked_by[at], every.intent[at],
        every.underwent[at],
    )  # fmt: skip
    return World(world.rules, world.places, robots, world.rng)


@kernel
def _bearings(arena: Arena, seat: int) -> Bearings:
    known = arena.seats.known
    places = Places(known.found[seat], known.room_count[seat], known.rooms[seat])
    return Bearings(arena.world.rules.room_map, places, arena.seats.last_visit[seat])
