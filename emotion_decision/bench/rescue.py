"""The quadrotor's flights in Gazebo, through forests that it has not seen, with no safety stop."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import Odometry

from emotion_decision.bench.figure import Figure
from emotion_decision.bench.navigation import marked
from emotion_decision.bench.probing import probed
from emotion_decision.body.localisation import Fix
from emotion_decision.body.places import build_place
from emotion_decision.body.ways import NEARLY_THERE
from emotion_decision.nodes.base import STREAM
from emotion_decision.nodes.messages import Decision, Event
from emotion_decision.nodes.robot_messages import read_fix
from emotion_decision.nodes.statuses import unpack
from emotion_decision.scenario import load_scenario
from emotion_decision.simulation.schooling.trials import Marks, Trip

FORESTS = range(100, 105)
TRIPS = 10


def flights(folder: Path) -> Iterator[Figure]:
    parameters = folder / "no-stop.yaml"
    parameters.write_text("/**/body: {ros__parameters: {safety_stop: false}}")
    for navigator, least in (("seeker", 90), ("builtin", None)):
        marks = []
        for seed in FORESTS:
            scenario = folder / f"forest-{seed}.yaml"
            scenario.write_text(f"extends: rescue\nforest: {{seed: {seed}}}")
            options = ("--navigator", navigator, "--params-file", str(parameters))
            marks.append(Marks.of(_trips(scenario, *options))._asdict())
        yield from marked(f"Gazebo, {navigator}", marks, least)


def _trips(scenario: Path, *options: str) -> list[Trip]:
    """A flight ends with its first collision, after which the craft tumbles."""
    moves: dict[str, Decision] = {}
    ends: dict[str, float] = {}
    fixes: list[Fix] = []
    crashes: list[float] = []

    def on_decision(message: DiagnosticArray) -> None:
        if (decision := Decision.unpack(message)).step.action in ("explore", "go_to"):
            moves[decision.step_id] = decision

    def on_event(message: DiagnosticArray) -> None:
        ends.setdefault((event := Event.unpack(message)).step_id, event.time)

    def on_status(message: DiagnosticArray) -> None:
        time, items = unpack(message)
        if items.one("record").number("collisions"):
            crashes.append(time)

    with probed(str(scenario), "--simulator", "gazebo", "--speed", "max", *options) as probe:
        for topic, handle in (
            ("behaviour", on_decision),
            ("events", on_event),
            ("sim/status", on_status),
        ):
            probe.node.create_subscription(DiagnosticArray, topic, handle, STREAM)
        probe.node.create_subscription(
            Odometry, "odom", lambda m: fixes.append(read_fix(m)), STREAM
        )
        probe.wait_until(lambda: len(moves) > TRIPS or crashes)

    centres, trips = build_place(load_scenario(scenario)).centres, []
    flown = list(moves.items())[:TRIPS]
    for step_id, move in flown:
        collided = bool(crashes) and step_id == flown[-1][0]
        start, end = move.time, ends.get(step_id, fixes[-1].time)
        path = [fix.pose.at for fix in fixes if start <= fix.time <= end] or [fixes[-1].pose.at]
        there = abs(path[-1] - centres[move.step.room]) < NEARLY_THERE
        metres = float(np.abs(np.diff(path)).sum())
        trips.append(
            Trip(there and not collided, collided, abs(path[-1] - path[0]), metres, end - start)
        )
    return trips
