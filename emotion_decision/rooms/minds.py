"""Builds a mind for a scenario, from only those parts of it that a robot could know."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from emotion_decision.mind.actions import ACTIONS, GREET
from emotion_decision.mind.bearings import Bearings
from emotion_decision.mind.fear import Caution
from emotion_decision.mind.feelings import Feelings, Temperament
from emotion_decision.mind.influence import Influence
from emotion_decision.mind.kernel import NONE, Ints
from emotion_decision.mind.options import (
    Cell,
    Options,
    Repertoire,
    cell_count,
    named_cells,
    social_actions,
)
from emotion_decision.mind.planner import beliefs
from emotion_decision.mind.planner.needs import Tracking
from emotion_decision.mind.planner.state import Outlook, Planner
from emotion_decision.mind.state import Mind
from emotion_decision.mind.thesis.learner import Tables
from emotion_decision.mind.thesis.learning import Schedule
from emotion_decision.mind.thesis.social import PLAIN_Q, SOCIAL_ALGORITHMS
from emotion_decision.rooms import building, plugins
from emotion_decision.rooms.roleplay import Follower, adviser_for, follows_a_role
from emotion_decision.scenario import MAIN_ROBOT, Scenario


def build_mind(scenario: Scenario, seed: int, robot: str = MAIN_ROBOT) -> Mind:
    """Return a mind that has learned nothing."""
    rng = building.random_stream(seed, "mind" if robot == MAIN_ROBOT else f"mind of {robot}")
    motives, robots = building.build_motives(scenario), len(scenario.robots)
    learner = Follower() if follows_a_role(scenario, robot) else _learner(scenario, rng)
    return Mind(
        learner=learner,
        steadfast=not isinstance(learner, Planner | Follower),
        motives=motives,
        feelings=Feelings(
            Temperament(**vars(scenario.temperament)),
            state=np.zeros(3),
            anger=np.zeros(robots),
            level=np.zeros(len(scenario.drives)),
            inborn_weight=motives.weight.copy(),
        ),
        bearings=build_bearings(scenario),
        repertoire=build_repertoire(scenario),
        power=building.build_power(scenario),
        caution=Caution(**vars(scenario.fear)),
        feared=np.zeros(robots, np.bool_),
        influence=_influence(scenario),
        adviser=adviser_for(scenario, robot),
        options=Options.empty(len(scenario.objects), robots),
        rng=rng,
    )


def _learner(scenario: Scenario, rng: np.random.Generator) -> Any:
    if own := plugins.find(scenario):
        return own(scenario, rng)
    return {"planner": _planner, "thesis": _tables}[scenario.learning.learner](scenario)


def _influence(scenario: Scenario) -> Influence:
    motivations = len(scenario.drives) + 1 if scenario.heeded else 0
    return Influence(
        weight=np.where(
            building.flags(scenario.robots, scenario.heeded), scenario.learning.influence, 0.0
        ),
        seen=np.zeros((motivations, len(scenario.robots), len(ACTIONS) - GREET)),
        about=np.full(2, NONE, np.int64),
        opinion=np.zeros(1),
    )


def build_bearings(scenario: Scenario) -> Bearings:
    """A robot knows the rooms, and where it can charge."""
    chargers = [name for name, item in scenario.objects.items() if item.charger]
    return Bearings(
        building.build_room_map(scenario),
        building.build_places(scenario, chargers),
        np.zeros(len(scenario.rooms), np.int64),
    )


def build_repertoire(scenario: Scenario) -> Repertoire:
    learning, tables = scenario.learning, len(table_names(scenario))
    return Repertoire(
        building.portable(scenario),
        np.array([building.flags(ACTIONS, scenario.manners_toward(r)) for r in scenario.robots]),
        np.arange(len(scenario.robots), dtype=np.int64) * learning.tell_apart,
        cell_count(len(scenario.objects), tables) if learning.by_room else NONE,
    )


def table_names(scenario: Scenario) -> tuple[str, ...]:
    """Return whom each social table is about. The nameless one is about everybody."""
    return scenario.robots if scenario.learning.tell_apart else ("",)


def table_cells(scenario: Scenario) -> list[Cell]:
    """Return what each column of the thesis learner's tables stands for."""
    rooms = list(scenario.rooms) if scenario.learning.by_room else []
    columns = named_cells(list(scenario.objects), table_names(scenario), rooms)
    return [cell for _, cell in sorted(columns)]


