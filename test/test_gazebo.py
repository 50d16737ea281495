"""Real, headless Gazebo."""

from support import needs

needs.gazebo()

import json
import os
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from diagnostic_msgs.msg import KeyValue
from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState, LaserScan
from std_msgs.msg import Empty, Float64
from support.commands import COMMAND, alive, eventually, run, run_json
from support.features import everything_at_once
from support.tutorials import follow

from emotion_decision import Life
from emotion_decision.body.places import FloorPlan
from emotion_decision.memory import load_memory
from emotion_decision.nodes.messages import Decision, Event
from emotion_decision.nodes.robot_messages import read_fix
from emotion_decision.nodes.statuses import seconds
from emotion_decision.profile import SIMULATED, load_profile
from emotion_decision.scenario import MAIN_ROBOT, SCENARIOS, load_scenario
from emotion_decision.simulation.gazebo import programs
from emotion_decision.simulation.gazebo.sdf import world_sdf
from emotion_decision.simulation.stage import Stage

GAZEBO = ("sim", "--simulator", "gazebo", "--headless")
FAST = (*GAZEBO, "--speed", "max")
HOSTILE = """
extends: home
rooms: {"</link> & 'co' {{ 7*7 }}": {at: [9, 0], doors: [study]}}
objects: {"\\"/><include>$(x)": {rooms: ["</link> & 'co' {{ 7*7 }}", hall]}}
others: {world: {conduct: {greet: 1}}}
changes: [{step: 1, object: "\\"/><include>$(x)", rooms: [study]}]
"""


def gz(*arguments):
    environment = {**os.environ, "PATH": programs.search_path()}
    return subprocess.run(
        ["gz", *map(str, arguments)],
        capture_output=True,
        text=True,
        env=environment,
        timeout=60,
        check=False,
    )


@pytest.mark.parametrize("name", sorted({*SCENARIOS.shipped(), "hostile"} - {"flat"}))
def test_a_world_is_valid_and_needs_no_download(write, name):
    sdf = world_sdf(load_scenario(write(HOSTILE) if name == "hostile" else name))
    assert "Valid" in gz("sdf", "--check", write(sdf, "world.sdf")).stdout
    world = ElementTree.fromstring(sdf)
    assert world.find(".//include") is None
    assert {uri.text for uri in world.iter("uri")} == {"building.obj"}


def test_a_robot_trained_in_rooms_lives_as_well_in_gazebo(write):
    """The short form of the hour that `bench gazebo` runs, so its needs come back sooner."""
    hasty = write("""
        extends: passage-mixed
        drives:
          hunger: {satisfaction_steps: 30}
          weakness: {initial: 2}
          loneliness: {satisfaction_steps: 30}
    """)
    life = run_json(*FAST, hasty, "--duration", 600)
    in_rooms = run_json("train", hasty, "--memory", life["memory"])
    assert (life["simulator"], life["sim_seconds"]) == ("gazebo", 600)
    assert (life["collisions"], life["failed_steps"]) == (0, 0)
    assert life["distance_m"] > 10
    assert life["wellbeing"] == pytest.approx(in_rooms["wellbeing"][0], abs=3)
    assert min(life["uses"].values()) > 0
    assert sum(life["interactions"].values()) > 0


def test_the_battery_drains_and_charges_at_the_scenario_rates(graph, start, write):
    low = write("extends: home\nstart: kitchen\nbattery: {initial: 0.22}")
    readings = graph.record(
        "battery_state", lambda m: (seconds(m.header.stamp), m.percentage), BatteryState
    )
    start(*COMMAND, *GAZEBO, low, "--untrained", "--speed", 8)
    graph.until(lambda: readings and readings[-1][1] > 0.7)
    times, charges = np.array(readings).T
    lowest = charges.argmin()
    assert 0.19 < charges[lowest] < 0.22
    assert charges[lowest] == pytest.approx(0.22 - 0.006 * times[lowest] / 8, abs=0.002)
    assert np.polyfit(times[lowest + 2 :], charges[lowest + 2 :], 1)[0] * 8 == pytest.approx(
        0.06, rel=0.05
    )


def test_in_real_time_the_lidar_sees_the_plan_and_ctrl_c_leaves_nothing(graph, start, tmp_path):
    memory = tmp_path / "memory.json"
    scans, fixes = (
        graph.record("scan", kind=LaserScan),
        graph.record("odom", read_fix, Odometry),
    )
    decisions = graph.record("behaviour", Decision.unpack)
    sim = start(*COMMAND, *GAZEBO, "passage", "--untrained", "--memory", memory)
    graph.until(lambda: decisions and len(scans) > 10 and len(fixes) > 10)
    poses = dict(fixes)
    scan = next(scan for scan in reversed(scans) if seconds(scan.header.stamp) in poses)
    scenario = load_scenario("passage")
    obstacles = Stage(FloorPlan(scenario), load_profile(SIMULATED)).obstacles
    expected = obstacles.scan(MAIN_ROBOT, {MAIN_ROBOT: poses[seconds(scan.header.stamp)]})
    near = expected < 3
    assert np.median(np.abs(np.array(scan.ranges)[near] - expected[near])) < 0.03

    children = sim.children()
    sim.press_ctrl_c()
    assert sim.wait() == 0
    assert not alive(children)
    assert load_memory(memory).scenario == "passage"


