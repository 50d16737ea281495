"""The names that the generated world, the bridge and the world node agree on."""

import re

from emotion_decision.scenario import MAIN_ROBOT

WORLD = "scenario"
MESH_FILE = "building.obj"
CONTROL_SERVICE = f"/world/{WORLD}/control"
BATTERY = f"/model/{MAIN_ROBOT}/battery/battery"

# ROS topics, within the simulation's namespace.
RAW_BATTERY = "sim/battery"
CHARGER = {True: "sim/charger/start", False: "sim/charger/stop"}
EXPRESSION = "expression"
CHANGE = "sim/change"
FLIGHT = "sim/flight"


def robot_model(robot: str) -> str:
    return robot if robot == MAIN_ROBOT else f"{MAIN_ROBOT}_{robot}"


def robot_topic(robot: str, name: str) -> str:
    return f"/model/{robot_model(robot)}/{name}"


def range_topic(side: str) -> str:
    return f"sim/range/{side}"


def object_model(name: str, number: int) -> str:
    """An object's name is free text, and a model's is part of topics and requests."""
    return f"object_{number}_{re.sub(r'[^A-Za-z0-9]+', '_', name)}"
