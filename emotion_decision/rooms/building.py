"""Turns a scenario's names and settings into the arrays that the mind and the worlds work on."""

from collections.abc import Iterable
from dataclasses import asdict

import numpy as np

from emotion_decision.mind.actions import ACTIONS, GREET
from emotion_decision.mind.deciding import Mind
from emotion_decision.mind.drives import COMPANY, Drives, Needs, follow_battery
from emotion_decision.mind.kernel import NONE, Flags
from emotion_decision.mind.learning import Schedule
from emotion_decision.mind.options import Options, Repertoire, cell_count
from emotion_decision.mind.places import Places, RoomMap, mark
from emotion_decision.mind.reserve import Power
from emotion_decision.rooms.conduct import Script
from emotion_decision.rooms.effects import Effects
from emotion_decision.rooms.world import Battery, Changes, Robots, World
from emotion_decision.scenario import COMPANY as COMPANY_NAME
from emotion_decision.scenario import Effect, Scenario

CRUISING_SPEED = 0.375
"""In metres a second: the usual room in the usual step."""


def indices(names: Iterable[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}


def flags(names: Iterable[str], chosen: Iterable[str]) -> Flags:
    """Return which of `names` are among `chosen`."""
    wanted = set(chosen)
    return np.array([name in wanted for name in names], np.bool_)


def random_stream(seed: int, purpose: str) -> np.random.Generator:
    """Return a generator that depends on the seed and on nothing that others draw."""
    return np.random.default_rng([seed, *purpose.encode()])


def build_mind(scenario: Scenario, seed: int) -> Mind:
    """Return a mind that has learned nothing. It knows the rooms and where it can charge."""
    objects = scenario.objects
    return Mind(
        values=np.zeros((len(scenario.drives) + 1, cell_count(len(objects)))),
        known=build_places(scenario, [name for name, item in objects.items() if item.charger]),
        last_visit=np.zeros(len(scenario.rooms), np.int64),
        room_map=build_room_map(scenario),
        repertoire=Repertoire(_portable(scenario), flags(ACTIONS, scenario.manners)),
        power=build_power(scenario),
        schedule=Schedule(**asdict(scenario.learning)),
        options=Options.empty(len(objects), len(scenario.others)),
        rng=random_stream(seed, "mind"),
    )


def build_world(scenario: Scenario, seed: int) -> World:
    """Return the room world as it is before the first step."""
    room = indices(scenario.rooms)
    starts = [*(other.start for other in scenario.others.values()), scenario.start]
    level, rest = (np.tile(row, (len(starts), 1)) for row in build_needs(scenario))
    held = np.zeros((len(starts), len(scenario.objects)), np.bool_)
    drives, power = build_drives(scenario), build_power(scenario)
    charge = scenario.initial_charge
    follow_battery(drives, Needs(level[-1], rest[-1]), charge, power.full)
    return World(
        room_map=build_room_map(scenario),
        drives=drives,
        effects=build_effects(scenario),
        script=build_script(scenario),
        changes=build_changes(scenario),
        power=power,
        charge_rate=scenario.battery.charge if scenario.battery else 0.0,
        places=build_places(scenario, scenario.objects),
        robots=Robots(np.array([room[start] for start in starts], np.int64), level, rest, held),
        battery=Battery(np.array([charge]), np.zeros(1), np.zeros(1, np.bool_)),
        company=np.zeros(len(scenario.others), np.bool_),
        rng=random_stream(seed, "world"),
    )


def build_room_map(scenario: Scenario) -> RoomMap:
    index = indices(scenario.rooms)
    return RoomMap.from_doors(
        [[index[to] for to in room.doors] for room in scenario.rooms.values()]
    )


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
        weight=np.array([drive.weight for drive in drives]),
        activation=np.array([drive.activation for drive in drives]),
        stimulus=np.array([stimulus.get(drive.stimulus or "", NONE) for drive in drives], np.int64),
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
        remedy=np.array([_remedy(scenario, drive) for drive in scenario.drives], np.int64),
        sociable=flags(scenario.drives, met_socially),
        portable=_portable(scenario),
        portables=np.flatnonzero(_portable(scenario)).astype(np.int64),
    )


def build_changes(scenario: Scenario) -> Changes:
    item, changes = indices(scenario.objects), scenario.changes
    rooms = [flags(scenario.rooms, change.rooms) for change in changes]
    return Changes(
        step=np.array([change.step for change in changes], np.int64),
        item=np.array([item[change.object] for change in changes], np.int64),
        rooms=np.array(rooms, np.bool_).reshape(len(changes), len(scenario.rooms)),
    )


def _portable(scenario: Scenario) -> Flags:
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
