import pytest

pytest.importorskip("matplotlib")
pytest.importorskip("numba")

import csv
import json
import signal
import sys

from support.commands import COMMAND, alive, eventually, run, run_json

THESIS = ("--set", "learning.learner=thesis")
SMALL = ("passage-mixed", *THESIS, "--steps", 2000, "--measure", 500, "--seeds", 6)
GRID = (*SMALL, "--vary", "learning.social=q,foe", "--vary", "learning.rate=[0.3,0],0.1")
LONG = ("passage-mixed", *THESIS, "--steps", 300_000, "--jobs", 2)


def table(folder):
    with (folder / "results.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def finished(folder):
    journal = folder / "journal.jsonl"
    return journal.read_text().count("\n") if journal.exists() else 0


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grid")
    return run_json("sweep", *GRID, "--jobs", 1, "--out", folder), table(folder)


def test_a_row_is_the_life_that_train_lives(grid):
    summary, rows = grid
    alone = run_json("train", *SMALL, "--social", "foe", "--set", "learning.rate=0.1")
    assert [float(row["wellbeing"]) for row in rows[18:]] == alone["wellbeing"]
    assert [rows[0][key] for key in ("learning.rate", "steps", "seed")] == ["[0.3, 0]", "2000", "0"]
    assert (len(summary["cells"]), len(summary["plots"])) == (4, 4)


def test_more_seeds_reuse_the_earlier_ones_and_a_torn_line_is_lived_again(grid, tmp_path):
    run_json("sweep", *GRID, "--seeds", 4, "--jobs", 2, "--out", tmp_path)
    journal = tmp_path / "journal.jsonl"
    journal.write_bytes(journal.read_bytes()[:-20])
    assert run_json("sweep", *GRID, "--jobs", 2, "--out", tmp_path)["lived"] == 4 * 2 + 1
    assert table(tmp_path) == grid[1]


def test_neither_a_dead_worker_nor_a_dead_sweep_loses_a_life(start, tmp_path):
    out = tmp_path / "out"
    sweep = start(*COMMAND, "sweep", *LONG, "--seeds", 10_000, "--out", out)
    eventually(lambda: finished(out) > 2, patience=200)
    assert "another sweep is running" in run("sweep", *LONG, "--out", out).stderr
    sweep.children()[0].kill()
    before = finished(out)
    eventually(lambda: finished(out) > before + 8)
    workers = sweep.children()
    sweep.popen.send_signal(signal.SIGKILL)
    eventually(lambda: not alive(workers))
    assert run_json("sweep", *LONG, "--seeds", before + 4, "--out", out)["lived"] == 0


def test_a_dask_cluster_gives_the_same_table(grid, start, tmp_path):
    pytest.importorskip("distributed")
    contact, quiet = tmp_path / "scheduler.json", ("--host", "127.0.0.1", "--no-dashboard")
    dask = (sys.executable, "-m", "dask")
    local = ("--dashboard-address", "127.0.0.1:0")
    start(*dask, "scheduler", *quiet, *local, "--port", 0, "--scheduler-file", contact)
    eventually(lambda: contact.exists() and contact.read_text().endswith("}"))
    address = json.loads(contact.read_text())["address"]
    workers = [
        start(*dask, "worker", address, *quiet, *local, "--nthreads", 1, "--no-nanny")
        for _ in range(2)
    ]
    eventually(lambda: all("Registered to" in worker.output for worker in workers))
    run_json("sweep", *GRID, "--scheduler", address, "--out", tmp_path / "out")
    assert table(tmp_path / "out") == grid[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--vary", "learning.discount=0.5,1.5"], "1.5 is greater than the maximum"),
        (["--vary", "learning.discont=0.5"], "did you mean 'discount'?"),
        (["--vary", "drives.hungr.rate=1,2"], "did you mean 'hunger'?"),
        (["--vary", "drives.hunger.rate=0,1,0,2"], "decimals take a point"),
        (["--vary", "learning.discount"], "is not KEY=VALUE"),
        (["--vary", "learning.rate=[0.1"], "not a list of values"),
        (["--vary", "others.*.accepts=always"], "there is nothing in 'others'"),
        (["--vary", "steps=10,1.5"], "1.5 is not a whole number"),
        (["--vary", "steps=1,2", "--steps", 3], "both set and varied"),
        (
            ["--vary", f"steps={','.join(map(str, range(11)))}", "--seeds", 100_000],
            "the limits are",
        ),
    ],
)
def test_bad_settings_are_refused_before_any_work(tmp_path, arguments, message):
    done = run("sweep", "passage", *THESIS, *arguments, "--out", tmp_path / "out")
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "out").exists()


def test_other_files_are_never_overwritten(write, tmp_path):
    precious = write("mine", "results.csv")
    assert run("sweep", "passage", "--out", tmp_path).returncode == 2
    assert run("reproduce", "--out", precious).returncode == 2
    assert precious.read_text() == "mine"


def test_names_stay_text(write, tmp_path):
    sources = [
        write(f"extends: passage\nname: '{n}'", f"{len(n)}.yaml") for n in ("=1+1", r"$\x$ 犬")
    ]
    run_json("sweep", *sources, *SMALL[1:], "--out", tmp_path / "out")
    assert {row["scenario"] for row in table(tmp_path / "out")} == {"'=1+1", r"$\x$ 犬"}


def test_reproduce_writes_one_whole_page(tmp_path):
    summary = run_json("reproduce", "--seeds", 3, "--out", tmp_path / "thesis.html")
    page = (tmp_path / "thesis.html").read_text()
    findings = {(f["section"], f["label"]): f for f in summary["findings"]}
    assert findings["9.2", "Q, others accept always: safe zone, %"]["verdict"] == "agrees"
    assert findings["10.3", "Without fear: interactions with Pepe"]["verdict"] == "differs"
    assert page.count("<img") == page.count('src="data:image/svg') > 25
    assert "://" not in page
