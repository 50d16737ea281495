"""What a node that drives a base has, be it the learner's body or another robot."""

import math
import time
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.duration import Duration
from sensor_msgs.msg import LaserScan

from emotion_decision.body.conversation import Signal
from emotion_decision.body.geometry import STILL, Pose, Velocity
from emotion_decision.nodes.base import STREAM, ScenarioNode
from emotion_decision.nodes.locating import Locating, require_order
from emotion_decision.nodes.messages import pack_signal
from emotion_decision.nodes.robot_messages import (
    SAME_MOMENT,
    Scan,
    read_scan,
    velocity_message,
    velocity_type,
)
from emotion_decision.nodes.vocabulary import Vocabulary

SILENCE_SECONDS = 0.4
CHECK_SECONDS = 0.05
MOST_SCANS_A_SECOND = 60
INSIST_SECONDS = 1.0
"""How long zero is repeated. After that the topic is left to whoever else may drive the base."""


class WheeledNode(ScenarioNode):
    """Calls `on_scan` once for each scan, with the pose of its moment. Stops if they cease."""

    follows_the_clock = True

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self.read = Vocabulary(self.scenario)
        self.velocity = STILL
        self.scan_time = -1.0
        self._scan: Scan | None = None
        self._scanned_at = self._moved_at = -math.inf
        self._drove_at = self.beat()

        topics = self.profile.topics
        self._cmd_vel = self.create_publisher(velocity_type(self.profile), topics.cmd_vel, 10)
        self._social = self.create_publisher(DiagnosticArray, "social", STREAM)
        self.locating = Locating(self, self._on_odometry, on_a_map=self.scenario.is_real_place)
        self.listen(
            topics.scan,
            self._read_scan,
            self._on_scan,
            kind=LaserScan,
            qos=self.sensor_qos(),
            most_hz=MOST_SCANS_A_SECOND,
        )
        self.listen("social", self.read.signal, self.on_signal, steady=False)
        self.every(CHECK_SECONDS, self.check)

    def on_scan(self, scan: Scan, pose: Pose) -> None:
        raise NotImplementedError

    def on_rewind(self) -> None:
        """Time went back, so whatever was under way has lost its deadlines."""
        raise NotImplementedError

    def on_signal(self, signal: Signal) -> None:
        raise NotImplementedError

    def check(self) -> None:
        if self.velocity != STILL and self.silent_sensor():
            self.command(STILL)

    def send_signal(self, signal: Signal) -> None:
        self._social.publish(pack_signal(signal))

    def beat(self) -> float:
        """Return the time that safety goes by, which on a robot no clock can set or stop."""
        return self._stamp() if self.trusts_timing else time.monotonic()

    def command(self, velocity: Velocity) -> None:
        """In a simulator that waits, this is also the sign that it may go on."""
        if velocity != STILL or self.velocity != STILL:
            self._drove_at = self.beat()
        self.velocity = velocity
        if self.trusts_timing or self.beat() - self._drove_at < INSIST_SECONDS:
            self._cmd_vel.publish(velocity_message(self.profile, self._stamp(), velocity))

    def silent_sensor(self) -> str | None:
        topics, now = self.profile.topics, self.beat()
        heard = {topics.odom: self._moved_at, topics.scan: self._scanned_at}
        return next((topic for topic, at in heard.items() if abs(now - at) > SILENCE_SECONDS), None)

    def close(self) -> None:
        self._drove_at = self.beat()
        self.command(STILL)
        self._cmd_vel.wait_for_all_acked(Duration(seconds=0.1))

    def _stamp(self) -> float:
        """A simulator's scan can overtake the /clock of its tick."""
        return max(self.now(), self.scan_time) if self.trusts_timing else self.now()

    def _read_scan(self, message: LaserScan) -> Scan:
        scan = read_scan(message, self.profile.lidar)
        self.require_fresh(scan.time)
        require_order(scan.time, self.scan_time)
        return scan

    def _on_odometry(self, stamp: float) -> None:
        self._moved_at = max(self.now(), stamp) if self.trusts_timing else self.beat()
        self._pair()

    def _on_scan(self, scan: Scan) -> None:
        self._scan = scan
        self._pair()

    def _pair(self) -> None:
        scan, odometry = self._scan, self.locating.odometry
        if scan is None or odometry is None or odometry.time < scan.time - SAME_MOMENT:
            return
        last, self.scan_time = self.scan_time, scan.time
        self._scan, self._scanned_at = None, self.beat()
        if scan.time < last:
            self.on_rewind()
        if scan.obstacles is not None and odometry.time > scan.time:
            since = self.locating.locator.odometry_at(scan.time).inverse().then(odometry.pose)
            scan = Scan(scan.time, since.seen_from_here(scan.obstacles))
        self.on_scan(scan, self.locating.pose)
