"""The behaviours that are open in a situation, and where each one's value is kept.

The Q-table has a row for each motivation and a column, or cell, for each action in each state of
each thing. The things are the world, every object and the other robots, which may share a table.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

import numpy as np

from emotion_decision.mind.actions import (
    ACTIONS,
    EXPLORE,
    GIVE,
    GO_TO,
    GREET,
    HIT,
    STAY,
    STEAL,
    TAKE,
    USE,
    WAIT,
    Behaviour,
)
from emotion_decision.mind.kernel import NONE, Flags, Floats, Ints, kernel
from emotion_decision.mind.places import Places
from emotion_decision.mind.situation import Situation

HELD, BESIDE, KNOWN = 1, 2, 4
"""The bits of an object's state [7.12]."""

WORLD_CELLS: Final = 2
OBJECT_STATES: Final = 8
OBJECT_ACTIONS: Final = 3


class Repertoire(NamedTuple):
    portable: Flags  # [object]
    allowed: Flags  # [robot, action], of which only the social ones can be ruled out
    table: Ints  # [robot]: whose cells hold what is learned about it
    room_cells: int  # where the world's cells for each room start, or NONE if one pair serves all


class Options(NamedTuple):
    """Room for the longest list of options. Those that concern one thing are adjacent."""

    action: Ints
    target: Ints
    item: Ints
    thing: Ints
    cell: Ints
    motive: Ints  # the drive that it would serve, or NONE
    value: Floats
    dread: Floats  # what fear has taken off the value
    favour: Floats  # what a role has added to it
    weight: Floats  # in the draw
    heading: Ints  # one element: a room for exploring to make for, or NONE

    @classmethod
    def empty(cls, objects: int, robots: int) -> "Options":
        size = WORLD_CELLS + OBJECT_ACTIONS * objects + robots * social_actions(objects)
        indices = (np.zeros(size, np.int64) for _ in range(6))
        numbers = (np.zeros(size) for _ in range(4))
        return cls(*indices, *numbers, np.full(1, NONE, np.int64))  # type: ignore[call-arg, arg-type]


@kernel
def object_cell(item: int, state: int, action: int) -> int:
    return WORLD_CELLS + (item * OBJECT_STATES + state) * OBJECT_ACTIONS + action - USE


@kernel
def social_actions(objects: int) -> int:
    """Return how many things one robot can do to another."""
    return STEAL - GREET + 2 * objects


@kernel
def social_index(behaviour: Behaviour) -> int:
    return behaviour.action - GREET + (0 if behaviour.item == NONE else 2 * behaviour.item)


@kernel
def social_cell(objects: int, table: int, index: int) -> int:
    return object_cell(objects, 0, USE) + table * social_actions(objects) + index


def cell_count(objects: int, tables: int = 1) -> int:
    return social_cell(objects, tables, 0)


class Cell(NamedTuple):
    """What a column of the Q-table stands for, in words."""

    action: str
    object: str  # that is used, taken, sought, stolen or given
    state: str
    robot: str = ""  # if robots are told apart


def named_social_actions(objects: Sequence[str]) -> list[tuple[str, str]]:
    """Return each social action and its object, in the order of `social_index`."""
    plain = [(ACTIONS[action], "") for action in (GREET, WAIT, HIT)]
    return plain + [(ACTIONS[action], name) for name in objects for action in (STEAL, GIVE)]


def named_cells(
    objects: Sequence[str], tables: Sequence[str] = ("",), rooms: Sequence[str] = ()
) -> Iterator[tuple[int, Cell]]:
    """Yield every column's index and meaning."""
    bits = {"held": HELD, "beside": BESIDE, "known": KNOWN}
    for action in (STAY, EXPLORE):
        yield action, Cell(ACTIONS[action], "", "")
        for room, name in enumerate(rooms):
            column = cell_count(len(objects), len(tables)) + WORLD_CELLS * room + action
            yield column, Cell(ACTIONS[action], "", f"in {name}")
    for table, robot in enumerate(tables):
        for index, named in enumerate(named_social_actions(objects)):
            yield social_cell(len(objects), table, index), Cell(*named, "", robot)
    for item, name in enumerate(objects):
        for state in range(OBJECT_STATES):
            words = " ".join(word for word, bit in bits.items() if state & bit)
            for action in (USE, TAKE, GO_TO):
                yield object_cell(item, state, action), Cell(ACTIONS[action], name, words)


@kernel
def behaviour_of(options: Options, index: int) -> Behaviour:
    return Behaviour(options.action[index], options.target[index], options.item[index])


def open_behaviours(options: Options, count: int) -> list[Behaviour]:
    columns = (options.action, options.target, options.item)
    return list(map(Behaviour, *(column[:count].tolist() for column in columns)))


@kernel
def list_options(options: Options, repertoire: Repertoire, known: Places, now: Situation) -> int:
    """Fill `options` with what can be done now, and return how many there are."""
    world = 0 if repertoire.room_cells == NONE else repertoire.room_cells + WORLD_CELLS * now.room
    count = _offer(options, 0, Behaviour(STAY, NONE, NONE), NONE, world + STAY)
    count = _offer(options, count, Behaviour(EXPLORE, NONE, NONE), NONE, world + EXPLORE)
    for item, portable in enumerate(repertoire.portable):
        held, beside, is_known = now.held[item], now.beside[item], known.room_count[item] > 0
        state = (HELD if held else 0) + (BESIDE if beside else 0) + (KNOWN if is_known else 0)
        if held if portable else beside:
            count = _offer_object(options, count, USE, item, state)
        if beside and portable and not held:
            count = _offer_object(options, count, TAKE, item, state)
        if is_known and not beside:
            count = _offer_object(options, count, GO_TO, item, state)
    for other in range(len(now.company)):
        if now.company[other]:
            count = _list_social(options, count, repertoire, now.held, other)
    return count


@kernel
def _list_social(
    options: Options, count: int, repertoire: Repertoire, held: Flags, other: int
) -> int:
    portable, allowed = repertoire.portable, repertoire.allowed[other]
    for action in range(GREET, HIT + 1):
        if allowed[action]:
            count = _offer_social(options, count, Behaviour(action, other, NONE), repertoire)
    for item in range(len(portable)):
        if allowed[STEAL] and portable[item]:
            count = _offer_social(options, count, Behaviour(STEAL, other, item), repertoire)
        if allowed[GIVE] and held[item]:
            count = _offer_social(options, count, Behaviour(GIVE, other, item), repertoire)
    return count


@kernel
def _offer_object(options: Options, count: int, action: int, item: int, state: int) -> int:
    cell = object_cell(item, state, action)
    return _offer(options, count, Behaviour(action, item, NONE), item, cell)


@kernel
def _offer_social(
    options: Options, count: int, behaviour: Behaviour, repertoire: Repertoire
) -> int:
    objects = len(repertoire.portable)
    cell = social_cell(objects, repertoire.table[behaviour.target], social_index(behaviour))
    return _offer(options, count, behaviour, objects + behaviour.target, cell)


@kernel
def _offer(options: Options, count: int, behaviour: Behaviour, thing: int, cell: int) -> int:
    options.action[count] = behaviour.action
    options.target[count] = behaviour.target
    options.item[count] = behaviour.item
    options.thing[count] = thing
    options.cell[count] = cell
    return count + 1
