"""The body against action servers of Nav2's and the Create 3's own types, and against tf2."""

import pytest

for package in ("nav2_msgs", "irobot_create_msgs"):
    pytest.importorskip(package, reason=f"{package} comes with a ROS 2 installation")

import math

from geometry_msgs.msg import TransformStamped, Twist
from irobot_create_msgs.action import Dock, Undock
from irobot_create_msgs.msg import DockStatus
from nav2_msgs.action import DockRobot, NavigateToPose, UndockRobot
from std_msgs.msg import String
from support.bases import AHEAD, Base, body_on_a_base
from support.commands import COMMAND, run_json
from support.servers import Server

from emotion_decision.body.geometry import STILL, Velocity
from emotion_decision.body.steps import Result, Step
from emotion_decision.nodes import goals
from emotion_decision.nodes.messages import Percept
from emotion_decision.nodes.perception import PerceptionNode
from emotion_decision.nodes.robot_messages import write_twist

PROFILE = "navigation: {by: nav2}\ndocking: {by: nav2}\nretries: 0\n"
PLACE = """
step_seconds: 1
rooms: {hall: {at: [0, 0, 0], doors: [living_room]}, living_room: {at: [3, 0, 0]}}
battery: {}
drives: {energy: {battery: 8}}
objects: {charger: {rooms: [hall], at: [0, 1, 0], charger: true}}
"""
CHARGE = Step("use", "hall", "charger", target_at=0.6 + 1j)


class Stack:
    def __init__(self, graph, write, profile=PROFILE, **navigation):
        self.navigate = Server(graph, NavigateToPose, "navigate_to_pose", **navigation)
        self.dock = Server(graph, DockRobot, "dock_robot")
        self.undock = Server(graph, UndockRobot, "undock_robot")
        self.profile = write(f"{profile}localisation: none", "robot.yaml")
        self.files = {"scenario": write(PLACE), "profile": self.profile}
        self.wanted = Velocity(9.0, 0.0)
        command = graph.node.create_publisher(Twist, "cmd_vel_ungated", 10).publish
        graph.node.create_timer(0.05, lambda: command(write_twist(self.wanted, Twist())))


def test_nav2s_commands_pass_the_gate_and_only_for_a_goal_of_ours(graph, write):
    stack = Stack(graph, write)
    _, base, mind = body_on_a_base(graph, **stack.files)
    assert base.stays_still()
    mind.order(AHEAD)
    base.until_speed(0.3)
    pose = stack.navigate.goals[0].pose
    assert (pose.header.frame_id, pose.pose.position.x) == ("map", 3)
    base.ranges = [0.25] * 360
    assert base.stays_still(0.3)
    for x in (0.6, 1.2, 1.8, 2.4, 3.0):
        base.at = complex(x)
        graph.pause(0.15)
    assert mind.result() is Result.DONE


def test_a_rejected_goal_is_tried_again_and_then_is_a_failure(graph, write):
    stack = Stack(graph, write, PROFILE.replace("retries: 0", "retries: 1"), accepts=False)
    _, _, mind = body_on_a_base(graph, **stack.files)
    mind.order(AHEAD)
    assert (mind.result(), len(stack.navigate.goals)) == (Result.FAILED, 2)


def test_an_aborted_goal_is_a_failure(graph, write):
    stack = Stack(graph, write)
    _, base, mind = body_on_a_base(graph, **stack.files)
    mind.order(AHEAD)
    stack.navigate.end(0, "abort")
    assert (mind.result(), base.stays_still(0.3)) == (Result.FAILED, True)


@pytest.mark.parametrize("cause", ["no answer", "another step", "pause", "stop"])
def test_a_goal_that_is_accepted_late_is_cancelled(graph, write, monkeypatch, cause):
    stack = Stack(graph, write, at_once=False)
    _, base, mind = body_on_a_base(graph, **stack.files)
    mind.order(AHEAD)
    graph.until(lambda: stack.navigate.goals)
    if cause == "no answer":
        monkeypatch.setattr(goals, "ANSWER_SECONDS", 0.0)
        assert mind.result() is Result.FAILED
    elif cause == "another step":
        mind.order(Step("stay", "hall"))
        assert mind.result() is Result.DONE
    else:
        graph.call(cause)
    stack.navigate.answer()
    graph.until(lambda: stack.navigate.asked_to_cancel)
    assert base.stays_still(0.3)


