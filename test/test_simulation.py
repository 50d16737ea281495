"""The `sim` command on the planar simulator."""

from support import needs

needs.ros()

import os
import signal
import sys
from pathlib import Path

import pytest
from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry
from std_msgs.msg import Float64
from support.commands import COMMAND, alive, eventually, on_a_terminal, run, run_json

from emotion_decision.errors import InputError
from emotion_decision.memory import load_memory
from emotion_decision.nodes.messages import Decision, EmotionReport
from emotion_decision.simulation.gazebo import programs
from emotion_decision.simulation.plan import planned
from emotion_decision.simulation.settings import Settings

PLANAR = ("sim", "--simulator", "planar")
FAST = (*PLANAR, "--speed", "max")


def outcome(summary):
    return {key: summary[key] for key in ("distance_m", "uses", "interactions", "lowest_charge")}


def test_a_robot_trained_in_rooms_lives_as_well_on_wheels():
    life = run_json(*FAST, "passage-mixed", "--duration", 1600)
    in_rooms = run_json("train", "passage-mixed", "--memory", life["memory"])
    assert life["sim_seconds"] == 1600
    assert (life["collisions"], life["failed_steps"]) == (0, 0)
    assert life["wellbeing"] == pytest.approx(in_rooms["wellbeing"][0], abs=3)
    assert min(life["uses"].values()) > 0
    assert sum(life["interactions"].values()) > 0


def test_robots_that_all_learn_meet_on_wheels(write):
    pair = write(
        "extends: home\nothers: {pip: {learns: true}, rex: {learns: true}}\nlearning: {steps: 500}"
    )
    life = run_json(*FAST, pair, "--duration", 900)
    assert (life["collisions"], life["failed_steps"]) == (0, 0)
    assert sum(life["interactions"].values()) > 3


def test_a_learner_that_a_user_wrote_drives_the_robot(write):
    example = Path(__file__).parents[1] / "examples/greedy_learner.py"
    own = write(f"extends: passage\nlearning: {{learner: '{example}:Greedy'}}")
    life = run_json(*FAST, own, "--untrained", "--duration", 300)
    assert life["distance_m"] > 3
    assert len(load_memory(Path(life["memory"])).own_state) > 1


def test_processes_and_namespaces_change_nothing_but_a_seed_does():
    same, separate, other = (
        run_json(*FAST, "--untrained", "--duration", 300, *options)
        for options in ([], ["--separate", "--namespace", "lab/one"], ["--seed", 1])
    )
    assert outcome(same) == outcome(separate) != outcome(other)
    assert same["wellbeing"] == pytest.approx(separate["wellbeing"], abs=0.05)


def test_from_nothing_it_learns_and_the_reserve_keeps_it_charged(write):
    thirsty_battery = write(
        "extends: home\nbattery: {initial: 0.4, drain: 0.02}\ndrives: {energy: {weight: 0}}"
    )
    life = run_json(*FAST, thirsty_battery, "--untrained", "--duration", 900)
    memory = load_memory(Path(life["memory"]))
    assert life["lowest_charge"] > 0.15
    assert life["uses"]["charger"] > 1
    assert 60 < memory.age < 200
    assert memory.beliefs["effects.chance", "object ball", "play"] == 1


@pytest.mark.parametrize(
    "stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda s: s.name
)
def test_however_it_is_stopped_the_robots_halt_and_nothing_is_left(graph, start, tmp_path, stop):
    memory = tmp_path / "memory.json"
    speeds = [
        graph.record(topic, lambda m: abs(m.twist.linear.x) + abs(m.twist.angular.z), TwistStamped)
        for topic in ("cmd_vel", "others/pip/cmd_vel")
    ]
    sim = start(
        *COMMAND,
        *PLANAR,
        "--untrained",
        "--speed",
        5,
        "--memory",
        memory,
        env={"TMPDIR": str(tmp_path)},
    )
    graph.until(lambda: all(heard and heard[-1] > 0 for heard in speeds))
    children = sim.children()
    os.killpg(sim.popen.pid, stop)
    graph.until(lambda: not alive(children) and all(heard[-1] == 0 for heard in speeds))
    assert load_memory(memory).scenario == "home"
    if stop != signal.SIGKILL:
        assert sim.wait() == 0
        assert f"memory saved to {memory}" in sim.output


def test_a_second_simulation_needs_another_domain(graph, start):
    wellbeing = graph.record("wellbeing", kind=Float64)
    start(*COMMAND, *PLANAR, "--untrained")
    graph.until(lambda: wellbeing)
    other = str(int(os.environ["ROS_DOMAIN_ID"]) + 1)
    refused = run(*PLANAR, "--untrained")
    assert refused.returncode == 2
    assert f"ROS_DOMAIN_ID={other}" in refused.stderr
    beside = run_json(
        *FAST, "--untrained", "--duration", 5, env={**os.environ, "ROS_DOMAIN_ID": other}
    )
    assert beside["sim_seconds"] == 5