def test_objects_move_and_the_mood_shows_in_gazebo(graph, start, write):
    def heights(item):
        poses = gz("topic", "-e", "--num", 1, "-t", "/world/scenario/pose/info", "--json-output")
        found = json.loads(poses.stdout.splitlines()[0])["pose"]
        places = (pose["position"] for pose in found if f"_{item}" in pose["name"])
        return {round(at["x"]): at.get("z", 0) for at in places}

    moved = write("extends: home\nchanges: [{step: 1, object: piano, rooms: [kitchen]}]")
    decisions = graph.record("behaviour", Decision.unpack)
    start(*COMMAND, *GAZEBO, moved, "--untrained", "--speed", 4)
    graph.until(lambda: decisions and decisions[-1].time > 10)
    assert heights("piano") == {7: -2, 1: 0.3}
    graph.publisher("sim/move", KeyValue)(KeyValue(key="blocks", value="hall"))
    eventually(lambda: heights("blocks") == {-1: 0})

    echo = ("gz", "topic", "-e", "-t", "/world/scenario/material_color")
    colours, scold = (
        start(*echo, env={"PATH": programs.search_path()}),
        graph.publisher("operator/scold", Empty),
    )
    graph.repeat(lambda: scold(Empty()), lambda: 'name: "mood"' in colours.output, every=1.0)


def test_when_gazebo_dies_the_run_ends_and_the_memory_is_saved(graph, start, tmp_path):
    memory, decisions = tmp_path / "memory.json", graph.record("behaviour", Decision.unpack)
    sim = start(*COMMAND, *FAST, "--untrained", "--memory", memory)
    graph.until(lambda: decisions and decisions[-1].time > 20)
    children = sim.children()
    sim.child("-s").kill()
    assert sim.wait() == 1
    assert "error: gazebo was killed by SIGKILL" in sim.output
    assert not alive(children)
    assert load_memory(memory).age > 0


def test_when_its_parent_is_killed_no_gazebo_is_left(graph, start, tmp_path):
    scans = graph.record("scan", kind=LaserScan)
    sim = start(
        *COMMAND, "sim", "--simulator", "gazebo", "--untrained", env={"TMPDIR": str(tmp_path)}
    )
    graph.until(lambda: scans)
    children = sim.children()
    assert any("world.sdf" in " ".join(child.cmdline()) for child in children)
    sim.popen.kill()
    eventually(lambda: not alive(children))


def test_when_gazebo_cannot_render_the_run_ends_with_the_cause():
    no_drivers = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}
    done = run(*GAZEBO, "--untrained", env=no_drivers)
    assert done.returncode == 1
    assert "cannot render" in done.stderr


def test_it_fears_pepe_and_drives_away(graph, start, write, tmp_path):
    life = Life("passage-pepe")
    life.live(5000)
    life.save(tmp_path / "memory.json")
    meeting = write("extends: passage-pepe\nstart: c4\nothers: {pepe: {start: c4}}")
    fear = graph.record("emotions/fear", lambda message: message.data, Float64)
    decisions = graph.record("behaviour", Decision.unpack)
    places = graph.record("odom", lambda message: read_fix(message).pose.at, Odometry)
    sim = start(*COMMAND, *GAZEBO, meeting, "--memory", tmp_path / "memory.json", "--speed", 5)
    graph.until(lambda: 5 in fear and abs(places[-1] - places[0]) > 1.5)
    assert decisions[0].reason == "best for fear"
    assert decisions[0].step.room != "c4"
    sim.press_ctrl_c()
    assert sim.wait() == 0


def test_everything_at_once(graph, start, tmp_path):
    everything_at_once(graph, start, tmp_path, "thesis", "gazebo")


def test_the_quadrotor_holds_its_height_reaches_a_victim_and_lands_to_charge(graph, start):
    heights = graph.record(
        "odom", lambda m: (seconds(m.header.stamp), m.pose.pose.position.z), Odometry
    )
    scans, events = graph.record("scan", kind=LaserScan), graph.record("events", Event.unpack)
    sim = start(*COMMAND, *FAST, "rescue")
    graph.until(lambda: any(event.outcome.used.startswith("victim") for event in events))
    last_seconds = [height for time, height in heights if time > heights[-1][0] - 20]
    graph.until(lambda: any(event.outcome.used == "pad" for event in events))
    sim.press_ctrl_c()
    assert sim.wait() == 0
    assert "with 0 collisions" in sim.output
    assert last_seconds == pytest.approx([1] * len(last_seconds), abs=0.1)
    charged_at = next(event.time for event in events if event.outcome.used == "pad")
    assert max(height for time, height in heights if charged_at - 5 < time < charged_at) < 0.2
    assert {len(scan.ranges) for scan in scans} == {4}
    assert 0.25 < min(min(scan.ranges) for scan in scans) < 2


def test_the_museum_tutorial(tmp_path, start):
    said = follow("museum", tmp_path, start, {"--duration": 90}, "--speed", "max")
    for promised in ("ammonite relieves show_fossils", "pupil greets", "(gazebo)", "0 collisions"):
        assert promised in said