def _algorithms(scenario: Scenario, robots: tuple[str, ...]) -> Ints:
    names = map(scenario.learning.social_algorithm, robots)
    return np.array([SOCIAL_ALGORITHMS[name] for name in names], np.int64)


def _tables(scenario: Scenario) -> Tables:
    learning, algorithm = scenario.learning, _algorithms(scenario, table_names(scenario))
    rows, objects = len(scenario.drives) * learning.grades + 1, len(scenario.objects)
    cells = cell_count(objects, len(algorithm)) + 2 * len(scenario.rooms) * learning.by_room
    joint_tables, actions = len(algorithm) * (algorithm != PLAIN_Q).any(), social_actions(objects)
    return Tables(
        values=np.zeros((rows, cells)),
        by_reply=np.zeros((rows, joint_tables, actions, actions)),
        worst=np.zeros(cells),
        algorithm=algorithm,
        grades=learning.grades,
        schedule=Schedule(learning.steps, learning.rate, learning.exploration, learning.discount),
        rewarded_by_wellbeing=learning.reward == "wellbeing",
        chosen=np.zeros(3, np.int64),
        worth_of_the_rest=np.zeros(1),
        deeds=np.full((len(scenario.robots), len(ACTIONS) - GREET, 2), NONE, np.int64),
    )


def belief_axes(scenario: Scenario) -> dict[str, dict[str, list[Sequence[str]]]]:
    """Return the names along each axis of each of the planner's arrays."""
    items = [f"object {name}" for name in scenario.objects]
    names: dict[str, Sequence[str]] = {
        "drive": list(scenario.drives),
        "robot": scenario.robots,
        "room": list(scenario.rooms),
        "object": items,
        "destination": [*items, "anywhere"],
        "source": [*beliefs.PLAIN_SOURCES, *items],
        **beliefs.FIXED_AXES,
    }
    return {
        part: {name: [names[axis] for axis in axes.split()] for name, axes in arrays.items()}
        for part, arrays in beliefs.AXES.items()
    }


def _planner(scenario: Scenario) -> Planner:
    parts: dict[str, Any] = {
        part: {name: np.zeros([*map(len, axes)]) for name, axes in arrays.items()}
        for part, arrays in belief_axes(scenario).items()
    }
    drives, objects = len(scenario.drives), len(scenario.objects)
    return Planner(
        beliefs.Beliefs(
            beliefs.Effects(**parts["effects"]),
            beliefs.Rhythms(**parts["rhythms"]),
            beliefs.Neighbours(**parts["neighbours"]),
            beliefs.Efforts(**parts["efforts"]),
        ),
        Tracking(
            **{
                name: np.zeros(drives)
                for name in ("reading", "level", "floor", "rested", "rest_left")
            },
            growing=np.zeros(drives, np.bool_),
            felt=np.zeros(drives, np.bool_),
        ),
        Outlook(
            **{name: np.zeros(objects) for name in ("reach", "moves")},
            **{name: np.zeros(drives) for name in ("wait", "covered", "foreseen")},
            **{name: np.zeros(beliefs.REPLIES) for name in ("relief", "harm", "gains")},
            lost=np.full(1, NONE, np.int64),
            motive=np.zeros(beliefs.REPLIES, np.int64),
        ),
        motivation=np.full(1, NONE, np.int64),
        cornered=np.zeros(1, np.int64),
        unfaded=np.zeros(1),
        alone=np.zeros(1),
        welcome=np.ones(len(scenario.robots)),
        haunt=np.zeros(1, np.int64),
        last_done=np.full(len(scenario.robots), NONE, np.int64),
        algorithm=_algorithms(scenario, scenario.robots),
    )
