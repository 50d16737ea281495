"""Readers that reject a message which names anything that the scenario does not have."""

from collections.abc import Collection, Iterable

from diagnostic_msgs.msg import DiagnosticArray, KeyValue

from emotion_decision.body.conversation import ACT, Signal
from emotion_decision.body.steps import Sight
from emotion_decision.memory.tables import NO_MOTIVATION
from emotion_decision.mind.actions import ACTIONS, GREET
from emotion_decision.nodes import messages
from emotion_decision.nodes.attitudes import Attitudes
from emotion_decision.scenario import MOST_LEVEL, Scenario

MOST_OPINION = 1e6


class Vocabulary:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._robots = scenario.robots

    def sight(self, array: DiagnosticArray) -> Sight:
        return self._known_sight(messages.unpack_sight(array))

    def event(self, array: DiagnosticArray) -> messages.Event:
        return self._known_event(messages.Event.unpack(array))

    def percept(self, array: DiagnosticArray) -> messages.Percept:
        percept = messages.Percept.unpack(array)
        _require([percept.room], self._scenario.rooms)
        self._known_sight(percept.sight)
        self._known_event(percept.event)
        _require(percept.gauges, self._scenario.drives)
        _require(percept.happened, self._scenario.events)
        if not 0 <= percept.charge <= 1 or min(percept.gauges.values(), default=0) < 0:
            raise ValueError("a charge or a level is out of range")
        return percept

    def drives(self, array: DiagnosticArray) -> messages.DriveReport:
        report = messages.DriveReport.unpack(array)
        _require(self._scenario.drives, report.drives)
        _require([report.dominant], [NO_MOTIVATION, *self._scenario.drives])
        if min(state.level for state in report.drives.values()) < 0:
            raise ValueError("a level is below zero")
        return report

    def attitudes(self, array: DiagnosticArray) -> Attitudes:
        attitudes = Attitudes.unpack(array)
        _require([*attitudes.feared, *attitudes.anger], self._robots)
        _require([*attitudes.weights, *attitudes.liking], self._scenario.drives)
        return attitudes

    def decision(self, array: DiagnosticArray) -> messages.Decision:
        decision = messages.Decision.unpack(array)
        step = decision.step
        _require([step.room], self._scenario.rooms)
        if step.action in ("use", "take", "go_to"):
            _require([step.target], self._scenario.objects)
        elif step.action not in ("stay", "explore"):
            _require([step.target], self._scenario.others)
            self._require_social(step.action, step.item)
            _require([step.action], self._scenario.manners_toward(step.target))
        _require(decision.held, self._scenario.objects)
        return decision

    def signal(self, array: DiagnosticArray) -> Signal:
        signal = messages.unpack_signal(array)
        _require([signal.sender], self._robots)
        if signal.kind == ACT:
            self._require_social(signal.action, signal.item)
        return signal

    def opinion(self, array: DiagnosticArray) -> messages.Opinion:
        opinion = messages.Opinion.unpack(array)
        _require([opinion.critic, opinion.doer], self._robots)
        _require([opinion.action], ACTIONS[GREET:])
        if abs(opinion.value) > MOST_OPINION:
            raise ValueError(f"an opinion is from -{MOST_OPINION:g} to {MOST_OPINION:g}")
        return opinion

    def drive_setting(self, setting: KeyValue) -> tuple[str, float]:
        drives = self._scenario.drives
        _require([setting.key], [name for name, drive in drives.items() if drive.is_settable])
        if not 0 <= (level := float(setting.value)) <= MOST_LEVEL:
            raise ValueError(f"a level is from 0 to {MOST_LEVEL:g}")
        return setting.key, level

    def move(self, move: KeyValue) -> tuple[str, str]:
        objects = self._scenario.objects
        _require([move.key], [name for name, item in objects.items() if not item.charger])
        _require([move.value], self._scenario.rooms)
        return move.key, move.value

    def _known_sight(self, sight: Sight) -> Sight:
        _require(sight.objects, self._scenario.objects)
        _require(sight.robots, self._robots)
        return sight

    def _known_event(self, event: messages.Event) -> messages.Event:
        _require(filter(None, [event.outcome.used, *event.held]), self._scenario.objects)
        _require(filter(None, [event.outcome.asked_by]), self._robots)
        if event.outcome.received:
            _require([event.outcome.partner], self._robots)
            self._require_social(event.outcome.received, event.outcome.item)
        return event

    def _require_social(self, action: str, item: str) -> None:
        _require([action], ACTIONS[GREET:])
        _require([item], self._scenario.objects if action in ("give", "steal") else [""])


def _require(names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"unexpected name {name!r}")
