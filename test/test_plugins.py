import shutil
from pathlib import Path

import pytest
from support.commands import run, run_json

from emotion_decision import InputError, Life, load_scenario
from emotion_decision.errors import RunError

EXAMPLE = Path(__file__).parents[1] / "examples/greedy_learner.py"
GREEDY = f"{EXAMPLE}:Greedy"


def test_it_learns_and_is_found_beside_its_scenario(write, tmp_path):
    shutil.copy(EXAMPLE, tmp_path / "mine.py")
    scenario = write("extends: passage\nlearning: {learner: 'mine.py:Greedy'}")
    run_json("train", scenario, "--steps", 4000, "--measure", 0, "--save", tmp_path / "m.json")
    taught, naive = (
        run_json("train", scenario, "--steps", 0, "--measure", 300, "--seed", 1, *more)["wellbeing"]
        for more in (["--memory", tmp_path / "m.json"], [])
    )
    assert taught > naive
    refused = run("train", "passage", "--memory", tmp_path / "m.json")
    assert "of the learner 'mine.py:Greedy', not 'planner'" in refused.stderr


def test_it_is_swept_beside_ours(tmp_path):
    pytest.importorskip("matplotlib")
    sweep = ("sweep", "passage", "--vary", f"learning.learner=planner,{GREEDY}", "--steps", 500)
    ours, own = run_json(*sweep, "--measure", 500, "--seeds", 3, "--out", tmp_path)["cells"]
    assert ours["wellbeing"] > own["wellbeing"]


@pytest.mark.parametrize("name", ["DynaQPlus", "BehaviourTree"])
def test_the_rivals_look_after_themselves(name):
    pytest.importorskip("py_trees")
    life = Life(
        load_scenario("passage", {"learning.learner": f"emotion_decision.bench.rivals:{name}"})
    )
    life.live(2000)
    assert life.live(1000).wellbeing > 90


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("planer", "did you mean 'planner'?"),
        ("no_such_module:X", "cannot load 'no_such_module'"),
        ("missing.py:X", "cannot load 'missing.py'"),
        ("json:JSONDecoder", "is no Learner"),
    ],
)
def test_a_name_that_is_no_learner_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        Life(load_scenario("passage", {"learning.learner": name}))


def test_a_choice_that_is_not_open_is_an_error(write):
    code = write(
        "import emotion_decision as ed\nclass Odd(ed.Learner):\n  def choose(self, *_): return 7",
        "odd.py",
    )
    with pytest.raises(RunError, match="returned 7, which is not open"):
        Life(load_scenario("passage", {"learning.learner": f"{code}:Odd"})).live(1)
