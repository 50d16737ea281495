"""cmd_vel -> /clock, odom, scan, from the planar simulator"""

from emotion_decision.body.geometry import Velocity
from emotion_decision.simulation.nodes.sensors import Lidar, Odometer
from emotion_decision.simulation.nodes.world import WorldNode
from emotion_decision.simulation.planar import PlanarWorld
from emotion_decision.simulation.rig import TICK_SECONDS


class PlanarNode(WorldNode):
    def __init__(self) -> None:
        super().__init__()
        self.world = PlanarWorld(self.scenario, self.stage.poses, self.stage.obstacles)
        exact = self.robots if self.profile.is_simulated else self.scenario.others
        self._sensors = {robot: (Odometer.of(self, robot), Lidar(self, robot)) for robot in exact}

    def on_command(self, robot: str, velocity: Velocity) -> None:
        self.world.commands[robot] = velocity

    def advance(self) -> None:
        self.world.charging = self.stage.docked()
        self.world.advance()
        self.time, self.charge = round(self.time + TICK_SECONDS, 6), self.world.charge
        self.prompt()

    def prompt(self) -> None:
        self.publish_clock()
        for robot in self.robots:
            self.publish_sensors(robot)
        self.observe(self.world.poses)

    def publish_sensors(self, robot: str) -> None:
        (odometer, lidar), poses = self._sensors[robot], self.world.poses
        odometer.publish(self.time, poses[robot], self.world.velocities[robot])
        lidar.cast(self.time, self.stage.obstacles, poses)
