from pathlib import Path
from xml.etree import ElementTree

from setuptools import find_packages, setup

PACKAGE = "emotion_decision"
NODES = ("perception", "drives", "emotion", "behaviour", "body", "watchdog", "dashboard", "markers")
manifest = ElementTree.parse("package.xml")


def shared(folder: str, pattern: str) -> tuple[str, list[str]]:
    return f"share/{PACKAGE}/{folder}", sorted(map(str, Path(folder).glob(pattern)))


setup(
    name=PACKAGE,
    version=manifest.findtext("version"),
    description=manifest.findtext("description"),
    license=manifest.findtext("license"),
    python_requires=">=3.10",
    packages=find_packages(include=[PACKAGE, f"{PACKAGE}.*"]),
    # The package links to config/ and worlds/, so it finds them with or without an ament index.
    package_data={
        PACKAGE: [
            "py.typed",
            "config/*.json",
            "config/*/*",
            "worlds/*.j2",
            "viewing/page/*",
            "experiments/reproduction/*.j2",
        ]
    },
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{PACKAGE}"]),
        (f"share/{PACKAGE}", ["package.xml"]),
        shared("launch", "*.launch.py"),
        shared("config", "*.*"),
        *(
            shared(f"config/{folder}", "*")
            for folder in ("scenarios", "profiles", "maps", "roles", "navigators")
        ),
    ],
    install_requires=[
        "aiohttp>=3.9",
        "click>=8.1",
        "jinja2>=3.1",
        "jsonschema>=4.10",
        "numpy>=1.26",
        "pillow>=10.2",
        "psutil>=5.9",
        "rich>=13.7",
        "ruamel.yaml>=0.17.21",
        "scikit-learn>=1.4",
        "scipy>=1.11",
        "threadpoolctl>=3.1",
    ],
    extras_require={
        # ROS 2 Kilted as wheels, for machines without ROS. Never install them over a real one.
        "ros": [
            "ros-rclpy[fastrtps]==9.1.2",
            "ros-diagnostic-msgs==5.5.1",
            "ros-geometry-msgs==5.5.1",
            "ros-nav-msgs==5.5.1",
            "ros-rosgraph-msgs==2.3.0",
            "ros-sensor-msgs==5.5.1",
            "ros-std-msgs==5.5.1",
            "ros-std-srvs==5.5.1",
            "ros-visualization-msgs==5.5.1",
            "mcap>=1.6",
            "ros-test-msgs==2.3.0",  # the one action type that comes as a wheel
        ],
        "lab": [
            "dask[distributed]>=2024.1",
            "gymnasium>=1.1",
            "matplotlib>=3.7",
            "numba>=0.60",
            "pettingzoo>=1.25",
            "py-trees>=2.2",
            "table-rl>=0.3",
        ],
        "test": [
            "hypothesis",
            "pytest",
            "pytest-xdist",
            "selenium",
            "mcap>=1.6",
            "mcap-ros2-support",
            "setuptools",
            "wheel",
        ],
        "lint": ["import-linter~=2.18", "mypy~=2.5", "ruff~=0.17.8"],
    },
    entry_points={
        "console_scripts": [
            f"emotion-decision = {PACKAGE}.cli:main",
            *(f"{node}_node = {PACKAGE}.nodes.running:{node}" for node in NODES),
        ],
    },
)
