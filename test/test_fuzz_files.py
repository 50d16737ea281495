"""A damaged file is refused by name, or is read as it stands and can be used."""

import csv
import io
import json
import math
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from support.damage import altered, capped, randoms, spliced
from support.situations import GREEDY

from emotion_decision import InputError, Life, load_role, load_scenario, teach
from emotion_decision.body.geometry import NO_POINTS, Base
from emotion_decision.body.learned.navigator import NAVIGATORS, load_navigator
from emotion_decision.body.places.occupancy import read_occupancy
from emotion_decision.documents.files import read_map
from emotion_decision.documents.spreadsheet import word
from emotion_decision.launching.checking import check_fit
from emotion_decision.memory import load_memory
from emotion_decision.memory.document import encode
from emotion_decision.profile import PROFILES, SIMULATED, fitted, load_profile
from emotion_decision.roles import ROLES
from emotion_decision.roles.inputs import Quantity
from emotion_decision.scenario import SCENARIOS
from emotion_decision.simulation.gazebo.sdf import world_sdf
from emotion_decision.teaching.examples import EXAMPLES, read_examples

ROOT = Path(__file__).parents[1]
MAP = ROOT / "config/maps/flat.yaml"
HOME, ROBOT = load_scenario("home"), load_profile(SIMULATED)
UNUSUAL = {
    "curvature": 2,
    "failure": 0.1,
    "personality": "timid",
    "drives.fear": {"danger": 5},
    "drives.play.noise": 0.1,
    "objects.ball.excess": {"play": 1},
    "manners": ["greet", "wait", "hit", "give"],
    "changes": [{"step": 3, "object": "ball", "rooms": ["hall"]}],
    "fear": {"daring": 0.5, "risky": -3, "dangerous": -1},
    "temperament.adaptation": 0.01,
    "others.pip.learns": True,
}
THESIS = {"learner": "thesis", "social": "foe", "grades": 2, "rate": [0.3, 0], "exploration": 1}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("damaged")


def attempt(folder, content, use, name="file.json"):
    (path := folder / name).write_bytes(content)
    with capped():
        try:
            use(path)
        except InputError as error:
            refusal = str(error)
        else:
            return
    assert str(folder) in refusal or "config/" in refusal


def damaged(document, rng):
    if rng.random() < 0.2:
        return spliced(json.dumps(document, indent=1).encode(), rng)
    return json.dumps(altered(document, rng)).encode()


def lives(life):
    assert math.isfinite(life.live(15).wellbeing)
    json.dumps(encode(life.memory()), allow_nan=False)
    "".join(life.beliefs()).encode()


@cache
def scenarios():
    return [
        load_scenario(HOME, UNUSUAL | {"learning": THESIS}).data,
        load_scenario(HOME, UNUSUAL | {"learning": {"social": "influence", "role": "host"}}).data,
        load_scenario(ROOT / "examples/greeter.yaml").data | {"map": str(MAP)},
        load_scenario("rescue").data,
    ]


@given(randoms)
def test_a_scenario(folder, rng):
    def use(path):
        lives(Life(scenario := load_scenario(path), compiled=False))
        check_fit(scenario, ROBOT).start_poses()
        if not scenario.is_real_place:
            world_sdf(scenario).encode()

    as_typed = spliced(SCENARIOS.find("home").read_bytes(), rng)
    content = as_typed if rng.random() < 0.2 else damaged(rng.choice(scenarios()), rng)
    attempt(folder, content, use, "file.yaml")


@given(randoms)
def test_a_profile(folder, rng):
    def use(path):
        profile = load_profile(path)
        assert all(0 <= limit < 1000 for limit in Base.of(profile))
        check_fit(fitted(HOME, profile), profile)

    usual, _ = PROFILES.read(PROFILES.find("generic"))
    attempt(folder, damaged(usual, rng), use, "file.yaml")


@given(randoms)
def test_a_map(folder, rng):
    def use(path):
        lattice, free = read_occupancy(path)
        assert free.any()
        assert math.isfinite(abs(lattice.points(*lattice.shape)))

    about, picture = read_map(MAP, "")[0], MAP.with_suffix(".png").read_bytes()
    in_the_picture = rng.random() < 0.5
    (folder / about["image"]).write_bytes(spliced(picture, rng) if in_the_picture else picture)
    attempt(folder, json.dumps(about).encode() if in_the_picture else damaged(about, rng), use)


@cache
def memories():
    found = []
    for learning in (THESIS, {"social": "influence"}, {"learner": GREEDY}):
        life = Life(load_scenario(HOME, UNUSUAL | {"learning": learning}), compiled=False)
        life.live(150)
        found.append((life.scenario, json.loads(json.dumps(encode(life.memory())))))
    return found


def own_states(document):
    return [each["own_state"] for each in (document, *document["society"].values())]


@given(randoms)
def test_a_memory(folder, rng):
    def use(path):
        memory, written = load_memory(path, scenario), json.loads(path.read_bytes())
        read = json.loads(json.dumps(encode(memory)))
        for key in ("age", "from_robot", "drives", "objects"):
            assert read[key] == written[key]
        for key in ("values", "by_reply", "worst", "beliefs", "tastes"):
            assert sorted(r["value"] for r in read[key]) == sorted(r["value"] for r in written[key])
        # What is in the state of a user's learner is that learner's business.
        if ":" not in scenario.learning.learner or own_states(read) == own_states(document):
            lives(Life(scenario, memory=path, compiled=False))

    scenario, document = rng.choice(memories())
    attempt(folder, damaged(document, rng), use)


@pytest.fixture(scope="module")
def roles(folder):
    small = {"neurons": 3, "divisions": 3, "rounds": 2}
    teach("host", "decision", model="influence", settings=small).role.save(folder / "role.json")
    return [json.loads(path.read_bytes()) for path in (folder / "role.json", ROLES.find("host"))]


@given(randoms)
def test_a_role(folder, roles, rng):
    def use(path):
        role = load_role(path)
        told = {i.name: rng.uniform(-9, 9) if isinstance(i, Quantity) else "" for i in role.inputs}
        assert sum(role.chances(told).values()) == pytest.approx(1)

    attempt(folder, damaged(rng.choice(roles), rng), use)


@given(randoms)
def test_a_navigator(folder, rng):
    def use(path):
        base = Base.of(ROBOT)
        velocity = load_navigator(path).steering()(2 + 1j, NO_POINTS, base, 0.1)
        assert abs(velocity.planar) <= base.max_speed

    attempt(folder, damaged(json.loads(NAVIGATORS.find("avoider").read_bytes()), rng), use)


@given(randoms)
def test_examples(folder, rng):
    def use(path):
        examples = read_examples(path, "decision")
        records = list(csv.reader(io.StringIO(path.read_text("utf-8-sig"), newline="")))
        for row, codes in zip(examples.rows, examples.codes.tolist(), strict=True):
            for cell, each, code in zip(records[row - 1], examples.inputs, codes, strict=False):
                if word(cell).replace(".", "", 1).isdecimal():
                    assert float(word(cell)) == (
                        code if isinstance(each, Quantity) else float(each.words[int(code)])
                    )
        assert len(examples.rows) == sum(any(map(str.strip, cells)) for cells in records) - 1

    header, *rows = EXAMPLES.find("goalkeeper").read_bytes().splitlines(keepends=True)
    attempt(folder, header + spliced(b"".join(rows[::12]), rng), use, "file.csv")
