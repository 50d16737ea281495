"""The rules of a scenario that a schema cannot state."""

import math
from collections.abc import Collection, Iterator
from typing import Any

from emotion_decision.documents.origins import Key, Origins
from emotion_decision.errors import suggestion
from emotion_decision.scenario.description import BUILT_IN_LEARNERS, COMPANY, MAIN_ROBOT, Scenario
from emotion_decision.scenario.roles import role_faults

# Where a name is used, with "*" for any key or index, and what it must name.
_REFERENCES = {
    "start": "room",
    "rooms.*.doors.*": "room",
    "objects.*.rooms.*": "room",
    "others.*.start": "room",
    "changes.*.rooms.*": "room",
    "changes.*.object": "object",
    "changes.*.other": "robot",
    "learning.social_toward.*": "robot",
    "objects.*.excess.*": "drive",
    "drives.*.stimulus": "stimulus",
    "objects.*.outcomes.*.satisfies.*": "drive",
    "objects.*.outcomes.*.adds.*": "drive",
    "social.*.satisfies.*": "drive",
    "social.*.adds.*": "drive",
    "events.*.satisfies.*": "drive",
    "events.*.adds.*": "drive",
}
_THESIS_ONLY = ("rate", "exploration", "discount", "reward", "tell_apart", "grades", "by_room")
_RESERVED = {
    ("drives", "none"): "the absence of a motivation",
    ("objects", COMPANY): "the stimulus that is any other robot",
    ("others", MAIN_ROBOT): "the robot that learns",
}


def check_names(data: dict[str, Any], origins: Origins) -> None:
    """Require every name that is used to be defined."""
    for (section, name), meaning in _RESERVED.items():
        if name in data.get(section, {}):
            raise origins.error((section, name), f"'{name}' is reserved for {meaning}")

    defined: dict[str, Collection[str]] = {
        "room": data["rooms"],
        "drive": data["drives"],
        "object": data.get("objects", {}),
        "robot": data.get("others", {}),
        "stimulus": [*data.get("objects", {}), COMPANY],
    }
    for pattern, kind in _REFERENCES.items():
        for key, value in _matches(data, pattern.split("."), ()):
            name = str(key[-1] if pattern.endswith(("adds.*", "excess.*", "toward.*")) else value)
            if name not in defined[kind]:
                hint = suggestion(name, defined[kind])
                raise origins.error(key, f"there is no {kind} '{name}'; {hint}")
            if kind == "drive" and "battery" in data["drives"][name]:
                hint = "only an object with 'charger: true' can change it"
                raise origins.error(key, f"'{name}' follows the battery; {hint}")
            if kind == "drive" and "danger" in data["drives"][name]:
                raise origins.error(key, f"'{name}' follows danger, so nothing else can change it")


def _matches(node: Any, pattern: list[str], key: Key) -> Iterator[tuple[Key, Any]]:
    if not pattern:
        yield key, node
        return
    for part, child in node.items() if isinstance(node, dict) else enumerate(node):
        if pattern[0] in ("*", part):
            yield from _matches(child, pattern[1:], (*key, part))


def check_meaning(scenario: Scenario) -> None:
    """Require a scenario that a robot can live in."""
    for check in (
        _place_faults,
        _chance_faults,
        _company_faults,
        _learning_faults,
        _drive_faults,
        _battery_faults,
        role_faults,
    ):
        for key, problem in check(scenario):
            raise scenario.origins.error(key, problem)


def _place_faults(scenario: Scenario) -> Iterator[tuple[Key, str]]:
    for name, room in {**scenario.rooms, **scenario.forbidden}.items():
        if 0 < len(room.outline) < 3:
            yield ("rooms", name, "outline"), "needs at least three corners"
    if scenario.forest and (scenario.is_real_place or scenario.forbidden or scenario.others):
        yield ("forest",), "cannot have a map, outlines, poses, forbidden rooms or other robots"
    reached, frontier = {scenario.start}, [scenario.start]
    while frontier:
        new = set(scenario.rooms[frontier.pop()].doors) - reached
        reached |= new
        frontier += new
    for name, room in scenario.rooms.items():
        if name in room.doors:
            yield ("rooms", name, "doors"), "a door cannot lead to its own room"
        if name not in reached:
            yield ("rooms", name), f"cannot be reached from '{scenario.start}'; give it a door"


