"""Round robots among boxes: kinematics and a battery, with no physics engine."""

import cmath
import math
from collections.abc import Mapping

from emotion_decision.body.geometry import STILL, Pose, Velocity, clamp
from emotion_decision.scenario import MAIN_ROBOT, Scenario
from emotion_decision.simulation.obstacles import Obstacles
from emotion_decision.simulation.rig import TICK_SECONDS

TOP_SPEED, TOP_TURN = 2.0, 6.0


class PlanarWorld:
    def __init__(self, scenario: Scenario, poses: Mapping[str, Pose], obstacles: Obstacles) -> None:
        self.poses = dict(poses)
        self.commands = dict.fromkeys(poses, STILL)
        self.velocities = dict.fromkeys(poses, STILL)
        self.charge = scenario.initial_charge
        self.charging, self.charge_limit = False, 1.0
        self._scenario, self._obstacles = scenario, obstacles

    def advance(self, seconds: float = TICK_SECONDS) -> None:
        for name, command in self.commands.items():
            powered = name != MAIN_ROBOT or self.charge > 0
            self.poses[name], self.velocities[name] = drive(
                self._obstacles, name, self.poses, command if powered else STILL, seconds
            )
        if battery := self._scenario.battery:
            per_step = battery.charge if self.charging else -battery.drain
            change = per_step * seconds / self._scenario.step_seconds
            self.charge = min(max(self.charge_limit, self.charge), max(0.0, self.charge + change))


def drive(
    obstacles: Obstacles, robot: str, poses: Mapping[str, Pose], command: Velocity, seconds: float
) -> tuple[Pose, Velocity]:
    """Return where a robot gets to, and how it then moves. It stops in contact with an obstacle."""
    planar = complex(clamp(command.forward, TOP_SPEED), clamp(command.sideways, TOP_SPEED))
    (at, yaw), turn = poses[robot], clamp(command.turn, TOP_TURN)
    travel = planar * cmath.rect(seconds, yaw + turn * seconds / 2)
    if travel and obstacles.clearance(robot, at + travel, poses) < 0:
        travel *= max(0.0, obstacles.clearance(robot, at, poses)) / abs(travel)
        planar = 0j
    return Pose(at + travel, math.remainder(yaw + turn * seconds, math.tau)), Velocity.of(
        planar, turn
    )
