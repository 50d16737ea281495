"""The parts of the benchmark: what each needs, and what it runs."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from inspect import signature
from pkgutil import resolve_name
from typing import NamedTuple

from emotion_decision.bench.figure import Figure

LAB = ("numba", "gymnasium", "pettingzoo", "table_rl", "py_trees", "matplotlib")
ROS = ("rclpy",)
GAZEBO = (*ROS, "gazebo")
BROWSER = (*ROS, "selenium", "chromedriver")


class Part(NamedTuple):
    needs: Sequence[str]
    measures: Sequence[str]  # by name, as importing them all takes seconds and every extra
    given: Mapping[str, object] = {}

    def lacking(self) -> str | None:
        return next((f"{need} is not installed" for need in self.needs if not _has(need)), None)

    def figures(self, **options: object) -> Iterator[Figure]:
        """Each measure takes whichever of the options it names."""
        offered = {**options, **self.given}
        for name in self.measures:
            measure: Callable[..., Iterator[Figure]] = resolve_name(f"{__package__}.{name}")
            yield from measure(**{key: offered[key] for key in signature(measure).parameters})


def _has(need: str) -> bool:
    if need == "gazebo":
        from emotion_decision.simulation.gazebo import programs

        return not programs.missing()
    return bool(shutil.which(need) if need == "chromedriver" else find_spec(need))


_ON_WHEELS = ("probing:real_time", "commands:long_runs")

PARTS = {
    "rooms": Part(LAB, ["commands:training", "peers:learning"]),
    "environments": Part(LAB, ["peers:environments"]),
    "scale": Part(LAB, ["scale:growth"]),
    "commands": Part((*LAB, *ROS), ["interfaces:commands", "interfaces:visits"]),
    "library": Part(LAB, ["interfaces:library"]),
    "topics": Part(ROS, ["interfaces:topics"]),
    "experiments": Part(LAB, ["commands:experiments"]),
    "planner": Part(LAB, ["learners:targets"]),
    "rivals": Part(LAB, ["learners:rivalry"]),
    "temperaments": Part(LAB, ["temperaments:effects"]),
    "society": Part(LAB, ["society:influence"]),
    "roles": Part(ROS, ["teaching:roles", "teaching:roles_on_wheels"]),
    "networks": Part((), ["teaching:networks"]),
    "navigators": Part((), ["navigation:in_the_plane"]),
    "rescue": Part(GAZEBO, ["rescue:flights"]),
    "planar": Part(ROS, _ON_WHEELS, {"simulator": "planar"}),
    "gazebo": Part(GAZEBO, _ON_WHEELS, {"simulator": "gazebo"}),
    "untrained": Part(GAZEBO, ["commands:from_nothing"], {"simulator": "gazebo"}),
    "latency": Part(ROS, ["latency:decision_latency"]),
    **{
        profile: Part((*ROS, *types), ["deployment:four_hours"], {"profile": profile})
        for profile, types in (
            ("generic", ()),
            ("turtlebot3", ()),
            ("nav2", ("nav2_msgs",)),
            ("turtlebot4", ("nav2_msgs", "irobot_create_msgs")),
        )
    },
    "day": Part(ROS, ["deployment:a_day"], {"profile": "turtlebot3"}),
    "sensors": Part(ROS, ["deployment:fast_sensors"]),
    "stops": Part(ROS, ["deployment:stops"]),
    "kills": Part(ROS, ["deployment:kills"]),
    "page": Part(BROWSER, ["viewing:live"]),
    "replay": Part(BROWSER, ["viewing:a_day"]),
}
