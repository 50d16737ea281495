"""cmd_vel -> the topics and servers of the robot that the profile describes"""

import math

from builtin_interfaces.msg import Time

from emotion_decision.body.geometry import STILL, Velocity
from emotion_decision.body.lidar import Sweep, obstacles_in
from emotion_decision.nodes.base import STREAM
from emotion_decision.nodes.statuses import seconds
from emotion_decision.rooms.building import random_stream
from emotion_decision.scenario import MAIN_ROBOT
from emotion_decision.simulation import rig
from emotion_decision.simulation.imitation.hardware import Localiser, NoisyLidar
from emotion_decision.simulation.imitation.servers import ImitatedServers
from emotion_decision.simulation.nodes.planar import PlanarNode

COMMAND_TIMEOUT = 0.5


class ImitationNode(PlanarNode):
    def __init__(self) -> None:
        super().__init__()
        rng, start = random_stream(self.seed(), "imitation"), self.stage.poses[MAIN_ROBOT]
        self._lidar = NoisyLidar(self, rng, self.profile.imitation.beams)
        self._localiser = Localiser(self, rng, start, on_a_map=self.scenario.is_real_place)
        self._servers = ImitatedServers(self, rng, self.stage.docked)
        self._command = (-math.inf, STILL)
        self.world.charge_limit = self.profile.imitation.charge_limit
        if not self.trusts_timing:  # a real robot waits for nobody
            self.waits_for_the_robot = False
            self.prompt()
        elif not self.profile.stamped_cmd_vel:
            self.create_subscription(Time, "sim/answered", self._on_answer, STREAM)

    def on_command(self, robot: str, velocity: Velocity) -> None:
        if robot == MAIN_ROBOT:
            self._command = (self.time, velocity)
        else:
            super().on_command(robot, velocity)

    def advance(self) -> None:
        if self._servers.busy:
            ranges = self.stage.obstacles.scan(MAIN_ROBOT, self.world.poses)
            sweep = Sweep(ranges, rig.ANGLE_MIN, rig.ANGLE_STEP, 0.0, rig.RANGE_MAX)
            self._servers.now.sense(self.time, self.world.poses[MAIN_ROBOT], obstacles_in(sweep))
        heard_at, velocity = self._command
        if self.profile.command_timeout and self.time - heard_at > COMMAND_TIMEOUT:
            velocity = STILL
        self.world.commands[MAIN_ROBOT] = self._servers.tick(self.time) or velocity
        super().advance()

    def publish_sensors(self, robot: str) -> None:
        if robot != MAIN_ROBOT:
            super().publish_sensors(robot)
            return
        world = self.world
        self._localiser.publish(self.time, world.poses[robot], world.velocities[robot])
        self._lidar.publish(self.time, self.stage.obstacles, robot, world.poses)

    def _on_answer(self, time: Time) -> None:
        self.note_answer(MAIN_ROBOT, seconds(time))
