import time
from pathlib import Path

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.experimental import EventsExecutor
from rclpy.parameter import Parameter
from rclpy.signals import SignalHandlerOptions
from std_srvs.srv import Trigger

from emotion_decision.nodes.base import STREAM, RobotNode
from emotion_decision.nodes.statuses import unpack

PATIENCE = 150
LEASE_SECONDS = 20


class Bystander(RobotNode):
    def report_health(self):
        pass


class Graph:
    def __enter__(self):
        rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
        self.node = Bystander("test")
        self._nodes = [self.node]
        self._executor = EventsExecutor()
        self._executor.add_node(self.node)
        return self

    def __exit__(self, *_):
        self._executor.shutdown()
        self._wait_until_alone()
        for node in self._nodes:
            node.destroy_node()
        rclpy.shutdown()

    def _wait_until_alone(self):
        """Fast DDS 3.2 hangs if it leaves while it hears of another's going. It notices a killed
        process when its lease runs out; a name that outlasts that was merely left in the list."""
        own = {(node.get_name(), node.get_namespace()) for node in self._nodes}
        deadline = time.monotonic() + LEASE_SECONDS + 2
        while {*self.node.get_node_names_and_namespaces()} - own and time.monotonic() < deadline:
            time.sleep(0.05)
        time.sleep(0.05)  # a node's name goes before the rest of it

    def add(self, kind, namespace=None, **parameters):
        overrides = [
            Parameter(name, value=str(value) if isinstance(value, Path) else value)
            for name, value in parameters.items()
        ]
        node = kind.__new__(kind)
        self._nodes.append(node)  # one that refuses its parameters has joined the graph too
        node.__init__(parameter_overrides=overrides, namespace=namespace)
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

    def pause(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def repeat(self, act, until, every=0.05):
        timer = self.node.create_timer(every, act)
        self.until(until)
        timer.cancel()

    def call(self, service, kind=Trigger):
        client = self.node.create_client(kind, service)
        self.until(client.service_is_ready)
        answer = client.call_async(kind.Request())
        self.until(answer.done)
        return answer.result()

    def health(self):
        """Return what each node last said on /diagnostics, kept up to date."""
        latest = {}
        self.record(
            "/diagnostics", lambda array: latest.update({i.name: i for i in unpack(array)[1]})
        )
        return latest

    def until_reported(self, words):
        latest = self.health()
        self.until(lambda: any(words in item.message for item in latest.values()))
        return next(item for item in latest.values() if words in item.message)

    def until(self, condition, every=0.02):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            self._executor.spin_once(timeout_sec=every)
