"""What a node that drives a base has, be it the learner's body or another robot."""

from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.duration import Duration
from sensor_msgs.msg import LaserScan

from emotion_decision.body.conversation import Signal
from emotion_decision.body.geometry import STILL, Pose, Velocity
from emotion_decision.nodes import robot_messages
from emotion_decision.nodes.base import STREAM, ScenarioNode
from emotion_decision.nodes.messages import pack_signal
from emotion_decision.nodes.robot_messages import SAME_MOMENT, Fix, Scan
from emotion_decision.nodes.vocabulary import Vocabulary

BLIND_AFTER_SECONDS = 0.4


class WheeledNode(ScenarioNode):
    """Calls `on_scan` once for each scan, with the pose of its moment. Stops if they cease."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(name, **options)
        self.read = Vocabulary(self.scenario)
        self.velocity = STILL
        self.scan_time = -1.0
        self._fix: Fix | None = None
        self._scan: Scan | None = None
        self._sensed_at = 0.0

        self._stamped = self.setting("stamped_cmd_vel", False, "TwistStamped in place of Twist.")
        self._cmd_vel = self.create_publisher(
            TwistStamped if self._stamped else Twist, "cmd_vel", 10
        )
        self._social = self.create_publisher(DiagnosticArray, "social", STREAM)
        self.qos = self.sensor_qos()
        self.listen("odom", robot_messages.read_odometry, self._on_fix, kind=Odometry, qos=self.qos)
        self.listen("scan", robot_messages.read_scan, self._on_scan, kind=LaserScan, qos=self.qos)
        self.listen("social", self.read.signal, self.on_signal, steady=False)
        self.create_timer(0.1, self._stop_if_blind)

    def on_scan(self, scan: Scan, pose: Pose) -> None:
        raise NotImplementedError

    def on_rewind(self) -> None:
        """Time went back, so whatever was under way has lost its deadlines."""
        raise NotImplementedError

    def on_signal(self, signal: Signal) -> None:
        raise NotImplementedError

    def send_signal(self, signal: Signal) -> None:
        self._social.publish(pack_signal(signal))

    def command(self, velocity: Velocity) -> None:
        """In a simulator that waits, this is also the sign that it may go on."""
        self.velocity = velocity
        if self._stamped:
            time = max(self.now(), self.scan_time)  # a scan can overtake the /clock of its tick
            self._cmd_vel.publish(robot_messages.stamped_twist(time, velocity))
        else:
            self._cmd_vel.publish(robot_messages.write_twist(velocity, Twist()))

    def is_blind(self) -> bool:
        return not 0 <= max(self.now(), self.scan_time) - self._sensed_at <= BLIND_AFTER_SECONDS

    def close(self) -> None:
        self.command(STILL)
        self._cmd_vel.wait_for_all_acked(Duration(seconds=0.1))

    def _on_fix(self, fix: Fix) -> None:
        self._fix = fix
        self._pair()

    def _on_scan(self, scan: Scan) -> None:
        self._scan = scan
        self._pair()

    def _pair(self) -> None:
        scan, fix = self._scan, self._fix
        if scan is None or fix is None or fix.time < scan.time - SAME_MOMENT:
            return
        last, self.scan_time = self.scan_time, scan.time
        self._scan, self._sensed_at = None, max(self.now(), scan.time)
        if scan.time < last:
            self.on_rewind()
        self.on_scan(scan, fix.pose)

    def _stop_if_blind(self) -> None:
        if self.velocity != STILL and self.is_blind():
            self.command(STILL)
