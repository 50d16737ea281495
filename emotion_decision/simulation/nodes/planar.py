"""cmd_vel -> /clock, odom, scan, from the planar simulator"""

from emotion_decision.body.geometry import Velocity
from emotion_decision.simulation.nodes.sensors import Lidar, Odometer
from emotion_decision.simulation.nodes.world import WorldNode
from emotion_decision.simulation.planar import PlanarWorld
from emotion_decision.simulation.rig import TICK_SECONDS


class PlanarNode(WorldNode):
    def __init__(self) -> None:
        super().__init__()
        self._world = PlanarWorld(self.scenario, self.stage.poses, self.stage.obstacles)
        self._sensors = {
            robot: (Odometer(self, robot), Lidar(self, robot)) for robot in self.robots
        }

    def on_command(self, robot: str, velocity: Velocity) -> None:
        self._world.commands[robot] = velocity

    def advance(self) -> None:
        self._world.charging = self.stage.docked()
        self._world.advance()
        self.time, self.charge = round(self.time + TICK_SECONDS, 6), self._world.charge
        self.prompt()

    def prompt(self) -> None:
        poses = self._world.poses
        self.publish_clock()
        for robot, (odometer, lidar) in self._sensors.items():
            odometer.publish(self.time, poses[robot], self._world.velocities[robot])
            lidar.publish(self.time, self.stage.obstacles.scan(robot, poses))
        self.observe(poses)
