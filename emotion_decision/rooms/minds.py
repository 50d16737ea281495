"""Builds a mind for a scenario, from only those parts of it that a robot could know."""

import numpy as np

from emotion_decision.mind.actions import ACTIONS
from emotion_decision.mind.bearings import Bearings
from emotion_decision.mind.fear import Caution
from emotion_decision.mind.options import Options, Repertoire, cell_count, social_actions
from emotion_decision.mind.state import Mind
from emotion_decision.mind.thesis.learner import Tables
from emotion_decision.mind.thesis.learning import Schedule
from emotion_decision.mind.thesis.social import PLAIN_Q, SOCIAL_ALGORITHMS
from emotion_decision.rooms import building
from emotion_decision.scenario import Scenario


def build_mind(scenario: Scenario, seed: int) -> Mind:
    """Return a mind that has learned nothing."""
    return Mind(
        learner=build_tables(scenario),
        bearings=build_bearings(scenario),
        repertoire=build_repertoire(scenario),
        power=building.build_power(scenario),
        caution=Caution(**vars(scenario.fear)),
        feared=np.zeros(len(scenario.robots), np.bool_),
        options=Options.empty(len(scenario.objects), len(scenario.robots)),
        rng=building.random_stream(seed, "mind"),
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
    table = np.arange(len(scenario.robots), dtype=np.int64) * scenario.learning.tell_apart
    return Repertoire(building.portable(scenario), building.flags(ACTIONS, scenario.manners), table)


def table_names(scenario: Scenario) -> tuple[str, ...]:
    """Return whom each social table is about. The nameless one is about everybody."""
    return scenario.robots if scenario.learning.tell_apart else ("",)


def build_tables(scenario: Scenario) -> Tables:
    learning, objects, tables = scenario.learning, len(scenario.objects), len(table_names(scenario))
    motivations, cells = len(scenario.drives) + 1, cell_count(objects, tables)
    algorithm = np.full(tables, SOCIAL_ALGORITHMS.index(learning.social), np.int64)
    joint_tables, actions = tables * (algorithm != PLAIN_Q).any(), social_actions(objects)
    return Tables(
        values=np.zeros((motivations, cells)),
        by_reply=np.zeros((motivations, joint_tables, actions, actions)),
        worst=np.zeros(cells),
        algorithm=algorithm,
        schedule=Schedule(learning.steps, learning.rate, learning.exploration, learning.discount),
        rewarded_by_wellbeing=learning.reward == "wellbeing",
        chosen=np.zeros(2, np.int64),
        worth_of_the_rest=np.zeros(1),
    )
