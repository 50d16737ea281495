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
            self._drive(name, command if powered else STILL, seconds)
        if battery := self._scenario.battery:
            per_step = battery.charge if self.charging else -battery.drain
            change = per_step * seconds / self._scenario.step_seconds
            self.charge = min(max(self.charge_limit, self.charge), max(0.0, self.charge + change))

    def _drive(self, name: str, command: Velocity, seconds: float) -> None:
        forward, turn = clamp(command.forward, TOP_SPEED), clamp(command.turn, TOP_TURN)
        at, yaw = self.poses[name]
        travel = cmath.rect(forward * seconds, yaw + turn * seconds / 2)
        if forward and self._obstacles.clearance(name, at + travel, self.poses) < 0:
            # It stops in contact, where the stage will count a collision.
            travel *= max(0.0, self._obstacles.clearance(name, at, self.poses)) / abs(travel)
            forward = 0.0
        self.poses[name] = Pose(at + travel, math.remainder(yaw + turn * seconds, math.tau))
        self.velocities[name] = Velocity(forward, turn)
