import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_moons
from support.commands import run, run_json

from emotion_decision import InputError, load_role, teach
from emotion_decision.documents.spreadsheet import write_sheet
from emotion_decision.roles import ROLES
from emotion_decision.teaching.examples import EXAMPLES, read_examples

KEEPER = EXAMPLES.find("goalkeeper").read_text()
HEADER, _, BODY = KEEPER.partition("\n")
EUROPEAN = KEEPER.replace(",", ";").replace(".", ",")
TEN = "x,mood,do\n" + "".join(
    f"{n}.5,{'calm' if n % 2 else 'cross'},{'ab'[n > 4]}\n" for n in range(10)
)


def contents(examples):
    return examples.inputs, examples.codes.tolist(), examples.decisions, examples.decided.tolist()


@pytest.mark.parametrize("name", EXAMPLES.shipped())
def test_a_shipped_set_is_clean_and_its_role_has_learned_it(name):
    lesson, shipped = teach(name, "decision"), load_role(name)
    assert lesson.accuracy >= 0.95
    assert lesson.held_out == pytest.approx(lesson.examples / 5, abs=1)
    assert (*lesson.review, lesson.twins) == ([], [], [], 0)
    assert (shipped.inputs, shipped.decisions) == (lesson.role.inputs, lesson.role.decisions)


def test_a_saved_role_decides_with_numpy_alone(tmp_path):
    result = run_json("teach", "goalkeeper", "--target", "Decision", "--save", tmp_path / "k.json")
    assert np.trace(result["confusion"]) / result["held_out"] == result["accuracy"]
    shot = {"has_ball": False, "ball_distance": 3, "Ball_Side": "LEFT", "ball_speed": 20}
    program = (
        "import sys, emotion_decision as ed\n"
        f"print(ed.load_role('k.json').decide({shot | {'opponent_distance': 12}}))\n"
        "print({'sklearn', 'scipy', 'numba'} & set(sys.modules))"
    )
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert said.splitlines() == ["dive left", "set()"]
    with pytest.raises(InputError, match="needs 'opponent_distance'"):
        load_role(tmp_path / "k.json").decide(shot)


@pytest.mark.parametrize("model", ["backprop", "influence"])
def test_either_network_learns_a_curved_border_and_is_saved_whole(tmp_path, model):
    points, labels = make_moons(300, noise=0.08, random_state=0)
    rows = [
        {"x": x, "y": y, "side": int(side)}
        for (x, y), side in zip(points.tolist(), labels, strict=True)
    ]
    write_sheet(table := tmp_path / "moons.csv", ["x", "y", "side"], rows)
    lesson = teach(table, "side", model=model)
    assert lesson.accuracy >= 0.95
    assert teach(table, "side", model=model).role == lesson.role
    lesson.role.save(tmp_path / "role.json")
    assert load_role(tmp_path / "role.json").chances(rows[0]) == lesson.role.chances(rows[0])


def test_opinions_change_what_the_hidden_neurons_learn():
    deaf, heeding = (
        teach("loner", "decision", model="influence", settings={"influence": beta, "rounds": 10})
        for beta in (0, 2)
    )
    assert (deaf.role.network.proposals != heeding.role.network.proposals).any()


def test_many_rows_are_learned_in_batches(tmp_path):
    rows = [
        {"x": x, "y": y, "big": x + y > 0}
        for x, y in np.random.default_rng(0).normal(size=(3000, 2)).tolist()
    ]
    write_sheet(table := tmp_path / "many.csv", ["x", "y", "big"], rows)
    assert teach(table, "big").accuracy > 0.97


