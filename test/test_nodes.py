"""The robot's nodes on real rclpy, talked to through their topics."""

from support import needs

needs.ros()

import itertools
import math
import random
import resource
from dataclasses import replace

import pytest
from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState
from std_msgs.msg import Float64, String

from emotion_decision import Life
from emotion_decision.body.steps import Outcome, Result, Sight, Step
from emotion_decision.errors import InputError
from emotion_decision.memory import Memory, load_memory
from emotion_decision.memory.tables import NamedTables
from emotion_decision.mind.options import Cell
from emotion_decision.nodes import base, messages
from emotion_decision.nodes.attitudes import Attitudes
from emotion_decision.nodes.base import BEST_EFFORT, LATCHED
from emotion_decision.nodes.behaviour import BehaviourNode
from emotion_decision.nodes.body import BodyNode
from emotion_decision.nodes.decider import Decider
from emotion_decision.nodes.drives import DrivesNode
from emotion_decision.nodes.emotion import EmotionNode
from emotion_decision.nodes.messages import (
    NO_EVENT,
    Decision,
    DriveReport,
    DriveState,
    EmotionReport,
    Event,
    Percept,
)
from emotion_decision.nodes.perception import PerceptionNode
from emotion_decision.nodes.statuses import stamp, unpack
from emotion_decision.scenario import load_scenario

NOTHING = Sight({}, {})
# Each cell's value is then exactly the last reward that it was given.
FORGETFUL = """
rooms: {only: {at: [0, 0]}}
drives: {hunger: {rate: 0.5, activation: 1000}}
objects: {tap: {rooms: [only], portable: false, outcomes: [{adds: {hunger: 2}}]}}
learning: {learner: thesis, rate: [1, 1], discount: 0, exploration: [1000, 1000]}
"""


def percept(time, sequence=0, event=NO_EVENT, room="hall", sight=NOTHING, **rest):
    return Percept(
        time, sequence, room, sight=sight, event=event, **{"odometer": 0.0, "charge": 0.95} | rest
    )


def odometry(time, x=0.0):
    message = Odometry()
    message.header.stamp, message.pose.pose.position.x = stamp(time), x
    return message


def test_perception_hears_best_effort_sensors_and_places_an_event_at_its_moment(graph):
    graph.add(PerceptionNode, trust_timing=True)
    percepts = graph.record("percepts", Percept.unpack)
    odom = graph.publisher("odom", Odometry, BEST_EFFORT)
    graph.publisher("battery_state", BatteryState, BEST_EFFORT)(BatteryState(percentage=0.5))
    graph.until(lambda: odom(odometry(1.0)) or percepts)
    graph.publisher("sightings")(messages.pack_sight(0.0, Sight({"ball": 3 + 1j}, {})))
    graph.publisher("events", qos=LATCHED)(Event(1.8, "one", Outcome(), ("ball",)).pack())
    graph.pause(0.1)
    odom(odometry(1.4, x=1.0))
    odom(odometry(1.8, x=2.0))
    graph.until(lambda: percepts[-1].event.step_id)
    first = next(p for p in percepts if p.event.step_id)
    assert (first.room, first.odometer, first.charge) == ("living_room", 2.0, 0.5)
    assert (first.sight.objects, first.event.held) == ({"ball": 3 + 1j}, ("ball",))


def test_drives_and_emotions_in_a_namespace(graph):
    for kind in (DrivesNode, EmotionNode):
        graph.add(kind, namespace="left")
    emotions = graph.record("left/emotions", EmotionReport.unpack)
    play = graph.record("left/drives/play", lambda m: m.data, Float64)
    motivation = graph.record("left/motivation", lambda m: m.data, String)
    publish = graph.publisher("left/percepts")

    played = Event(16.0, "one", Outcome(used="ball"), ())
    for sequence, (time, event) in enumerate(
        [(0, NO_EVENT), (8, NO_EVENT), (16, played), (24, played)]
    ):
        publish(percept(time, sequence, event).pack())
    graph.until(lambda: len(emotions) == len(play) == len(motivation) == 4)

    calm = dict.fromkeys(("fear", "mood", "surprise", "anger"), 0)
    assert play == pytest.approx([2.5, 2.75, 0, 0])
    assert motivation == ["play", "play", "none", "none"]
    assert [report.wellbeing for report in emotions] == pytest.approx([96.5, 96.1, 98.7, 98.55])
    assert emotions[2].emotions == pytest.approx({"happiness": 2.6, "sadness": 0, **calm})
    assert emotions[3].emotions == pytest.approx({"happiness": 0, "sadness": 0.15, **calm})


