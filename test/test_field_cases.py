"""Faults that break robots in the field, each over real DDS.

Those of action servers are in test_goals.py and test_nav2.py, and Gazebo's in test_gazebo.py.
"""

from support import needs

needs.ros()

import math
import os
import signal
import sys

import pytest
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from rosgraph_msgs.msg import Clock
from support.bases import AHEAD, Base, Mind, body_on_a_base, driving
from support.commands import COMMAND, alive, run_json

from emotion_decision.body.conversation import Signal
from emotion_decision.body.geometry import STILL
from emotion_decision.body.steps import Result
from emotion_decision.memory import load_memory
from emotion_decision.nodes import base as node_base
from emotion_decision.nodes.behaviour import BehaviourNode
from emotion_decision.nodes.body import BodyNode
from emotion_decision.nodes.drives import DrivesNode
from emotion_decision.nodes.emotion import EmotionNode
from emotion_decision.nodes.messages import (
    DriveReport,
    EmotionReport,
    Percept,
    pack_signal,
    unpack_sight,
)
from emotion_decision.nodes.perception import PerceptionNode
from emotion_decision.nodes.statuses import seconds, stamp

NAN, INF = math.nan, math.inf
FIVE = (PerceptionNode, DrivesNode, EmotionNode, BehaviourNode, BodyNode)


def test_best_effort_sensors_are_heard_and_a_silent_one_is_named(graph, monkeypatch, capfd):
    monkeypatch.setattr(node_base, "SILENT_AFTER_SECONDS", 0.5)
    _, base, _ = driving(graph)
    base.silent.add("scan")
    assert graph.until_reported("nothing is arriving on scan").name == "/body"
    assert "nothing is arriving on scan" in capfd.readouterr().err


@pytest.mark.parametrize(("ours", "theirs"), [("false", TwistStamped), ("true", Twist)])
def test_the_wrong_kind_of_twist_names_the_setting(graph, start, write, ours, theirs):
    graph.record("cmd_vel", kind=theirs)
    profile = write(f"stamped_cmd_vel: {ours}", "robot.yaml")
    node = (sys.executable, "-m", "emotion_decision.nodes", "body", "--ros-args")
    start(*node, "-p", f"profile:={profile}")
    other = {"true": "false", "false": "true"}[ours]
    assert graph.until_reported(f"set 'stamped_cmd_vel: {other}' in the profile").name == "/body"


def test_a_command_is_stamped_as_it_is_sent_and_not_by_its_scan(graph, write):
    profile = write("stamped_cmd_vel: true", "robot.yaml")
    _, base, _ = driving(graph, stamped=True, profile=profile)
    base.lag = 0.3
    graph.pause(0.5)
    base.messages.clear()
    graph.until(lambda: base.messages)
    arrived, count = base.now(), len(base.messages)
    graph.until(lambda: len(base.messages) > count + 2)
    assert arrived < seconds(base.messages[-1].header.stamp) <= base.now()


def test_invalid_ranges_are_no_obstacles_and_a_wholly_invalid_scan_is_blind(graph):
    body, base, _ = driving(graph)
    base.range_min, base.angle_min, base.ranges = 0.0, math.pi / 2, [0.0, NAN, INF, 1.2]
    graph.until(lambda: len(body.driver.now.obstacles) == 1)
    assert body.driver.now.obstacles == pytest.approx([1.2], abs=1e-5)
    base.ranges = [0.0, NAN, NAN, 0.0]
    assert base.stays_still()
    assert graph.until_reported("scan has no valid range")


@pytest.mark.parametrize("beams", [243, 258])
def test_bearings_come_from_each_scan_and_from_the_profile(graph, write, beams):
    body, base, _ = driving(graph, profile=write("lidar: {yaw_degrees: 90}", "robot.yaml"))
    base.angle_min, base.ranges = 0.0, [INF] * beams
    base.ranges[round(0.75 * beams)] = 0.25  # to the lidar's right, which is the robot's front
    graph.until(lambda: len(body.driver.now.obstacles) == 1 and base.velocity.forward == 0)
    assert body.driver.now.obstacles == pytest.approx([0.25], abs=0.005)


@pytest.mark.parametrize(("reading", "charge"), [(105, 1.0), (0.9, 0.009)])
def test_the_battery_scale_is_a_setting(graph, write, reading, charge):
    graph.add(PerceptionNode, profile=write("battery_scale: 100", "robot.yaml"))
    percepts, Base(graph).percentage = graph.record("percepts", Percept.unpack), reading
    graph.until(lambda: percepts)
    assert percepts[0].charge == pytest.approx(charge)


def test_a_percentage_far_above_the_scale_is_not_taken_for_full(graph):
    graph.add(PerceptionNode)
    percepts, Base(graph).percentage = graph.record("percepts"), 40
    graph.until_reported("far above the profile's 'battery_scale' of 1")
    assert percepts == []


def test_charging_ends_though_it_stops_short_and_no_status_is_given(write):
    profile = write("imitation: {charge_limit: 0.9, charging_status: false}", "robot.yaml")
    scenario = write(
        "rooms: {hall: {at: [0, 0], doors: [den]}, den: {at: [3, 0]}}\n"
        "battery: {initial: 0.21, charge: 0.1}\n"
        "drives: {play: {rate: 0.5}}\n"
        "objects:\n"
        "  charger: {rooms: [hall], charger: true}\n"
        "  ball: {rooms: [den], outcomes: [{satisfies: [play]}]}\n"
    )
    options = ("--profile", profile, "--untrained", "--speed", "max", "--duration", 200)
    uses = run_json("sim", scenario, *options)["uses"]
    assert uses["charger"] >= 1
    assert uses["ball"] >= 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda s: s.name)
