import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

pytest.importorskip("numba")

from emotion_decision import Life, load_scenario
from emotion_decision.experiments.generating import random_scenario

KIND, CRUEL = {"greet": 1}, {"hit": 1}


def lived(name, settings=None, steps=500, seed=0):
    life = Life(load_scenario(name, settings), seed)
    life.live(steps)
    return life


def deficit(name, settings=None, steps=500, measure=5000, seeds=15):
    lives = (lived(name, settings, steps, seed) for seed in range(seeds))
    return 100 - np.median([life.live(measure).wellbeing for life in lives])


@pytest.mark.parametrize(
    ("name", "most"),
    [
        ("passage", 0.2),
        ("passage-good", 0.25),
        ("passage-neutral", 1),
        ("passage-mixed", 0.5),
        ("passage-bad", 17),
    ],
)
def test_it_lives_well_after_500_steps(name, most):
    assert deficit(name, seeds=31) <= most


def test_it_says_what_it_has_found_out():
    said = lived("passage").beliefs()
    assert {
        "found water in c5",
        "thirst grows by 0.10 a step, 50 steps after it was met",
        "hunger grows by 0.08 a step, 100 steps after it was met",
        "weakness grows by 0.05 for each room driven",
    } <= set(said)
    assert [line.split(",")[0] for line in said if "relieves" in line] == [
        "food relieves hunger",
        "medicine relieves weakness",
        "water relieves thirst",
    ]


def test_it_drinks_before_it_is_thirsty():
    tally = lived("passage").live(2000, trace=True)
    assert tally.uses["water"] >= 2000 / 50
    assert tally.trace.drives[:, 1].max() < 0.5


def test_it_finds_the_water_again():
    assert deficit("passage-moved", steps=2000, measure=500) <= 0.5
    assert "found water in s5" in lived("passage-moved", steps=2300).beliefs()


def test_it_learns_who_is_kind():
    met = lived("passage-mixed", steps=2000).live(5000).interactions
    assert met["ada"] > 3 * met["cal"]


def test_it_learns_that_a_greeting_ends_the_others_need_of_it():
    choosy = {"others.*.accepts": "when_needy"}
    assert (
        deficit("passage-good", choosy)
        < deficit("passage-good", {**choosy, "manners": ["greet"]}) / 3
    )


def turning(before, after):
    return {
        "others.pepe.conduct": before,
        "changes": [{"step": 1500, "other": "pepe", "conduct": after}],
    }


def test_it_notices_a_friend_turn_cruel():
    life = lived("passage-pepe", turning(KIND, CRUEL), 1500)
    assert not life.mind.feared.any()
    assert life.live(2000).received["pepe"]["hit"] <= 6
    assert life.mind.feared.tolist() == [False, True, False]


def test_a_fear_that_is_not_borne_out_fades():
    life = lived("passage-pepe", turning(CRUEL, KIND), 1500)
    assert life.mind.feared[1]
    life.live(9000)
    assert not life.mind.feared[1]
    assert life.live(2000).interactions["pepe"] > 20


def test_fear_spares_it_most_of_pepes_blows():
    def hits(danger):
        lives = (
            lived("passage-pepe", {"drives.fear.danger": danger}, 2000, seed) for seed in range(40)
        )
        return sum(life.live(5000).received["pepe"]["hit"] for life in lives)

    assert hits(5) <= hits(0) / 2


def test_poison_puts_a_timid_robot_off_the_elixir():
    def poisonings(daring):
        lives = (
            Life(load_scenario("passage-elixir", {"fear.daring": daring}), seed)
            for seed in range(10)
        )
        return [life.live(20_000).outcomes["elixir"][1] for life in lives]

    assert np.median(poisonings(0.7)) == 1 < np.median(poisonings(1)) / 5


@pytest.mark.parametrize("trouble", [{"drives.*.noise": 0.2}, {"failure": 0.3}])
def test_it_copes_with_noise_and_failure(trouble):
    assert deficit("passage-mixed") < deficit("passage-mixed", trouble) < 1


def test_a_need_with_no_remedy_does_not_starve_the_rest():
    trace = lived("passage", {"drives.wanderlust": {"rate": 1}}, 3000).live(2000, trace=True).trace
    assert trace.drives[:, :3].mean() < 1


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.integers(0, 10**6))
def test_it_stays_in_the_safe_zone_of_a_random_scenario(write, seed):
    assert lived(write(json.dumps(random_scenario(seed))), steps=1000).live(3000).wellbeing > 85


def test_it_learns_to_flee_where_there_is_a_way_out():
    fled = []
    for seed in range(7):
        trace = lived("passage-pepe", steps=2000, seed=seed).live(3000, trace=True).trace
        in_the_corridor = np.flatnonzero((trace.drives[:-1, -1] > 0) & (trace.room[:-1] < 8))
        fled.append(np.mean(trace.room[in_the_corridor + 1] != trace.room[in_the_corridor]))
    assert np.median(fled) > 0.7
