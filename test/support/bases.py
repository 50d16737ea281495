"""A base on the wall clock, on which a test sets what each sensor says."""

import math

from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState, LaserScan
from std_msgs.msg import Empty, String

from emotion_decision.body.geometry import STILL
from emotion_decision.body.steps import Step
from emotion_decision.nodes.base import BEST_EFFORT, LATCHED
from emotion_decision.nodes.body import BodyNode
from emotion_decision.nodes.messages import Decision, Event
from emotion_decision.nodes.robot_messages import read_velocity
from emotion_decision.nodes.statuses import stamp
from emotion_decision.viewing.explaining import Rated

AHEAD = Step("explore", "living_room")
"""From the middle of `home`'s hall, that is straight on."""


class Base:
    """It stands where it is put. All its sensors are best-effort."""

    def __init__(self, graph, *, stamped=False, namespace=""):
        self.ranges, self.angle_min, self.range_min = [3.0] * 360, -math.pi, 0.1
        self.at, self.percentage, self.lag, self.silent = 0j, 0.9, 0.0, set()
        self.now = lambda: graph.node.get_clock().now().nanoseconds / 1e9
        self.kind = TwistStamped if stamped else Twist
        self.messages = graph.record(f"{namespace}cmd_vel", kind=self.kind)
        kinds = {"scan": LaserScan, "odom": Odometry, "battery_state": BatteryState}
        self.topics = {
            name: graph.node.create_publisher(kind, namespace + name, BEST_EFFORT)
            for name, kind in kinds.items()
        }
        self._graph = graph
        graph.node.create_timer(0.05, self._publish)

    @property
    def velocity(self):
        return read_velocity(self.messages[-1]) if self.messages else STILL

    def until_speed(self, speed):
        self._graph.until(lambda: self.messages and abs(self.velocity.forward - speed) < 0.005)

    def until_moving(self):
        self._graph.until(lambda: self.velocity != STILL)

    def until_still(self):
        self._graph.until(lambda: self.velocity == STILL)

    def stays_still(self, seconds=0.6):
        """Tell whether it does, once what was under way has arrived."""
        self.until_still()
        self.messages.clear()
        self._graph.pause(seconds)
        return set(map(read_velocity, self.messages)) <= {STILL}

    def _publish(self):
        scan = LaserScan(
            angle_min=self.angle_min,
            angle_increment=math.tau / len(self.ranges),
            range_min=self.range_min,
            range_max=8.0,
            ranges=self.ranges,
        )
        odometry = Odometry()
        odometry.header.frame_id, position = "odom", odometry.pose.pose.position
        position.x, position.y = self.at.real, self.at.imag
        odometry.header.stamp, scan.header.stamp = stamp(self.now()), stamp(self.now() - self.lag)
        battery = BatteryState(percentage=float(self.percentage))
        for name, message in (("odom", odometry), ("scan", scan), ("battery_state", battery)):
            if name not in self.silent:
                self.topics[name].publish(message)


class Mind:
    """Stands in for the behaviour node, so that a test chooses the steps."""

    def __init__(self, graph):
        self.alive, self._graph, self._count = True, graph, 0
        self._events = graph.record("events", Event.unpack)
        self.modes = graph.record("mode", lambda message: message.data, String, LATCHED)
        self._decide = graph.publisher("behaviour", qos=LATCHED)
        heartbeat = graph.node.create_publisher(Empty, "heartbeat", 1)
        graph.node.create_timer(0.05, lambda: self.alive and heartbeat.publish(Empty()))

    def order(self, step, held=()):
        self._count += 1
        chosen = Rated(step.action, 0.0, 1.0)
        self._decide(Decision(0.0, f"step-{self._count}", step, "", chosen, [], held).pack())

    def event(self):
        """Wait for the last step to end."""
        self._graph.until(
            lambda: self._events and self._events[-1].step_id == f"step-{self._count}"
        )
        return self._events[-1]

    def result(self):
        return self.event().outcome.result


def body_on_a_base(graph, *, stamped=False, **parameters):
    body = graph.add(BodyNode, **parameters)
    return body, Base(graph, stamped=stamped), Mind(graph)


def driving(graph, **options):
    body, base, mind = body_on_a_base(graph, **options)
    mind.order(AHEAD)
    graph.until(lambda: base.velocity.forward > 0.1)
    return body, base, mind
