import os
import socket

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.register_profile(
    "long", derandomize=False, deadline=None, max_examples=1500, database=None, phases=["generate"]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """Keep ROS and Gazebo on loopback, and apart from the user's and any other test run's."""
    with socket.socket(socket.AF_UNIX) as token, pytest.MonkeyPatch.context() as patch:
        domain = next(number for number in range(60, 100, 2) if _bind(token, number))
        patch.setenv("ROS_DOMAIN_ID", str(domain))
        patch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")
        patch.setenv("ROS_HOME", str(tmp_path_factory.mktemp("ros_home")))
        patch.setenv("GZ_IP", "127.0.0.1")
        patch.setenv("GZ_PARTITION", f"test_{os.getpid()}")
        for name in ("ROS_STATIC_PEERS", "ROS_DISCOVERY_SERVER", "DISPLAY"):
            patch.delenv(name, raising=False)
        yield


def _bind(token, domain):
    try:
        token.bind(f"\0emotion_decision/test/{domain}")
    except OSError:
        return False
    return True


@pytest.fixture
def write(tmp_path):
    """Return a function that writes a file and returns its path."""

    def write(content, name="scenario.yaml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def graph():
    """Real rclpy in this process, with a node to publish and listen from. Name it before `start`,
    as it waits for the other processes to end."""
    from support.graph import Graph

    with Graph() as running:
        yield running


@pytest.fixture
def start(tmp_path):
    """Return a function that starts a command. Whatever is left of it is ended afterwards."""
    from support.commands import Started

    started = []

    def start(*command, **options):
        started.append(Started(command, tmp_path / f"output_{len(started)}", **options))
        return started[-1]

    yield start
    for process in started:
        process.end()


@pytest.fixture(scope="module")
def browser():
    from emotion_decision.bench.browser import chromium

    with chromium() as driver:
        yield driver
