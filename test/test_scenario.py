import dataclasses
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from emotion_decision import scenario as scenarios
from emotion_decision.errors import InputError
from emotion_decision.experiments.life import Life
from emotion_decision.scenario import SCENARIOS, load_scenario

SMALL = """\
rooms:
  a: {at: [0, 0], doors: [b]}
  b: {at: [3, 0]}
drives:
  thirst: {rate: 0.1, stimulus: water}
objects:
  water: {rooms: [b], outcomes: [{satisfies: [thirst]}]}
"""
SCHEMA = json.loads(SCENARIOS.schema_file.read_text())


def test_a_child_is_merged_over_its_parent():
    mixed = load_scenario("passage-mixed")
    assert list(mixed.drives) == ["hunger", "thirst", "weakness", "loneliness"]
    assert mixed.social["hit"].adds == {"loneliness": 1, "weakness": 3}
    assert (mixed.name, len(mixed.rooms)) == ("passage-mixed", 20)


def test_maps_merge_and_lists_are_replaced(write):
    child = load_scenario(write("extends: passage\nobjects: {food: {rooms: [c1]}}", "mine.yaml"))
    assert child.objects["food"].rooms == ("c1",)
    assert child.objects["food"].outcomes[0].satisfies == ("hunger",)
    assert child.name == "mine"


def test_a_door_opens_both_ways(write):
    assert load_scenario(write(SMALL)).rooms["b"].doors == ("a",)


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf" + SMALL.encode(),
        SMALL.replace("\n", "\r\n").encode(),
        SMALL.encode("utf-16"),
        ("---\n# título\n\n" + SMALL.replace("\n", "  \n\n")).encode(),
        SMALL.replace("0.1", "1e-1").encode(),
    ],
)
def test_files_as_editors_save_them(write, content):
    assert load_scenario(write(content)) == load_scenario(write(SMALL))


def test_numbers_and_no_are_fine_as_names(write):
    text = SMALL.replace("  a:", "  no:").replace("  b:", "  101:").replace("[b]", "[101]")
    assert load_scenario(write(text)).rooms["no"].doors == ("101",)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rate:", "rte:", ":5: drives.thirst.rte: unknown key; did you mean 'rate'?"),
        ("drives:", "Drives:", ":4: Drives: unknown key; did you mean 'drives'?"),
        ("0.1", "0,1", ":5: drives.thirst.1: unknown key; decimals take a point"),
        ("0.1", "fast", ":5: drives.thirst.rate: expected a number, found 'fast'"),
        ("0.1", ".nan", ":5: drives.thirst.rate: nan is not a finite number"),
        ("0.1", "-1", ":5: drives.thirst.rate: -1 is less than the minimum of 0"),
        ("doors: [b]", "doors: [c]", ":2: rooms.a.doors[0]: there is no room 'c'"),
        (", doors: [b]", "", ":3: rooms.b: cannot be reached from 'a'"),
        ("doors: [b]", "doors: [a, b]", ":2: rooms.a.doors: a door cannot lead to its own room"),
        ("{at: [3, 0]}", "{}", ":3: rooms.b: 'at' is missing"),
        ("[thirst]", "[thrist]", ":7: objects.water.outcomes[0].satisfies[0]: there is no drive"),
        (
            "satisfies: [thirst]",
            "adds: {x: 1}",
            ":7: objects.water.outcomes[0].adds.x: there is no",
        ),
        (
            "{satisfies",
            "{chance: 0.9, satisfies",
            ":7: objects.water.outcomes: the chances sum to 0.9",
        ),
        ("stimulus: water", "stimulus: wine", ":5: drives.thirst.stimulus: there is no stimulus"),
        (
            "  thirst:",
            "  a/b: {}\n  thirst:",
            ":5: drives.a/b: 'a/b' is not a name that fits in a ROS",
        ),
        ("  thirst:", "  none: {}\n  thirst:", ":5: drives.none: 'none' is reserved"),
        ("  b: {", "  a: {}\n  b: {", ':3: not valid YAML: found duplicate key "a"'),
        ("  b: {", "\tb: {", ":3: not valid YAML: found a tab"),
        ("rate: 0.1", "battery: 5", ":7: objects.water.outcomes[0].satisfies[0]: 'thirst' follows"),
        (
            "objects:",
            "battery: {}\nobjects:",
            ":6: battery: no room has an object with 'charger: true'",
        ),
        ("objects:", "others: {x: {conduct: {}}}\nobjects:", ":6: others.x.conduct: at least one"),
        ("objects:", "extends: nowhere\nobjects:", ":6: extends: 'nowhere' is no file"),
    ],
)
def test_a_fault_is_named_with_its_file_line_and_key(write, old, new, message):
    path = write(SMALL.replace(old, new, 1))
    with pytest.raises(InputError) as raised:
        load_scenario(path)
    assert str(raised.value).startswith(str(path))
    assert message in str(raised.value)


