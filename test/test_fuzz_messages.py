"""No damaged message ends a node, and no damaged recording passes for a whole one."""

from support import needs

needs.ros()

import json
import math
from collections import defaultdict
from contextlib import suppress

import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from geometry_msgs.msg import PoseWithCovarianceStamped, TwistStamped
from hypothesis import given
from mcap.writer import Writer
from nav_msgs.msg import Odometry
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import BatteryState, LaserScan
from support.commands import run_json
from support.damage import NUMBERS, WORDS, altered, capped, randoms, spliced
from support.graph import Graph

from emotion_decision import InputError, load_scenario
from emotion_decision.body.steps import Sight
from emotion_decision.dashboard.bags import Bag
from emotion_decision.dashboard.exporting import export_examples
from emotion_decision.dashboard.replay import of_a_recording
from emotion_decision.memory import Memory
from emotion_decision.memory.document import decode, encode
from emotion_decision.nodes.behaviour import BehaviourNode
from emotion_decision.nodes.body import BodyNode
from emotion_decision.nodes.decider import Decider
from emotion_decision.nodes.drives import DrivesNode
from emotion_decision.nodes.emotion import EmotionNode
from emotion_decision.nodes.inputs import MALFORMED
from emotion_decision.nodes.messages import EmotionReport, pack_sight
from emotion_decision.nodes.perception import PerceptionNode
from emotion_decision.nodes.vocabulary import Vocabulary
from emotion_decision.profile import SIMULATED
from emotion_decision.viewing.assembly import report_page

LIVELY = """
extends: home
curvature: 2
learning: {social: influence}
others: {pip: {learns: true, start: hall}}
temperament: {adaptation: 0.01}
drives: {company: {initial: 9}}
"""
TEXTS = [
    *map(str, NUMBERS),
    *(word for word in WORDS if word.isprintable()),
    *("inf", "ball", "charger", "pip", "hall", "play", "give", "use", "go_to", "act", "failed"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damaged")
    (folder / "lively.yaml").write_text(LIVELY)
    options = ("--simulator", "planar", "--untrained", "--speed", 20, "--duration", 80)
    run_json("sim", folder / "lively.yaml", *options, "--record", folder / "run.mcap")
    return folder


@pytest.fixture(scope="module")
def recorded(folder):
    return list(Bag([folder / "run.mcap"]).messages(lambda _: True))


@pytest.fixture(scope="module")
def samples(recorded):
    """Sound messages by topic: those of a real run, and the sensors, which are not recorded."""
    found = defaultdict(list)
    for topic, serialised in recorded:
        found[topic.lstrip("/")].append(serialised)
    scan = LaserScan(angle_increment=0.8, range_min=0.1, range_max=6.0, ranges=[2.0] * 8)
    for topic, message in {
        "scan": scan,
        "odom": Odometry(),
        "amcl_pose": PoseWithCovarianceStamped(),
        "battery_state": BatteryState(percentage=0.5),
        "cmd_vel_teleop": TwistStamped(),
        "operator/set_drive": KeyValue(key="play", value="3"),
        "sightings": pack_sight(0.0, Sight({"ball": 1j}, {"pip": 1 + 0j})),
    }.items():
        found[topic] = [serialize_message(message)]
    return dict(found)


def damaged(serialised, kind, rng):
    if kind is not DiagnosticArray or rng.random() < 0.2:
        return serialised[:4] + spliced(serialised[4:], rng)
    array = deserialize_message(serialised, kind)
    items = [
        {"kind": s.hardware_id, "name": s.name, "message": s.message}
        | {f"={pair.key}": pair.value for pair in s.values}
        for s in array.status
    ]
    array.status = [
        DiagnosticStatus(
            hardware_id=str(item.get("kind")),
            name=str(item.get("name")),
            message=str(item.get("message")),
            values=[KeyValue(key=k[1:], value=str(v)) for k, v in item.items() if k[:1] == "="],
        )
        for item in altered(items, rng, TEXTS)
        if isinstance(item, dict)
    ]
    return serialize_message(array)


@pytest.fixture(scope="module")
def nodes(folder):
    given = {"scenario": folder / "lively.yaml", "profile": SIMULATED, "trust_timing": True}
    kinds = (PerceptionNode, DrivesNode, EmotionNode, BehaviourNode, BodyNode)
    with Graph() as graph:
        yield [graph.add(kind, **given) for kind in kinds]


@given(randoms)
def test_every_input_of_every_node(nodes, samples, rng):
    inputs = [each for node in nodes for each in node.inputs if each.topic in samples]
    with capped():
        for each in rng.sample(inputs, len(inputs)):
            sound = rng.choice(samples[each.topic])
            each.receive(damaged(sound, each.kind, rng))
            each.receive(sound)
    assert abs(nodes[-1].velocity.planar) <= nodes[-1].profile.limits.speed + 1e-9


@pytest.mark.parametrize("learner", ["planner", "thesis"])
@given(randoms)
def test_a_mind_that_is_told_nonsense_can_still_be_saved(folder, samples, learner, rng):
    scenario = load_scenario(folder / "lively.yaml", {"learning.learner": learner})
    decider, read = Decider(scenario, 0, Memory()), Vocabulary(scenario)
    readers = {"percepts": read.percept, "drives": read.drives, "emotions": EmotionReport.unpack}
    with capped():
        for _ in range(15):
            heard, odd = (
                {topic: rng.choice(samples[topic]) for topic in readers},
                rng.choice([*readers]),
            )
            heard[odd], reports = damaged(heard[odd], DiagnosticArray, rng), []
            with suppress(*MALFORMED):
                reports = [
                    readers[t](deserialize_message(heard[t], DiagnosticArray)) for t in heard
                ]
            if reports:
                assert math.isfinite(decider.decide(*reports).chosen.probability)
    decode(json.loads(json.dumps(encode(decider.memory()))), folder)


@given(randoms)
def test_a_damaged_recording_is_read_up_to_the_damage_and_says_so(folder, recorded, rng):
    (path := folder / "bytes.mcap").write_bytes(spliced((folder / "run.mcap").read_bytes(), rng))
    with capped(), suppress(InputError):
        read = list((bag := Bag([path])).messages(lambda _: True))
        assert read == (recorded[: len(read)] if bag.cut_short else recorded)


@given(randoms)
def test_a_recording_of_damaged_messages_is_shown_and_exported(folder, recorded, rng):
    with (path := folder / "messages.mcap").open("wb") as file:
        (writer := Writer(file)).start()
        channels = {topic: writer.register_channel(topic, "cdr", 0) for topic in dict(recorded)}
        for topic, sound in recorded[:200]:
            is_array = topic in ("/percepts", "/drives", "/emotions", "/behaviour", "/sim/status")
            is_hit = rng.random() < 0.3
            data = damaged(sound, is_array and DiagnosticArray, rng) if is_hit else sound
            writer.add_message(channels[topic], 0, data, 0)
        writer.finish()
    (table := folder / "examples.csv").unlink(missing_ok=True)
    with capped(), suppress(InputError):
        page = report_page(vars(of_a_recording(path, None, None)))
        json.loads(page.split('application/json">')[1].split("</")[0], parse_constant=pytest.fail)
        export_examples(path, table, None, None, print)