def test_a_goal_that_is_accepted_as_the_program_ends_is_cancelled(graph, write, start, tmp_path):
    stack, base = Stack(graph, write, at_once=False), Base(graph)
    options = ("--profile", stack.profile, "--memory", tmp_path / "memory.json")
    base.percentage, base.at = 0.1, 3 + 0j
    modes = graph.record("mode", lambda message: message.data, String)
    robot = start(*COMMAND, "robot", stack.files["scenario"], *options)
    graph.until(lambda: stack.navigate.goals)
    robot.press_ctrl_c()
    graph.until(lambda: "stopped" in modes)
    stack.navigate.answer()
    graph.until(lambda: stack.navigate.asked_to_cancel)
    stack.navigate.end(0, "canceled")
    graph.until(lambda: robot.popen.poll() is not None)
    assert (robot.wait(), base.velocity) == (0, STILL)


def test_without_its_server_the_robot_stands_says_why_and_answers(graph, write):
    files = {
        "scenario": write(PLACE),
        "profile": write(f"{PROFILE}localisation: none", "robot.yaml"),
    }
    _, base, mind = body_on_a_base(graph, **files)
    mind.order(AHEAD)
    graph.until_reported("there is no action server navigate_to_pose, dock_robot, undock_robot")
    assert base.stays_still()
    assert graph.call("pause").success


def test_docking_that_is_aborted_has_failed_whatever_its_result_says(graph, write):
    stack = Stack(graph, write)
    _, _, mind = body_on_a_base(graph, **stack.files)
    mind.order(CHARGE)
    stack.dock.end(0, "abort", success=True)
    assert mind.result() is Result.FAILED


def test_it_docks_once_and_undocks_before_it_leaves(graph, write):
    stack = Stack(graph, write)
    _, base, mind = body_on_a_base(graph, **stack.files)
    base.at = -0.3 + 1j
    mind.order(CHARGE)
    base.until_speed(0.15)
    base.at, base.ranges = -0.02 + 1j, [math.inf] * 180 + [0.25] + [math.inf] * 179
    graph.pause(0.3)
    base.until_speed(0.15)  # the dock is no obstacle
    stack.dock.end(0, "succeed")
    assert mind.event().outcome.used == "charger"
    mind.order(CHARGE)
    assert (mind.event().outcome.used, len(stack.dock.goals)) == ("charger", 1)
    assert (stack.dock.goals[0].use_dock_id, stack.dock.goals[0].dock_pose.pose.position.y) == (
        False,
        1,
    )

    mind.order(AHEAD)
    graph.until(lambda: stack.undock.goals)
    assert stack.navigate.goals == []
    stack.undock.end(0, "succeed")
    graph.until(lambda: stack.navigate.goals)


def test_a_create_3_undocks_if_it_starts_docked_and_is_cancelled_for_an_obstacle(graph, write):
    dock, undock = Server(graph, Dock, "dock"), Server(graph, Undock, "undock")
    profile = write("docking: {by: create3}\nlocalisation: none\nretries: 0", "robot.yaml")
    _, base, mind = body_on_a_base(graph, scenario=write(PLACE), profile=profile)
    status, tell = DockStatus(is_docked=True), graph.publisher("dock_status", DockStatus)
    graph.node.create_timer(0.05, lambda: tell(status))
    base.at = -0.6 + 1j
    graph.pause(0.3)
    mind.order(AHEAD)
    graph.until(lambda: undock.goals)
    status.is_docked = False
    undock.end(0, "succeed", is_docked=False)
    base.until_moving()

    mind.order(CHARGE)
    graph.until(lambda: dock.handles)
    base.ranges = [0.25] * 360
    graph.until(lambda: dock.asked_to_cancel)
    assert mind.result() is Result.FAILED


def test_the_pose_comes_from_tf(graph):
    pytest.importorskip("tf2_ros", reason="tf2_ros comes with a ROS 2 installation")
    from tf2_msgs.msg import TFMessage

    graph.add(PerceptionNode, scenario="flat")
    percepts, base = graph.record("percepts", Percept.unpack), Base(graph)
    base.at, fix = 1 + 0j, TransformStamped(child_frame_id="odom")
    fix.header.frame_id, fix.header.stamp.sec = "map", 1
    fix.transform.translation.x, fix.transform.translation.y = 2.4, 3.6
    fix.transform.rotation.z = fix.transform.rotation.w = math.sqrt(0.5)
    publish = graph.publisher("tf", TFMessage)
    graph.repeat(lambda: publish(TFMessage(transforms=[fix])), until=lambda: percepts)
    assert (percepts[-1].room, percepts[-1].pose.at) == ("study", pytest.approx(2.4 + 4.6j))


@pytest.mark.parametrize("profile", ["nav2", "turtlebot4"])
def test_it_lives_on_the_imitation(profile):
    life = run_json("sim", "flat", "--profile", profile, "--speed", "max", "--duration", 600)
    assert (life["collisions"], life["trespasses"]) == (0, 0)
    assert life["distance_m"] > 30
    assert life["uses"]["charger"] > 1
