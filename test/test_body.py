import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emotion_decision.body.conversation import Voice
from emotion_decision.body.driver import Driver
from emotion_decision.body.equipment import Equipment
from emotion_decision.body.geometry import STILL, Pose, Velocity
from emotion_decision.body.lidar import Sweep, obstacles_in
from emotion_decision.body.places import FloorPlan
from emotion_decision.body.steps import Outcome, Result, Step
from emotion_decision.errors import InputError
from emotion_decision.profile import SIMULATED, load_profile
from emotion_decision.scenario import MAIN_ROBOT, load_scenario
from emotion_decision.simulation import rig
from emotion_decision.simulation.neighbour import Neighbour, Placement
from emotion_decision.simulation.planar import PlanarWorld
from emotion_decision.simulation.stage import Stage

HOME = load_scenario("home")
FLOOR = FloorPlan(HOME)
ROBOT = load_profile(SIMULATED)


def lidar(stage, world, robot):
    ranges = stage.obstacles.scan(robot, world.poses)
    return obstacles_in(Sweep(ranges, rig.ANGLE_MIN, rig.ANGLE_STEP, rig.RANGE_MIN, rig.RANGE_MAX))


def carry_out(step, **poses):
    """Return the outcome, the seconds that it took, and the stage."""
    stage = Stage(FLOOR, ROBOT)
    world = PlanarWorld(HOME, stage.poses | poses, stage.obstacles)
    voice = Voice(MAIN_ROBOT, list(HOME.objects), np.random.default_rng(0), lambda _: None)
    driver = Driver(FLOOR, rig.BASE, voice, Equipment())
    driver.begin(step)
    for tick in range(1000):
        time = tick * rig.TICK_SECONDS
        stage.update(time, world.poses, world.charge)
        driver.now.sense(time, world.poses[MAIN_ROBOT], lidar(stage, world, MAIN_ROBOT))
        driver.answer_requests(lambda: None, {})
        if isinstance(result := driver.drive(time), Outcome):
            return result, time, stage
        world.commands[MAIN_ROBOT] = result
        world.advance()
    raise AssertionError("the step never ended")


def test_a_doorway_still_counts_as_the_previous_room():
    assert [FLOOR.room_at(1.6 + 0j, room) for room in ("hall", "living_room")] == [
        "hall",
        "living_room",
    ]
    assert FLOOR.room_at(1.7 + 0j, "hall") == "living_room"


def test_walls_have_a_gap_only_at_a_door():
    stage = Stage(FLOOR, ROBOT)
    west, south, east, north = stage.obstacles.scan("x", {"x": Pose(3 + 3j, 0.0)})[::30]
    assert (west, south, east, north) == pytest.approx((4.45, 4.45, 1.45, 1.45))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rooms: {x: {at: [1, 1], doors: [hall]}}", "rooms.x.at: overlaps 'hall'"),
        ("rooms: {x: {at: [-3, -2.5], doors: [hall]}}", "rooms.x.at: .* no wall in common"),
        ("room_size: 1", "room_size: a simulated robot needs at least"),
    ],
)
def test_a_place_that_cannot_be_built(write, text, message):
    with pytest.raises(InputError, match=f"scenario.yaml:2: {message}"):
        FloorPlan(load_scenario(write(f"extends: home\n{text}")))


@settings(max_examples=30)
@given(st.floats(-1.1, 0.8), st.floats(-1.1, 0.8), st.floats(-3, 3), st.floats(-0.6, 0.6))
def test_a_move_gets_through_the_door_and_past_a_robot(x, y, yaw, aside):
    outcome, _, stage = carry_out(
        Step("explore", "living_room"),
        robot=Pose(complex(x, y), yaw),
        pip=Pose(complex(2.4, aside), 0.0),
    )
    assert outcome.result is Result.DONE
    assert stage.record.least_clearance_m > 0.05


def test_a_blocked_door_is_a_failure_and_no_collision():
    blockers = {"pip": Pose(1.5 + 0.3j, 0.0), "rex": Pose(1.5 - 0.3j, 0.0)}
    outcome, _, stage = carry_out(Step("explore", "living_room"), **blockers)
    assert (outcome.result, stage.record.collisions) == (Result.FAILED, 0)


def test_charging_ends_on_the_pad():
    step = Step("use", "hall", "charger", target_at=FLOOR.stands["hall"]["charger"])
    outcome, seconds, stage = carry_out(step)
    assert (outcome.used, stage.docked()) == ("charger", True)
    assert seconds > HOME.step_seconds


@pytest.mark.parametrize(
    ("step", "result"),
    [
        (Step("stay", "hall"), Result.DONE),
        (Step("use", "hall", "ball"), Result.FAILED),
        (Step("greet", "hall", "pip"), Result.REFUSED),
    ],
)
def test_a_step_in_place_lasts_one_step(step, result):
    outcome, seconds, _ = carry_out(step)
    assert (outcome, seconds) == (Outcome(result), pytest.approx(HOME.step_seconds))


def test_driving_into_a_wall_is_counted_once():
    stage = Stage(FLOOR, ROBOT)
    world = PlanarWorld(HOME, stage.poses, stage.obstacles)
    world.commands[MAIN_ROBOT] = Velocity(-0.5, 0.0)
    for tick in range(40):
        world.advance()
        stage.update(tick, world.poses, world.charge)
    assert stage.record.collisions == 1
    assert world.poses[MAIN_ROBOT].at == pytest.approx(-1.45 + rig.BASE.radius)
    assert world.velocities[MAIN_ROBOT] == STILL


def test_a_crowd_keeps_moving_and_never_touches(write):
    crowd = "".join(f"  n{number}: {{conduct: {{greet: 1}}}}\n" for number in range(4))
    scenario = load_scenario(write(f"extends: home\nothers:\n{crowd}"))
    floor, signals = FloorPlan(scenario), []
    stage = Stage(floor, ROBOT)
    world = PlanarWorld(scenario, stage.poses, stage.obstacles)
    robots = {
        name: Neighbour(Placement(name, floor, 0, signals.append)) for name in scenario.others
    }
    visited = {name: set() for name in robots}
    for tick in range(3000):
        time = tick * rig.TICK_SECONDS
        stage.update(time, world.poses, 1.0)
        for name, robot in robots.items():
            robot.sight = stage.sight(name)
            world.commands[name] = robot.drive(time, world.poses[name], lidar(stage, world, name))
            visited[name].add(robot.driver.now.room)
        while signals:
            signal = signals.pop(0)
            for robot in robots.values():
                robot.driver.voice.hear(signal)
        world.advance()
    assert stage.record.least_clearance_m > 0.05
    assert min(map(len, visited.values())) >= 3
