"""Turns a profile file into its description."""

import math
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from emotion_decision.documents.origins import Origins
from emotion_decision.documents.schema import check_shape
from emotion_decision.documents.shelf import Shelf, merged
from emotion_decision.profile import description as parts
from emotion_decision.profile.description import Profile
from emotion_decision.scenario import Scenario, load_scenario

PROFILES = Shelf("profile", ".yaml", "'extends' and 'topics'")
SIMULATED = "simulated"
QUADROTOR = "quadrotor"
"""The profiles of the robots that `sim` builds."""

_USUAL_ACTIONS = {"nav2": ("dock_robot", "undock_robot"), "create3": ("dock", "undock")}
_PLAIN_TWIST_IN_NAV2 = ("humble", "iron", "jazzy")


def load_profile(source: str | Path) -> Profile:
    """Read a file, or a shipped profile by name. Whatever it leaves out is as in `generic`."""
    path = PROFILES.find(source)
    own, own_origins = PROFILES.read(path)
    check_shape(own, own_origins, PROFILES.schema_file)
    usual, usual_origins = PROFILES.read(PROFILES.shipped()["generic"])
    data, origins = merged(usual, own), Origins({**usual_origins, **own_origins})

    footprint = data.pop("footprint")
    is_round = not isinstance(footprint, list)
    sections = {
        "topics": parts.Topics(**data["topics"]),
        "frames": parts.Frames(**data["frames"]),
        "lidar": parts.Mount(**data["lidar"]),
        "limits": parts.Limits(**{key: float(value) for key, value in data["limits"].items()}),
        "navigation": parts.Navigation(**data["navigation"]),
        "docking": _docking(data["docking"]),
        "imitation": parts.Imitation(**data["imitation"]),
    }
    if data["stamped_cmd_vel"] == "as_nav2":
        data["stamped_cmd_vel"] = os.environ.get("ROS_DISTRO") not in _PLAIN_TWIST_IN_NAV2
    profile = Profile(
        **data | sections | {"retries": int(data["retries"])},
        name=path.stem,
        is_simulated=path.resolve() in map(PROFILES.shipped().get, (SIMULATED, QUADROTOR)),
        radius=float(footprint) if is_round else max(math.hypot(*corner) for corner in footprint),
        is_round=is_round,
        path=path.resolve(),
        origins=origins,
    )
    _check_meaning(profile)
    return profile


def simulated_profile(scenario: Scenario) -> Profile:
    return load_profile(PROFILES.shipped()[QUADROTOR if scenario.forest else SIMULATED])


def fitted(scenario: Scenario, profile: Profile) -> Scenario:
    """Lengthen the step for a slow robot. Its battery keeps the same rates in seconds."""
    stretch = profile.least_step_seconds / scenario.step_seconds
    if stretch <= 1:
        return scenario
    settings = {"step_seconds": profile.least_step_seconds}
    if battery := scenario.battery:
        settings["battery.drain"] = min(0.5, battery.drain * stretch)
        settings["battery.charge"] = min(1.0, battery.charge * stretch)
    return load_scenario(scenario, settings)


def _docking(written: dict[str, Any]) -> parts.Docking:
    docking, (dock, undock) = parts.Docking(**written), _USUAL_ACTIONS.get(written["by"], ("", ""))
    return replace(
        docking,
        dock_action=docking.dock_action or dock,
        undock_action=docking.undock_action or undock,
    )


def _check_meaning(profile: Profile) -> None:
    error, topics = profile.origins.error, vars(profile.topics)
    for key, name in topics.items():
        first = next(other for other in topics if topics[other].lstrip("/") == name.lstrip("/"))
        if first != key:
            raise error(("topics", key), f"'{name}' is also 'topics.{first}'; they must differ")
    if profile.radius < 0.03:
        raise error(("footprint",), "is under 3 cm; give it in metres")
    if profile.lidar.own_body > profile.radius:
        raise error(("lidar", "own_body"), "reaches beyond the footprint, and would hide obstacles")
