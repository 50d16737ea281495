"""A scenario file, read into a checked and frozen description."""

from emotion_decision.scenario.description import (
    COMPANY,
    MAIN_ROBOT,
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
)
from emotion_decision.scenario.files import SCHEMA_FILE, shipped_scenarios
from emotion_decision.scenario.loading import load_scenario
from emotion_decision.scenario.settings import parse_setting

__all__ = [
    "COMPANY",
    "MAIN_ROBOT",
    "SCHEMA_FILE",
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
    "load_scenario",
    "parse_setting",
    "shipped_scenarios",
]
