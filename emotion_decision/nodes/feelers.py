"""The topics that a scenario maps to its drives and its events."""

import math
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

from emotion_decision.body.steps import Outcome, Result, Step
from emotion_decision.documents.origins import Key
from emotion_decision.nodes.base import HOWEVER_SENT, LATEST, STREAM, ScenarioNode
from emotion_decision.nodes.eyes import recognise
from emotion_decision.nodes.interfaces import field_reader, interface
from emotion_decision.scenario import Scenario
from emotion_decision.scenario.wiring import OPERATOR_EVENTS, Gauge, Trigger

QUIET_SECONDS = 0.5
"""An event counts again only after this long without it, so a held button is one event."""

Reader = Callable[[Any], Any]


def gauge_reader(scenario: Scenario, drive: str, gauge: Gauge) -> tuple[type, Reader]:
    """Return the message type, and what reads the drive's level from it."""
    key = ("drives", drive, "follows")
    kind = interface(gauge.type, "msg", scenario.origins, (*key, "type"))
    field = _field(scenario, (*key, "field"), kind, gauge.field, Real)

    def read(message: Any) -> float:
        if not math.isfinite(reading := float(field(message))):
            raise ValueError(f"{gauge.field} is {reading}")
        return gauge.drive_level(reading)

    return kind, read


def trigger_reader(scenario: Scenario, event: str, trigger: Trigger) -> tuple[type, Reader]:
    """Return the message type, and what reads who caused the event: '' if unknown, None if none."""
    key = ("events", event)
    kind = interface(trigger.type, "msg", scenario.origins, (*key, "type"))
    compared = trigger.above if trigger.equals is None else trigger.equals
    wanted = object if compared is None else str if isinstance(compared, str) else Real
    field = _field(scenario, (*key, "field"), kind, trigger.field, wanted)
    by = _field(scenario, (*key, "by"), kind, trigger.by, str) if trigger.by else lambda _: ""

    def read(message: Any) -> str | None:
        if trigger.field and not trigger.fires(field(message)):
            return None
        return recognise(scenario, [label := by(message)]) or label

    return kind, read


def _field(scenario: Scenario, key: Key, kind: type, path: str, wanted: type) -> Reader:
    try:
        read, example = field_reader(kind, path)
    except ValueError as error:
        raise scenario.origins.error(key, str(error)) from None
    if not isinstance(example, wanted):
        what = "text" if wanted is str else "a number"
        raise scenario.origins.error(key, f"'{path}' of {kind.__name__} is not {what}")
    return read


class Feelers:
    """Calls `on_change` when an event has come."""

    def __init__(self, node: ScenarioNode, on_change: Callable[[], object]) -> None:
        self.levels: dict[str, float] = {}
        self.counts: Counter[str] = Counter()
        self._scenario, self._on_change = node.scenario, on_change
        self._fired_at: dict[str, float] = {}
        self._step_id = self._addressed = self._reply = ""

        for name, drive in node.scenario.drives.items():
            if gauge := drive.follows:
                kind, read = gauge_reader(node.scenario, name, gauge)
                handle = partial(self.levels.__setitem__, name)
                node.listen(gauge.topic, read, handle, kind=kind, qos=HOWEVER_SENT, steady=False)
        for name, event in node.scenario.events.items():
            trigger = event.trigger
            kind, read = trigger_reader(node.scenario, name, trigger)
            # Heard reliably where that is offered. A repeat falls within the quiet time.
            on_event = partial(self._on_event, name)
            node.listen(
                trigger.topic, read, on_event, kind=kind, qos=(STREAM, LATEST), steady=False
            )

    def unheard(self) -> list[str]:
        """Return the topics that a drive follows, and on which nothing has yet come."""
        drives = self._scenario.drives.items()
        return [
            own.follows.topic for name, own in drives if own.follows and name not in self.levels
        ]

    def begin(self, step_id: str, step: Step) -> None:
        if step_id != self._step_id:
            to_a_person = step.action in ("greet", "wait") and step.target in self._scenario.people
            self._step_id, self._reply = step_id, ""
            self._addressed = step.target if to_a_person else ""

    def with_reply(self, step_id: str, outcome: Outcome) -> Outcome:
        """A person answers with an event, or else has only waited."""
        if step_id != self._step_id or not self._addressed:
            return outcome
        person, reply, self._addressed = self._addressed, self._reply, ""
        if outcome.result is Result.REFUSED:
            received = self._scenario.events[reply].trigger.counts_as if reply else "wait"
            return replace(outcome, result=Result.DONE, partner=person, received=received)
        if reply:  # the step ended in another way, but the event still happened
            self.counts[reply] += 1
        return outcome

    def _on_event(self, name: str, by: str | None) -> None:
        if by is None:
            return
        last, self._fired_at[name] = self._fired_at.get(name, -math.inf), time.monotonic()
        if self._fired_at[name] - last < QUIET_SECONDS:
            return
        is_social = self._scenario.events[name].trigger.counts_as and name not in OPERATOR_EVENTS
        if is_social and self._addressed and by in ("", self._addressed) and not self._reply:
            self._reply = name
        else:
            self.counts[name] += 1
            self._on_change()
