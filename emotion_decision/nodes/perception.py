"""odom, pose, sightings, battery_state, events, the scenario's own topics -> percepts, layout"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from secrets import token_hex
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from sensor_msgs.msg import BatteryState
from std_msgs.msg import String

from emotion_decision.body.battery import ChargeEstimate
from emotion_decision.nodes.base import LATCHED, STREAM, ScenarioNode
from emotion_decision.nodes.eyes import Eyes
from emotion_decision.nodes.feelers import Feelers
from emotion_decision.nodes.locating import Locating
from emotion_decision.nodes.messages import NO_EVENT, Decision, Event, Percept, pack_layout
from emotion_decision.nodes.robot_messages import SAME_MOMENT, read_charge
from emotion_decision.nodes.vocabulary import Vocabulary
from emotion_decision.scenario import MAIN_ROBOT

REPEAT_SECONDS = 0.25
GAP_SECONDS = 5.0
"""A longer gap in the odometry is a jump of the clock or an outage, and no time that was lived."""


class PerceptionNode(ScenarioNode):
    """Publishes a percept each second, and at once when a step ends or something happens."""

    def __init__(self, **options: Any) -> None:
        super().__init__("perception", **options)
        self._sequence, self._epoch = count(), token_hex(4)
        self._time: float | None = None
        self._charge = ChargeEstimate(self.scenario)
        self._event = NO_EVENT
        self._next_event: Event | None = None
        self._gauged = 0
        self._stalled = False

        self._percepts = self.create_publisher(DiagnosticArray, "percepts", STREAM)
        layout = pack_layout(self.place, self.profile.radius, MAIN_ROBOT)
        self.create_publisher(String, "layout", LATCHED).publish(layout)
        senses, on_a_map = self.scenario.senses, self.scenario.is_real_place
        places_people = bool(senses.detections_3d or senses.persons)
        self._locating = Locating(
            self, self._on_odometry, on_a_map=on_a_map, wants_tf=places_people
        )
        self._eyes, self._feelers = Eyes(self, self._locating), Feelers(self, self._publish)
        self._room_at, read = self.place.room_at, Vocabulary(self.scenario)
        self.listen("events", read.event, self._on_event, qos=LATCHED, steady=False)
        if self.scenario.people:
            self.listen("behaviour", read.decision, self._on_decision, qos=LATCHED, steady=False)
        if self.scenario.battery:
            self.listen(
                self.profile.topics.battery,
                partial(read_charge, scale=self.profile.battery_scale),
                self._charge.read,
                kind=BatteryState,
                qos=self.sensor_qos(),
            )
        if self.trusts_timing:
            self.every(REPEAT_SECONDS, self._repeat_if_stalled)

    def troubles(self) -> Iterator[str]:
        if self._time is not None and (trouble := self._locating.trouble()):
            yield trouble
        if unheard := self._feelers.unheard():
            yield f"no reading has come on {', '.join(unheard)}"

    def _on_odometry(self, time: float) -> None:
        last, self._time = time if self._time is None else self._time, time
        self._stalled &= time == last
        if jumped := not 0 <= time - last <= GAP_SECONDS:
            self._epoch = token_hex(4)
        else:
            self._charge.pass_time(time - last)
        if self._take_event(anyway=jumped) or int(time) != int(last):
            self._publish()
        elif self._eyes.room:
            self._eyes.room = self._room_at(self._locating.pose.at, self._eyes.room)

    def _on_decision(self, decision: Decision) -> None:
        self._feelers.begin(decision.step_id, decision.step)

    def _on_event(self, event: Event) -> None:
        if event.step_id != (self._next_event or self._event).step_id:
            outcome = self._feelers.with_reply(event.step_id, event.outcome)
            self._next_event = replace(event, outcome=outcome)
        if self._take_event() or not self._next_event:
            self._publish()

    def _take_event(self, *, anyway: bool = False) -> bool:
        """An event waits for the odometry of its moment, so that it is seen where it happened."""
        event, time = self._next_event, self._time
        if event is None or time is None or (time < event.time - SAME_MOMENT and not anyway):
            return False
        if event.epoch != self._event.epoch:
            self._epoch = token_hex(4)
        self._event, self._next_event = event, None
        return True

    def _repeat_if_stalled(self) -> None:
        """A simulator that waits for a decision sends nothing to prompt a lost percept again."""
        if self._stalled:
            self._publish()
        self._stalled = True

    def _publish(self) -> None:
        locating, eyes, feelers = self._locating, self._eyes, self._feelers
        if self._time is None or locating.trouble():
            return
        eyes.room = self._room_at(locating.pose.at, eyes.room)
        if len(feelers.levels) != self._gauged:  # a first reading is no change in the world
            self._gauged, self._epoch = len(feelers.levels), token_hex(4)
        if (sight := eyes.sight()) and (charge := self._charge.value) is not None:
            percept = Percept(
                time=self._time,
                sequence=next(self._sequence),
                room=eyes.room,
                odometer=locating.locator.odometer,
                charge=charge,
                sight=sight,
                event=self._event,
                pose=locating.pose,
                epoch=self._epoch,
                gauges=feelers.levels,
                happened=feelers.counts,
            )
            self._percepts.publish(percept.pack())
