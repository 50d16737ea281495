"""behaviour, scan, odom, social -> cmd_vel, events, social"""

from typing import Any

from diagnostic_msgs.msg import DiagnosticArray

from emotion_decision.body.conversation import Signal
from emotion_decision.body.driver import Driver
from emotion_decision.body.floor import FloorPlan
from emotion_decision.body.geometry import STILL, Base, Pose
from emotion_decision.body.steps import Outcome, Result
from emotion_decision.errors import InputError
from emotion_decision.nodes.base import LATCHED
from emotion_decision.nodes.messages import Decision, Event
from emotion_decision.nodes.robot_messages import Scan
from emotion_decision.nodes.wheeled import WheeledNode
from emotion_decision.rooms.building import random_stream
from emotion_decision.scenario import MAIN_ROBOT


class BodyNode(WheeledNode):
    """Carries out each step of a behaviour, and reports how it ended."""

    def __init__(self, **options: Any) -> None:
        super().__init__("body", **options)
        usual = Base()
        base = Base(
            self.setting("radius", usual.radius, "Of a circle that holds the robot, in metres."),
            self.setting("max_speed", usual.max_speed, "In metres a second."),
            self.setting("max_turn", usual.max_turn, "In radians a second."),
        )
        if not all(value > 0 for value in base):
            raise InputError("the parameters radius, max_speed and max_turn must be above 0")
        floor, rng = FloorPlan(self.scenario), random_stream(self.seed(), "body")
        self._driver = Driver(MAIN_ROBOT, self.scenario, floor, base, rng, self.send_signal)
        self._step_id = ""
        self._event: Event | None = None

        self._events = self.create_publisher(DiagnosticArray, "events", LATCHED)
        self.listen("behaviour", self.read.decision, self._on_decision, qos=LATCHED)

    def on_signal(self, signal: Signal) -> None:
        self._driver.voice.hear(signal)

    def on_rewind(self) -> None:
        if not self._driver.idle:
            self._driver.abandon()
            self._report(Outcome(Result.FAILED))

    def on_scan(self, scan: Scan, pose: Pose) -> None:
        self._driver.sense(scan.time, pose, scan.obstacles)
        # Nothing is done to the learner unless it chose to interact.
        self._driver.answer_requests(lambda: None, {})
        if not self._driver.idle:
            self._drive()
        elif self._event:  # no decision has followed it
            self._events.publish(self._event.pack())
            self.command(STILL)

    def _on_decision(self, decision: Decision) -> None:
        if decision.step_id != self._step_id:
            self._step_id = decision.step_id
            self._driver.begin(decision.step)
            if self._driver.room is not None and not self.is_blind():
                self._drive()

    def _drive(self) -> None:
        result = self._driver.drive()
        if isinstance(result, Outcome):
            # The next decision comes within milliseconds, and answers this scan in its turn.
            self._report(result)
        else:
            self.command(result)

    def _report(self, outcome: Outcome) -> None:
        held = tuple(sorted(self._driver.voice.held))
        self._event = Event(self.scan_time, self._step_id, outcome, held)
        self._events.publish(self._event.pack())
