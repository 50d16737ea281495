"""How a scenario's senses and acts are wired to ROS. Types are names here, and are found later."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from emotion_decision.documents.origins import Key, Origins
from emotion_decision.errors import suggestion

MEANS = ("publish", "call", "goal", "run")
TARGETS = {
    **dict.fromkeys(("stay", "explore"), ""),
    **dict.fromkeys(("use", "take", "go_to"), "objects"),
    **dict.fromkeys(("greet", "wait", "hit", "steal", "give"), "others"),
}
"""The section that each action's target comes from."""

OPERATOR_EVENTS = {
    "operator_greeting": {
        "topic": "operator/greet",
        "type": "std_msgs/Empty",
        "counts_as": "greet",
    },
    "operator_scolding": {"topic": "operator/scold", "type": "std_msgs/Empty", "counts_as": "hit"},
}
"""Every scenario has these."""

_PLACEHOLDER = re.compile(r"\{(action|target|room)\}")


@dataclass(frozen=True)
class Gauge:
    """The field of a topic that a drive follows."""

    topic: str
    type: str
    between: tuple[float, float]  # the readings at which the drive is 0, and `level`
    field: str = "data"
    level: float = 10.0

    def drive_level(self, reading: float) -> float:
        met, worst = self.between
        return self.level * min(1.0, max(0.0, (reading - met) / (worst - met)))


@dataclass(frozen=True)
class Trigger:
    """The messages that make an event."""

    topic: str
    type: str
    field: str = ""
    equals: bool | float | str | None = None
    above: float | None = None
    by: str = ""  # the field that says who did it
    counts_as: str = ""  # a social action

    def fires(self, value: Any) -> bool:
        if self.equals is not None:
            return bool(value == self.equals)
        return bool(value if self.above is None else value > self.above)


@dataclass(frozen=True)
class Senses:
    detections: str = ""
    detections_3d: str = ""
    persons: str = ""
    least_score: float = 0.5


@dataclass(frozen=True)
class Act:
    means: str
    name: str  # of the topic, service, action or function
    type: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)
    timeout: float = 30.0

    def filled(self, words: Mapping[str, str]) -> Any:
        """Return `values` with each `{action}`, `{target}` and `{room}` replaced."""

        def fill(value: Any) -> Any:
            if isinstance(value, Mapping):
                return {key: fill(child) for key, child in value.items()}
            if isinstance(value, list):
                return list(map(fill, value))
            if isinstance(value, str):
                return _PLACEHOLDER.sub(lambda match: words[match[1]], value)
            return value

        return fill(self.values)


def gauge(written: Mapping[str, Any]) -> Gauge:
    return Gauge(**{**written, "between": tuple(written["between"])})


def trigger(written: Mapping[str, Any]) -> Trigger:
    return Trigger(**{k: v for k, v in written.items() if k not in ("satisfies", "adds")})


def act(written: Mapping[str, Any]) -> Act:
    means = next(key for key in MEANS if key in written)
    return Act(means, written[means], **{k: v for k, v in written.items() if k != means})


def check_wiring(data: Mapping[str, Any], origins: Origins) -> None:
    for faults in (_act_faults, _sense_faults):
        for key, problem in faults(data):
            raise origins.error(key, problem)


def _act_faults(data: Mapping[str, Any]) -> Iterator[tuple[Key, str]]:
    for label, written in data.get("acts", {}).items():
        key, (action, _, target) = ("acts", label), label.partition(" ")
        if action not in TARGETS:
            yield key, f"there is no action '{action}'; {suggestion(action, TARGETS)}"
        if target and target not in (targets := data.get(TARGETS[action], {})):
            yield key, f"there is no '{target}' to {action}; {suggestion(target, targets)}"
        if sum(means in written for means in MEANS) != 1:
            yield key, "needs exactly one of 'publish', 'call', 'goal' and 'run'"
        if ("type" in written) == ("run" in written):
            yield key, "'publish', 'call' and 'goal' need a 'type', and 'run' takes none"


def _sense_faults(data: Mapping[str, Any]) -> Iterator[tuple[Key, str]]:
    for name, drive in data["drives"].items():
        if "follows" in drive and len(set(drive["follows"]["between"])) == 1:
            yield ("drives", name, "follows", "between"), "needs two different readings"
        if "follows" in drive and ("battery" in drive or "danger" in drive):
            yield ("drives", name, "follows"), "a drive follows one thing only"
    for name, event in data.get("events", {}).items():
        tests = {"equals", "above"} & set(event)
        if len(tests) > 1 or (tests and "field" not in event):
            yield ("events", name), "give a 'field', and either 'equals' or 'above'"
        if ("counts_as" in event) == ("satisfies" in event or "adds" in event):
            yield ("events", name), "needs either 'counts_as', or 'satisfies' and 'adds'"
