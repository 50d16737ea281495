"""A robot with needs and emotions, in Gazebo or the planar simulator."""

from contextlib import AbstractContextManager
from typing import Any

from emotion_decision.launching.description import SHARED, described
from emotion_decision.launching.plan import Plan, Say
from emotion_decision.launching.settings import parse_number
from emotion_decision.simulation.plan import planned
from emotion_decision.simulation.settings import ABOUT, Settings, parse_speed
from launch import LaunchDescription

DEFAULTS = {
    "scenario": Settings.scenario,
    "simulator": "",
    "profile": "",
    "speed": "1",
    "duration": "0",
    **SHARED,
    "headless": False,
    "untrained": False,
    "bare": False,
    "separate": True,
    "network": False,
    "use_sim_time": True,
}


def generate_launch_description() -> LaunchDescription:
    return described(DEFAULTS, ABOUT, plan)


def plan(given: dict[str, Any], say: Say) -> AbstractContextManager[Plan]:
    numbers = {
        "speed": parse_speed(given["speed"]),
        "duration": parse_number("duration", given["duration"], float),
    }
    return planned(Settings(**given | numbers), say)
