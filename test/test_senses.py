"""Topics that a scenario maps to drives, events and what the robot sees."""

from support import needs

needs.ros()

import math
from pathlib import Path

import pytest
from sensor_msgs.msg import JointState, Temperature
from std_msgs.msg import Bool, ColorRGBA, String
from support.bases import Base
from support.commands import run

from emotion_decision.body import conversation
from emotion_decision.body.steps import Sight
from emotion_decision.nodes.base import BEST_EFFORT, LATCHED, STREAM
from emotion_decision.nodes.behaviour import BehaviourNode
from emotion_decision.nodes.body import BodyNode
from emotion_decision.nodes.drives import DrivesNode
from emotion_decision.nodes.emotion import EmotionNode
from emotion_decision.nodes.messages import DriveReport, EmotionReport, Percept, pack_sight
from emotion_decision.nodes.perception import PerceptionNode

ROOM = "rooms: {hall: {at: [0, 0]}, den: {at: [3, 0], doors: [hall]}}\n"
COLD = "{topic: air, type: sensor_msgs/Temperature, field: temperature, between: [20, 10]}"


def feeling(graph, scenario):
    for kind in (PerceptionNode, DrivesNode, EmotionNode):
        graph.add(kind, scenario=scenario)
    Base(graph)
    drives = graph.record("drives", lambda array: DriveReport.unpack(array).drives)
    emotions = graph.record("emotions", EmotionReport.unpack)
    graph.until(lambda: drives and emotions)
    return lambda name: drives[-1][name].level, emotions


@pytest.mark.parametrize("qos", [BEST_EFFORT, LATCHED], ids=["best effort", "latched"])
def test_a_drive_follows_a_field_and_its_first_reading_is_no_reward(graph, write, qos):
    level, emotions = feeling(graph, write(f"{ROOM}drives: {{cold: {{follows: {COLD}}}}}"))
    graph.until_reported("no reading has come on air")
    publish = graph.publisher("air", Temperature, qos)
    graph.repeat(lambda: publish(Temperature(temperature=16.0)), lambda: level("cold") == 4)
    graph.repeat(lambda: publish(Temperature(temperature=-40.0)), lambda: level("cold") == 10)
    publish(Temperature(temperature=math.nan))
    graph.until_reported("dropping messages on air: temperature is nan")
    assert (emotions[-1].wellbeing, emotions[-1].reward_total) == (90, -6)


def test_an_element_of_a_list_may_be_missing(graph, write):
    strain = "{topic: joints, type: sensor_msgs/JointState, field: effort.1, between: [0, 10]}"
    level, _ = feeling(graph, write(f"{ROOM}drives: {{strain: {{follows: {strain}}}}}"))
    publish = graph.publisher("joints", JointState)
    graph.repeat(lambda: publish(JointState(effort=[9.0, 3.0])), lambda: level("strain") == 3)
    publish(JointState())
    assert graph.until_reported("dropping messages on joints")


def test_a_held_button_is_one_event_and_shows_on_the_face(graph, write):
    pat = "{topic: touch, type: std_msgs/Bool, field: data, adds: {lonely: -2}}"
    level, _ = feeling(
        graph, write(f"{ROOM}drives: {{lonely: {{initial: 7}}}}\nevents: {{pat: {pat}}}")
    )
    face = graph.record("expression", lambda message: message.data, String, LATCHED)
    light = graph.record("expression/colour", kind=ColorRGBA, qos=LATCHED)
    touch = graph.publisher("touch", Bool, STREAM)
    graph.pause(0.2)
    for pressed in (False, True, True, True, False):
        touch(Bool(data=pressed))
    graph.until(lambda: face[-1:] == ["happy"] and light and light[-1].r < 0.5)
    assert level("lonely") == 5


def test_it_learns_who_enjoys_being_greeted(graph, write, tmp_path, monkeypatch):
    monkeypatch.setattr(conversation, "PATIENCE_SECONDS", 0.2)
    scenario = write(
        "step_seconds: 1\nrooms: {hall: {at: [0, 0]}}\n"
        "drives: {company: {rate: 0.2, initial: 3, stimulus: company}}\n"
        "social: {greet: {satisfies: [company]}}\n"
        "others: {shy: {person: true}, warm: {person: true}}\n"
        "acts: {greet: {publish: say, type: std_msgs/String, values: {data: '{target}'}}}\n"
        "events: {hello: {topic: greeted, type: std_msgs/String, by: data, counts_as: greet}}\n"
    )
    for kind in (PerceptionNode, DrivesNode, EmotionNode, BodyNode):
        graph.add(kind, scenario=scenario)
    behaviour = graph.add(BehaviourNode, scenario=scenario, memory=tmp_path / "memory.json")
    Base(graph)
    see, reply = graph.publisher("sightings"), graph.publisher("greeted", String)
    graph.node.create_timer(0.2, lambda: see(pack_sight(0.0, Sight({}, {"shy": None, "warm": 1j}))))
    greeted = graph.record("say", lambda m: (m.data == "warm" and reply(m)) or m.data, String)
    actions = graph.record("percepts", lambda array: Percept.unpack(array).event.outcome.received)
    graph.until(lambda: "shy" in greeted and greeted[-3:] == ["warm"] * 3)
    behaviour.close()
    assert {"greet", "wait"} <= set(actions)
    said = run("beliefs", tmp_path / "memory.json").stdout
    assert "a greeting relieves company" in said
    assert "shy does nothing 100% of the time" in said


