"""Follows the robots in Gazebo, works its charger and, faster than real time, steps it."""

import subprocess
from functools import partial

from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState
from std_msgs.msg import Bool, String

from emotion_decision.body.geometry import Velocity
from emotion_decision.body.localisation import Fix
from emotion_decision.nodes.robot_messages import SAME_MOMENT, read_fix, write_twist
from emotion_decision.simulation.gazebo import names
from emotion_decision.simulation.gazebo.sdf import USABLE_CAPACITY, move_commands
from emotion_decision.simulation.gazebo.stepping import Stepper
from emotion_decision.simulation.nodes.quadrotor import Quadrotor
from emotion_decision.simulation.nodes.sensors import Lidar
from emotion_decision.simulation.nodes.warm_up import WarmUp
from emotion_decision.simulation.nodes.world import WorldNode
from emotion_decision.simulation.rig import topic_prefix


class GazeboNode(WorldNode):
    def __init__(self) -> None:
        super().__init__()
        self.keeps_own_pace = not self.lockstep
        self._stepper = Stepper(self.scenario) if self.lockstep else None
        self._warm_up = WarmUp(self, self._stepper) if self._stepper else None
        self._fixes: dict[str, Fix] = {}
        self._changes_shown = 0
        self._moves: list[subprocess.Popen[bytes]] = []
        # Without a GPU, each of Gazebo's lidars costs as much as all the physics.
        self._lidars = [Lidar(self, name) for name in self.scenario.others]

        self._quadrotor = Quadrotor(self) if self.scenario.forest else None

        for robot in self.robots:
            on_fix = partial(self._on_fix, robot)
            self.listen(f"{topic_prefix(robot)}odom", self._read_odometry, on_fix, kind=Odometry)
        self._change = self.create_publisher(String, names.CHANGE, 10)
        self._charger = {
            on: self.create_publisher(Bool, topic, 10) for on, topic in names.CHARGER.items()
        }
        self._was_docked = False
        if self.scenario.battery:
            self.create_subscription(BatteryState, names.RAW_BATTERY, self._on_battery, 1)

    @property
    def ready(self) -> bool:
        return self._warm_up is None or self._warm_up.done

    def on_command(self, robot: str, velocity: Velocity) -> None:
        fill = partial(write_twist, velocity)
        if craft := self._quadrotor:
            fill = partial(craft.twist, velocity, over_the_pad=self.stage.docked())
            craft.flight_topic.publish(TwistStamped(twist=fill(Twist())))
        if self._stepper:
            self._stepper.command(robot, fill)

    def advance(self) -> None:
        if (docked := self.stage.docked()) != self._was_docked:
            self._was_docked = docked
            self._charger[docked].publish(Bool(data=True))
        if self._changes_shown < self.stage.changes_made:
            # Twice, because Gazebo's trigger can put a lone service call off until the next one.
            for _ in range(2):
                self._change.publish(String(data=str(self._changes_shown)))
            self._changes_shown += 1
        if self._stepper:
            self._stepper.step()

    def move(self, name: str, room: str) -> None:
        super().move(name, room)
        self._moves = [process for process in self._moves if process.poll() is None]
        self._moves += [
            subprocess.Popen(command, stdout=subprocess.DEVNULL)
            for command in move_commands(self.place, name, room, self.stage.stand(name, room))
        ]

    def prompt(self) -> None:
        if self._warm_up:
            self._warm_up.prompt()

    def why_stalled(self) -> str:
        if self._stepper and (reason := self._stepper.why_stalled()):
            return reason
        if not self._fixes:
            return "no sensor data has come from Gazebo, which may be unable to render"
        return super().why_stalled()

    def _read_odometry(self, odometry: Odometry) -> Fix:
        if self._quadrotor:
            self._quadrotor.note_height(odometry)
        return read_fix(odometry)

    def _on_fix(self, robot: str, fix: Fix) -> None:
        # The warm-up steps until it hears something, so on a loaded machine all it hears is late.
        if self._stepper and self.ready and fix.time < self._stepper.time - SAME_MOMENT:
            return
        self._fixes[robot] = fix
        in_step = [other for other in self._fixes.values() if other.time == fix.time]
        if len(in_step) < len(self.robots):
            return
        self.time = fix.time
        if self.lockstep:  # paused, Gazebo floods its own clock topic, so that is not bridged
            self.publish_clock()
        poses = {name: self._fixes[name].pose for name in self.robots}
        for lidar in self._lidars:
            lidar.cast(self.time, self.stage.obstacles, poses)
        if self._warm_up and not self._warm_up.done:
            self._warm_up.on_poses(self.time, poses)
        self.observe(poses)

    def _on_battery(self, raw: BatteryState) -> None:
        self.charge = min(1.0, max(0.0, raw.charge / USABLE_CAPACITY))
