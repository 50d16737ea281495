import itertools
import json
import os
import random
import resource
import signal
import time
import warnings
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.situations import GREEDY, THESIS

from emotion_decision.errors import InputError, RunError
from emotion_decision.experiments.life import Life
from emotion_decision.memory import claim, load_memory, mismatches, save_memory
from emotion_decision.memory.resuming import suspend
from emotion_decision.mind.options import Cell
from emotion_decision.scenario import load_scenario

HOME, PASSAGE = load_scenario("home"), load_scenario("passage", THESIS)
DATA = Path(__file__).parent / "data"
REUSING_TMP_PATH = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=50
)
LIVELY = {
    "temperament": {"mood": 20, "surprise": 5, "anger": 30, "liking": 0.1, "adaptation": 0.01},
    "curvature": 1.5,
    "failure": 0.1,
}


def lived(scenario, steps, seed=0, memory=None):
    life = Life(scenario, seed, memory=memory)
    life.live(steps)
    return life


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "memory.json"
    save_memory(path, suspend(lived(PASSAGE, 1500)))
    return path


@REUSING_TMP_PATH
@given(
    st.sampled_from(["home", "passage-mixed", "passage-moved", "passage-pepe", "passage-elixir"]),
    st.sampled_from(
        [{}, THESIS, LIVELY, {**LIVELY, **THESIS, "learning.grades": 2, "learning.by_room": True}]
    ),
    st.sampled_from(["q", "friend", "foe", "average"]),
    st.integers(0, 99),
    st.integers(0, 2300),
)
def test_a_resumed_life_is_the_life_that_never_stopped(tmp_path, name, more, social, seed, cut):
    scenario, path = (
        load_scenario(name, {"learning.social": social, **more}),
        tmp_path / "memory.json",
    )
    save_memory(path, suspend(lived(scenario, cut, seed)))
    resumed = lived(scenario, 2300 - cut, seed, load_memory(path, scenario))
    assert suspend(resumed) == suspend(lived(scenario, 2300, seed))


def test_a_version_1_file_opens_whole_and_resumes():
    memory = load_memory(DATA / "memory-v1.json")
    assert (memory.age, memory.drives) == (400, ("hunger", "thirst", "weakness"))
    assert ("water", "c5") in memory.places
    assert suspend(lived(PASSAGE, 100, memory=memory)) == suspend(lived(PASSAGE, 500))


def test_a_version_1_planner_opens_whole_and_resumes_with_its_society():
    memory, society = (
        load_memory(DATA / "planner-v1.json"),
        load_scenario("passage-society", LIVELY),
    )
    assert (memory.learner, list(memory.society)) == ("planner", ["ada", "ben", "cal"])
    assert memory.beliefs["effects.chance", "object water", "thirst"] == 1
    resumed, whole = (Life(society, memory=m, compiled=False) for m in (memory, None))
    resumed.live(20), whole.live(140)
    assert resumed.memory() == whole.memory()


def test_a_memory_brings_its_learner_unless_another_is_asked_for(saved):
    assert Life("passage", memory=saved).scenario.learning.learner == "thesis"
    with pytest.raises(InputError, match="is of the learner 'thesis', not 'planner'"):
        Life(load_scenario("passage", {"learning.learner": "planner"}), memory=saved)


def test_a_planner_keeps_what_applies_and_what_does_not():
    learned = lived(load_scenario("passage-mixed"), 800).memory()
    alone = lived(load_scenario("passage", {"drives.boredom": {"rate": 0.1}}), 0, memory=learned)
    assert alone.mind.learner.beliefs.rhythms.rest[:2] == pytest.approx([100, 50], abs=0.1)
    assert alone.memory().beliefs == learned.beliefs


def test_a_memory_is_matched_by_name(saved, write):
    changed = load_scenario(
        write("""
        rooms: {c5: {at: [0, 0], doors: [new]}, new: {at: [3, 0]}}
        learning: {learner: thesis}
        drives: {boredom: {rate: 0.1}, thirst: {rate: 0.1}}
        objects: {toy: {rooms: [new]}, water: {rooms: [c5], outcomes: [{satisfies: [thirst]}]}}
        """)
    )
    memory = load_memory(saved, changed)
    life = lived(changed, 0, memory=memory)
    drink = memory.tables.values["thirst", Cell("use", "water", "held beside known")]
    assert drink > 0
    assert drink in life.mind.learner.values[1]
    assert not life.mind.learner.values[0].any()
    assert life.mind.bearings.known.found.tolist() == [[False, True], [False, False]]
    assert (life.own.age, life.clock) == (1500, 0)
    assert mismatches(memory, changed) == [
        "not in the scenario, so kept but not used: drive 'hunger', drive 'weakness', "
        "object 'food', object 'medicine', room 'n2', room 's7'",
        "new to this memory: drive 'boredom', object 'toy'",
    ]
    again = suspend(life, memory)
    assert (again.tables, again.places) == (memory.tables, memory.places)


