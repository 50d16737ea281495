import cmath
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.commands import run, run_json

from emotion_decision import InputError, load_scenario
from emotion_decision.body.geometry import Base, Velocity
from emotion_decision.body.learned import avoider, seeker
from emotion_decision.body.learned.navigator import Navigator, load_navigator, steering_for
from emotion_decision.body.lidar import Sweep, obstacles_in
from emotion_decision.body.places import build_place
from emotion_decision.body.safety import Gate
from emotion_decision.profile import QUADROTOR, SIMULATED, load_profile
from emotion_decision.simulation import rig
from emotion_decision.simulation.schooling import avoiding, trials

CRAFT, ROBOT = load_profile(QUADROTOR), load_profile(SIMULATED)


def test_the_tables_have_the_sources_states():
    assert (avoider.SHAPE[0], seeker.SHAPE[0]) == (125, 972)
    ranges = [
        (a, b, c, d)
        for a in (0.3, 0.7, 2)
        for b in (0.3, 0.7, 2)
        for c in (0.3, 0.7, 2)
        for d in (0.3, 0.7, 2)
    ]
    goals = [distance * 1j**side for distance in (1, 5, 9) for side in range(4)]
    assert {seeker.state_of(each, goal, 10) for each in ranges for goal in goals} == set(range(972))


def test_the_avoider_learns_not_to_collide_and_keeps_going(tmp_path):
    pytest.importorskip("matplotlib")
    files = ("--save", tmp_path / "mine.json", "--plot", tmp_path / "curve.png")
    result = run_json("train-navigator", "avoider", "--goals", 5, *files)
    assert 0 < result["last_collision"] < 1000
    assert (result["roaming"]["actions"], result["roaming"]["collisions"]) == (10_000, 0)
    assert result["roaming"]["square_metres"] > 100
    assert result["curve"]["mean reward"][-1] > result["curve"]["mean reward"][0]
    assert load_navigator(tmp_path / "mine.json").kind == "avoider"
    assert run("train-navigator", "avoider", *files).returncode == 2


def test_the_seeker_learns_to_reach_goals_among_trees():
    result = run_json("train-navigator", "seeker", "--seed", 1, "--goals", 20)
    assert (result["learned"]["collisions"], result["learned"]["reached"]) == (0, 20)
    untrained = Navigator("seeker", np.zeros(seeker.SHAPE))
    assert trials.examine(untrained.steering, CRAFT, 1, 20).reached < 10


@pytest.mark.parametrize(
    ("name", "profile"), [("seeker", CRAFT), ("seeker", ROBOT), ("avoider", ROBOT)]
)
def test_a_shipped_navigator_steers_with_no_safety_stop(name, profile):
    marks = trials.examine(load_navigator(name).steering, profile, 7, 8)
    assert (marks.reached, marks.collisions) == (8, 0)


@given(st.floats(-math.pi, math.pi), st.floats(0.26, 0.29))
def test_the_gate_stops_a_quadrotor_in_any_direction(bearing, distance):
    ranges = np.where(
        np.abs(np.angle(rig.BEARINGS / cmath.rect(1, bearing))) < 0.1, distance, np.inf
    )
    sweep = Sweep(rig.as_four_sensors(ranges), rig.ANGLE_MIN, rig.SIDE_STEP, 0.1, 2.0)
    gate, seen = Gate(Base.of(CRAFT)), obstacles_in(sweep, CRAFT.lidar)
    gate.shut(0.0)
    assert gate.allow(Velocity.of(cmath.rect(0.5, bearing)), 0.2, seen).planar == 0


def test_only_a_base_that_can_goes_sideways():
    for profile, speed in ((CRAFT, 0.5), (ROBOT, 0.0)):
        (gate := Gate(Base.of(profile))).shut(0.0)
        assert gate.allow(Velocity(0.0, 0.0, 2.0), 0.2, np.array([5 + 0j])).sideways == speed


def test_trees_keep_their_gap_and_leave_the_clearings_free():
    forest, other = (build_place(load_scenario("rescue", {"forest.seed": seed})) for seed in (0, 1))
    centres, radii = np.array(forest.trees).T
    gaps = np.abs(centres[:, None] - centres) - (radii[:, None] + radii).real
    assert gaps[~np.eye(len(gaps), dtype=bool)].min() >= 1.6
    assert min(np.abs(centres - at).min() for at in forest.centres.values()) > 1.3
    assert len(forest.trees) > 30
    assert forest.trees != other.trees


def test_what_cannot_be_is_refused(write):
    with pytest.raises(InputError, match="cannot steer where Nav2 does"):
        steering_for(load_profile("nav2"), "seeker")
    with pytest.raises(InputError, match=r"profile\.yaml:1: navigator: .* did you mean 'seeker'"):
        steering_for(load_profile(write("navigator: seker", "profile.yaml")))
    with pytest.raises(InputError, match=r"forest: cannot have .* other robots"):
        load_scenario("home", {"forest": {}})


def test_the_gate_allows_for_a_craft_that_is_slow_to_brake():
    gate, gap, speeds = Gate(Base.of(CRAFT)), 1.5, [0.5] * 3
    for tick in range(60):  # in Gazebo, it flies at a command about two ticks later
        ahead = np.array([gap + CRAFT.radius + 0j])
        speeds.append(gate.allow(Velocity(0.5, 0.0), 0.2 * tick, ahead).forward if tick else 0.5)
        gap -= 0.2 * speeds[-3]
    assert 0.02 < gap < 0.1


def test_an_avoider_whose_yard_had_no_open_space_still_crosses_one():
    values, _ = avoiding.train(106)
    assert trials.examine(Navigator("avoider", values).steering, ROBOT, 0, 3).reached == 3
