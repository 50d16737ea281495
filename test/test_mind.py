"""Every expected number here was worked out from the thesis' equations, not from the code."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.situations import MIXED, THESIS, doing, situation

from emotion_decision.mind import appraisal, drives
from emotion_decision.mind.actions import ACTIONS, EXPLORE, GO_TO, STAY, USE, Behaviour
from emotion_decision.mind.bearings import next_room
from emotion_decision.mind.deciding import think
from emotion_decision.mind.kernel import NONE, draw
from emotion_decision.mind.motivation import dominant_motivation
from emotion_decision.mind.options import Cell, cell_count, list_options, named_cells
from emotion_decision.mind.places import mark
from emotion_decision.mind.state import NO_CHOICE
from emotion_decision.mind.thesis import learning, selection
from emotion_decision.rooms.building import build_drives, build_motives, build_needs, flags
from emotion_decision.rooms.minds import build_mind
from emotion_decision.scenario import load_scenario

HOME = load_scenario("home", THESIS)
DRIVES, MOTIVES = build_drives(MIXED), build_motives(MIXED)
HUNGER, THIRST, WEAKNESS, LONELINESS = range(4)
FOOD, WATER, MEDICINE = range(3)
CELLS = {cell: column for column, cell in named_cells(list(MIXED.objects))}


def test_drives_rest_for_their_satisfaction_time_and_then_grow():
    needs = build_needs(MIXED)
    for step in range(120):
        drives.grow(DRIVES, needs, 1.0, moves=step < 10)
    assert needs.level == pytest.approx([20 * 0.08, 70 * 0.1, 10 * 0.05, 0])


@given(st.lists(st.floats(0.01, 40), min_size=1, max_size=20))
def test_growth_does_not_depend_on_how_time_is_cut(spans):
    needs = build_needs(MIXED)
    for span in spans:
        drives.grow(DRIVES, needs, span, 0.0)
    assert needs.level[THIRST] == pytest.approx(0.1 * max(0, sum(spans) - 50), abs=1e-9)


def test_time_that_goes_back_moves_no_drive():
    needs = build_needs(HOME)
    drives.grow(build_drives(HOME), needs, -5.0, 0.0)
    assert needs.level.tolist() == build_needs(HOME).level.tolist()


@pytest.mark.parametrize(
    ("level", "beside", "company", "dominant"),
    [
        ([1.9, 1.9, 0, 0], ["food"], False, NONE),
        ([2.0, 1.9, 0, 0], ["water"], False, HUNGER),
        ([2.5, 3.0, 0, 0], [], False, THIRST),
        ([2.5, 3.0, 0, 0], ["food"], False, HUNGER),
        ([2.5, 0, 0, 2.0], [], True, LONELINESS),
    ],
)
def test_the_dominant_motivation(level, beside, company, dominant):
    present = flags(MIXED.objects, beside)
    assert dominant_motivation(MOTIVES, np.array(level), present, company) == dominant


@pytest.mark.parametrize(("charge", "level"), [(1.0, 0), (0.95, 0), (0.475, 4), (0.0, 8)])
def test_a_battery_drive(charge, level):
    needs = build_needs(HOME)
    drives.follow_battery(build_drives(HOME), needs, charge, full=0.95)
    assert needs.level[0] == pytest.approx(level)


def test_wellbeing_and_emotions():
    assert (
        appraisal.wellbeing(MOTIVES._replace(weight=np.array([1, 2, 0.5])), np.array([3, 1.5, 4]))
        == 92
    )
    assert (appraisal.happiness(2.5), appraisal.sadness(2.5)) == (2.5, 0)
    assert (appraisal.happiness(-0.5), appraisal.sadness(-0.5)) == (0, 0.5)


@pytest.mark.parametrize("samples_a_step", [1, 3, 8, 40])
def test_emotions_cover_one_step_at_any_rate(samples_a_step):
    feeling = appraisal.Appraisal()
    for step in np.arange(0, 3.3, 1 / samples_a_step):
        change = feeling.feel(step, 100 - 0.4 * step)
    assert change == pytest.approx(-0.4)


def test_a_restart_is_no_reward():
    feeling = appraisal.Appraisal()
    feeling.feel(0, 95), feeling.feel(1, 93), feeling.interrupt()
    assert (feeling.feel(2, 100), feeling.total) == (0, -2)


def test_the_schedule_falls_in_a_line_and_stays():
    values = [learning.scheduled((1.8, 0.1), age, 25_000) for age in (0, 12_500, 25_000, 90_000)]
    assert values == pytest.approx([1.8, 0.95, 0.1, 0.1])


def test_boltzmann_probabilities():
    # T = 0.5 * (2 + 1 + 3) / 3 = 1, so the weights are e^2, e^-1 and e^3.
    weights = np.zeros(3)
    selection.boltzmann(np.array([2.0, -1.0, 3.0]), 0.5, weights)
    assert weights / weights.sum() == pytest.approx([0.26539, 0.01321, 0.72140], abs=1e-5)


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=9), st.floats(0, 10))
def test_boltzmann_never_overflows_or_prefers_the_worse(values, exploration):
    weights = np.zeros(len(values))
    selection.boltzmann(np.array(values), exploration, weights)
    assert weights.max() == 1
    assert (np.diff(weights[np.argsort(values)]) >= 0).all()


def test_draws_follow_their_weights():
    rng = np.random.default_rng(0)
    counts = np.bincount([draw(np.array([1.0, 0.0, 3.0]), rng) for _ in range(4000)])
    assert counts / 4000 == pytest.approx([0.25, 0, 0.75], abs=0.02)


def test_an_update_with_collateral_effects():
    """The thesis' example [6.16]: eating, with water in hand, leaves the robot thirsty."""
    mind = build_mind(load_scenario(MIXED, {"learning.exploration": 0.01}), 0)
    eat, drink = CELLS[Cell("use", "food", "held")], CELLS[Cell("use", "water", "held")]
    mind.learner.values[HUNGER, [eat, drink, STAY]] = 500.0, 1.0, 0.5
    mind.learner.values[THIRST, [drink, EXPLORE]] = 6.0, 2.0

    choice = think(mind, NO_CHOICE, situation("c1", held=["food", "water"], motivation=HUNGER), 0)
    assert choice.behaviour == (USE, FOOD, NONE)
    think(mind, choice, situation("c1", held=["water"], motivation=THIRST, reward_total=3.0), 0)
    # V = 0 for food, + (6 - 1) for water, + (2 - 0.5) for the world = 6.5
    assert mind.learner.values[HUNGER, eat] == pytest.approx(0.7 * 500 + 0.3 * (3 + 0.8 * 6.5))


