"""What `doctor` gathers from a live graph."""

from functools import partial
from typing import Any

from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState, LaserScan

from emotion_decision.deployment.visiting import Visitor
from emotion_decision.nodes.base import LATEST
from emotion_decision.nodes.robot_messages import Scan, read_charge, read_scan
from emotion_decision.profile import Profile


class Examination(Visitor):
    def __init__(
        self, profile: Profile, namespace: str, *, use_sim_time: bool, on_a_map: bool
    ) -> None:
        super().__init__(profile, namespace, use_sim_time=use_sim_time, on_a_map=on_a_map)
        self.scans: list[Scan] = []
        self.charges: list[float] = []
        self.latest: dict[type, Any] = {}  # unchecked
        topics, qos = profile.topics, self.sensor_qos()
        charge = partial(read_charge, scale=profile.battery_scale)
        self.listen(topics.scan, self._read_scan, self.scans.append, kind=LaserScan, qos=qos)
        self.listen(topics.battery, charge, self.charges.append, kind=BatteryState, qos=qos)
        for kind, topic in ((LaserScan, topics.scan), (Odometry, topics.odom)):
            self.create_subscription(kind, topic, partial(self.latest.__setitem__, kind), LATEST)

    def publishers_of(self, topic: str) -> list[Any]:
        return list(self.get_publishers_info_by_topic(self.resolve_topic_name(topic)))

    def subscribers_of(self, topic: str) -> list[Any]:
        found = self.get_subscriptions_info_by_topic(self.resolve_topic_name(topic))
        return [each for each in found if each.node_name not in ("watchdog", self.get_name())]

    def _read_scan(self, message: LaserScan) -> Scan:
        scan = read_scan(message, self.profile.lidar)
        self.require_fresh(scan.time)
        return scan
