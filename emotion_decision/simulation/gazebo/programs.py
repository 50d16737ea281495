"""Finds Gazebo and a bridge to it, and writes the files that they run on."""

import os
import shutil
import sys
from pathlib import Path

from ruamel.yaml import YAML

from emotion_decision.body.places import build_place
from emotion_decision.errors import InputError
from emotion_decision.scenario import Scenario
from emotion_decision.simulation.gazebo import bindings
from emotion_decision.simulation.gazebo.bridging import bridge_config
from emotion_decision.simulation.gazebo.names import MESH_FILE
from emotion_decision.simulation.gazebo.scenery import parts_of, wavefront
from emotion_decision.simulation.gazebo.sdf import gui_config, world_sdf
from emotion_decision.simulation.settings import in_lockstep

SQUARES_ONLY = "Gazebo's worlds are built of square rooms, and this is a real place"
HOW_TO_GET_GAZEBO = (
    "With ROS 2, install ros-$ROS_DISTRO-ros-gz. Without, install micromamba, mamba or conda, "
    "then run 'make clean demo'."
)
CAUSES = {
    "Unable to create the rendering window|Rendering will not be possible": (
        "it cannot render. It needs OpenGL 3.3, which Mesa provides in software (libegl-mesa0 and "
        "libgl1-mesa-dri). --simulator planar needs none"
    ),
    "could not connect to display": "it cannot reach the screen. --headless needs none",
}
WORLD_FILE, GUI_FILE, BRIDGE_FILE = "world.sdf", "gui.config", "bridge.yaml"
FILES = (WORLD_FILE, MESH_FILE, GUI_FILE, BRIDGE_FILE)


def search_path() -> str:
    """A conda environment has Gazebo beside Python, whether or not it is activated."""
    return os.pathsep.join([os.environ.get("PATH", os.defpath), str(Path(sys.prefix, "bin"))])


def ros_gz_bridge() -> Path | None:
    prefixes = filter(None, os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep))
    programs = (Path(prefix, "lib/ros_gz_bridge/parameter_bridge") for prefix in prefixes)
    return next(filter(Path.is_file, programs), None)


def missing() -> str | None:
    """Say what is lacking to run Gazebo, if anything is."""
    if not shutil.which("gz", path=search_path()):
        return "Gazebo is not installed"
    if not ros_gz_bridge() and not bindings.installed():
        return "neither ros_gz_bridge nor Gazebo's Python bindings are installed"
    return None


def write_files(scenario: Scenario, folder: Path, speed: float = 1.0) -> None:
    if scenario.is_real_place:
        raise InputError(f"{scenario.path}: {SQUARES_ONLY}")
    (folder / WORLD_FILE).write_text(world_sdf(scenario, speed), encoding="utf-8")
    (folder / MESH_FILE).write_text(wavefront(parts_of(build_place(scenario))), encoding="utf-8")
    (folder / GUI_FILE).write_text(gui_config(scenario), encoding="utf-8")
    YAML().dump(bridge_config(scenario, lockstep=in_lockstep(speed)), folder / BRIDGE_FILE)
