"""Who may have the page, what it does with bad input, and RViz's markers."""

from support import needs

needs.ros()

import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import pytest
from diagnostic_msgs.msg import DiagnosticArray, KeyValue
from std_msgs.msg import String
from support.bases import Base
from support.commands import run
from visualization_msgs.msg import MarkerArray

from emotion_decision.body.steps import Step
from emotion_decision.dashboard.board import MOST_POINTS, Board, Seen
from emotion_decision.dashboard.markers import MarkersNode
from emotion_decision.dashboard.node import DashboardNode
from emotion_decision.errors import InputError
from emotion_decision.launching.address import TOKEN_VARIABLE, Address
from emotion_decision.nodes.base import LATCHED
from emotion_decision.nodes.behaviour import BehaviourNode
from emotion_decision.nodes.drives import DrivesNode
from emotion_decision.nodes.emotion import EmotionNode
from emotion_decision.nodes.perception import PerceptionNode
from emotion_decision.viewing.explaining import Explanation, Rated, sentence

TOKEN = "0123456789abcdef"


def visit(graph, talk):
    """Run a client beside the node, which must keep spinning."""

    async def session():
        async with aiohttp.ClientSession() as client:
            return await talk(client)

    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(asyncio.run, session())
        graph.until(done.done)
    return done.result()


def test_other_origins_unknown_hosts_and_wrong_tokens_are_refused(graph, monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, TOKEN)
    address = graph.add(DashboardNode, port=0).address
    root = f"http://127.0.0.1:{address.port}"

    async def statuses(client):
        async def status(path, **headers):
            async with client.get(root + path, headers=headers) as response:
                return response.status

        with pytest.raises(aiohttp.WSServerHandshakeError):
            await client.ws_connect(f"{root}/socket?token={TOKEN}", origin="http://other.invalid")
        return [
            await status(f"/?token={TOKEN}", Origin=root),
            await status(f"/?token={TOKEN}", Host="rebound.invalid"),
            await status(f"/?token={TOKEN}", Origin="http://127.0.0.1:1"),
            await status("/?token=é"),
            await status("/socket"),
        ]

    assert visit(graph, statuses) == [200, 403, 403, 403, 403]


def test_another_address_needs_a_token_and_a_host_that_is_its_own():
    with pytest.raises(InputError, match="at least 16 characters"):
        Address("192.0.2.1", 80, "")
    address = Address("192.0.2.1", 80, TOKEN)
    assert address.refusal("192.0.2.1", "http://192.0.2.1", TOKEN) is None
    assert address.refusal("192.0.2.1", None, "")
    assert address.refusal("rebound.invalid", None, TOKEN) == "unknown host"


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("sim", "--simulator", "planar", "--untrained", "--dashboard", port)
    assert done.returncode == 2
    assert f"port {port}: Address already in use" in done.stderr


def test_bad_orders_and_bad_messages_do_nothing(graph):
    port = graph.add(DashboardNode, port=0).address.port
    graph.add(PerceptionNode)
    settings = graph.record("operator/set_drive", kind=KeyValue)
    graph.publisher("drives")(DiagnosticArray())
    graph.publisher("layout", String, LATCHED)(String(data='{"version": NaN}'))
    orders = ["{", "[]", '{"order": ["stop"]}', '{"order": "stop"}']
    orders += [
        json.dumps({"order": "set", "drive": drive, "level": level})
        for drive, level in (
            ("energy", 1),
            ("play", float("nan")),
            (["play"], 1),
            ("play", 10**400),
        )
    ]

    async def replies(client):
        async with client.ws_connect(f"http://127.0.0.1:{port}/socket") as link:
            while "set" not in (await link.receive_json())["parts"].get("offers", []):
                pass
            said = set()
            for order in orders:
                await link.send_str(order)
                while "reply" not in (answer := await link.receive_json()):
                    pass
                said.add(answer["reply"])
            return said

    assert visit(graph, replies) == {"that is no order", "this robot does not offer that"}
    assert settings == []


def test_a_slow_viewer_skips_to_the_latest_and_the_history_is_bounded():
    board, seen = Board(), Seen()
    for time in range(3 * MOST_POINTS):
        board.update({"emotions": {"time": time, "wellbeing": 99, "expression": "neutral"}})
    news = json.loads(board.news(seen))
    assert (len(news["points"]), news["parts"]["emotions"]["time"]) == (MOST_POINTS, time)
    assert json.loads(board.news(seen)) == {"parts": {}, "points": [], "silence": None}


@pytest.mark.parametrize(
    ("reason", "dread", "words"),
    [
        ("best for play", 0, "It is using the {x}, because that promises most for play."),
        ("trying for play", 0, "as an experiment"),
        ("the battery reserve overrules", 0, "because safety overrules"),
        ("best with no need", 1.5, "Fear took 1.50 off “use elixir”."),
    ],
)
def test_why_in_a_plain_sentence(reason, dread, words):
    why = Explanation(reason, Rated("use {x}", 1, 1), [Rated("use elixir", -1, 0, dread)])
    assert words in sentence(Step("use", "hall", "{x}"), why)


def test_markers_show_rooms_objects_goal_and_mood(graph):
    for kind in (PerceptionNode, DrivesNode, EmotionNode, BehaviourNode, MarkersNode):
        graph.add(kind)
    Base(graph)
    shown = graph.record("markers", lambda array: array.markers[1:], MarkerArray)
    graph.until(lambda: shown and {"rooms", "objects", "goal", "mood"} <= {m.ns for m in shown[-1]})
    assert {"hall", "charger", "neutral"} <= {marker.text for marker in shown[-1]}
    assert {marker.header.frame_id for marker in shown[-1]} == {"map"}
