"""The settings from the thesis' section 11.4."""

import numpy as np
import pytest

pytest.importorskip("numba")

from emotion_decision import Cell, Life, load_scenario
from emotion_decision.bench.temperaments import STUDIES
from emotion_decision.mind.appraisal import wellbeing
from emotion_decision.mind.deciding import spirit
from emotion_decision.mind.feelings import JOY
from emotion_decision.rooms.building import build_motives

LOWERS = {
    "personality: sociable",
    "personality: timid",
    "curvature",
    "excess",
    "social_toward",
    "learns",
}


@pytest.mark.parametrize("name", sorted(set(STUDIES) - {"grades", "by_room"}))
def test_each_has_its_effect(name):
    without, with_it = STUDIES[name].both(seeds=4 if name == "learns" else 20)
    assert with_it < 0.9 * without if name in LOWERS else with_it > 1.1 * without


def test_a_curve_makes_a_great_need_count_more():
    motives = build_motives(load_scenario("passage", {"curvature": 2}))
    assert wellbeing(motives, np.array([1.0, 2.0, 6.0])) == 100 - 0.5 - 2 - 18


@pytest.mark.parametrize(("joy", "daring", "exploration"), [(4, 0.75, 1.25), (-4, 0.25, 0.75)])
def test_a_mood_sways_daring_and_exploration(joy, daring, exploration):
    mind = Life(load_scenario("passage", {"personality": "timid", "temperament.mood": 10})).mind
    mind.feelings.state[JOY] = joy
    assert (spirit(mind, 0).caution.daring, spirit(mind, 0).exploration) == (daring, exploration)


def test_a_mood_fades():
    life = Life(
        load_scenario(
            "passage", {"temperament.mood": 10, "drives.*.rate": 0, "drives.*.per_move": 0}
        )
    )
    life.live(1)
    life.mind.feelings.state[JOY] = 3
    life.live(10)
    assert life.mind.feelings.state[JOY] == pytest.approx(3 / np.e)


def test_grades_and_rooms_have_values_of_their_own():
    finer = {"learning": {"learner": "thesis", "grades": 2, "by_room": True}}
    life = Life(load_scenario("passage", finer))
    life.live(10_000)
    values, drink = life.memory().tables.values, Cell("use", "water", "held beside known")
    assert 0 < values["thirst 2", drink] != values["thirst", drink] > 0
    assert (
        values["none", Cell("explore", "", "in c1")] != values["none", Cell("explore", "", "in c5")]
    )


def test_a_society_learns_to_keep_itself_company():
    life = Life("passage-society")
    life.live(1500)
    assert life.live(1500).wellbeing > 98
    assert life.world.robots.level.max() < 8
    assert all(peer.beliefs for peer in life.memory().society.values())
