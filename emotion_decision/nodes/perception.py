"""odom, sightings, battery_state, events -> percepts"""

from itertools import count
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import Odometry
from sensor_msgs.msg import BatteryState

from emotion_decision.body.floor import FloorPlan
from emotion_decision.body.steps import Sight
from emotion_decision.nodes.base import LATCHED, STREAM, ScenarioNode
from emotion_decision.nodes.messages import NO_EVENT, Event, Percept
from emotion_decision.nodes.robot_messages import SAME_MOMENT, Fix, read_charge, read_odometry
from emotion_decision.nodes.vocabulary import Vocabulary

REPEAT_SECONDS = 0.25


class PerceptionNode(ScenarioNode):
    """Publishes a percept each second, and at once when the body ends a step."""

    def __init__(self, **options: Any) -> None:
        super().__init__("perception", **options)
        self._floor = FloorPlan(self.scenario)
        self._sequence = count()
        self._fix: Fix | None = None
        self._room: str | None = None
        self._odometer = 0.0
        self._sight: Sight | None = None
        self._charge = None if self.scenario.battery else 1.0
        self._event = NO_EVENT
        self._next_event: Event | None = None
        self._stalled = False

        self._percepts = self.create_publisher(DiagnosticArray, "percepts", STREAM)
        read, qos = Vocabulary(self.scenario), self.sensor_qos()
        self.listen("odom", read_odometry, self._on_odometry, kind=Odometry, qos=qos)
        self.listen("sightings", read.sight, self._on_sight, qos=qos)
        self.listen("events", read.event, self._on_event, qos=LATCHED, steady=False)
        if self.scenario.battery:
            self.listen("battery_state", read_charge, self._on_charge, kind=BatteryState, qos=qos)
        self.every(REPEAT_SECONDS, self._repeat_if_stalled)

    def _on_odometry(self, fix: Fix) -> None:
        last, self._fix = self._fix or fix, fix
        self._room = self._floor.room_at(fix.pose.at, self._room)
        self._stalled &= fix.time == last.time
        rewound = fix.time < last.time
        if not rewound:
            self._odometer += abs(fix.pose.at - last.pose.at)
        if self._take_event(anyway=rewound) or int(fix.time) != int(last.time):
            self._publish()

    def _on_sight(self, sight: Sight) -> None:
        self._sight = sight

    def _on_charge(self, charge: float) -> None:
        self._charge = charge

    def _on_event(self, event: Event) -> None:
        self._next_event = event
        if self._take_event():
            self._publish()

    def _take_event(self, *, anyway: bool = False) -> bool:
        """An event waits for the odometry of its moment, so that it is seen where it happened."""
        event, fix = self._next_event, self._fix
        if event is None or fix is None or (fix.time < event.time - SAME_MOMENT and not anyway):
            return False
        self._event, self._next_event = event, None
        return True

    def _repeat_if_stalled(self) -> None:
        """A simulator that waits for a decision sends nothing to prompt a lost percept again."""
        if self._stalled:
            self._publish()
        self._stalled = True

    def _publish(self) -> None:
        if self._fix and self._room and self._sight and self._charge is not None:
            percept = Percept(
                self._fix.time,
                next(self._sequence),
                self._room,
                self._odometer,
                self._charge,
                self._sight,
                self._event,
            )
            self._percepts.publish(percept.pack())