@pytest.mark.parametrize(
    ("wiring", "message"),
    [
        ("events: {e: {topic: t, type: std_msgs/Boool, adds: {a: 1}}}", "did you mean 'Bool'"),
        ("events: {e: {topic: t, type: absent_msgs/A, adds: {a: 1}}}", "install absent_msgs"),
        ("events: {e: {topic: t, type: std_msgs/Bool, field: dat, adds: {a: 1}}}", "'data'"),
        (
            "events: {e: {topic: t, type: std_msgs/String, field: data, above: 1, adds: {a: 1}}}",
            "'data' of String is not a number",
        ),
        ("acts: {stay: {publish: t, type: std_msgs/Int8, values: {data: 300}}}", "cannot be 300"),
        ("acts: {stay: {call: t, type: std_srvs/msg/Empty}}", "not of the kind 'srv'"),
        ("acts: {stay: {run: absent.py:f}}", "cannot load 'absent.py'"),
    ],
)
def test_bad_wiring_is_refused_before_anything_starts(write, wiring, message):
    done = run("robot", write(f"{ROOM}drives: {{a: {{}}}}\n{wiring}"), "--profile", "generic")
    assert (done.returncode, "scenario.yaml:3: " in done.stderr) == (2, True)
    assert message in done.stderr


def test_detections_name_people_and_things(graph, write):
    vision = pytest.importorskip("vision_msgs.msg", reason="vision_msgs comes with ROS 2")
    scenario = write(
        f"{ROOM}drives: {{a: {{}}}}\nsenses: {{detections: flat, detections_3d: deep}}\n"
        "objects: {ball: {rooms: [hall], seen_as: [sports ball]}, lamp: {rooms: [hall]}}\n"
        "others: {anyone: {person: true, seen_as: [person]}, next_door: {person: true}}"
    )
    graph.add(PerceptionNode, scenario=scenario)
    sights = graph.record("percepts", lambda array: Percept.unpack(array).sight)
    Base(graph).at = 0.5 + 0j
    graph.until(lambda: sights)
    assert sights[-1].names() == (["lamp"], [])

    def detected(kind, label, score, x=0.0):
        detection, result = kind(), vision.ObjectHypothesisWithPose()
        result.hypothesis.class_id, result.hypothesis.score = label, score
        detection.results, detection.bbox.center.position.x = [result], x
        return detection

    flat = vision.Detection2DArray(detections=[detected(vision.Detection2D, "person", 0.9)])
    deep = vision.Detection3DArray(
        detections=[
            detected(vision.Detection3D, "sports ball", 0.9, 0.5),
            detected(vision.Detection3D, "person", 0.1),
            detected(vision.Detection3D, "next_door", 0.9, 2.5),
        ]
    )
    deep.header.frame_id = "base_link"
    send = [graph.publisher("flat", type(flat)), graph.publisher("deep", type(deep))]
    graph.repeat(
        lambda: (send[0](flat), send[1](deep)),
        lambda: len(sights[-1].objects) + len(sights[-1].robots) == 3,
    )
    assert (sights[-1].objects["ball"], sights[-1].robots) == (1, {"anyone": None})


def test_the_greeter_sees_tracked_persons_where_tf_puts_them(graph):
    hri = pytest.importorskip("hri_msgs.msg", reason="hri_msgs comes with ROS4HRI")
    tf2 = pytest.importorskip("tf2_msgs.msg", reason="tf2 comes with ROS 2")
    from geometry_msgs.msg import TransformStamped

    graph.add(PerceptionNode, scenario=Path(__file__).parents[1] / "examples/greeter.yaml")
    sights = graph.record("percepts", lambda array: Percept.unpack(array).sight.robots)
    Base(graph).at = 5.2 + 2.6j
    frames = [("map", "odom"), ("base_link", "camera"), ("camera", "person_resident")]
    chain = [TransformStamped(child_frame_id=child) for _, child in frames]
    for link, (parent, _) in zip(chain, frames, strict=True):
        link.header.frame_id = parent
    optical = chain[1].transform.rotation
    optical.x, optical.y, optical.z, optical.w = -0.5, 0.5, -0.5, 0.5
    chain[2].transform.translation.z = 0.8
    graph.publisher("tf_static", tf2.TFMessage, LATCHED)(tf2.TFMessage(transforms=chain))
    track = graph.publisher("/humans/persons/tracked", hri.IdsList)
    ids = hri.IdsList(ids=["resident", "anonymous_person_abcde", "nobody we know"])
    graph.repeat(lambda: track(ids), lambda: sights and sights[-1].get("resident"))
    assert sights[-1] == {"resident": pytest.approx(6 + 2.6j), "stranger": None}
