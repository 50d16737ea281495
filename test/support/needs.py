"""Skips for what a machine may lack. In CI, rclpy and Gazebo must be there."""

import os
import shutil
from importlib.util import find_spec

import pytest

from emotion_decision.simulation.gazebo import bindings, programs


def _skip_module(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason, allow_module_level=True)


def ros():
    if find_spec("rclpy") is None:
        _skip_module("rclpy is not installed")


def gazebo():
    ros()
    if lacking := programs.missing():
        _skip_module(lacking)
    if not bindings.installed():
        _skip_module("Gazebo's Python bindings are not installed")


def browser():
    if find_spec("selenium") is None or not shutil.which("chromedriver"):
        _skip_module("selenium, Chromium or chromedriver is not installed")
