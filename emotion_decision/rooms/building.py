"""Turns a scenario's names and settings into the arrays that the worlds work on."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from emotion_decision.mind.actions import ACTIONS, GREET
from emotion_decision.mind.drives import Drives, Needs, follow_battery
from emotion_decision.mind.kernel import NONE, Flags, Floats
from emotion_decision.mind.motivation import COMPANY, Motives
from emotion_decision.mind.places import Places, RoomMap, mark
from emotion_decision.mind.reserve import Power
from emotion_decision.rooms.changes import Changes
from emotion_decision.rooms.conduct import Script
from emotion_decision.rooms.effects import Effects
from emotion_decision.rooms.state import Robots, Rules, World
from emotion_decision.rooms.world import look_around, needs_of
from emotion_decision.scenario import COMPANY as COMPANY_NAME
from emotion_decision.scenario import MAIN_ROBOT, Change, Effect, Scenario, Turn

_Name = TypeVar("_Name")

CRUISING_SPEED = 0.375
"""In metres a second: the usual room in the usual step."""


def indices(names: Iterable[_Name]) -> dict[_Name, int]:
    return {name: index for index, name in enumerate(names)}


def flags(names: Iterable[str], chosen: Iterable[str]) -> Flags:
    """Return which of `names` are among `chosen`."""
    wanted = set(chosen)
    return np.array([name in wanted for name in names], np.bool_)


def random_stream(seed: int, purpose: str) -> np.random.Generator:
    """Return a generator that depends on the seed and on nothing that others draw."""
    return np.random.default_rng([seed, *purpose.encode()])


def build_world(scenario: Scenario, seed: int, agents: Sequence[str] | None = None) -> World:
    """Return the room world before its first step.

    Any `agents` take the place of the robots that learn, and each has the main robot's battery.
    """
    powered = flags(scenario.robots, agents or [MAIN_ROBOT]) & bool(scenario.battery)
    rules = Rules(
        room_map=build_room_map(scenario),
        drives=build_drives(scenario),
        motives=build_motives(scenario),
        effects=build_effects(scenario),
        script=build_script(scenario),
        changes=build_changes(scenario),
        power=build_power(scenario),
        charge_rate=scenario.battery.charge if scenario.battery else 0.0,
        failure=scenario.failure,
        scripted=~flags(scenario.robots, agents or scenario.thinkers),
        powered=powered,
    )
    places = build_places(scenario, scenario.objects)
    return World(rules, places, _build_robots(scenario, rules), random_stream(seed, "world"))


def _build_robots(scenario: Scenario, rules: Rules) -> Robots:
    room, count = indices(scenario.rooms), len(scenario.robots)
    starts = [*(other.start for other in scenario.others.values()), scenario.start]
    level, rest = (np.tile(row, (count, 1)) for row in build_needs(scenario))
    robots = Robots(
        room=np.array([room[start] for start in starts], np.int64),
        level=level,
        rest=rest,
        reading=np.zeros_like(level),
        held=np.zeros((count, len(scenario.objects)), np.bool_),
        charge=np.where(rules.powered, scenario.initial_charge, 1.0),
        charge_gain=np.zeros(count),
        docked=np.zeros(count, np.bool_),
        moved=np.zeros(count, np.bool_),
        failed=np.zeros(count, np.bool_),
        company=np.zeros((count, count), np.bool_),
        asked_by=np.full(count, NONE, np.int64),
        intent=np.zeros((count, 4), np.int64),
        underwent=np.full((count, 3), NONE, np.int64),
    )
    for robot in np.flatnonzero(~rules.scripted).tolist():
        needs = needs_of(robots, robot)
        follow_battery(rules.drives, needs, robots.charge[robot], rules.power.full)
        look_around(robots, robot)
    return robots


def build_room_map(scenario: Scenario) -> RoomMap:
    index = indices(scenario.rooms)
    return _room_map(tuple(tuple(map(index.get, room.doors)) for room in scenario.rooms.values()))


_room_map = lru_cache(maxsize=8)(RoomMap.from_doors)


def build_places(scenario: Scenario, objects: Iterable[str]) -> Places:
    """Return where the named objects are at the start."""
    room, item = indices(scenario.rooms), indices(scenario.objects)
    places = Places.empty(len(room), len(item))
    for name in objects:
        for site in scenario.objects[name].rooms:
            mark(places, room[site], item[name], True)
    return places


def build_drives(scenario: Scenario) -> Drives:
    drives = scenario.drives.values()
    return Drives(
        rate=np.array([drive.rate for drive in drives]),
        per_move=np.array([drive.per_move for drive in drives]),
        satisfaction_steps=np.array([drive.satisfaction_steps for drive in drives]),
        at_empty=np.array([drive.battery for drive in drives]),
        in_danger=np.array([drive.danger for drive in drives]),
        noise=np.array([drive.noise for drive in drives]),
    )


def build_motives(scenario: Scenario) -> Motives:
    named, drives = {COMPANY_NAME: COMPANY, **indices(scenario.objects)}, scenario.drives.values()
    stimulus = np.array([named.get(drive.stimulus or "", NONE) for drive in drives], np.int64)
    incentive = np.array([drive.incentive for drive in drives])
    liked = np.arange(len(scenario.objects) if scenario.temperament.liking else 0)
    return Motives(
        weight=np.array([drive.weight for drive in drives]),
        activation=np.array([drive.activation for drive in drives]),
        stimulus=stimulus,
        incentive=incentive,
        liking=incentive[:, np.newaxis] * (stimulus[:, np.newaxis] == liked),
        is_fear=np.array([drive.danger > 0 for drive in drives], np.bool_),
        curvature=scenario.curvature,
    )


def build_needs(scenario: Scenario) -> Needs:
    """A drive that starts at zero has just been satisfied."""
    drives = scenario.drives.values()
    return Needs(
        level=np.array([drive.initial for drive in drives]),
        rest=np.array([0.0 if drive.initial else drive.satisfaction_steps for drive in drives]),
    )


def build_power(scenario: Scenario, move_seconds: float = 0.0) -> Power:
    """A robot that takes longer than usual from room to room says so in `move_seconds`."""
    charger = np.array([item.charger for item in scenario.objects.values()], np.bool_)
    if not (battery := scenario.battery):
        return Power(charger, drain=0.0, move_budget=0.0, full=1.0, reserve=0.0)
    # On wheels a move can outlast a step, and a real trip has turns and waits, so twice is allowed.
    seconds = max(scenario.step_seconds, move_seconds, scenario.room_size / CRUISING_SPEED)
    budget = 2 * seconds / scenario.step_seconds * battery.drain
    return Power(charger, battery.drain, budget, battery.full, battery.reserve)


def build_effects(scenario: Scenario) -> Effects:
    """The rows are the actions, then the events, then each object's outcomes."""
    rows = [scenario.social.get(action, Effect()) for action in ACTIONS]
    rows += (event.effect for event in scenario.events.values())
    first_outcome = [len(rows)]
    for item in scenario.objects.values():
        rows += item.outcomes
        first_outcome.append(len(rows))
    return Effects(
        satisfies=np.array([flags(scenario.drives, row.satisfies) for row in rows]),
        adds=_table([row.adds for row in rows], scenario.drives),
        chance=np.array([row.chance for row in rows]),
        first_outcome=np.array(first_outcome, np.int64),
        excess=_table([item.excess for item in scenario.objects.values()], scenario.drives),
    )


