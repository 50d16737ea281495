"""The gate and what it is told of obstacles, without ROS."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emotion_decision.body.awareness import Awareness
from emotion_decision.body.battery import ChargeEstimate, ChargeWatch
from emotion_decision.body.geometry import NO_POINTS, STILL, Base, Pose, Velocity
from emotion_decision.body.lidar import MOST_POINTS, Sweep, obstacles_in
from emotion_decision.body.localisation import Fix, Locator
from emotion_decision.body.places import build_place
from emotion_decision.body.safety import Gate, safe_speed
from emotion_decision.profile import Mount, load_profile
from emotion_decision.scenario import load_scenario

BASE = Base.of(load_profile("generic"))
NAN, INF = math.nan, math.inf
velocities = st.builds(Velocity, st.floats(-9, 9), st.floats(-9, 9))


def settled(wanted, obstacles, base=BASE):
    gate = Gate(base)
    return [gate.allow(wanted, tick / 10, obstacles) for tick in range(20)][-1]


@pytest.mark.parametrize(
    ("ranges", "moves"),
    [
        ([NAN, 0.0], False),
        ([], False),
        ([-INF], False),
        ([0.26], False),
        ([0.4], True),
        ([INF], True),
    ],
)
def test_it_stops_when_blind_or_near(ranges, moves):
    obstacles = obstacles_in(Sweep(ranges, 0.0, 0.1, 0.1, 5.0))
    assert (settled(Velocity(9.0, 0.0), obstacles).forward > 0) == moves


@given(st.lists(velocities, min_size=2, max_size=30), st.sampled_from([0.025, 0.2]))
def test_speed_and_acceleration_keep_within_their_limits(wishes, tick):
    gate, last = Gate(BASE), STILL
    for count, wanted in enumerate(wishes):
        now = gate.allow(wanted, count * tick, NO_POINTS)
        assert -BASE.max_reverse <= now.forward <= BASE.max_speed
        assert abs(now.turn) <= BASE.max_turn
        assert abs(now.forward - last.forward) <= BASE.acceleration * tick + 1e-6
        assert abs(now.turn - last.turn) <= BASE.turn_acceleration * tick + 1e-6
        last = now


@given(
    st.lists(velocities, min_size=1, max_size=6), st.floats(0.3, 1), st.floats(-math.pi, math.pi)
)
def test_no_commands_drive_it_into_a_post(wishes, distance, bearing):
    gate, pose, post = Gate(BASE), Pose(0j, 0.0), distance * np.exp(1j * bearing)
    for count, wanted in enumerate(wanted for wanted in wishes for _ in range(15)):
        forward, turn, _ = gate.allow(wanted, count * 0.2, np.array([pose.seen_from_here(post)]))
        pose = pose.then(Pose(0.2 * forward * np.exp(0.1j * turn), 0.2 * turn))
        assert abs(post - pose.at) > BASE.radius


def test_a_robot_with_corners_does_not_swing_them_into_something(write):
    square = Base.of(load_profile(write("footprint: [[.2, .2], [.2, -.2], [-.2, -.2], [-.2, .2]]")))
    assert square.radius == pytest.approx(0.2 * math.sqrt(2))
    assert [settled(Velocity(0, 1), np.array([at]), square).turn for at in (0.25j, 0.3j)] == [0, 1]


def test_the_dock_is_overlooked_but_not_somebody_before_it():
    now, dock = Awareness(build_place(load_scenario("home")), BASE), Pose(0.1 + 0j, 0.0)
    with now.closing_in_on(dock):
        now.sense(0.0, Pose(0.09 + 0j, 0.0), np.array([0.25 + 0j]))
        assert safe_speed(Velocity(0.1, 0), now.obstacles, BASE) > 0.1
        now.sense(0.0, Pose(-0.3 + 0j, 0.0), np.array([0.25 + 0j]))
        assert safe_speed(Velocity(0.1, 0), now.obstacles, BASE) == 0
        now.sense(0.0, Pose(0.09 + 0j, 0.0), np.array([0.25 + 0j]))
    assert safe_speed(Velocity(0.1, 0), now.obstacles, BASE) == 0


def test_a_lidar_may_be_offset_and_upside_down_and_see_the_robot_itself():
    mount = Mount(x=0.1, upside_down=True, own_body=0.15)
    sweep = Sweep([INF, 2.0, 0.1, INF], 0.0, math.pi / 2, 0.05, 5.0)
    assert obstacles_in(sweep, mount) == pytest.approx([0.1 - 2j])


@given(st.integers(0, 1999))
def test_a_dense_scan_is_thinned_but_keeps_a_chair_leg(beam):
    ranges = [3.0] * 2000
    ranges[beam] = 0.5
    points = obstacles_in(Sweep(ranges, 0.0, math.tau / 2000, 0.1, 5.0))
    assert len(points) <= MOST_POINTS
    assert np.abs(points).min() == pytest.approx(0.5)


def test_a_late_fix_is_composed_with_the_odometry_since():
    locator = Locator(needs_a_fix=True)
    for time in range(5):
        locator.move(Fix(time, Pose(complex(0.2 * time), 0.0)))
    assert locator.trouble == "it is not localised"
    locator.fix(Fix(1.5, Pose(10 + 10j, math.pi / 2)))
    assert locator.on_the_map(Pose(0.8 + 0j, 0.0)) == pytest.approx((10 + 10.5j, math.pi / 2))


def test_silence_is_no_fault_while_standing_but_is_after_a_long_drive():
    locator = Locator(needs_a_fix=True)
    locator.fix(Fix(0.0, Pose(1j, 0.0)))
    for time in range(1000, 2000):
        locator.move(Fix(time, Pose(0j, 0.0)))
    assert locator.trouble is None
    for metres in range(7):
        locator.move(Fix(2000 + metres, Pose(complex(metres), 0.0)))
    assert "no localisation fix" in locator.trouble


def test_odometry_that_restarts_needs_a_new_fix_and_is_no_distance_driven():
    locator = Locator(needs_a_fix=False)
    locator.move(Fix(0.0, Pose(8 + 0j, 0.0)))
    locator.fix(Fix(0.0, Pose(1j, 0.0)))
    locator.move(Fix(0.1, Pose(0j, 0.0)))
    assert (locator.trouble, locator.odometer) == ("it is not localised", 0)


def test_slow_charging_on_a_coarse_gauge_goes_on_until_it_really_stops():
    watch = ChargeWatch(load_scenario("home", {"battery.charge": 0.001}))
    readings = (min(0.9, round(0.5 + 0.001 * step, 2)) for step in range(1000))
    rising = [
        watch.is_rising(8.0 * n, charge, on_charger=True) for n, charge in enumerate(readings)
    ]
    assert 400 < rising.index(False) < 430


def test_a_battery_that_falls_silent_is_taken_to_drain():
    charge = ChargeEstimate(load_scenario("home"))
    charge.read(0.5)
    charge.pass_time(80)
    assert charge.value == pytest.approx(0.44)
