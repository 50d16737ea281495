"""Social algorithms and both fears. Numbers are worked out from the thesis' equations."""

import numpy as np
import pytest
from support.situations import THESIS, situation

from emotion_decision import Cell, InputError, Life, load_scenario
from emotion_decision.mind.actions import GIVE, GREET, HIT, NO_REPLY, WAIT, Behaviour
from emotion_decision.mind.deciding import think
from emotion_decision.mind.fear import Caution, updated_worst, with_fear
from emotion_decision.mind.kernel import NONE
from emotion_decision.mind.state import NO_CHOICE

ARAN, PEPE = range(2)
ONLY_WAITS = {**THESIS, "manners": ["wait"], "learning.rate": 1, "learning.discount": 0}


def wait_for(life, name, received, **after):
    """Have the robot wait for another's move, whatever it would rather do."""
    before = situation("c1", company=[name], scenario=life.scenario, fear=after.pop("before", 0.0))
    values = life.mind.learner.values
    kept, values[NONE, :2] = values[NONE, :2].copy(), -1e9
    choice = next(
        choice
        for choice in (think(life.mind, NO_CHOICE, before, 0) for _ in range(100))
        if choice.behaviour.action == WAIT
    )
    values[NONE, :2] = kept
    think(life.mind, choice, situation("c1", scenario=life.scenario, received=received, **after), 1)


@pytest.mark.parametrize(
    ("social", "value"), [("q", -1), ("friend", 9), ("foe", -6), ("average", (9 - 6 + 3 - 1) / 9)]
)
def test_an_action_is_valued_by_its_replies(social, value):
    life = Life(load_scenario("passage-mixed", {**ONLY_WAITS, "learning.social": social}))
    for reply, reward in ((GREET, 9.0), (HIT, -6.0)):
        wait_for(life, "ada", Behaviour(reply, 0, NONE), reward_total=reward)
    wait_for(life, "ben", Behaviour(GIVE, 1, 2), reward_total=3.0)
    wait_for(life, "ben", NO_REPLY, reward_total=-1.0)
    assert life.memory().tables.values["none", Cell("wait", "", "")] == pytest.approx(value)


def test_the_worst_value_and_daring():
    assert updated_worst(-3, -12, -5, 0.8) == -16
    assert updated_worst(-30, -12, -5, 0.8) == -30
    caution = Caution(daring=0.7, risky=-12, dangerous=-4)
    assert with_fear(caution, 10, -12) == pytest.approx(3.4)
    assert with_fear(caution, 10, -11.9) == 10


def test_only_the_one_who_hit_is_feared():
    life = Life(load_scenario("passage-pepe", ONLY_WAITS))
    wait_for(life, "aran", Behaviour(WAIT, ARAN, NONE), reward_total=-4.0)
    wait_for(life, "pepe", Behaviour(HIT, PEPE, NONE), reward_total=-4.1)
    assert life.mind.feared.tolist() == [False, True, False]
    assert Life(life.scenario, 1, memory=life.memory()).mind.feared.tolist() == [False, True, False]


def test_fear_itself_frightens_nobody():
    life = Life(load_scenario("passage-pepe", ONLY_WAITS))
    wait_for(life, "aran", Behaviour(WAIT, ARAN, NONE), reward_total=-5.5, fear=5.0)
    assert not life.mind.feared.any()
    assert life.memory().tables.values["none", Cell("wait", "", "", "aran")] == -0.5


def test_wellbeing_as_the_reward():
    life = Life(load_scenario("passage-mixed", {**ONLY_WAITS, "learning.reward": "wellbeing"}))
    wait_for(life, "ada", NO_REPLY, reward_total=-1.0, wellbeing=77.0)
    assert life.memory().tables.values["none", Cell("wait", "", "")] == 77


def steady(name, settings, seeds=40):
    pytest.importorskip("numba")
    scenario = load_scenario(name, {**THESIS, **settings})
    for seed in range(seeds):
        life = Life(scenario, seed)
        life.live(scenario.learning.steps)
        yield life


def test_fear_halves_the_hits_and_spares_aran():
    without, with_fear = (
        [life.live(20_000) for life in steady("passage-pepe", {"drives.fear.danger": level})]
        for level in (0, 5)
    )
    hits, with_aran = (
        [sum(map(count, tallies)) for tallies in (without, with_fear)]
        for count in (lambda t: t.received["pepe"]["hit"], lambda t: t.interactions["aran"])
    )
    assert hits[1] <= hits[0] / 2
    assert with_aran[1] >= with_aran[0]


def test_a_frightened_robot_mostly_leaves():
    left = []
    for life in steady("passage-pepe", {}, seeds=9):
        trace = life.live(5000, trace=True).trace
        afraid = np.flatnonzero(trace.drives[:-1, -1])
        assert set(trace.drives[afraid, -1]) == {5}
        left.append(np.mean(trace.room[afraid + 1] != trace.room[afraid]))
    assert np.median(left) > 0.6


def test_less_daring_ends_the_drinking():
    drunk = np.zeros(2)
    for life in steady("passage-elixir", {"fear.daring": 1}, seeds=20):
        for phase, daring in enumerate((1, 0.7)):
            life.retune(daring=daring)
            drunk[phase] += life.live(5000).uses["elixir"]
    assert drunk[0] > 200
    assert drunk[1] == 0


def test_what_was_learned_of_everybody_is_the_start_for_each():
    (shared,) = steady("passage-mixed", {}, seeds=1)
    apart = {**THESIS, "learning.tell_apart": True, "learning.social": "foe"}
    values = (
        Life(load_scenario("passage-mixed", apart), memory=shared.memory()).memory().tables.values
    )
    greeting = values["loneliness", Cell("greet", "", "")]
    assert values["loneliness", Cell("greet", "", "", "cal")] == greeting != 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"manners": ["greet"]}, "add 'wait' to 'manners'"),
        ({"drives.fear.rate": 1}, "does not apply to a drive that follows danger"),
        ({"social.hit.adds.fear": 1}, "'fear' follows danger"),
    ],
)
def test_a_fear_that_cannot_work_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        load_scenario("passage-pepe", THESIS | settings)
