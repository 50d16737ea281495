"""A behaviour by name."""

from emotion_decision.mind.actions import ACTIONS, GREET, Behaviour
from emotion_decision.scenario import Scenario


def in_words(scenario: Scenario, behaviour: Behaviour) -> tuple[str, str, str]:
    """Return the action, its target and its item."""
    action, target, item = behaviour
    targets = scenario.robots if action >= GREET else scenario.objects
    return ACTIONS[action], [*targets, ""][target], [*scenario.objects, ""][item]


def label(scenario: Scenario, behaviour: Behaviour) -> str:
    return " ".join(filter(None, in_words(scenario, behaviour)))
