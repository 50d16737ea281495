"""Needs, emotions and learned behaviour for mobile robots. `docs/python.md` describes the API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from emotion_decision.errors import InputError
    from emotion_decision.experiments.life import Life
    from emotion_decision.mind.actions import ACTIONS, Behaviour
    from emotion_decision.mind.options import Cell
    from emotion_decision.mind.situation import Situation
    from emotion_decision.nodes.acts import Cue
    from emotion_decision.roles import Role, load_role
    from emotion_decision.rooms.plugins import Learner
    from emotion_decision.rooms.tally import Tally
    from emotion_decision.scenario import Scenario, load_scenario
    from emotion_decision.teaching.lesson import teach

__all__ = [
    "ACTIONS",
    "Behaviour",
    "Cell",
    "Cue",
    "InputError",
    "Learner",
    "Life",
    "Role",
    "Scenario",
    "Situation",
    "Tally",
    "load_role",
    "load_scenario",
    "teach",
]

_HOMES = {
    "ACTIONS": "mind.actions",
    "Behaviour": "mind.actions",
    "Learner": "rooms.plugins",
    "Situation": "mind.situation",
    "Cell": "mind.options",
    "Cue": "nodes.acts",
    "InputError": "errors",
    "Life": "experiments.life",
    "Role": "roles",
    "load_role": "roles",
    "teach": "teaching.lesson",
    "Scenario": "scenario",
    "Tally": "rooms.tally",
    "load_scenario": "scenario",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command starts quickly."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