def _chance_faults(scenario: Scenario) -> Iterator[tuple[Key, str]]:
    for name, item in scenario.objects.items():
        total = math.fsum(outcome.chance for outcome in item.outcomes)
        if not math.isclose(total, 1, abs_tol=1e-6):
            yield ("objects", name, "outcomes"), f"the chances sum to {total:g}, not 1"


def _company_faults(scenario: Scenario) -> Iterator[tuple[Key, str]]:
    scripted = {name: other for name, other in scenario.others.items() if not other.thinks}
    conducts: dict[Key, Any] = {("others", name): other.conduct for name, other in scripted.items()}
    for index, change in enumerate(scenario.data.get("changes", [])):
        if "other" in change:
            conducts["changes", index] = change["conduct"]
            if change["other"] not in scripted:
                yield ("changes", index, "other"), "a robot with a mind has no conduct to change"
    for name in scenario.people:
        if scenario.others[name].learns:
            yield ("others", name, "learns"), "a person's mind is not simulated"
    nothing_portable = not any(item.portable for item in scenario.objects.values())
    for key, conduct in conducts.items():
        if not any(conduct.values()):
            yield (*key, "conduct"), "at least one weight must be above 0"
        for action in ("give", "steal"):
            if nothing_portable and conduct.get(action):
                yield (*key, "conduct", action), f"no object is portable to {action}"
    if scenario.learning.social_toward and not scenario.learning.tell_apart:
        yield ("learning", "tell_apart"), "'social_toward' needs robots to be told apart"


def _learning_faults(scenario: Scenario) -> Iterator[tuple[Key, str]]:
    """A setting that does nothing would pass for a result."""
    written = scenario.data.get("learning", {})
    for key in _THESIS_ONLY:
        if key in written and "learner" not in written:
            yield (
                ("learning", key),
                "only the thesis' learner has it; add 'learning.learner: thesis'",
            )
    learning = scenario.learning
    if learning.learner not in BUILT_IN_LEARNERS and {
        learning.social,
        *learning.social_toward.values(),
    } != {"q"}:
        key = "social" if learning.social != "q" else "social_toward"
        yield ("learning", key), "only the built-in learners have social algorithms"


def _drive_faults(scenario: Scenario) -> Iterator[tuple[Key, str]]:
    growths = ("rate", "per_move", "satisfaction_steps", "initial")
    for name, drive in scenario.drives.items():
        if drive.battery and not scenario.battery:
            yield ("drives", name, "battery"), "the scenario needs a 'battery' section"
        if (
            drive.danger
            and "wait" not in scenario.manners
            and scenario.learning.learner == "thesis"
        ):
            yield ("drives", name, "danger"), "fear is learned by waiting: add 'wait' to 'manners'"
        followed = "the battery" if drive.battery else "danger" if drive.danger else None
        for key in (*growths, "danger" if drive.battery else "noise"):
            if followed and getattr(drive, key):
                yield ("drives", name, key), f"does not apply to a drive that follows {followed}"


def _battery_faults(scenario: Scenario) -> Iterator[tuple[Key, str]]:
    battery = scenario.battery
    chargers = {name: item for name, item in scenario.objects.items() if item.charger}
    for name, item in chargers.items():
        if not battery:
            yield ("objects", name, "charger"), "the scenario needs a 'battery' section"
        if item.portable:
            yield ("objects", name, "portable"), "a charger cannot be portable"
    if battery and not any(item.rooms for item in chargers.values()):
        yield ("battery",), "no room has an object with 'charger: true' to charge it"
    if battery and battery.reserve >= battery.full:
        yield ("battery", "reserve"), f"must be below 'full', which is {battery.full:g}"
