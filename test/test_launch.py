"""Upstream's own tools, where they are installed."""

import shutil
import subprocess
from pathlib import Path

import pytest

pytest.importorskip("ros2launch", reason="ros2 launch comes with a ROS 2 installation")
pytest.importorskip("ros2topic", reason="ros2 topic comes with a ROS 2 installation")

from nav_msgs.msg import Odometry
from support.bases import Base
from support.commands import alive

from emotion_decision.memory import load_memory
from emotion_decision.nodes.messages import Decision
from emotion_decision.simulation.gazebo import programs

ROS2 = shutil.which("ros2")
LAUNCH = (ROS2, "launch", Path(__file__).parents[1] / "launch/sim.launch.py")


@pytest.mark.parametrize("simulator", ["planar", "gazebo"])
def test_launch_echo_and_ctrl_c(graph, start, tmp_path, simulator):
    if simulator == "gazebo" and not programs.ros_gz_bridge():
        pytest.skip("ros_gz_bridge is not installed")
    memory = tmp_path / "memory.json"
    places = graph.record(
        "lab/odom", lambda m: abs(complex(m.pose.pose.position.x, m.pose.pose.position.y)), Odometry
    )
    launch = start(
        *LAUNCH, f"simulator:={simulator}", "headless:=true", "namespace:=lab", f"memory:={memory}"
    )
    graph.until(lambda: places and places[-1] > 0.3)

    echo = [ROS2, "topic", "echo", "--no-daemon", "--spin-time", "3", "--once", "/lab/drives"]
    assert "name: energy" in subprocess.check_output(echo, text=True, timeout=60)

    children = launch.children()
    assert len(children) == (9 if simulator == "gazebo" else 7)
    launch.press_ctrl_c()
    assert launch.wait() == 0
    assert not alive(children)
    assert f"memory saved to {memory}" in launch.output
    assert load_memory(memory).age >= 2000


def test_a_bad_scenario_ends_the_launch_with_status_2(start, write):
    launch = start(*LAUNCH, f"scenario:={write('rom: 1')}")
    assert launch.wait() == 2
    assert "scenario.yaml:1: rom: unknown key" in launch.output
    assert "Traceback" not in launch.output


def test_a_robot_is_launched_and_a_node_that_dies_is_started_again(graph, start, tmp_path):
    base, file = Base(graph, namespace="one/"), LAUNCH[2].with_name("robot.launch.py")
    base.percentage, memory = 0.1, tmp_path / "memory.json"
    given = ("scenario:=home", "profile:=generic", "namespace:=one", f"memory:={memory}")
    minds = graph.record("one/behaviour", lambda m: Decision.unpack(m).step_id.partition("-")[0])
    launch = start(*LAUNCH[:2], file, *given)
    graph.until(lambda: minds)
    launch.child("perception").kill()
    graph.until(lambda: len(set(minds)) > 1)
    base.until_moving()
    children = launch.children()
    launch.press_ctrl_c()
    assert launch.wait() == 0
    base.until_still()
    assert (alive(children), load_memory(memory).from_robot) == ([], True)
