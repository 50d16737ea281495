import json
import resource
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from emotion_decision.errors import InputError, RunError
from emotion_decision.experiments.life import Life
from emotion_decision.memory import claim, load_memory, mismatches, save_memory
from emotion_decision.memory.resuming import suspend
from emotion_decision.mind.options import Cell
from emotion_decision.scenario import load_scenario

HOME, PASSAGE = load_scenario("home"), load_scenario("passage")
REUSING_TMP_PATH = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30
)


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
    st.sampled_from(["q", "friend", "foe", "average"]),
    st.integers(0, 99),
    st.integers(0, 2300),
)
def test_a_resumed_life_is_the_life_that_never_stopped(tmp_path, name, social, seed, cut):
    scenario, path = load_scenario(name, {"learning.social": social}), tmp_path / "memory.json"
    save_memory(path, suspend(lived(scenario, cut, seed)))
    resumed = lived(scenario, 2300 - cut, seed, load_memory(path, scenario))
    assert suspend(resumed) == suspend(lived(scenario, 2300, seed))


def test_a_version_1_file_opens_whole_and_resumes():
    memory = load_memory(Path(__file__).parent / "data/memory-v1.json")
    assert (memory.age, memory.drives) == (400, ("hunger", "thirst", "weakness"))
    assert ("water", "c5") in memory.places
    assert suspend(lived(PASSAGE, 100, memory=memory)) == suspend(lived(PASSAGE, 500))


def test_a_memory_is_matched_by_name(saved, write):
    changed = load_scenario(
        write("""
        rooms: {c5: {at: [0, 0], doors: [new]}, new: {at: [3, 0]}}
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
    assert (life.age, life.clock) == (1500, 0)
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
    document["life"]["room"] = [10**6]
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
