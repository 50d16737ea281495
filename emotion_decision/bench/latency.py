"""How long a message takes through the nodes, by the middleware's own timestamps."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import TwistStamped
from sensor_msgs.msg import LaserScan

from emotion_decision.bench.figure import Figure
from emotion_decision.bench.probing import probed
from emotion_decision.nodes.base import STREAM
from emotion_decision.nodes.messages import Decision, Percept
from emotion_decision.nodes.statuses import seconds


def decision_latency() -> Iterator[Figure]:
    delays = path_delays("passage-mixed", "max", decisions=500)["percept to behaviour"]
    yield Figure("percept to behaviour: median, ms", float(np.median(delays)))
    yield Figure("percept to behaviour: p99, ms", float(np.percentile(delays, 99)), at_most=10)


def path_delays(scenario: str, speed: str = "1", decisions: int = 40) -> dict[str, list[float]]:
    """Return the milliseconds from sending a message to receiving its answer, by path."""
    sent: defaultdict[str, dict[Hashable, int]] = defaultdict(dict)
    received: defaultdict[str, dict[Hashable, int]] = defaultdict(dict)

    def note(name: str, topic: str, kind: type, about: Callable[[Any], Hashable]) -> None:
        def on_message(message: Any, info: dict[str, int]) -> None:
            sent[name].setdefault(key := about(message), info["source_timestamp"])
            received[name].setdefault(key, info["received_timestamp"])

        probe.node.create_subscription(kind, topic, on_message, STREAM)

    with probed(scenario, "--simulator", "planar", "--separate", "--speed", speed) as probe:
        note("ended", "percepts", DiagnosticArray, lambda m: Percept.unpack(m).event.step_id)
        note("begun", "behaviour", DiagnosticArray, lambda m: Decision.unpack(m).step_id)
        if speed == "1":  # flat out, listening to these would itself be a load
            for topic, kind in (("scan", LaserScan), ("cmd_vel", TwistStamped)):
                note(topic, topic, kind, lambda message: seconds(message.header.stamp))
        probe.wait_until(lambda: len(received["begun"]) > decisions)

    begun = received["begun"]
    paths = {
        "percept to behaviour": (sent["ended"], {a: begun[b] for a, b in pairwise(begun)}),
        "scan to cmd_vel": ({at: t for at, t in sent["scan"].items() if at}, received["cmd_vel"]),
    }
    return {
        name: [(answers[key] - asked) / 1e6 for key, asked in questions.items() if key in answers]
        for name, (questions, answers) in paths.items()
    }
