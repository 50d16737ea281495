"""Everything on the ROS graph that a scenario and a profile ask for."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from emotion_decision.nodes.acts import act_type
from emotion_decision.nodes.eyes import sense_types
from emotion_decision.nodes.feelers import gauge_reader, trigger_reader
from emotion_decision.nodes.servers import action_types
from emotion_decision.profile import Profile
from emotion_decision.scenario import Scenario


class Wire(NamedTuple):
    key: str  # in the scenario
    means: str  # "listen", or an act's
    name: str
    kind: Any


def wires(scenario: Scenario, profile: Profile) -> Iterator[Wire]:
    """Raises `InputError` for a type that is not installed, or a field that it does not have."""
    for name, drive in scenario.drives.items():
        if gauge := drive.follows:
            yield Wire(
                f"drives.{name}", "listen", gauge.topic, gauge_reader(scenario, name, gauge)[0]
            )
    for name in scenario.data.get("events", {}):
        trigger = scenario.events[name].trigger
        yield Wire(
            f"events.{name}", "listen", trigger.topic, trigger_reader(scenario, name, trigger)[0]
        )
    if not profile.is_simulated:
        for sense, kind in sense_types(scenario).items():
            yield Wire(f"senses.{sense}", "listen", getattr(scenario.senses, sense), kind)
        for label, act in scenario.acts.items():
            yield Wire(f"acts.{label}", act.means, act.name, act_type(scenario, label))


def check_types(scenario: Scenario, profile: Profile) -> None:
    action_types(profile, charges=bool(scenario.battery))
    list(wires(scenario, profile))
