"""Recordings, and the page that `report` makes of one, of a memory or of a training run."""

from support import needs

needs.ros()
needs.browser()

import json
import re

import pytest
from mcap.reader import make_reader
from mcap.writer import CompressionType, Writer
from mcap_ros2.decoder import DecoderFactory
from selenium.webdriver import Keys
from support.commands import run, run_json
from support.pages import HOSTILE, press, script_errors, tab_to, text

from emotion_decision import Life
from emotion_decision.dashboard import bags
from emotion_decision.dashboard.replay import Sample, of_a_recording
from emotion_decision.errors import InputError


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = tmp_path_factory.mktemp("recording") / "run.mcap"
    options = ("--simulator", "planar", "--untrained", "--speed", 40, "--duration", 240)
    run_json("sim", *options, "--namespace", "lab", "--record", path)
    return path


def report(source, tmp_path, *options):
    page = tmp_path / "report.html"
    run_json("report", source, "--out", page, *options)
    return page


def story_in(page):
    return json.loads(re.search(r'application/json">(.*?)</script>', page.read_text())[1])


def test_a_recording_is_read_by_its_own_definitions_with_no_ros(recording):
    with recording.open("rb") as file:
        reader = make_reader(file, decoder_factories=[DecoderFactory()])
        assert reader.get_header().profile == "ros2"
        last = {c.topic: (m.log_time, said) for _, c, m, said in reader.iter_decoded_messages()}
    time, wellbeing = last["/lab/wellbeing"]
    assert (time / 1e9, wellbeing.data) == (pytest.approx(240, abs=2), pytest.approx(97, abs=3))
    assert [status.name for status in last["/lab/drives"][1].status][:2] == ["energy", "play"]
    assert run("sim", "--simulator", "planar", "--untrained", "--record", recording).returncode == 2


def test_the_timeline_is_scrubbed(recording, tmp_path, browser):
    browser.get(report(recording, tmp_path).as_uri())
    assert text(browser, "#clock") > "0:03:50"
    at_the_end = text(browser, "#clock, #drives, #sentence")
    assert "found ball in playroom" in text(browser, "#learned")
    tab_to(browser, "#scrub")
    press(browser, Keys.HOME, Keys.RIGHT)
    assert text(browser, "#clock") < "0:01:00"
    assert text(browser, "#clock, #drives, #sentence") != at_the_end
    assert "kitchen" in text(browser, "#plan")
    assert script_errors(browser) == []
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_a_recording_that_was_cut_opens_up_to_the_cut(recording, write):
    whole = recording.read_bytes()
    stories = [
        of_a_recording(write(whole[:n], "cut.mcap"), None, None)
        for n in (len(whole) * 2 // 3, len(whole))
    ]
    assert 10 < len(stories[0].history) < len(stories[1].history)
    assert stories[0].history == stories[1].history[: len(stories[0].history)]
    assert [bool(story.notes) for story in stories] == [True, False]
    with pytest.raises(InputError, match="not an MCAP recording"):
        of_a_recording(write(b"something else", "cut.mcap"), None, None)


def test_a_split_bag_of_a_few_topics_is_read(recording, tmp_path):
    """As `ros2 bag record` leaves it: a folder, logged by the wall clock."""
    with recording.open("rb") as file:
        messages = list(make_reader(file).iter_messages(["/lab/emotions", "/lab/drives"]))
    (folder := tmp_path / "bag").mkdir()
    for number, part in ((2, messages[:100]), (10, messages[100:])):
        with (folder / f"bag_{number}.mcap").open("wb") as file:
            writer = Writer(file, use_chunking=number == 2)
            writer.start("ros2")
            for schema, channel, message in part:
                kind = writer.register_schema(schema.name, schema.encoding, schema.data)
                topic = writer.register_channel(channel.topic, "cdr", kind)
                writer.add_message(topic, 10**18, message.data, 10**18)
            writer.finish()
    story = story_in(report(folder, tmp_path, "--scenario", "home"))
    assert story["history"] == of_a_recording(recording, "/lab", None).history
    assert (story["layout"]["name"], story["notes"]) == ("home", [])


def test_a_long_stream_is_sampled_evenly():
    sample = Sample(100)
    for item in range(10_000):
        if sample.is_due():
            sample.keep(item)
    assert sample.kept == list(range(0, 10_000, 128))


def test_a_training_run_is_the_one_that_train_lives(tmp_path):
    story = story_in(report("home", tmp_path, "--steps", 300, "--seed", 3))
    (life := Life("home", 3)).live(300)
    assert [saying for _, saying in story["frames"][-1]["beliefs"]["said"]] == life.beliefs()
    assert len(story["history"]) == 300


def test_names_in_a_memory_stay_text(write, tmp_path, browser):
    life = Life(write(f'extends: passage\nobjects: {{"{HOSTILE}": {{rooms: [c1]}}}}'))
    life.live(200)
    life.save(tmp_path / "memory.json")
    browser.get(report(tmp_path / "memory.json", tmp_path).as_uri())
    assert f"found {HOSTILE} in c1" in text(browser, "#learned")
    assert (browser.find_elements("tag name", "img"), script_errors(browser)) == ([], [])


def test_no_other_file_is_replaced(write):
    thesis = write("<p>Mine</p>", "thesis.html")
    assert run("report", "home", "--out", thesis).returncode == 2
    assert thesis.read_text() == "<p>Mine</p>"


@pytest.mark.parametrize("compression", list(CompressionType))
def test_any_compression_is_read_but_no_chunk_beyond_the_limit(tmp_path, monkeypatch, compression):
    with (path := tmp_path / "zeros.mcap").open("wb") as file:
        (writer := Writer(file, compression=compression)).start()
        writer.add_message(writer.register_channel("/zeros", "cdr", 0), 0, bytes(100_000), 0)
        writer.finish()
    assert list(bags.Bag([path]).messages(bool)) == [("/zeros", bytes(100_000))]
    monkeypatch.setattr(bags, "MOST_CHUNK_BYTES", 50_000)
    assert (list((bag := bags.Bag([path])).messages(bool)), bag.cut_short) == ([], True)
