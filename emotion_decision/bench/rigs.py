"""Nodes that load the robot's own harder than any simulator here does."""

import time
from typing import Any

import numpy as np
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import Twist
from rclpy.parameter import Parameter
from rosgraph_msgs.msg import Clock

from emotion_decision.body.geometry import STILL
from emotion_decision.body.steps import Outcome, Sight
from emotion_decision.nodes.base import LATCHED, STREAM, ScenarioNode
from emotion_decision.nodes.messages import (
    NO_EVENT,
    Decision,
    DriveReport,
    DriveState,
    EmotionReport,
    Event,
    Percept,
)
from emotion_decision.nodes.robot_messages import read_velocity
from emotion_decision.nodes.statuses import stamp
from emotion_decision.scenario import MAIN_ROBOT
from emotion_decision.simulation.imitation.hardware import Localiser, NoisyLidar
from emotion_decision.simulation.nodes.sensors import BatteryGauge
from emotion_decision.simulation.planar import PlanarWorld
from emotion_decision.simulation.stage import Stage

CLOCK_HZ, SCAN_HZ, BEAMS = 1000, 40, 2000


class HastyBase(ScenarioNode):
    """A robot in `flat` with a 1 kHz clock, and odometry and a 2,000-beam scan at 40 Hz."""

    def __init__(self) -> None:
        super().__init__("base", parameter_overrides=[Parameter("scenario", value="flat")])
        self.ticks = self.commands = 0
        self.moving, self._began = False, time.monotonic()
        self.stopped_at, self.silent = 0.0, ""
        self._stage, rng = Stage(self.place, self.profile), np.random.default_rng(0)
        start = self._stage.poses[MAIN_ROBOT]
        self._world = PlanarWorld(self.scenario, {MAIN_ROBOT: start}, self._stage.obstacles)
        self._lidar, self._battery = NoisyLidar(self, rng, (BEAMS, BEAMS)), BatteryGauge(self)
        self._localiser = Localiser(self, rng, start, on_a_map=True)
        self._clock_topic = self.create_publisher(Clock, "/clock", 1)
        self.create_subscription(Twist, "cmd_vel", self._on_command, 10)
        self.every(1 / CLOCK_HZ, self._tick)

    def _on_command(self, message: Twist) -> None:
        self._world.commands[MAIN_ROBOT] = velocity = read_velocity(message)
        self.commands, self.moving = self.commands + 1, velocity != STILL
        self.stopped_at = 0.0 if self.moving else self.stopped_at or time.monotonic()

    def _tick(self) -> None:
        """Make up for every tick that a scan has held up."""
        world = self._world
        while self.ticks < (time.monotonic() - self._began) * CLOCK_HZ:
            self.ticks += 1
            now = self.ticks / CLOCK_HZ
            self._clock_topic.publish(Clock(clock=stamp(now)))
            if self.ticks % (CLOCK_HZ // SCAN_HZ) == 0:
                world.advance(1 / SCAN_HZ)
                pose, velocity = world.poses[MAIN_ROBOT], world.velocities[MAIN_ROBOT]
                if self.silent != "odom":
                    self._localiser.publish(now, pose, velocity)
                if self.silent != "scan":
                    self._lidar.publish(now, self._stage.obstacles, MAIN_ROBOT, world.poses)
            if self.ticks % CLOCK_HZ == 0:
                self._battery.publish(now, world.charge, charging=False)


class HastyWorld(ScenarioNode):
    """Ends each of a behaviour node's steps at once, and notes when each age was reached."""

    def __init__(self, scenario: str) -> None:
        own = [Parameter("scenario", value=scenario), Parameter("trust_timing", value=True)]
        super().__init__("world", parameter_overrides=own)
        self._dead: set[str] = set()
        self.decided: dict[int, float] = {}
        self._event, self._sequence = NO_EVENT, 0
        self._topics = [
            self.create_publisher(DiagnosticArray, topic, STREAM)
            for topic in ("percepts", "drives", "emotions")
        ]
        self.listen("behaviour", Decision.unpack, self._on_decision, qos=LATCHED, steady=False)
        self.every(0.05, self._report)

    def forget(self) -> None:
        """The node has been killed, and its last decisions may still be on their way."""
        self._dead.add(self._event.step_id.partition("-")[0])
        self.decided.clear()

    def _on_decision(self, decision: Decision) -> None:
        mind, _, age = decision.step_id.partition("-")
        if decision.step_id != self._event.step_id and mind not in self._dead:
            self.decided[int(age)] = time.monotonic()
            self._event = Event(0.0, decision.step_id, Outcome(), ())
            self._report()

    def _report(self) -> None:
        self._sequence += 1
        now, drives = (
            8.0 * self._sequence,
            dict.fromkeys(self.scenario.drives, DriveState(1.0, 0.0)),
        )
        reports: list[Any] = [
            Percept(now, self._sequence, self.scenario.start, 0.0, 0.9, Sight({}, {}), self._event),
            DriveReport(now, self._sequence, "", "none", drives),
            EmotionReport(now, self._sequence, "", 97.0, 0.0, {}),
        ]
        for topic, report in zip(self._topics, reports, strict=True):
            topic.publish(report.pack())
