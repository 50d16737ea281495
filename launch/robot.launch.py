"""Needs, emotions and learned behaviour on a real robot, whose drivers are already running."""

from emotion_decision.deployment.plan import planned
from emotion_decision.deployment.settings import ABOUT, Settings
from emotion_decision.launching.description import SHARED, described
from launch import LaunchDescription

DEFAULTS = {
    "scenario": None,
    "profile": None,
    **SHARED,
    "paused": False,
    "separate": False,
    "use_sim_time": False,
}


def generate_launch_description() -> LaunchDescription:
    return described(DEFAULTS, ABOUT, lambda given, say: planned(Settings(**given), say))
