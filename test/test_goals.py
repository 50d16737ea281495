"""The action client behind Nav2, docking and acts, on the action type that every ROS has."""

from support import needs

needs.ros()

import pytest
from support.servers import Server
from test_msgs.action import Fibonacci

from emotion_decision.nodes import goals
from emotion_decision.nodes.goals import GoalClient


@pytest.fixture
def client(graph):
    return GoalClient(graph.node, Fibonacci, "count")


def verdict(graph, job):
    graph.until(lambda: job.succeeded() is not None)
    return job.succeeded()


def sent(graph, client, server):
    count, job = len(server.goals), client.start(Fibonacci.Goal())
    graph.until(lambda: job.succeeded() is None and len(server.goals) > count)
    return job


@pytest.mark.parametrize(("ending", "succeeded"), [("succeed", True), ("abort", False)])
def test_the_status_decides(graph, client, ending, succeeded):
    server = Server(graph, Fibonacci, "count")
    job = sent(graph, client, server)
    server.end(0, ending)
    assert verdict(graph, job) is succeeded


def test_a_rejection_is_a_failure(graph, client):
    Server(graph, Fibonacci, "count", accepts=False)
    assert verdict(graph, client.start(Fibonacci.Goal())) is False
    assert client.settled


def test_a_server_that_never_appears_is_reported(graph, client, monkeypatch, capfd):
    monkeypatch.setattr(goals, "ANSWER_SECONDS", 0.2)
    assert verdict(graph, client.start(Fibonacci.Goal())) is False
    assert "count: there is no such server" in capfd.readouterr().err


def test_a_goal_with_no_answer_fails_and_is_cancelled_if_it_is_accepted_after_all(
    graph, client, monkeypatch
):
    server = Server(graph, Fibonacci, "count", at_once=False)
    job = sent(graph, client, server)
    monkeypatch.setattr(goals, "ANSWER_SECONDS", 0.0)
    assert verdict(graph, job) is False
    server.answer()
    graph.until(lambda: server.asked_to_cancel)
    assert not client.settled
    server.end(0, "canceled")
    graph.until(lambda: client.settled)


def test_the_result_of_a_replaced_goal_reaches_no_other(graph, client):
    server = Server(graph, Fibonacci, "count")
    first = sent(graph, client, server)
    first.cancel()
    second = sent(graph, client, server)
    server.end(0, "succeed")
    graph.until(lambda: first.ended)
    assert (first.succeeded(), second.succeeded()) == (False, None)