def build_script(scenario: Scenario) -> Script:
    others = scenario.others.values()
    met_socially = (drive for effect in scenario.social.values() for drive in effect.satisfies)
    return Script(
        conduct=_table([other.conduct for other in others], ACTIONS[GREET:]),
        always_accepts=np.array([other.accepts == "always" for other in others], np.bool_),
        gathers=np.array([other.gathers for other in others], np.bool_),
        remedy=np.array([_remedy(scenario, drive) for drive in scenario.drives], np.int64),
        sociable=flags(scenario.drives, met_socially),
        portable=portable(scenario),
        portables=np.flatnonzero(portable(scenario)).astype(np.int64),
    )


def build_changes(scenario: Scenario) -> Changes:
    item, other = indices(scenario.objects), indices(scenario.others)
    changes: list[Change | Turn] = [*scenario.changes, *scenario.turns]
    changes.sort(key=lambda change: change.step)
    moves = [change if isinstance(change, Change) else Change(0, "", ()) for change in changes]
    turns = [change if isinstance(change, Turn) else Turn(0, "", {}) for change in changes]
    rooms = [flags(scenario.rooms, move.rooms) for move in moves]
    return Changes(
        step=np.array([change.step for change in changes], np.int64),
        item=np.array([item.get(move.object, NONE) for move in moves], np.int64),
        rooms=np.array(rooms, np.bool_).reshape(len(changes), len(scenario.rooms)),
        other=np.array([other.get(turn.other, NONE) for turn in turns], np.int64),
        conduct=_table([turn.conduct for turn in turns], ACTIONS[GREET:]),
    )


def _table(rows: Sequence[Mapping[str, float]], columns: Collection[str]) -> Floats:
    values = [[row.get(column, 0.0) for column in columns] for row in rows]
    return np.array(values, np.float64).reshape(len(rows), len(columns))


def portable(scenario: Scenario) -> Flags:
    return np.array([item.portable for item in scenario.objects.values()], np.bool_)


def _remedy(scenario: Scenario, drive: str) -> int:
    best, best_chance = NONE, 0.0
    for index, item in enumerate(scenario.objects.values()):
        chance = sum(
            outcome.chance
            for outcome in item.outcomes
            if drive in outcome.satisfies or outcome.adds.get(drive, 0.0) < 0
        )
        if chance > best_chance and not item.charger:
            best, best_chance = index, chance
    return best