def test_a_trip_is_one_choice_with_its_rewards_summed():
    mind = build_mind(MIXED, 0)
    mark(mind.bearings.known, list(MIXED.rooms).index("c5"), WATER, True)
    cell = CELLS[Cell("go_to", "water", "known")]
    trip = doing(GO_TO, WATER, option=2, reward_total=10.0)
    mind.learner.chosen[:] = THIRST, cell, WATER
    assert think(mind, trip, situation("c4", reward_total=9.0), 0) == trip._replace(room=4)
    assert not mind.learner.values.any()
    think(mind, trip, situation("c5", beside=["water"], reward_total=8.0), 0)
    assert mind.learner.values[THIRST, cell] == pytest.approx(0.3 * -2)


@pytest.mark.parametrize(
    ("now", "goes_on"),
    [
        (situation("c2"), True),
        (situation("c2", company=["ada"]), False),
        (situation("n2", beside=["food"]), False),
        (situation("c2", failed=True), False),
    ],
)
def test_what_ends_a_search(now, goes_on):
    assert (think(build_mind(MIXED, 0), doing(EXPLORE), now, 7).age == 0) == goes_on


def test_a_place_found_empty_is_forgotten():
    mind = build_mind(MIXED, 0)
    think(mind, NO_CHOICE, situation("c5", beside=["water"]), 0)
    assert mind.bearings.known.room_count[WATER] == 1
    think(mind, NO_CHOICE, situation("c5"), 1)
    assert mind.bearings.known.room_count[WATER] == 0


@given(st.integers(0, 1000))
def test_exploring_walks_the_passage_depth_first(seed):
    mind, room, seen = build_mind(MIXED, seed), 0, set()
    for age in range(2 * 19):  # each of the 19 doors twice
        think(mind, doing(EXPLORE), situation(list(MIXED.rooms)[room]), age)
        room = next_room(mind.bearings, Behaviour(EXPLORE, NONE, NONE), room, mind.rng)
        seen.add(room)
    assert len(seen) == 20


def offered(scenario, now):
    mind = build_mind(scenario, 0)
    think(mind, NO_CHOICE, now, 0)
    count = list_options(mind.options, mind.repertoire, mind.bearings.known, now)
    names = dict(named_cells(list(scenario.objects)))
    return {
        f"{names[cell].action} {names[cell].object}".strip() for cell in mind.options.cell[:count]
    }


def test_the_options_in_company():
    assert offered(MIXED, situation("c5", beside=["water"], held=["food"], company=["ben"])) == {
        *("stay", "explore", "use food", "take water", "greet", "wait", "hit", "give food"),
        *("steal food", "steal water", "steal medicine"),
    }


def test_manners_and_fixed_objects_limit_the_options():
    now = situation("study", beside=["piano"], company=["pip"], scenario=HOME)
    assert offered(HOME, now) == {"stay", "explore", "use piano", "go_to charger", "greet"}


def test_every_cell_has_one_name():
    columns = [column for column, _ in named_cells(list(MIXED.objects))]
    assert sorted(columns) == list(range(cell_count(3)))


@pytest.mark.parametrize(
    ("room", "beside", "action"), [("study", [], GO_TO), ("hall", ["charger"], USE)]
)
def test_the_reserve_overrules_what_was_learned(room, beside, action):
    mind = build_mind(HOME, 0)
    mind.learner.values[:, EXPLORE] = 100.0
    choice = think(mind, doing(EXPLORE), situation(room, beside, scenario=HOME, charge=0.2), 10**6)
    assert (ACTIONS[choice.behaviour.action], choice.on_reserve) == (ACTIONS[action], True)


@pytest.mark.parametrize(
    ("charge", "gain", "goes_on"), [(0.5, 0.06, True), (0.96, 0.06, False), (0.9, 0.0, False)]
)
def test_charging_ends_at_full_or_when_the_charge_stops_rising(charge, gain, goes_on):
    now = situation(
        "hall", ["charger"], company=["pip"], scenario=HOME, charge=charge, charge_gain=gain
    )
    assert (think(build_mind(HOME, 0), doing(USE, 0), now, 7).age == 0) == goes_on