def test_a_restart_of_the_drives_is_no_reward(graph):
    graph.add(EmotionNode, scenario="passage")
    emotions, publish = graph.record("emotions", EmotionReport.unpack), graph.publisher("drives")
    for time, (epoch, level) in enumerate([("a", 1.0), ("a", 2.0), ("b", 0.0), ("b", 0.5)]):
        drives = dict.fromkeys(("hunger", "thirst", "weakness"), DriveState(level, 0.0))
        publish(DriveReport(time, time, epoch, "none", drives).pack())
    graph.until(lambda: len(emotions) == 4)
    assert [report.reward_total for report in emotions] == [0, -3, -3, -4.5]


def test_no_delay_or_loss_credits_the_wrong_action(graph, write, tmp_path):
    """Every link between the three nodes loses a third of its messages and delays the rest."""
    scenario, memory, rng = str(write(FORGETFUL)), tmp_path / "memory.json", random.Random(0)
    graph.add(DrivesNode, namespace="d", scenario=scenario, trust_timing=True)
    graph.add(EmotionNode, namespace="e", scenario=scenario, trust_timing=True)
    behaviour = graph.add(
        BehaviourNode, namespace="b", scenario=scenario, memory=str(memory), trust_timing=True
    )
    decisions = graph.record("b/behaviour", Decision.unpack)
    percepts = []
    links = [
        (percepts, graph.publisher("d/percepts")),
        (late_percepts := [], graph.publisher("b/percepts")),
        (graph.record("d/drives"), graph.publisher("e/drives")),
        (graph.record("d/drives"), graph.publisher("b/drives")),
        (graph.record("e/emotions"), graph.publisher("b/emotions")),
    ]
    now = percept(0.0, room="only", sight=Sight({"tap": 0j}, {}))

    def unreliably():
        nonlocal now
        if (
            decisions
            and (step := decisions[-1]).step_id != now.event.step_id
            and rng.random() < 0.3
        ):
            outcome = (
                Outcome(Result.FAILED)
                if step.step.action == "explore"
                else Outcome(used=step.step.target)
            )
            now = replace(
                now, time=now.time + 8, event=Event(now.time + 8, step.step_id, outcome, ())
            )
        if rng.random() < 0.1:
            now = replace(now, sequence=now.sequence + 1)
            percepts.append(now.pack()), late_percepts.append(now.pack())
        for queue, publish in links:
            if queue and rng.random() < 0.3:
                message = queue.pop(0)
                if rng.random() > 1 / 3:
                    publish(message)
        return len({step.step_id for step in decisions}) > 25

    graph.until(unreliably, every=0.001)
    behaviour.close()
    assert {
        cell.action: value for (_, cell), value in load_memory(memory).tables.values.items()
    } == {
        "stay": -0.5,
        "explore": -0.5,
        "use": -2.5,
    }


def test_a_restart_of_the_emotions_teaches_nothing(write):
    decider = Decider(load_scenario(write(FORGETFUL)), 0, Memory())
    for sequence, (epoch, total) in enumerate([("a", -50.0), ("b", 0.0)]):
        event = (
            replace(NO_EVENT, step_id=decider.decision.step_id) if decider.decision else NO_EVENT
        )
        decider.receive(percept(0.0, sequence, event, "only", Sight({"tap": 0j}, {})))
        decider.receive(DriveReport(0.0, sequence, "a", "none", {"hunger": DriveState(0, 0)}))
        assert decider.receive(EmotionReport(0.0, sequence, epoch, 100.0, total, {}))
    assert (decider.memory().age, decider.memory().tables.values) == (1, {})


def test_behaviour_tells_its_choice_and_the_runners_up():
    values = {
        ("play", Cell("take", "ball", "beside known")): 9.0,
        ("play", Cell("stay", "", "")): 0.5,
    }
    decider = Decider(
        load_scenario("home"), 0, Memory(learner="thesis", age=10**6, tables=NamedTables(values))
    )
    decider.receive(percept(0.0, room="playroom", sight=Sight({"ball": 4 + 4j}, {})))
    decider.receive(
        DriveReport(
            0.0, 0, "a", "play", dict.fromkeys(("energy", "play", "company"), DriveState(3, 3))
        )
    )
    told = Decision.unpack(decider.receive(EmotionReport(0.0, 0, "a", 97.0, 0.0, {})).pack())
    assert (told.chosen[:2], told.reason) == (("take ball", 9.0), "best for play")
    assert told.step == Step("take", "playroom", "ball", target_at=4 + 4j)
    assert [rival[:2] for rival in told.runners_up] == [
        ("stay", 0.5),
        ("explore", 0),
        ("go_to charger", 0),
    ]


