"""The features together, on wheels and in the air."""

from support import needs

needs.ros()

import csv

import pytest
from support.commands import COMMAND, run, run_json
from support.features import everything_at_once
from support.situations import GREEDY

from emotion_decision import InputError, load_role, load_scenario
from emotion_decision.nodes.body import BodyNode
from emotion_decision.nodes.messages import Decision, Opinion
from emotion_decision.roles.cues import Scene, cues

FAST = ("sim", "--simulator", "planar", "--speed", "max")


@pytest.mark.parametrize("learner", ["planner", "thesis", GREEDY], ids=["planner", "thesis", "own"])
def test_everything_at_once(graph, start, tmp_path, learner):
    everything_at_once(graph, start, tmp_path, learner, "planar")


@pytest.mark.parametrize("settings", [{"learning.role": "host"}, {"learning.social": "influence"}])
def test_what_a_learner_of_your_own_cannot_use_is_refused(settings):
    with pytest.raises(InputError, match="only the built-in learners"):
        load_scenario("home", {"learning.learner": GREEDY, **settings})


def test_a_recorded_run_teaches_a_role(tmp_path):
    recording, table, role = tmp_path / "run.mcap", tmp_path / "run.csv", tmp_path / "role.json"
    life = run_json(
        "sim",
        "home-roles",
        "--simulator",
        "planar",
        "--speed",
        60,
        "--duration",
        600,
        "--record",
        recording,
    )
    assert life["interactions"]["pip"] > life["interactions"]["rex"] == life["collisions"] == 0
    assert run("examples", recording, table).returncode == 0
    with table.open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) > 50
    for row in rows:
        action, _, target = row["decision"].partition(" ")
        if cue := {"take": "beside", "greet": "with"}.get(action):
            assert row[f"{cue}.{target}"] == "1"
    assert run("examples", recording, table).returncode == 2

    assert run_json("teach", table, "--target", "decision", "--save", role)["accuracy"] > 0.4
    scenario = load_scenario("home", {"others.rex.role": str(role)})
    assert load_role(role).decide(cues(scenario.cast, Scene())) in {row["decision"] for row in rows}


def test_opinions_pass_over_their_topic(graph, start, write):
    pair = write(
        "extends: home\nlearning: {social: influence, steps: 300}\nothers: {pip: {learns: true}}"
    )
    opinions = graph.record("opinions", Opinion.unpack)
    sim = start(*COMMAND, *FAST, pair, "--memory", memory := pair.with_name("memory.json"))
    graph.until(
        lambda: {("pip", "robot"), ("robot", "pip")} <= {(o.critic, o.doer) for o in opinions}
    )
    decisions = graph.record("behaviour", Decision.unpack)
    graph.publisher("opinions")(Opinion(0.0, "rex", "robot", "steal", -50.0).pack())
    graph.until(lambda: len({decision.step_id for decision in decisions}) > 10)
    sim.press_ctrl_c()
    assert sim.wait() == 0
    assert "rex protests at a theft" in run("beliefs", memory).stdout


@pytest.mark.parametrize(("scenario", "navigator"), [("home", "avoider"), ("flat", "seeker")])
def test_a_learned_navigator_gets_the_robot_around(scenario, navigator):
    life = run_json(*FAST, scenario, "--untrained", "--navigator", navigator, "--duration", 120)
    usual = run_json(*FAST, scenario, "--untrained", "--duration", 120)
    assert (life["collisions"], life["trespasses"]) == (0, 0)
    assert 8 < life["distance_m"] != usual["distance_m"]


def test_the_quadrotor_reaches_every_victim_and_charges():
    life = run_json(*FAST, "rescue", "--duration", 400)
    assert (life["collisions"], life["failed_steps"]) == (0, 0)
    assert min(life["uses"].values()) > 0


def test_a_real_robots_safety_stop_stays_on(graph):
    with pytest.raises(InputError, match="safety_stop: can be off only in a simulator"):
        graph.add(BodyNode, safety_stop=False)
