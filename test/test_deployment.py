"""`doctor`, `mark` and `robot`, and the imitations that they can be tried on."""

from support import needs

needs.ros()

import json
from pathlib import Path

import pytest
from sensor_msgs.msg import LaserScan
from support.commands import COMMAND, run, run_json

from emotion_decision.memory import load_memory
from emotion_decision.nodes.base import BEST_EFFORT
from emotion_decision.nodes.messages import Percept
from emotion_decision.scenario import SCENARIOS, load_scenario

REHEARSAL = ("--profile", "turtlebot3", "--use-sim-time")


@pytest.fixture
def turtlebot3(graph, start):
    scans = graph.record("scan", kind=LaserScan, qos=BEST_EFFORT)
    start(*COMMAND, "sim", "flat", "--profile", "turtlebot3", "--bare")
    graph.until(lambda: len({len(scan.ranges) for scan in scans}) > 1)


def faults(*arguments):
    done = run("doctor", "--json", "--seconds", 2, *arguments)
    found = [each for each in json.loads(done.stdout)["findings"] if each["level"] == "fault"]
    assert done.returncode == bool(found)
    return {each["subject"]: each["text"] for each in found}


@pytest.mark.usefixtures("turtlebot3")
def test_the_doctor_says_what_to_change(write):
    assert faults("flat", *REHEARSAL) == {}
    wrong = write("topics: {scan: laser}\nreliable_sensors: true", "robot.yaml")
    found = faults("--profile", wrong, "--use-sim-time")
    assert "set 'topics.scan' or --namespace for" in found["scan"]
    assert "'battery_scale' of 1" in found["battery"]
    assert "set 'stamped_cmd_vel: true'" in found["cmd_vel"]
    found = faults("--profile", write("reliable_sensors: true", "robot.yaml"))
    assert "set 'reliable_sensors: false'" in found["scan"]
    assert "use_sim_time" in found["odom"]


@pytest.mark.usefixtures("turtlebot3")
def test_from_a_map_to_a_robot_that_moves(graph, start, write, tmp_path):
    flat = SCENARIOS.shipped()["flat"].parents[1] / "maps/flat.yaml"
    path = write(f"map: {flat}   # from SLAM\ndrives: {{boredom: {{initial: 3, rate: 0.1}}}}\n")
    assert run("mark", path, "room", "hall", *REHEARSAL).returncode == 0
    assert load_scenario(path).rooms["hall"].at == pytest.approx((5.2, 2.6), abs=0.1)
    with path.open("a") as file:
        file.write("  kitchen: {at: [2, 1.9], doors: [hall]}\n")
    assert "# from SLAM" in path.read_text()

    places = graph.record("percepts", lambda array: Percept.unpack(array).pose.at)
    robot = start(*COMMAND, "robot", path, *REHEARSAL, env={"ROS_HOME": str(tmp_path)})
    graph.until(lambda: places and places[-1].real < 5)
    robot.press_ctrl_c()
    assert robot.wait() == 0
    assert not load_memory(tmp_path / "emotion_decision/sim/scenario.json").from_robot


@pytest.mark.parametrize("profile", ["generic", "turtlebot3"])
def test_it_lives_on_the_imitation(profile):
    """The short form of the four hours that `bench` runs."""
    options = ("--profile", profile, "--untrained", "--speed", "max", "--duration", 600)
    life = run_json("sim", "flat", *options)
    assert (life["collisions"], life["trespasses"]) == (0, 0)
    assert life["distance_m"] > 30
    assert life["uses"]["charger"] > 0


def test_no_simulation_replaces_a_real_robots_memory(tmp_path):
    memory = tmp_path / "memory.json"
    run_json("train", "home", "--steps", 50, "--save", memory)
    memory.write_text(memory.read_text().replace('"from_robot": false', '"from_robot": true'))
    before = memory.read_bytes()
    options = ("--simulator", "planar", "--speed", "max", "--duration", 30)
    life = run_json("sim", "--memory", memory, *options)
    assert "is a real robot's memory" in run("train", "home", "--save", memory).stderr
    assert memory.read_bytes() == before
    assert load_memory(Path(life["memory"])).age > load_memory(memory).age
