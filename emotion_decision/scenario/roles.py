"""Loads the roles that a scenario names, and checks that a robot there can play them."""

from collections.abc import Iterator
from typing import Any

from emotion_decision.documents.origins import Key, Origins
from emotion_decision.documents.spreadsheet import word
from emotion_decision.errors import InputError, suggestion
from emotion_decision.roles import Role, load_role
from emotion_decision.roles.cues import SERVE, Scene, cues
from emotion_decision.roles.inputs import Quantity
from emotion_decision.scenario.description import BUILT_IN_LEARNERS, Scenario
from emotion_decision.scenario.wiring import TARGETS


def role_in(section: dict[str, Any], key: Key, origins: Origins) -> Role | None:
    """Return the role of the section at `key`, if it names one."""
    if not section.get("role"):
        return None
    try:
        return load_role(section["role"], origins.path((*key, "role"), "."))
    except InputError as error:
        raise origins.error((*key, "role"), str(error)) from None


def role_faults(scenario: Scenario) -> Iterator[tuple[Key, str]]:
    learning = scenario.learning
    if learning.role and learning.learner not in BUILT_IN_LEARNERS:
        yield ("learning", "role"), "only the built-in learners can start from a role"
    roles: dict[Key, Role | None] = {("learning", "role"): learning.role}
    for name, other in scenario.others.items():
        roles["others", name, "role"] = other.role
        if other.role and other.person:
            yield ("others", name, "role"), "a person's mind is not simulated"
    for key, role in roles.items():
        for problem in _misfits(role, scenario) if role else ():
            yield key, problem


def _misfits(role: Role, scenario: Scenario) -> Iterator[str]:
    told = {word(name): value for name, value in cues(scenario.cast, Scene()).items()}
    for each in role.inputs:
        if each.name not in told:
            hint = suggestion(each.name, told)
            yield f"its input '{each.name}' is nothing that a robot here knows; {hint}"
        if isinstance(each, Quantity) and isinstance(told[each.name], str):
            yield f"its input '{each.name}' is a number, and a robot's is a word"
        if not isinstance(each, Quantity) and not isinstance(told[each.name], str):
            yield f"its input '{each.name}' is a word, and a robot's is a number"

    targets = {"": (), "objects": scenario.objects, "others": scenario.robots}
    possible = {SERVE, *TARGETS}
    possible |= {word(f"{action} {it}") for action, kind in TARGETS.items() for it in targets[kind]}
    possible |= {
        word(f"{action} {robot} {item}")
        for action in ("give", "steal")
        for robot in scenario.robots
        for item in scenario.objects
    }
    for decision in role.decisions:
        if decision not in possible:
            hint = suggestion(decision, sorted(possible, key=lambda each: (len(each), each)))
            yield f"its decision '{decision}' is nothing that a robot here can do; {hint}"