def test_a_memory_that_shares_nothing_is_refused(saved):
    with pytest.raises(InputError, match="shares no drive or object with 'home'"):
        load_memory(saved, HOME)


@REUSING_TMP_PATH
@given(st.floats(0, 0.999))
def test_a_truncated_memory_is_refused(saved, write, share):
    whole = saved.read_bytes()
    with pytest.raises(InputError, match=r"cut.json:\d+: the memory is truncated"):
        load_memory(write(whole[: int(share * len(whole))], "cut.json"))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"version": 2}, "version: this release reads version 1, not 2"),
        ({"format": "other"}, "not a memory"),
        ({"drives": ["hunger"]}, "values: .* for 'thirst' is nothing that it knows"),
        ({"beliefs": [{"about": ["effects.relief"], "value": 1}]}, r"beliefs\[0\].about"),
        ({"beliefs": [{"about": ["rhythms.rate", "hunger"], "value": -1}]}, "out of range"),
        ({"from_robot": "false"}, "from_robot: missing, or not a valid bool"),
        ({"scenario": "\ud800"}, "not a memory"),
        ({"places": [{"object": "food", "room": "s1"}] * 2}, "two rows about the same thing"),
        ({"age": -1}, "age: -1 is not"),
        ({"places": [{"object": "food"}]}, r"places\[0\].room: missing"),
        (
            {
                "values": [
                    dict.fromkeys(["motivation", *Cell._fields], "") | {"value": float("nan")}
                ]
            },
            r"values\[0\].value",
        ),
    ],
)
def test_a_damaged_field_is_named(saved, write, damage, message):
    with pytest.raises(InputError, match=message):
        load_memory(write(json.dumps(json.loads(saved.read_text()) | damage), "bad.json"))


def test_an_edited_world_is_not_trusted(saved):
    document = json.loads(saved.read_text())
    document["life"]["robots"]["room"] = [10**6]
    saved.write_text(json.dumps(document))
    assert lived(PASSAGE, 5, memory=load_memory(saved)).clock == 5


def test_a_failed_save_leaves_the_old_file(saved):
    before, memory = saved.read_bytes(), suspend(lived(PASSAGE, 1600))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(RunError, match="could not be saved"):
            save_memory(saved, memory)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_a_memory_has_one_writer(saved):
    with (
        claim(saved, PASSAGE),
        pytest.raises(InputError, match="another process"),
        claim(saved, PASSAGE),
    ):
        pass


def test_after_200_kills_while_saving_the_memory_opens_and_no_draft_is_left(tmp_path):
    path, memory, rng = tmp_path / "memory.json", lived(HOME, 50).memory(), random.Random(0)
    save_memory(path, memory)
    for _ in range(200):
        told, tell = os.pipe()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about threads, of which the child uses none
            child = os.fork()
        if not child:
            try:
                with claim(path, HOME) as found:
                    for age in itertools.count(found.age + 1):
                        save_memory(path, replace(memory, age=age))
                        os.write(tell, b".")
            finally:
                os._exit(1)
        os.close(tell)
        with os.fdopen(told, "rb", buffering=0) as saves:
            saves.read(1)
            time.sleep(rng.uniform(0, 0.01))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            saved = 1 + len(saves.read())
        age = load_memory(path, HOME).age
        assert age - memory.age in (saved, saved + 1)
        memory = replace(memory, age=age)
    with claim(path, HOME):
        pass
    assert list(tmp_path.iterdir()) == [path]


def test_a_state_that_a_learner_cannot_restore_is_refused():
    scenario = load_scenario("passage", {"learning": {"learner": GREEDY}})
    with pytest.raises(InputError, match=r"own_state does not fit: Greedy\.restore raised"):
        Life(scenario, memory=replace(Life(scenario).memory(), own_state=7))


def test_a_state_that_could_not_be_saved_again_is_refused(tmp_path):
    Life(HOME).save(path := tmp_path / "memory.json")
    path.write_text(path.read_text().replace('"own_state": null', '"own_state": [NaN]'))
    with pytest.raises(InputError, match="own_state: has a number that is not finite"):
        load_memory(path)
