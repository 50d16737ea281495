"""Turns a scenario's names and settings into the arrays that the worlds work on."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

import numpy as np

from emotion_decision.mind.actions import ACTIONS, GREET
from emotion_decision.mind.drives import COMPANY, Drives, Needs, follow_battery
from emotion_decision.mind.kernel import NONE, Flags
from emotion_decision.mind.places import Places, RoomMap, mark
from emotion_decision.mind.reserve import Power
from emotion_decision.rooms.changes import Changes
from emotion_decision.rooms.conduct import Script
from emotion_decision.rooms.effects import Effects
from emotion_decision.rooms.state import Robots, Rules, World
from emotion_decision.rooms.world import look_around, needs_of
from emotion_decision.scenario import COMPANY as COMPANY_NAME
from emotion_decision.scenario import MAIN_ROBOT, Effect, Scenario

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


def build_world(scenario: Scenario, seed: int, deciding: Iterable[str] = (MAIN_ROBOT,)) -> World:
    """Return the room world before its first step. Robots that are not `deciding` are scripted."""
    rules = Rules(
        room_map=build_room_map(scenario),
        drives=build_drives(scenario),
        effects=build_effects(scenario),
        script=build_script(scenario),
        changes=build_changes(scenario),
        power=build_power(scenario),
        charge_rate=scenario.battery.charge if scenario.battery else 0.0,
        scripted=~flags(scenario.robots, deciding),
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
        held=np.zeros((count, len(scenario.objects)), np.bool_),
        charge=np.full(count, scenario.initial_charge),
        charge_gain=np.zeros(count),
        docked=np.zeros(count, np.bool_),
        company=np.zeros((count, count), np.bool_),
        intent=np.zeros((count, 4), np.int64),
        underwent=np.full((count, 3), NONE, np.int64),
    )
    for robot in np.flatnonzero(~rules.scripted).tolist():
        needs = needs_of(robots, robot)
        follow_battery(rules.drives, needs, scenario.initial_charge, rules.power.full)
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
    stimulus = {COMPANY_NAME: COMPANY, **indices(scenario.objects)}
    drives = scenario.drives.values()
    return Drives(
        rate=np.array([drive.rate for drive in drives]),
        per_move=np.array([drive.per_move for drive in drives]),
        satisfaction_steps=np.array([drive.satisfaction_steps for drive in drives]),
        at_empty=np.array([drive.battery for drive in drives]),
        in_danger=np.array([drive.danger for drive in drives]),
        weight=np.array([drive.weight for drive in drives]),
        activation=np.array([drive.activation for drive in drives]),
        stimulus=np.array([stimulus.get(drive.stimulus or "", NONE) for drive in drives], np.int64),
        incentive=np.array([drive.incentive for drive in drives]),
    )


def build_needs(scenario: Scenario) -> Needs:
    """A drive that starts at zero has just been satisfied."""
    drives = scenario.drives.values()
    return Needs(
        level=np.array([drive.initial for drive in drives]),
        rest=np.array([0.0 if drive.initial else drive.satisfaction_steps for drive in drives]),
    )


def build_power(scenario: Scenario) -> Power:
    charger = np.array([item.charger for item in scenario.objects.values()], np.bool_)
    if not (battery := scenario.battery):
        return Power(charger, drain=0.0, move_budget=0.0, full=1.0, reserve=0.0)
    # On wheels a move can outlast a step, and a real trip has turns and waits, so twice is allowed.
    steps_a_move = max(1.0, scenario.room_size / (CRUISING_SPEED * scenario.step_seconds))
    budget = 2 * steps_a_move * battery.drain
    return Power(charger, battery.drain, budget, battery.full, battery.reserve)


def build_effects(scenario: Scenario) -> Effects:
    rows = [scenario.social.get(action, Effect()) for action in ACTIONS]
    first_outcome = [len(rows)]
    for item in scenario.objects.values():
        rows += item.outcomes
        first_outcome.append(len(rows))
    return Effects(
        satisfies=np.array([flags(scenario.drives, row.satisfies) for row in rows]),
        adds=np.array([[row.adds.get(drive, 0.0) for drive in scenario.drives] for row in rows]),
        chance=np.array([row.chance for row in rows]),
        first_outcome=np.array(first_outcome, np.int64),
    )


def build_script(scenario: Scenario) -> Script:
    others, social = scenario.others.values(), ACTIONS[GREET:]
    conduct = [[other.conduct.get(action, 0.0) for action in social] for other in others]
    met_socially = (drive for effect in scenario.social.values() for drive in effect.satisfies)
    return Script(
        conduct=np.array(conduct, np.float64).reshape(len(others), len(social)),
        always_accepts=np.array([other.accepts == "always" for other in others], np.bool_),
        gathers=np.array([other.gathers for other in others], np.bool_),
        remedy=np.array([_remedy(scenario, drive) for drive in scenario.drives], np.int64),
        sociable=flags(scenario.drives, met_socially),
        portable=portable(scenario),
        portables=np.flatnonzero(portable(scenario)).astype(np.int64),
    )


def build_changes(scenario: Scenario) -> Changes:
    item, changes = indices(scenario.objects), scenario.changes
    rooms = [flags(scenario.rooms, change.rooms) for change in changes]
    return Changes(
        step=np.array([change.step for change in changes], np.int64),
        item=np.array([item[change.object] for change in changes], np.int64),
        rooms=np.array(rooms, np.bool_).reshape(len(changes), len(scenario.rooms)),
    )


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
