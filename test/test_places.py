"""Real places: maps, rooms of any shape, forbidden rooms, and finding the way."""

import math
import re

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image
from support.commands import run

from emotion_decision import Life
from emotion_decision.body.conversation import Voice
from emotion_decision.body.driver import Driver
from emotion_decision.body.equipment import Equipment
from emotion_decision.body.geometry import Base, Pose, Velocity
from emotion_decision.body.lidar import Sweep, obstacles_in
from emotion_decision.body.places import build_place
from emotion_decision.body.places.occupancy import read_occupancy
from emotion_decision.body.steps import Outcome, Result, Step
from emotion_decision.deployment.marking import ScenarioFile
from emotion_decision.errors import InputError
from emotion_decision.profile import fitted, load_profile
from emotion_decision.scenario import MAIN_ROBOT, load_scenario
from emotion_decision.simulation import rig
from emotion_decision.simulation.planar import PlanarWorld
from emotion_decision.simulation.stage import Stage

FLAT = build_place(load_scenario("flat"))
ROBOT = load_profile("generic")
MAP = "image: map.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\nfree_thresh: 0.196\n"


class Ride:
    def __init__(self, place=FLAT, profile=ROBOT, **poses):
        self.stage = Stage(place, profile)
        self.world = PlanarWorld(place.scenario, self.stage.poses | poses, self.stage.obstacles)
        equipment = Equipment(retries=2, docks_backwards=profile.docking.backwards)
        self.driver = Driver(place, Base.of(profile), Voice(MAIN_ROBOT, [], None, None), equipment)
        self.time = 0.0

    def tick(self, drive):
        self.time += rig.TICK_SECONDS
        self.stage.update(self.time, self.world.poses, 1.0)
        ranges = self.stage.obstacles.scan(MAIN_ROBOT, self.world.poses)
        seen = obstacles_in(Sweep(ranges, rig.ANGLE_MIN, rig.ANGLE_STEP, 0.0, rig.RANGE_MAX))
        self.driver.now.sense(self.time, self.world.poses[MAIN_ROBOT], seen)
        if not isinstance(result := drive(self.time), Outcome):
            self.world.commands[MAIN_ROBOT] = result
            self.world.advance()
        return result

    def carry_out(self, step):
        self.driver.begin(step)
        while not isinstance(result := self.tick(self.driver.drive), Outcome):
            assert self.time < 2000
        return result


def test_a_map_is_read_as_the_map_server_reads_it(write, tmp_path):
    write(b"P5\n# by hand\n3 2\n255\n" + bytes([254, 205, 0, 0, 0, 255]), "map.pgm")
    lattice, free = read_occupancy(write(MAP, "map.yaml"))
    assert lattice.points(*free.nonzero()).tolist() == [11.25 + 20.25j, 10.25 + 20.75j]
    negated = read_occupancy(write(MAP.replace("negate: 0", "negate: true"), "map.yaml"))
    assert negated.free.tolist() == [[True, True, False], [False, False, True]]
    Image.new("RGBA", (2, 2), (255, 255, 255, 100)).save(tmp_path / "map.png")
    with pytest.raises(InputError, match="has no free cell"):
        read_occupancy(write(MAP.replace("pgm", "png"), "map.yaml"))


@pytest.mark.parametrize(
    ("text", "picture", "message"),
    [
        (MAP, b"P5\n3 2\n255\n\xff", "map.yaml:1: image: cannot read"),
        (MAP, b"P5\n9000 9000\n255\n", "more than 25,000,000 cells"),
        (MAP.replace("0]", "1.57]"), b"", "map.yaml:3: origin: a map that is turned"),
        (MAP.replace("0.5", "5 cm"), b"", "map.yaml:2: resolution: expected a number"),
    ],
)
def test_a_bad_map_is_named(write, text, picture, message):
    write(picture, "map.pgm")
    with pytest.raises(InputError, match=message):
        read_occupancy(write(text, "map.yaml"))


