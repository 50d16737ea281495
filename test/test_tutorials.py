"""The museum's is with Gazebo's tests."""

from support import needs

needs.ros()

import pytest
from support.tutorials import follow


def test_a_learner_is_swept_against_ours(tmp_path, start):
    pytest.importorskip("matplotlib")
    follow("learner", tmp_path, start, {"--seeds": 1, "--measure": 200})
    assert (tmp_path / "curves/results.csv").read_text().count("sarsa.py:Sarsa") == 5
    assert (tmp_path / "curves/plot-1.pdf").read_bytes().startswith(b"%PDF")


def test_a_rover_is_deployed(tmp_path, start):
    said = follow("robot", tmp_path, start, {"--duration": 200})
    for promised in (
        "nothing publishes scan",
        "/lidar/points_2d",
        "/drive/command",
        "with 0 collisions",
    ):
        assert promised in said
    assert "boiler store" in (tmp_path / "readings.txt").read_text()
    assert (tmp_path / "rounds.html").exists()
