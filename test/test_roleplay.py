"""Roles in a scenario, and robots that heed each other, in rooms."""

import numpy as np
import pytest
from support.situations import THESIS

from emotion_decision import ACTIONS, InputError, Life, load_scenario, teach
from emotion_decision.mind.actions import GREET, HIT
from emotion_decision.mind.influence import opinion_of
from emotion_decision.mind.learners import heed
from emotion_decision.mind.options import social_cell

INFLUENCE = {"learning.social": "influence"}


@pytest.fixture
def role(write, tmp_path):
    """Return a function that teaches a role from one input, and returns its file."""

    def role(low, high, cue="urge"):
        rows = "".join(f"{n},{high if n > 5 else low}\n" for n in range(12))
        teach(write(f"{cue},do\n{rows}", "t.csv"), "do").role.save(tmp_path / "role.json")
        return str(tmp_path / "role.json")

    return role


def test_a_host_keeps_company_and_a_loner_does_not():
    life, beside = Life("home-roles", compiled=False), []
    tally = life.live(
        600, every=1, progress=lambda _: beside.append(life.world.robots.company.any(axis=1))
    )
    host, loner, _ = np.mean(beside, axis=0)
    assert tally.interactions["pip"] > 30
    assert tally.interactions["rex"] == 0
    assert host > 1.5 * loner


@pytest.mark.parametrize("learner", ["planner", "thesis"])
def test_a_role_sways_a_young_learner_and_then_gives_way(role, learner):
    settings = {"learning.learner": learner, "learning.role_weight": 3, "learning.role_steps": 300}
    life = Life(load_scenario("passage", settings | {"learning.role": role("stay", "wait")}))
    unbiased = Life(load_scenario("passage", settings))
    idle, usual = (
        (each.live(40, trace=True).trace.action == ACTIONS.index("stay")).mean()
        for each in (life, unbiased)
    )
    assert idle > 0.5 > usual
    life.live(life.scenario.learning.steps)
    assert life.live(2000).wellbeing > 95


def test_needs_overrule_a_role_that_never_fades(role):
    settings = {
        "learning.role": role("stay", "wait"),
        "learning.role_steps": 10**9,
        "learning.role_weight": 0.1,
    }
    life = Life(load_scenario("passage", settings))
    life.live(800)
    assert life.live(500).wellbeing > 90


@pytest.mark.parametrize(
    "settings",
    [
        {"learning.role": "host", "learning.role_steps": 90},
        {"others.rex.learns": True, **INFLUENCE},
    ],
)
def test_a_life_goes_the_same_way_compiled_or_resumed(settings, tmp_path):
    scenario = load_scenario("home-roles", settings)
    whole, first = Life(scenario, compiled=False), Life(scenario)
    whole.live(700), first.live(60), first.save(tmp_path / "m.json")
    resumed = Life(scenario, memory=tmp_path / "m.json")
    resumed.live(640)
    assert resumed.memory() == whole.memory()


def test_a_role_that_is_taught_again_makes_another_scenario(role):
    first, second = (
        load_scenario("home", {"others.pip.role": role("stay", then)}).fingerprint
        for then in ("serve", "greet")
    )
    assert first != second


@pytest.mark.parametrize(
    ("taught", "message"),
    [
        (("stay", "dance"), "its decision 'dance' is nothing that a robot here can do"),
        (("stay", "use bal"), "did you mean 'use ball'"),
        (("stay", "serve", "drive.plya"), "its input 'drive.plya' .* did you mean 'drive.play'"),
        (("stay", "serve", "room"), "'room' is a number, and a robot's is a word"),
    ],
)
def test_a_role_that_does_not_fit_is_refused(role, write, taught, message):
    role(*taught)
    with pytest.raises(InputError, match=f"scenario.yaml:2: others.pip.role: .*{message}"):
        load_scenario(write("extends: home\nothers: {pip: {role: role.json}}"))


def test_a_protest_grows_with_habit_and_praise_with_rarity():
    assert opinion_of(np.array([-4.0, 0.0, 4.0]), 0.25).tolist() == [-1, 0, 3]


def test_an_opinion_is_added_to_the_deed_once():
    life = Life(load_scenario("passage-society", THESIS | INFLUENCE | {"learning.influence": 2}))
    tables, cell = life.mind.learner, social_cell(3, 0, HIT - GREET)
    tables.deeds[1, HIT - GREET] = 3, cell
    for _ in range(2):
        heed(tables, life.mind, 1, HIT, -4.0, 0)
    assert tables.values[3, cell] == tables.values.sum() == pytest.approx(0.3 * 2 * -4)


def test_a_planner_hears_of_its_greetings():
    life = Life(load_scenario("passage-society", INFLUENCE))
    life.live(1500)
    assert life.mind.learner.beliefs.neighbours.esteem[:, 0].max() > 0
    assert life.memory().tastes["seen", "loneliness", "ada", "greet"] >= 1


def test_a_society_that_heeds_opinions_hits_less():
    def hits(settings):
        lives = (
            Life(load_scenario("passage-society", THESIS | settings), seed, compiled=False)
            for seed in range(2)
        )
        return sum(life.live(5000).society.hits for life in lives)

    assert hits(INFLUENCE) < 0.8 * hits({})