def test_doubtful_rows_are_named(write):
    table = write("Notes\n\n" + TEN + "0.5,cross,a\n1.5,calm,b\n7,clam,c\n", "t.csv")
    result = run_json("teach", table, "--target", "do")
    assert result["duplicate"] == [{"rows": [4, 14], "about": "a"}]
    assert result["contradictory"] == [{"rows": [5, 15], "about": "a or b"}]
    assert {"rows": [16], "about": "the decision 'c'"} in result["scarce"]
    assert {"rows": [16], "about": "mood 'clam'"} in result["scarce"]
    assert "rows 5, 15: a or b" in run("teach", table, "--target", "do").stdout


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + KEEPER.replace("\n", "\r\n"),
        KEEPER.replace("\n", "\r"),
        KEEPER.replace("left", "\uff4ceft", 1),
        EUROPEAN,
        "sep=;\nThe keeper's decision;;;;;\n;;;;;\n" + EUROPEAN.replace("\n", "\n;;;;;\n"),
        "decision\n" + KEEPER.replace(",", "\t").upper(),
        KEEPER.replace(",", ", ").replace("\n", ",,\n"),
        KEEPER.replace("yes", "TRUE").replace("\nno", "\n0"),
        "\n".join(
            ",".join(f'"{cell}"' for cell in row.split(";")) for row in EUROPEAN.splitlines()
        ),
        f",{HEADER}\n" + "".join(f"{n},{row}\n" for n, row in enumerate(BODY.splitlines())),
        KEEPER.replace("\nyes", f"\n{HEADER}\nyes", 1),
    ],
    ids=range(11),
)
def test_a_table_as_spreadsheets_save_it_reads_as_the_clean_one(write, text):
    assert contents(read_examples(write(text, "t.csv"), "decision")) == contents(
        read_examples("goalkeeper", "decision")
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEN.replace("do", "doo"), "no column 'do'; did you mean 'doo'"),
        (TEN.replace("mood", "X"), "row 1: two columns are called 'x'"),
        (TEN.replace("mood", ""), "column 2 has values, but no name"),
        (TEN.replace("3.5", "3,5"), "row 5 has 4 cells, and the header 3; decimal commas"),
        (TEN.replace("3.5", ""), "row 5, column 'x': is empty"),
        (TEN.replace("3.5", "three"), "row 5, column 'x': 'three' is among numbers"),
        (TEN.replace(".5", ".5 m"), "row 2, column 'x': '0.5 m' is not a plain number"),
        (TEN.replace("3.5", "#DIV/0!"), "row 5, .* is not a plain number"),
        (TEN.replace("3.5", "1e99"), "row 5, .* beyond the limit"),
        (
            TEN.replace(",", ";").replace(".5", ",500").replace("0,500", "0"),
            "row 3, .* could be 1500 or 1.5",
        ),
        (TEN.replace("3.5", '"3.5'), "row 5: .* quotation marks"),
        (TEN.replace(",b", ",a"), "every row has the decision 'a'"),
        (TEN.partition("3.5")[0], "has 3 examples, and needs 10"),
        (TEN.replace("calm", "calmé").encode("cp1252"), "row 3 is not UTF-8"),
        ("", "is empty"),
    ],
    ids=range(15),
)
def test_a_table_that_could_be_misread_is_refused_with_its_row(write, text, message):
    with pytest.raises(InputError, match=message):
        read_examples(write(text, "t.csv"), "do")


@given(
    st.lists(st.floats(-1e9, 1e9), min_size=10, max_size=10), st.sampled_from([",.", ".,", " ,"])
)
def test_a_number_is_read_however_it_is_grouped(tmp_path_factory, numbers, marks):
    cells = (f"{number:,.2f}".translate(str.maketrans(",.", marks)) for number in numbers)
    table = tmp_path_factory.getbasetemp() / "grouped.csv"
    table.write_text("x;do\n" + "".join(f"{cell};{n % 2}\n" for n, cell in enumerate(cells)))
    assert read_examples(table, "do").codes[:, 0] == pytest.approx(numbers, abs=0.006)


def test_text_that_is_written_stays_text(tmp_path):
    names = ["=1+1", "101", "-x", "'q", "hall"]
    write_sheet(
        table := tmp_path / "t.csv",
        ["room", "do"],
        [{"room": name, "do": name} for name in names * 2],
    )
    assert "\n=" not in table.read_text()
    assert set(read_examples(table, "do").inputs[0].words) == set(names)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--save", "FILE"], "is no role, and would be lost"),
        (["--set", "nerons=3"], "did you mean 'neurons'"),
        (["--set", "neurons=2.5"], "is not a whole number from 1 to 512"),
        (["--ignore", "mod"], "did you mean 'mood'"),
        (["--model", "influence", "--set", "divisions=256"], "would hold over"),
    ],
)
def test_bad_options_end_with_status_2_and_overwrite_nothing(write, arguments, message):
    table = write(TEN, "t.csv")
    done = run("teach", table, "--target", "do", *(table if a == "FILE" else a for a in arguments))
    assert (done.returncode, table.read_text()) == (2, TEN)
    assert message in done.stderr


def test_a_damaged_role_is_refused(write):
    stored = json.loads(ROLES.find("host").read_text())
    stored["network"]["biases"][0].pop()
    with pytest.raises(InputError, match="the role is damaged: it has an array of shape"):
        load_role(write(json.dumps(stored), "role.json"))