def test_the_last_command_to_a_base_with_no_timeout_is_zero(graph, start, tmp_path, stop):
    base, memory = Base(graph), tmp_path / "memory.json"
    robot = start(*COMMAND, "robot", "home", "--profile", "generic", "--memory", memory)
    base.until_moving()
    children = robot.children()
    os.killpg(robot.popen.pid, stop)
    graph.until(lambda: robot.popen.poll() is not None)
    graph.pause(0.2)
    assert (base.velocity, robot.wait(), alive(children)) == (STILL, 0, [])
    assert load_memory(memory).from_robot


def test_when_time_jumps_back_the_step_is_dropped_and_no_drive_falls(graph):
    for kind in (PerceptionNode, DrivesNode, EmotionNode):
        graph.add(kind, use_sim_time=True)
    _, base, mind = body_on_a_base(graph, use_sim_time=True)
    clock, wall, start = graph.publisher("/clock", Clock), base.now, [base.now() - 1000]
    base.now = lambda: wall() - start[0]
    graph.node.create_timer(0.02, lambda: clock(Clock(clock=stamp(base.now()))))
    drives = graph.record("drives", DriveReport.unpack)
    emotions = graph.record("emotions", EmotionReport.unpack)
    mind.order(AHEAD)
    graph.until(lambda: len(drives) > 1 and base.velocity.forward > 0)

    start[0] += 990
    assert mind.result() is Result.INTERRUPTED
    graph.until(lambda: sum(report.time < 500 for report in emotions) > 2)
    play = [report.drives["play"].level for report in drives]
    assert play == sorted(play)
    assert -2 < emotions[-1].reward_total < 0


def test_only_the_body_listens_to_a_fast_clock(graph):
    for kind in FIVE:
        graph.add(kind, use_sim_time=True)
    graph.publisher("/clock", Clock)
    graph.until(lambda: graph.node.count_subscribers("/clock") == 1)
    listeners = graph.node.get_subscriptions_info_by_topic("/clock")
    assert sorted(each.node_name for each in listeners) == ["body"]


def test_a_whole_number_is_accepted_for_a_decimal(graph):
    _, base, _ = driving(graph, max_speed=1)
    graph.until(lambda: base.velocity.forward > 0.9)
    assert base.velocity.forward <= 1


def test_two_robots_share_a_parameter_file_and_nothing_else(graph, start, write, tmp_path):
    slow = write("/**/body:\n  ros__parameters: {max_speed: 0.11}\n", "slow.yaml")
    command = (*COMMAND, "robot", "home", "--profile", "generic", "--params-file", slow)
    bases = [Base(graph, namespace=f"{name}/") for name in ("left", "right")]
    robots = [
        start(*command, "--namespace", name, env={"ROS_HOME": str(tmp_path)})
        for name in ("left", "right")
    ]
    for base in bases:
        base.percentage = 0.1  # so that it makes for the charger, which is ahead and to the left
        base.at = -1 + 0.9j
        base.until_speed(0.11)
    topics = {name for name, _ in graph.node.get_topic_names_and_types()}
    shared = {name for name in topics if not name.startswith(("/left/", "/right/"))}
    assert shared <= {"/diagnostics", "/parameter_events", "/rosout"}
    for robot in robots:
        robot.press_ctrl_c()
    assert [robot.wait() for robot in robots] == [0, 0]
    saved = tmp_path.glob("emotion_decision/robot/*/home.json")
    assert sorted(path.parent.name for path in saved) == ["left", "right"]


def test_robots_in_gazebo_are_told_apart_by_name_whatever_order_they_come_in(graph, start):
    world = (sys.executable, "-m", "emotion_decision.nodes", "gazebo", "--ros-args")
    start(*world, "-p", "profile:=simulated", "-p", "trust_timing:=true")
    sights, places = graph.record("sightings", unpack_sight), {"others/rex/": 1.0, "": 0.0}
    topics = {
        graph.publisher(f"{prefix}odom", Odometry): x
        for prefix, x in {**places, "others/pip/": 6.0}.items()
    }
    command, feel = graph.publisher("cmd_vel", TwistStamped), graph.publisher("emotions")

    def tick():
        for publish, x in topics.items():
            odometry = Odometry()
            odometry.pose.pose.position.x = x
            publish(odometry)
        command(TwistStamped())
        feel(EmotionReport(0.0, 0, "", 100.0, 0.0, {}).pack())
        return sights and sights[-1].robots

    graph.until(tick)
    assert sights[-1].robots == {"rex": 1}


def test_stale_malformed_and_flooding_messages_are_dropped_and_counted(graph):
    graph.add(BodyNode)
    base, mind, health = Base(graph), Mind(graph), graph.health()
    base.lag = 2.0
    mind.order(AHEAD)
    assert "check the clocks" in graph.until_reported("dropping messages on scan").message
    base.lag, base.at = 0.0, complex(NAN, 0)
    graph.until_reported("dropping messages on odom: the pose is not finite")
    assert base.stays_still()

    base.at, flood = 0j, graph.publisher("social")
    chatter = pack_signal(Signal(0.0, "pip", "rex", "request"))
    graph.repeat(
        lambda: [flood(chatter) for _ in range(20)],
        until=lambda: "social: more than 250 a second" in health["/body"].message,
        every=0.02,
    )
    assert int(health["/body"].values["dropped on social"]) > 0
    mind.order(AHEAD)
    base.until_moving()
