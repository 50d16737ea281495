"""Roles, navigators and recordings as users have stored them. Memories are in `test_memory.py`."""

from pathlib import Path

import pytest
from support.commands import run, run_json

from emotion_decision import load_role
from emotion_decision.body.learned.navigator import load_navigator

DATA = Path(__file__).parent / "data"


@pytest.mark.parametrize("model", ["backprop", "influence"])
def test_a_role_of_version_1_decides_as_it_did(model):
    role = load_role(DATA / f"{model}-role-v1.json")
    assert role.decide({"company": 1, "asked": 0, "urge": 0.2}) == "explore"
    assert role.decide({"company": 0, "asked": 0, "urge": 6}) == "serve"


def test_a_navigator_of_version_1_opens_whole(tmp_path):
    load_navigator(DATA / "navigator-v1.json").save(tmp_path / "again.json")
    stored, again = map(load_navigator, (DATA / "navigator-v1.json", tmp_path / "again.json"))
    assert (stored.kind, stored.values.shape) == ("avoider", (125, 3))
    assert (again.values == stored.values).all()


def test_a_recording_of_version_1_is_shown_and_exported(tmp_path):
    pytest.importorskip("mcap")
    shown = run_json("report", DATA / "run-v1.mcap", "--out", tmp_path / "run.html")
    assert (shown["frames"], shown["notes"]) == (46, [])
    assert ": 5 examples" in run("examples", DATA / "run-v1.mcap", tmp_path / "run.csv").stdout