def test_when_a_node_dies_the_run_ends_with_the_cause(graph, start):
    decisions = graph.record("behaviour", Decision.unpack)
    sim = start(*COMMAND, *PLANAR, "--untrained", "--separate")
    graph.until(lambda: decisions)
    children = sim.children()
    sim.child("emotion").kill()
    assert sim.wait() == 1
    assert "error: emotion was killed by SIGKILL" in sim.output
    eventually(lambda: not alive(children))


def test_a_terminal_shows_drives_emotions_and_behaviour():
    shown = on_a_terminal(*PLANAR, "--untrained", until="dominant")
    assert all(word in shown for word in ("battery 7", "energy", "sadness", "for play"))


def test_a_simulation_is_confined_to_its_machine_and_keeps_the_domain(monkeypatch):
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SUBNET")
    monkeypatch.setenv("ROS_STATIC_PEERS", "127.0.0.2")
    with planned(Settings(simulator="planar", untrained=True), print) as plan:
        assert plan.environment["ROS_AUTOMATIC_DISCOVERY_RANGE"] == "LOCALHOST"
        assert plan.environment["ROS_DOMAIN_ID"] == os.environ["ROS_DOMAIN_ID"]
        assert "ROS_STATIC_PEERS" not in plan.environment
    monkeypatch.setenv("RMW_IMPLEMENTATION", "rmw_zenoh_cpp")
    with pytest.raises(InputError, match="--network"), planned(Settings(untrained=True), print):
        pass


def test_without_gazebo_it_is_planar_and_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    said = []
    with planned(Settings(untrained=True), said.append) as plan:
        assert plan.world == "planar"
    assert programs.HOW_TO_GET_GAZEBO in said[0]


@pytest.mark.parametrize(
    ("scenario", "options", "message"),
    [
        ("home", [], "shares no drive or object"),
        ("passage", ["--untrained"], "would replace this memory"),
    ],
)
def test_a_memory_that_does_not_fit_is_left_alone(tmp_path, scenario, options, message):
    memory = tmp_path / "memory.json"
    run_json("train", "passage", "--steps", 300, "--save", memory)
    before = memory.read_bytes()
    done = run(*PLANAR, scenario, "--memory", memory, *options)
    assert (done.returncode, memory.read_bytes()) == (2, before)
    assert message in done.stderr


def test_a_parameter_file_reaches_the_nodes(graph, start, write):
    slow = write("/**/body:\n  ros__parameters: {max_speed: 0.1}\n", "slow.yaml")
    speeds = graph.record("one/cmd_vel", lambda message: message.twist.linear.x, TwistStamped)
    start(
        *COMMAND, *PLANAR, "--untrained", "--speed", 20, "--namespace", "one", "--params-file", slow
    )
    graph.until(lambda: sum(speed > 0 for speed in speeds) > 30)
    assert max(speeds) == pytest.approx(0.1, abs=0.005)


def test_a_broken_parameter_file_is_bad_input(write):
    done = run(*PLANAR, "--untrained", "--params-file", write("body: {max_speed: 1}", "bad.yaml"))
    assert done.returncode == 2
    assert "bad.yaml" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_reserve_allows_for_moves_that_outlast_a_step(write):
    hurried = write(
        "extends: home\nstep_seconds: 1\nstart: bedroom\n"
        "battery: {initial: 0.5, drain: 0.01, reserve: 0.05}\ndrives: {energy: {weight: 0}}"
    )
    assert run_json(*FAST, hurried, "--untrained", "--duration", 300)["lowest_charge"] > 0.05


def test_the_world_starts_when_the_emotions_are_the_last_to_be_heard(graph, start):
    ticks = graph.record("odom", lambda message: message.header.stamp.nanosec, Odometry)
    world = (sys.executable, "-m", "emotion_decision.nodes", "planar", "--ros-args")
    start(*world, "-p", "scenario:=passage", "-p", "speed:=0", "-p", "profile:=simulated")
    command, feel = graph.publisher("cmd_vel", TwistStamped), graph.publisher("emotions")
    graph.until(lambda: command(TwistStamped()) or len(ticks) > 4)
    assert not any(ticks)
    graph.until(lambda: feel(EmotionReport(0.0, 0, "a", 100.0, 0.0, {}).pack()) or any(ticks))
    assert ticks[-1] == 200_000_000
