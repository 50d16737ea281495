"""What the body does for a behaviour, as the scenario says."""

from support import needs

needs.ros()

import pytest
from geometry_msgs.msg import PoseArray
from std_srvs.srv import SetBool
from support.bases import body_on_a_base
from support.servers import Server
from test_msgs.action import Fibonacci

from emotion_decision.body.steps import Result, Step

SCENARIO = """
step_seconds: 1
rooms: {hall: {at: [0, 0]}}
drives: {play: {}}
objects: {"{room} ball": {rooms: [hall]}}
others: {guest: {person: true}}
"""
BALL = "{room} ball"


@pytest.fixture
def perform(graph, write):
    def perform(act):
        _, _, mind = body_on_a_base(graph, scenario=write(f"{SCENARIO}acts: {{use: {act}}}"))
        graph.until(lambda: mind.modes[-1:] == ["running"])
        mind.order(Step("use", "hall", BALL), held=(BALL,))
        return mind

    return perform


def test_a_message_is_filled_in_and_a_name_stays_text(graph, perform):
    heard = graph.record("shown", kind=PoseArray)
    values = "{header: {frame_id: '{action} {target} {0}'}, poses: [{position: {x: 1}}]}"
    mind = perform(f"{{publish: shown, type: geometry_msgs/msg/PoseArray, values: {values}}}")
    assert mind.event().outcome.used == BALL
    assert (heard[0].header.frame_id, heard[0].poses[0].position.x) == ("use {room} ball {0}", 1.0)


@pytest.mark.parametrize(("given", "result"), [("true", Result.DONE), ("false", Result.FAILED)])
def test_a_service_says_whether_it_worked(graph, perform, given, result):
    graph.node.create_service(
        SetBool, "kick", lambda asked, _: SetBool.Response(success=asked.data)
    )
    mind = perform(f"{{call: kick, type: std_srvs/SetBool, values: {{data: {given}}}}}")
    assert mind.result() is result
    assert mind.event().held == (() if result is Result.DONE else (BALL,))


def test_a_service_that_is_not_there_is_a_failure(perform):
    assert perform("{call: absent, type: std_srvs/Trigger}").result() is Result.FAILED


def test_a_goal_that_takes_too_long_is_cancelled(graph, perform):
    server = Server(graph, Fibonacci, "count")
    mind = perform("{goal: count, type: test_msgs/Fibonacci, values: {order: 7}, timeout: 2}")
    assert mind.result() is Result.FAILED
    graph.until(lambda: server.asked_to_cancel)
    assert server.goals[0].order == 7


def test_a_pause_cancels_a_goal(graph, perform):
    server = Server(graph, Fibonacci, "count")
    mind = perform("{goal: count, type: test_msgs/Fibonacci}")
    graph.until(lambda: server.handles)
    graph.call("pause")
    graph.until(lambda: server.asked_to_cancel)
    graph.call("resume")
    assert mind.result() is Result.INTERRUPTED


@pytest.mark.parametrize(
    ("body", "result"),
    [
        ("assert cue.values == {'where': 'hall'}", Result.DONE),
        ("return False", Result.FAILED),
        ("1 / 0", Result.FAILED),
        ("cue.cancelled.wait()", Result.FAILED),
    ],
)
def test_a_function_can_fail_or_hang_and_the_body_goes_on(perform, write, body, result):
    write(f"def play(cue):\n    {body}\n", "own.py")
    mind = perform("{run: own.py:play, values: {where: '{room}'}, timeout: 1.5}")
    assert mind.result() is result


def test_the_body_does_nothing_to_a_person_but_greet_or_wait(graph, write):
    _, _, mind = body_on_a_base(graph, scenario=write(SCENARIO))
    mind.order(Step("hit", "hall", "guest"))
    assert graph.until_reported("dropping messages on behaviour: unexpected name 'hit'")