def test_a_room_ends_at_its_walls_and_a_doorway_keeps_the_last_room():
    assert FLAT.room_at(6.1 + 5.0j) == "hall"  # as the crow flies, the bedroom is as near
    assert FLAT.room_at(3.8 + 3.5j) == "study"
    edge = next(x + 1.9j for x in np.arange(2, 5, 0.01) if FLAT.room_at(x + 1.9j) == "hall")
    assert [FLAT.room_at(edge + 0.05, room) for room in ("kitchen", "hall")] == ["kitchen", "hall"]
    assert FLAT.room_at(edge + 0.3, "kitchen") == "hall"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rooms: {hall: {at: [6.4, 4]}}", "rooms.hall.at: is in a wall"),
        ("rooms: {hall: {at: [60, 4]}}", "rooms.hall.at: is beyond the edge"),
        ("rooms: {hall: {at: [6.5, 6.5]}}", "rooms.hall.at: lies in 'bathroom'"),
        ("objects: {window: {at: [2, 2, 0]}}", "objects.window.at: lies in 'kitchen'"),
        ("rooms: {closet: {at: [3.6, 7], doors: [study]}}", "has no way from here"),
        ("rooms: {hall: {forbidden: true}}", "must start in a room that is not forbidden"),
    ],
)
def test_a_place_that_cannot_be_lived_in(write, text, message):
    with pytest.raises(InputError, match=message):
        build_place(load_scenario(write(f"extends: flat\n{text}"))).longest_move(0.2)


@settings(max_examples=10)
@given(st.permutations(list(FLAT.centres)), st.floats(-3, 3), st.complex_numbers(max_magnitude=0.3))
def test_it_finds_its_way_past_somebody(rooms, yaw, aside):
    start, goal = rooms[:2]
    way = FLAT.router(ROBOT.radius).route(FLAT.centres[start], FLAT.centres[goal])
    roomy = way.points[20:-10][way.gaps[20:-10].argmax()] + aside
    assume(way.gaps[20:-10].max() > 0.7)
    poses = {"robot": Pose(FLAT.centres[start], yaw), "resident": Pose(roomy, 0.0)}
    ride = Ride(lodger=Pose(3.6 + 7j, 0.0), **poses)
    ride.stage.poses = dict(ride.world.poses)
    assert ride.carry_out(Step("explore", goal)).result is Result.DONE
    assert (ride.stage.record.collisions, ride.stage.record.trespasses) == (0, 0)


def test_a_blocked_door_is_a_failure_after_a_bounded_time():
    ride = Ride(lodger=Pose(4.2 + 4.42j, 0.0))
    assert ride.carry_out(Step("explore", "study")).result is Result.FAILED
    assert (ride.time < 300, ride.stage.record.collisions) == (True, 0)


@pytest.mark.parametrize("backwards", ["false", "true"])
def test_it_creeps_onto_its_pad_and_backs_off(write, backwards):
    profile = load_profile(write(f"docking: {{backwards: {backwards}}}", "robot.yaml"))
    turned = {"objects.charger.at": [5.0, 0.55, 1.57 if profile.docking.backwards else -1.57]}
    place = build_place(load_scenario("flat", turned))
    ride = Ride(place, profile)
    charge = Step("use", "hall", "charger", target_at=place.stands["hall"]["charger"])
    assert (ride.carry_out(charge).used, ride.stage.docked()) == ("charger", True)
    assert ride.carry_out(Step("explore", "kitchen")).result is Result.DONE
    assert ride.stage.record.collisions == 0


def test_no_command_takes_it_through_the_open_door_of_a_forbidden_room():
    ride = Ride(robot=Pose(5.3 + 4.6j, math.pi / 2))
    for _ in range(100):
        ride.tick(lambda time: ride.driver.gated(Velocity(1.0, 0.0), time))
    assert 5.2 < ride.world.poses[MAIN_ROBOT].at.imag < 5.6 - ROBOT.radius


def test_the_mind_never_hears_of_a_forbidden_room(write):
    scenario = load_scenario(write("extends: home\nrooms: {bedroom: {forbidden: true}}"))
    assert (scenario.rooms["study"].doors, scenario.objects["blocks"].rooms) == (
        ("living_room",),
        (),
    )
    assert Life(scenario).live(300).uses["blocks"] == 0
    assert build_place(scenario).forbidden_at(6 + 3j) == "bedroom"


