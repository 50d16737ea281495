import time

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.experimental import EventsExecutor
from rclpy.parameter import Parameter
from rclpy.signals import SignalHandlerOptions

from emotion_decision.nodes.base import STREAM


class Graph:
    def __enter__(self):
        rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
        self.node = rclpy.create_node("test")
        self._nodes = [self.node]
        self._executor = EventsExecutor()
        self._executor.add_node(self.node)
        return self

    def __exit__(self, *_):
        self._executor.shutdown()
        for node in self._nodes:
            node.destroy_node()
        rclpy.shutdown()

    def add(self, kind, namespace=None, **parameters):
        overrides = [Parameter(name, value=value) for name, value in parameters.items()]
        node = kind(parameter_overrides=overrides, namespace=namespace)
        self._nodes.append(node)
        self._executor.add_node(node)
        return node

    def publisher(self, topic, kind=DiagnosticArray, qos=STREAM):
        """Return the publish function, once somebody listens."""
        publisher = self.node.create_publisher(kind, topic, qos)
        self.until(publisher.get_subscription_count)
        return publisher.publish

    def record(self, topic, read=lambda message: message, kind=DiagnosticArray, qos=STREAM):
        heard = []
        self.node.create_subscription(kind, topic, lambda message: heard.append(read(message)), qos)
        return heard

    def until(self, condition, every=0.02):
        deadline = time.monotonic() + 150
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            self._executor.spin_once(timeout_sec=every)
