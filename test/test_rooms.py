from statistics import median

import numpy as np
import pytest
from support.situations import THESIS

from emotion_decision.experiments.life import Life
from emotion_decision.experiments.training import Training, train, train_many
from emotion_decision.mind.actions import GIVE, GREET, HIT, STAY, STEAL, TAKE, USE, WAIT, Behaviour
from emotion_decision.mind.kernel import NONE
from emotion_decision.rooms.building import build_world
from emotion_decision.rooms.compiling import can_compile
from emotion_decision.rooms.effects import act_on, draw_outcome
from emotion_decision.rooms.world import advance, intend, sense
from emotion_decision.scenario import SCENARIOS, load_scenario

ONE_ROOM = """
rooms: {only: {at: [0, 0]}}
drives:
  loneliness: {initial: 5}
  weakness: {}
objects: {food: {rooms: [only]}}
social: {greet: {satisfies: [loneliness]}, hit: {adds: {loneliness: 1, weakness: 3}}}
others: {x: {conduct: {%s: 1}, accepts: %s}}
"""


def play(world, behaviour):
    intend(world.robots, -1, behaviour, 0)
    advance(world)


def test_taking_and_using_an_object():
    world = build_world(load_scenario("passage"), 0)
    world.robots.level[-1], world.robots.rest[-1] = [3.0, 4.0, 0.0], 0.0
    play(world, Behaviour(TAKE, 0, NONE))
    assert sense(world, -1, world.rules.motives).held.tolist() == [True, False, False]
    play(world, Behaviour(USE, 0, NONE))
    assert sense(world, -1, world.rules.motives).held.tolist() == [False, False, False]
    assert world.robots.level[-1] == pytest.approx([0, 4.2, 0])
    assert world.robots.rest[-1].tolist() == [100, 0, 0]


def test_one_elixir_in_twenty_is_poison():
    world = build_world(load_scenario("passage-elixir"), 0)
    harms = [
        world.rules.effects.adds[draw_outcome(world.rules.effects, 3, world.rng)].any()
        for _ in range(4000)
    ]
    assert np.mean(harms) == pytest.approx(0.05, abs=0.01)


@pytest.mark.parametrize(
    ("action", "before", "after", "received"),
    [
        (GIVE, (True, False), (False, True), GIVE),
        (GIVE, (False, False), (False, False), WAIT),
        (STEAL, (False, True), (True, False), STEAL),
        (STEAL, (True, False), (True, False), WAIT),
        (HIT, (True, True), (True, True), HIT),
    ],
)
def test_only_what_is_held_changes_hands(action, before, after, received):
    actor, receiver = np.array([before[0]]), np.array([before[1]])
    assert act_on(action, 0, actor, receiver) == received
    assert (actor[0], receiver[0]) == after


@pytest.mark.parametrize(
    ("conduct", "levels"), [("greet", [0, 0]), ("hit", [6, 3]), ("wait", [5, 0])]
)
def test_the_other_robot_replies_by_its_conduct(write, conduct, levels):
    world = build_world(load_scenario(write(ONE_ROOM % (conduct, "always"))), 0)
    play(world, Behaviour(GREET, 0, NONE))
    assert world.robots.level.tolist() == [[0, 0], levels]


def test_nothing_is_done_to_the_learner_unless_it_chose_to_interact(write):
    world = build_world(load_scenario(write(ONE_ROOM % ("hit", "always"))), 0)
    for _ in range(50):
        play(world, Behaviour(STAY, NONE, NONE))
    assert world.robots.level[-1].tolist() == [5, 0]


@pytest.mark.parametrize(("its_loneliness", "mine_after"), [(5, 0), (0, 5)])
def test_when_needy_accepts_only_in_need(write, its_loneliness, mine_after):
    world = build_world(load_scenario(write(ONE_ROOM % ("greet", "when_needy"))), 0)
    world.robots.level[0, 0] = its_loneliness
    play(world, Behaviour(WAIT, 0, NONE))
    assert world.robots.level[-1, 0] == mine_after


def test_the_others_look_after_themselves():
    life = Life(load_scenario("passage-mixed", THESIS))
    life.live(3000)
    assert life.world.robots.level[:-1, :3].max() < 8


def test_an_object_moves_at_its_step():
    scenario = load_scenario("passage-moved")
    life, rooms = Life(scenario), np.array(list(scenario.rooms))
    life.live(2000)
    assert rooms[life.world.places.found[:, 1]].tolist() == ["c5"]
    life.live(1)
    assert rooms[life.world.places.found[:, 1]].tolist() == ["s5"]


def test_the_reserve_holds_for_a_robot_that_never_learns(write):
    reckless = load_scenario(
        write("extends: home\nlearning: {learner: thesis, rate: 0}\nbattery: {drain: 0.02}")
    )
    lowest = [Life(reckless, seed).live(1500).lowest_charge for seed in range(5)]
    assert 0.2 <= min(lowest) < 0.3


def test_the_thesis_figures_for_the_passage():
    training = Training(load_scenario("passage", THESIS), 25_000, 5000)
    lives, _ = train_many(training, range(50 if can_compile() else 9), jobs=1)
    assert median(life.measured.wellbeing for life in lives) >= 98.4
    assert median(life.measured.safe_zone for life in lives) >= 99.5


def test_learning_beats_not_learning():
    passage = load_scenario("passage", THESIS)
    learned, naive = (train(Training(passage, steps, 3000), 1).measured for steps in (25_000, 0))
    assert 100 - learned.wellbeing < (100 - naive.wellbeing) / 3


@pytest.mark.skipif(not can_compile(), reason="Numba is not installed")
@pytest.mark.parametrize("learner", ["planner", "thesis"])
@pytest.mark.parametrize("name", sorted(set(SCENARIOS.shipped()) - {"passage-society"}))
def test_compiled_or_not_a_seed_gives_one_life(name, learner):
    scenario = load_scenario(name, {"learning.learner": learner})
    plain, compiled = (Life(scenario, 3, compiled=flag) for flag in (False, True))
    assert plain.live(700) == compiled.live(700)
    assert plain.memory() == compiled.memory()


def test_only_a_needless_use_is_an_excess():
    world = build_world(load_scenario("passage", {"objects.water.excess": {"weakness": 3}}), 0)
    world.robots.level[-1, 1] = 0.5
    for weakness in (0, 3):
        play(world, Behaviour(USE, 1, NONE))
        assert world.robots.level[-1].tolist() == [0, 0, weakness]