def test_the_keepout_mask_is_a_map_of_the_forbidden_rooms(tmp_path):
    assert run("keepout", "flat", tmp_path / "mask.yaml").returncode == 0
    lattice, free = read_occupancy(tmp_path / "mask.yaml")
    assert lattice == FLAT.map.lattice
    assert [free[lattice.cell(at)] for at in (5.3 + 5.7j, 6.8 + 7.5j, 5.3 + 5.4j)] == [0, 0, 1]
    assert "already exists" in run("keepout", "flat", tmp_path / "mask.yaml").stderr


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_marking_keeps_the_comments_and_makes_a_place_with_no_map(write, ending):
    text = "# Ours\n---\ndrives:\n  energy: {battery: 8}   # when empty\nbattery: {drain: 1e-3}\n"
    path = write(text.replace("\n", ending))
    for mark in (
        lambda file: file.mark_room("hall", Pose(0j, 0.0), [], forbidden=False),
        lambda file: file.mark_room("no: #1", Pose(1.23456 + 4j, 1.0), [], forbidden=False),
        lambda file: file.mark_object("dock", Pose(1 + 3j, 0.5), charger=True),
    ):
        mark(file := ScenarioFile(path))
        file.save()
    assert path.read_bytes().decode().startswith(text.replace("\n", ending))
    scenario = load_scenario(path)
    assert (scenario.rooms["no: #1"].at, scenario.rooms["hall"].doors) == ((1.235, 4), ("no: #1",))
    assert build_place(scenario).charging_spots() == [(1 + 3j, 0.5)]


@pytest.mark.parametrize("name", ["hall", "den"])
@pytest.mark.parametrize(
    "text",
    [
        "rooms:  # A\n# B\ndrives: {a: {}}  # C",
        "rooms:\n   hall:  # A\n      at:\n      - 1\n      - 2  # B\n\n# C\ndrives: {a: {}}",
        "{rooms: {hall: {at: [1, 2],},  # A\n  },  # B\n drives: {a: {}}}  # C",
    ],
)
def test_marking_keeps_the_comments_however_the_file_is_laid_out(write, text, name):
    file = ScenarioFile(path := write(text))
    file.mark_room(name, Pose(5j, 0.0), [], forbidden=False)
    file.save()
    assert load_scenario(path).rooms[name].at == (0, 5)
    assert re.findall("# .", path.read_text()) == ["# A", "# B", "# C"]


def test_marking_refuses_to_change_two_rooms_through_an_anchor(write):
    file = ScenarioFile(path := write(text := "rooms: {a: &same {at: [0, 0]}, b: *same}\n"))
    file.mark_room("a", Pose(5j, 0.0), [], forbidden=False)
    with pytest.raises(InputError, match="cannot be edited safely"):
        file.save()
    assert path.read_text() == text


def test_a_slow_robot_lengthens_the_step_but_not_its_battery_life():
    slow = fitted(usual := load_scenario("flat"), load_profile("turtlebot3"))
    assert slow.step_seconds == 12
    assert slow.battery.drain / 12 == pytest.approx(usual.battery.drain / usual.step_seconds)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "topics: {scna: base_scan}",
            "robot.yaml:1: topics.scna: unknown key; did you mean 'scan'",
        ),
        ("topics: {scan: 'a b'}", "topics.scan: 'a b' is not a ROS name"),
        ("topics: {teleop: /cmd_vel}", "topics.teleop: .* must differ"),
        ("footprint: 17", "footprint: 17 is greater than the maximum"),
        ("battery_scale: 10", "battery_scale: 10 is not allowed"),
        ("extends: turtlebot5", "did you mean 'turtlebot"),
    ],
)
def test_a_bad_profile_is_named(write, text, message):
    with pytest.raises(InputError, match=message):
        load_profile(write(text, "robot.yaml"))


@pytest.mark.parametrize(("distro", "stamped"), [("jazzy", False), ("kilted", True)])
def test_the_nav2_profile_sends_what_that_nav2_does(monkeypatch, distro, stamped):
    monkeypatch.setenv("ROS_DISTRO", distro)
    assert load_profile("nav2").stamped_cmd_vel is stamped
