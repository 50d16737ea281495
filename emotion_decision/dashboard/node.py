"""The public topics and services of every robot in its namespace <-> a web page"""

import os
import sys
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray

from emotion_decision.dashboard.decoding import MOST_ROBOTS
from emotion_decision.dashboard.feed import Feed
from emotion_decision.dashboard.server import Server
from emotion_decision.launching.address import (
    Address,
    listening_socket,
    token_for,
)
from emotion_decision.launching.settings import LOOPBACK
from emotion_decision.nodes.base import BEST_EFFORT, RobotNode

USUAL_PORT = 8642
REFRESH_SECONDS = 0.05


class DashboardNode(RobotNode):
    def __init__(self, **options: Any) -> None:
        super().__init__("dashboard", **options)
        host = self.setting("host", LOOPBACK, "The address to listen on.")
        listening = listening_socket(
            host, self.setting("port", USUAL_PORT, "0 is any that is free.")
        )
        self.address = Address(host, listening.getsockname()[1], token_for(host, os.environ))

        self._feeds = {self.get_namespace(): Feed(self, self.get_namespace())}
        self._orders: SimpleQueue[tuple[str, Any, Future[str]]] = SimpleQueue()
        self._server = Server(listening, self.address, self.get_namespace(), self._promise)
        self.listen(
            "/diagnostics", lambda array: array, self._on_health, qos=BEST_EFFORT, steady=False
        )
        self.every(REFRESH_SECONDS, self._refresh)
        self.every(0.5, self._look_around)
        # Not through the logger, which would publish the token on /rosout.
        print(f"Dashboard: {self.address.url}", file=sys.stderr, flush=True)

    def _promise(self, robot: str, order: Any) -> Future[str]:
        answer: Future[str] = Future()
        self._orders.put((robot, order, answer))
        return answer

    def _refresh(self) -> None:
        while not self._orders.empty():
            robot, order, answer = self._orders.get()
            if not answer.set_running_or_notify_cancel():  # it came too late to be safe to act on
                continue
            if feed := self._feeds.get(robot):
                feed.obey(order, answer.set_result)
            else:
                answer.set_result("there is no such robot")
        for namespace, feed in self._feeds.items():
            if parts := feed.news():
                self._server.post(namespace, parts)

    def _on_health(self, array: DiagnosticArray) -> None:
        for feed in self._feeds.values():
            feed.note_health(array)

    def _look_around(self) -> None:
        below = self.get_namespace().rstrip("/") + "/"
        for topic, _ in self.get_topic_names_and_types():
            namespace = topic.removesuffix("/percepts")
            is_new = (
                namespace != topic and namespace.startswith(below) and namespace not in self._feeds
            )
            if is_new and len(self._feeds) < MOST_ROBOTS:
                self._feeds[namespace] = Feed(self, namespace)
        for feed in self._feeds.values():
            feed.look_for_offers()
