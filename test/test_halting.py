"""What stops the body, and what lets it go on."""

from support import needs

needs.ros()

from itertools import pairwise

import pytest
from diagnostic_msgs.msg import KeyValue
from geometry_msgs.msg import PoseWithCovarianceStamped, Twist
from support.bases import AHEAD, Base, body_on_a_base, driving
from support.commands import COMMAND, run

from emotion_decision.body.geometry import Velocity
from emotion_decision.body.steps import Result, Step
from emotion_decision.nodes.base import LATCHED, STREAM
from emotion_decision.nodes.messages import Decision, EmotionReport, Percept
from emotion_decision.nodes.perception import PerceptionNode
from emotion_decision.nodes.robot_messages import write_twist


def steer(graph, forward):
    publish = graph.publisher("cmd_vel_teleop", Twist)
    return graph.node.create_timer(
        0.05, lambda: publish(write_twist(Velocity(forward, 0), Twist()))
    )


def fix(x, y):
    message = PoseWithCovarianceStamped()
    message.header.frame_id = "map"
    message.pose.pose.position.x, message.pose.pose.position.y = x, y
    return message


@pytest.mark.parametrize("silent", ["scan", "odom", "behaviour"])
def test_it_stops_while_an_input_is_silent(graph, silent):
    _, base, mind = driving(graph)
    base.silent, mind.alive = {silent}, silent != "behaviour"
    assert base.stays_still(0.3)
    assert mind.modes[-1] == "halted"
    base.silent, mind.alive = set(), True
    mind.order(AHEAD)
    base.until_moving()


def test_a_pause_drops_the_step_and_lets_an_operator_drive(graph):
    _, base, mind = driving(graph)
    assert graph.call("pause").message == "paused"
    assert base.stays_still()
    joystick = steer(graph, -9.0)
    base.until_speed(-0.15)
    joystick.cancel()
    graph.call("resume")
    assert mind.result() is Result.INTERRUPTED


def test_a_stop_holds_against_all_but_resume(graph):
    _, base, mind = driving(graph)
    graph.call("stop")
    steer(graph, 0.2)
    assert graph.call("pause").message == "stopped"
    mind.order(AHEAD)
    assert base.stays_still()
    graph.call("resume")
    base.until_speed(0.2)


def test_it_yields_to_teleoperation_which_the_gate_still_guards(graph):
    _, base, mind = driving(graph)
    joystick = steer(graph, 0.05)
    base.until_speed(0.05)
    assert mind.modes[-1] == "teleoperated"
    base.ranges = [0.25] * 360
    assert base.stays_still(0.3)
    joystick.cancel()
    assert mind.result() is Result.INTERRUPTED


@pytest.mark.parametrize("qos", [LATCHED, STREAM], ids=["amcl", "slam"])
def test_on_a_map_it_waits_for_a_fix(graph, qos):
    graph.add(PerceptionNode, scenario="flat")
    percepts = graph.record("percepts", Percept.unpack)
    _, base, mind = body_on_a_base(graph, scenario="flat")
    mind.order(Step("explore", "hall"))
    graph.until_reported("it is not localised: it needs a pose on amcl_pose")
    assert (base.stays_still(0.2), percepts) == (True, [])
    publish = graph.publisher("amcl_pose", PoseWithCovarianceStamped, qos)
    graph.repeat(lambda: publish(fix(2.0, 1.9)), until=lambda: percepts)
    assert percepts[-1].room == "kitchen"
    mind.order(Step("explore", "hall"))
    base.until_moving()


def test_in_a_forbidden_room_only_an_operator_moves_it(graph):
    _, base, mind = body_on_a_base(graph, scenario="flat")
    graph.publisher("amcl_pose", PoseWithCovarianceStamped, LATCHED)(fix(5.3, 5.8))
    mind.order(Step("explore", "study"))
    graph.until_reported("it is in the forbidden room 'bathroom'")
    assert base.stays_still(0.2)
    steer(graph, 0.2)
    base.until_speed(0.2)


def test_a_body_that_restarts_still_holds_what_it_held(graph, write):
    _, _, mind = body_on_a_base(graph, scenario=write("extends: home\nstep_seconds: 1"))
    mind.order(Step("use", "hall", "ball"), held=("ball",))
    assert mind.event().outcome.used == "ball"


def test_the_watchdog_stops_the_base_when_the_body_dies_and_a_stop_outlasts_it(
    graph, start, tmp_path
):
    base, health = Base(graph), graph.health()
    robot = start(
        *COMMAND, "robot", "home", "--profile", "generic", "--memory", tmp_path / "m.json"
    )
    base.percentage = 0.1
    graph.until(lambda: base.velocity.turn and "/watchdog" in health)
    robot.child("body").kill()
    base.until_still()
    base.until_moving()
    assert "body was killed by SIGKILL; starting it again" in robot.output

    graph.call("stop")
    base.until_still()
    robot.child("body").kill()
    graph.until(lambda: robot.output.count("starting it again") == 2)
    health.clear()
    graph.until(lambda: "/body" in health)
    assert base.stays_still()

    second = run("robot", "home", "--profile", "generic")
    assert (second.returncode, "already running" in second.stderr) == (2, True)


def test_no_restart_of_a_node_is_a_reward(graph, start, write, tmp_path):
    """Play only ever grows here, so the reward can only ever fall, and by little."""
    scenario = write(
        "step_seconds: 1\nrooms: {only: {at: [0, 0]}}\ndrives: {play: {rate: 0.1, initial: 1}}"
    )
    Base(graph)
    decisions = graph.record("behaviour", Decision.unpack, qos=LATCHED)
    emotions = graph.record("emotions", EmotionReport.unpack)
    options = ("--profile", "generic", "--separate", "--memory", tmp_path / "m.json")
    robot = start(*COMMAND, "robot", scenario, *options)

    def lives_on():
        known = {decision.step_id for decision in decisions}
        graph.until(lambda: len({decision.step_id for decision in decisions} - known) > 1)

    lives_on()
    set_drive = graph.publisher("operator/set_drive", KeyValue)  # so that a restart is a big jump
    graph.repeat(
        lambda: set_drive(KeyValue(key="play", value="50")),
        lambda: emotions and emotions[-1].wellbeing < 60,
        every=0.5,
    )
    for count, node in enumerate(("drives", "perception", "emotion", "behaviour", "body"), 1):
        robot.child(node).kill()
        graph.until(lambda: robot.output.count("starting it again") == count)  # noqa: B023
        lives_on()
    pairs = list(pairwise(emotions))
    assert any(then.wellbeing > first.wellbeing for first, then in pairs)
    assert all(b.reward_total <= a.reward_total for a, b in pairs if a.epoch == b.epoch)
