import pytest
from support.commands import on_a_terminal, run, run_json


def test_check_summarises():
    summary = run_json("check", "home")
    assert (summary["drives"], summary["others"]) == (["energy", "play", "company"], ["pip", "rex"])
    assert summary["cannot_simulate"] is None


def test_check_tells_a_place_that_cannot_be_built(write):
    path = write("extends: home\nrooms:\n  attic: {at: [30, 0], doors: [hall]}")
    assert f"not for 'sim': {path}:3: rooms.attic.at:" in run("check", path).stdout


def test_a_user_adds_a_room_a_drive_an_object_and_a_neighbour_in_the_file(write):
    path = write("""
        extends: home
        rooms: {balcony: {at: [9, 0], doors: [study]}}
        drives: {curiosity: {rate: 0.1, stimulus: telescope}}
        objects:
          telescope: {rooms: [balcony], portable: false, outcomes: [{satisfies: [curiosity]}]}
        others: {zoe: {conduct: {greet: 1}}}
    """)
    assert run_json("train", path)["wellbeing"][0] > 94


def test_jobs_do_not_change_the_result():
    one, two = (
        run_json(
            "train", "passage-mixed", "--steps", 900, "--measure", 300, "--seeds", 3, "--jobs", jobs
        )
        for jobs in (1, 2)
    )
    assert one["wellbeing"] == two["wellbeing"]
    assert len(set(one["wellbeing"])) == len(one["safe_zone"]) == 3
    assert one["steps_per_second"] > 0


def test_training_resumes_its_schedule_and_its_seed(tmp_path):
    memory = tmp_path / "new folder" / "memory.json"
    run_json(
        "train", "passage", "--learner", "thesis", "--seed", 5, "--steps", 10_000, "--save", memory
    )
    resumed = run_json("train", "passage", "--memory", memory)
    assert (resumed["steps"], resumed["seeds"]) == (15_000, [5])
    assert (
        resumed["wellbeing"]
        == run_json("train", "passage", "--learner", "thesis", "--seed", 5)["wellbeing"]
    )


def test_training_shows_progress_on_a_terminal():
    assert "Living" in on_a_terminal("train", "passage", "--steps", 10**11, until="Living")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "hmoe"], "did you mean 'home'?"),
        (["train", "passage", "--save", "FILE"], "is not a memory"),
        (["train", "passage", "--memory", "FILE"], "is not a memory"),
        (["train", "passage", "--seeds", 2, "--save", "FILE"], "--save keeps one life"),
        (["train", "FILE"], "precious.yaml:1: rom: unknown key"),
        (["train", "passage", "--set", "learning.rate=0.1"], "only the thesis' learner has it"),
        (["beliefs", "FILE"], "is not a memory"),
        (["sim", "FILE"], "precious.yaml:1: rom: unknown key"),
        (["sim", "--speed", "fast"], "speed: 'fast'"),
        (["sim", "--duration", "nan"], "duration: nan"),
        (["sim", "--namespace", "a b"], "not a valid ROS namespace"),
    ],
)
def test_bad_input_ends_with_status_2_and_overwrites_nothing(write, arguments, message):
    path = write("rom: 1\n", "precious.yaml")
    done = run(*(path if word == "FILE" else word for word in arguments), "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert path.read_text() == "rom: 1\n"


def test_world_writes_its_files_once(tmp_path):
    assert run("world", "home", tmp_path).returncode == 0
    assert {path.name for path in tmp_path.iterdir()} == {
        "world.sdf",
        "building.obj",
        "gui.config",
        "bridge.yaml",
    }
    assert run("world", "passage", tmp_path).returncode == 2