def test_bad_messages_and_silent_inputs_are_reported(graph, monkeypatch):
    monkeypatch.setattr(base, "SILENT_AFTER_SECONDS", 0.0)
    graph.add(DrivesNode)
    health = graph.record("/diagnostics", lambda array: unpack(array)[1][0])
    drives, publish = graph.record("drives"), graph.publisher("percepts")
    for bad in (
        DiagnosticArray(),
        percept(0.0, room="attic").pack(),
        percept(0.0, charge=math.nan).pack(),
    ):
        publish(bad)
    graph.until(lambda: health and health[-1].values == {"dropped on percepts": "3"})
    assert health[-1].name == "/drives"
    assert health[-1].message.startswith("nothing is arriving on percepts; dropping messages on")
    assert drives == []


def test_a_parameter_of_the_wrong_type_is_named(graph):
    with pytest.raises(InputError, match="parameter max_speed: expected a float, found 'fast'"):
        graph.add(BodyNode, max_speed="fast")


def test_fear_goes_from_the_memory_through_the_drives_to_the_emotions(graph, tmp_path):
    life = Life("passage-pepe")
    life.live(3000)
    life.save(tmp_path / "memory.json")
    graph.add(BehaviourNode, scenario="passage-pepe", memory=str(tmp_path / "memory.json"))
    for kind in (DrivesNode, EmotionNode):
        graph.add(kind, scenario="passage-pepe")
    fear, publish = (
        graph.record("emotions/fear", lambda m: m.data, Float64),
        graph.publisher("percepts"),
    )
    sequence = itertools.count()
    for name, level in (("pepe", 5), ("aran", 0)):
        beside = {"room": "c1", "sight": Sight({}, {name: 1j})}
        graph.until(
            lambda: publish(percept(0.0, next(sequence), **beside).pack()) or fear[-1:] == [level]  # noqa: B023
        )
    assert set(fear) == {0, 5}


def test_learned_tastes_and_lasting_emotions_reach_their_topics(graph):
    for kind in (DrivesNode, EmotionNode):
        graph.add(kind)
    drives, emotions = (
        graph.record("drives", DriveReport.unpack),
        graph.record("emotions", EmotionReport.unpack),
    )
    mood = graph.record("emotions/mood", lambda m: m.data, Float64)
    learned = Attitudes(
        emotions={"mood": -0.5}, weights={"play": 2.0}, liking={"play": {"piano": 1.75}}
    )
    graph.publisher("attitudes", qos=LATCHED)(learned.pack(0.0))
    publish, seen = graph.publisher("percepts"), percept(0.0, sight=Sight({"piano": 0j}, {}))
    graph.until(
        lambda: (
            publish(seen.pack())
            or (mood[-1:] == [-0.5] and drives[-1].drives["play"] == (2.5, 4.25))
        )
    )
    graph.until(lambda: emotions and emotions[-1].emotions["mood"])
    assert emotions[-1].wellbeing == 100 - 2 * 2.5 - 1


def test_the_behaviour_node_says_what_it_believes(graph, tmp_path):
    life = Life("passage")
    life.live(300)
    life.save(tmp_path / "memory.json")
    graph.add(BehaviourNode, scenario="passage", memory=str(tmp_path / "memory.json"))
    beliefs = graph.record("beliefs", lambda array: unpack(array)[1], qos=LATCHED)
    graph.until(lambda: beliefs)
    assert [item.message for item in beliefs[0].all("belief")] == life.beliefs()


def test_a_full_disk_is_reported_and_the_next_save_makes_up_for_it(graph, tmp_path):
    memory, limits = tmp_path / "memory.json", resource.getrlimit(resource.RLIMIT_FSIZE)
    Life("home").save(memory)
    before = memory.read_bytes()
    for kind in (DrivesNode, EmotionNode):
        graph.add(kind)
    publish, health = graph.publisher("percepts"), graph.health()
    behaviour = graph.add(BehaviourNode, memory=memory, save_seconds=0.1)
    graph.node.create_timer(0.1, lambda: publish(percept(0.0).pack()))
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        graph.until(
            lambda: "could not be saved" in getattr(health.get("/behaviour"), "message", "")
        )
        assert memory.read_bytes() == before
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    graph.until(lambda: load_memory(memory).from_robot)
    with pytest.raises(InputError, match="another process is saving"):
        Life("home").save(memory)
    behaviour.close()