def test_a_fault_in_a_parent_points_at_the_parent(write):
    write(SMALL.replace("rate", "rte"), "parent.yaml")
    with pytest.raises(InputError, match=r"parent.yaml:5: drives.thirst.rte"):
        load_scenario(write("extends: parent.yaml\ndrives: {thirst: {weight: 2}}"))


def test_an_extends_loop_is_shown(write):
    write("\nextends: first.yaml", "second.yaml")
    with pytest.raises(
        InputError, match=r"second.yaml:2: extends: .*first.yaml -> second.yaml -> first"
    ):
        load_scenario(write("extends: second.yaml", "first.yaml"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * 300_000, "larger than the limit of 256 KB"),
        ("a: " + "[" * 3000 + "]" * 3000, "nested deeper than 10"),
        ("a: &a [*a]", "unknown key|nested deeper"),
        (
            "k0: &k0 [1,1,1,1,1,1,1,1,1]\n"
            + "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n},' * 9}]\n" for n in range(8)),
            "more than 50,000 values",
        ),
        (
            "extends: passage\ndrives:\n" + "".join(f"  d{n}: {{}}\n" for n in range(70)),
            "limit is 64",
        ),
        ("", "a scenario is a map"),
    ],
    ids=["size", "nesting", "recursion", "aliases", "count", "empty"],
)
def test_limits(write, text, message):
    with pytest.raises(InputError, match=message):
        load_scenario(write(text))


@pytest.mark.parametrize("path", SCENARIOS.shipped().values(), ids=lambda path: path.stem)
def test_editors_accept_the_shipped_files_as_they_are(path):
    Draft7Validator.check_schema(SCHEMA)
    assert list(Draft7Validator(SCHEMA).iter_errors(YAML(typ="safe").load(path))) == []


@pytest.mark.parametrize(
    ("kind", "schema"),
    [
        (scenarios.Scenario, SCHEMA),
        (scenarios.Battery, SCHEMA["properties"]["battery"]),
        (scenarios.Learning, SCHEMA["properties"]["learning"]),
        (scenarios.Drive, SCHEMA["properties"]["drives"]["additionalProperties"]),
    ],
)
def test_the_schema_states_the_defaults_in_use(kind, schema):
    stated = {
        key: rule["default"] for key, rule in schema["properties"].items() if "default" in rule
    }
    used = {field.name: field.default for field in dataclasses.fields(kind) if field.name in stated}
    assert stated == json.loads(json.dumps(used))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(
    at=st.floats(0, 1),
    cut=st.integers(0, 12),
    insert=st.sampled_from(
        ["", "~", "-1", "[", "}", ": ", "\n", "&a ", "*a", "!!set ", "2027-13-01", "é", "? "]
    ),
)
def test_a_damaged_file_is_refused_or_can_be_lived_in(write, at, cut, insert):
    text = SCENARIOS.shipped()["home"].read_text()
    position = int(at * len(text))
    path = write(text[:position] + insert + text[position + cut :])
    try:
        outcome = Life(load_scenario(path)).live(30).steps
    except InputError as error:
        outcome = str(error).partition(":")[0]
    assert outcome in (30, str(path))


def test_the_schema_lists_the_shapes_that_gazebo_has():
    shape = SCHEMA["properties"]["objects"]["additionalProperties"]["properties"]["shape"]
    assert shape["enum"] == [*scenarios.SHAPES, "person"]


def test_settings_change_a_copy():
    base = load_scenario("passage-mixed")
    changed = load_scenario(
        base,
        {
            "others.*.accepts": "when_needy",
            "objects.food.outcomes.0.satisfies": ("thirst",),
            "drives.boredom": {"rate": 0.2},
            "learning.learner": "thesis",
            "learning.rate": 1,
        },
    )
    assert {other.accepts for other in changed.others.values()} == {"when_needy"}
    assert changed.objects["food"].outcomes[0].satisfies == ("thirst",)
    assert (changed.drives["boredom"].rate, changed.learning.rate) == (0.2, (1.0, 1.0))
    assert load_scenario(base, {"name": "passage-mixed"}) == base != changed
