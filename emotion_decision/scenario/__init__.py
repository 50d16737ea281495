"""A scenario file, read into a checked and frozen description."""

from emotion_decision.scenario.description import (
    BUILT_IN_LEARNERS,
    COMPANY,
    MAIN_ROBOT,
    MOST_LEVEL,
    SHAPES,
    Battery,
    Change,
    Drive,
    Effect,
    Fear,
    Learning,
    Object,
    Other,
    Room,
    Scenario,
    Temperament,
    Turn,
)
from emotion_decision.scenario.loading import SCENARIOS, load_scenario
from emotion_decision.scenario.settings import parse_setting

__all__ = [
    "BUILT_IN_LEARNERS",
    "COMPANY",
    "MAIN_ROBOT",
    "MOST_LEVEL",
    "SCENARIOS",
    "SHAPES",
    "Battery",
    "Change",
    "Drive",
    "Effect",
    "Fear",
    "Learning",
    "Object",
    "Other",
    "Room",
    "Scenario",
    "Temperament",
    "Turn",
    "load_scenario",
    "parse_setting",
]
