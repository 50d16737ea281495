"""What the nodes tell one another. `docs/topics.md` describes the same layouts for users."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from std_msgs.msg import String

from emotion_decision.body.conversation import Signal
from emotion_decision.body.geometry import ORIGIN, Pose
from emotion_decision.body.places import Place
from emotion_decision.body.steps import Outcome, Result, Sight, Step
from emotion_decision.memory import Memory
from emotion_decision.memory.tables import NO_MOTIVATION
from emotion_decision.memory.words import sentences
from emotion_decision.nodes.statuses import Item, Items, coordinates, pack, unpack, valued
from emotion_decision.rooms.physiology import Physiology
from emotion_decision.scenario import Scenario
from emotion_decision.viewing.explaining import Rated
from emotion_decision.viewing.parts import layout


@dataclass(frozen=True)
class Event:
    """On `events`: the body has ended a step."""

    time: float
    step_id: str
    outcome: Outcome
    held: tuple[str, ...]
    epoch: str = ""  # changes when the body restarts

    def items(self) -> list[Item]:
        values = {"step_id": self.step_id, "epoch": self.epoch, **asdict(self.outcome)}
        result = values.pop("result").value
        return [
            Item("outcome", "outcome", values, result),
            *(Item("held", name, {}) for name in self.held),
        ]

    @classmethod
    def from_items(cls, time: float, items: Items) -> "Event":
        item = items.one("outcome")
        names = map(item.text, ("used", "partner", "received", "item", "asked_by"))
        outcome = Outcome(Result(item.message), *names)
        return cls(time, item.text("step_id"), outcome, items.names("held"), item.text("epoch"))

    def pack(self) -> DiagnosticArray:
        return pack(self.time, self.items())

    @classmethod
    def unpack(cls, array: DiagnosticArray) -> "Event":
        return cls.from_items(*unpack(array))


NO_EVENT = Event(0.0, "", Outcome(), ())


@dataclass(frozen=True)
class Percept:
    """On `percepts`. It repeats the last event and keeps running totals, so any one may be lost."""

    time: float
    sequence: int
    room: str
    odometer: float
    charge: float
    sight: Sight
    event: Event
    pose: Pose = ORIGIN
    epoch: str = ""  # changes when a percept does not follow from the last
    gauges: Mapping[str, float] = field(default_factory=dict)  # of drives that follow a topic
    happened: Mapping[str, float] = field(default_factory=dict)  # how often, by event

    def pack(self) -> DiagnosticArray:
        own = {"sequence": self.sequence, "odometer": self.odometer, "charge": self.charge}
        place = {**coordinates(self.pose.at), "yaw": self.pose.yaw, "epoch": self.epoch}
        items = [
            Item("room", self.room, own | place),
            *_sight_items(self.sight),
            *self.event.items(),
        ]
        return pack(
            self.time, [*items, *valued("gauge", self.gauges), *valued("event", self.happened)]
        )

    @classmethod
    def unpack(cls, array: DiagnosticArray) -> "Percept":
        time, items = unpack(array)
        room = items.one("room")
        return cls(
            time,
            int(room.text("sequence")),
            room.name,
            room.number("odometer"),
            room.number("charge"),
            _sight_from(items),
            Event.from_items(time, items),
            Pose(room.point(), room.number("yaw")),
            room.text("epoch"),
            items.values("gauge"),
            items.values("event"),
        )


class DriveState(NamedTuple):
    level: float
    motivation: float


@dataclass(frozen=True)
class DriveReport:
    """On `drives`: the answer to the percept with this time and sequence number."""

    time: float
    sequence: int
    epoch: str  # changes when the levels jump for no reason in the world
    dominant: str
    drives: Mapping[str, DriveState]

    def pack(self) -> DiagnosticArray:
        drives = [
            Item("drive", name, state._asdict(), "active", DiagnosticStatus.WARN)
            if state.motivation
            else Item("drive", name, state._asdict(), "quiet")
            for name, state in self.drives.items()
        ]
        own = {"sequence": self.sequence, "epoch": self.epoch}
        return pack(self.time, [*drives, Item("motivation", "motivation", own, self.dominant)])

    @classmethod
    def unpack(cls, array: DiagnosticArray) -> "DriveReport":
        time, items = unpack(array)
        own = items.one("motivation")
        drives = {
            i.name: DriveState(*map(i.number, DriveState._fields)) for i in items.all("drive")
        }
        return cls(time, int(own.text("sequence")), own.text("epoch"), own.message, drives)


def drive_report(percept: Percept, epoch: str, physiology: Physiology) -> DriveReport:
    """Measure the drives, in the surroundings of `percept`."""
    physiology.measure()
    beside, company = percept.sight.objects, bool(percept.sight.robots)
    intensities = physiology.intensities(beside, company=company)
    states = map(DriveState, physiology.reading.tolist(), intensities)
    drives = dict(zip(physiology.scenario.drives, states, strict=True))
    dominant = [*drives, NO_MOTIVATION][physiology.dominant(beside, company=company)]
    return DriveReport(percept.time, percept.sequence, epoch, dominant, drives)


@dataclass(frozen=True)
class EmotionReport:
    """On `emotions`: the answer to the drives with this time and sequence number."""

    time: float
    sequence: int
    epoch: str  # changes when `reward_total` starts again
    wellbeing: float
    reward_total: float
    emotions: Mapping[str, float]

    def pack(self) -> DiagnosticArray:
        own = {
            "value": self.wellbeing,
            "reward_total": self.reward_total,
            "sequence": self.sequence,
            "epoch": self.epoch,
        }
        emotions = valued("emotion", self.emotions)
        return pack(self.time, [*emotions, Item("wellbeing", "wellbeing", own)])

    @classmethod
    def unpack(cls, array: DiagnosticArray) -> "EmotionReport":
        time, items = unpack(array)
        own = items.one("wellbeing")
        return cls(
            time,
            int(own.text("sequence")),
            own.text("epoch"),
            own.number("value"),
            own.number("reward_total"),
            items.values("emotion"),
        )


def _numbers(rated: Rated) -> dict[str, float]:
    return {"value": rated.value, "probability": rated.probability, "dread": rated.dread}


def _rated(item: Item) -> Rated:
    return Rated(item.name, *map(item.number, Rated._fields[1:]))


@dataclass(frozen=True)
class Decision:
    """On `behaviour`: the next step, the choice that it belongs to, and why."""

    time: float
    step_id: str
    step: Step
    reason: str
    chosen: Rated
    runners_up: Sequence[Rated]
    held: tuple[str, ...] = ()  # so that a body that restarts loses nothing

    def pack(self) -> DiagnosticArray:
        step = asdict(self.step)
        place = coordinates(step.pop("target_at"))
        values = {**_numbers(self.chosen), **step, **place, "step_id": self.step_id}
        rivals = (Item("runner_up", rated.label, _numbers(rated)) for rated in self.runners_up)
        chosen = Item("chosen", self.chosen.label, values, self.reason)
        return pack(self.time, [chosen, *rivals, *(Item("held", name, {}) for name in self.held)])

    @classmethod
    def unpack(cls, array: DiagnosticArray) -> "Decision":
        time, items = unpack(array)
        own = items.one("chosen")
        action, room, target, item = map(own.text, ("action", "room", "target", "item"))
        step = Step(action, room, target, item, own.point_if_any())
        rivals = [_rated(rival) for rival in items.all("runner_up")]
        return cls(
            time,
            own.text("step_id"),
            step,
            own.message,
            _rated(own),
            rivals,
            items.names("held"),
        )


@dataclass(frozen=True)
class Opinion:
    """On `opinions`: what one robot thought of what another did to it."""

    time: float
    critic: str
    doer: str
    action: str  # as it was received
    value: float

    def pack(self) -> DiagnosticArray:
        values = {"doer": self.doer, "action": self.action, "value": self.value}
        verdict = "praise" if self.value > 0 else "protest" if self.value < 0 else "indifference"
        return pack(self.time, [Item("opinion", self.critic, values, verdict)])

    @classmethod
    def unpack(cls, array: DiagnosticArray) -> "Opinion":
        time, items = unpack(array)
        own = items.one("opinion")
        return cls(time, own.name, own.text("doer"), own.text("action"), own.number("value"))


def pack_beliefs(time: float, memory: Memory, scenario: Scenario) -> DiagnosticArray:
    """On `beliefs`."""
    said = (Item("belief", name, {}, text) for name, text in sentences(memory, scenario.fear))
    places = (Item("place", name, {}, room) for name, room in sorted(memory.places))
    return pack(time, [*said, *places])


def pack_layout(place: Place, radius: float, robot: str) -> String:
    """On `layout`."""
    described = layout(place.scenario, place, radius, robot)
    return String(data=json.dumps(described, separators=(",", ":")))


def pack_sight(time: float, sight: Sight) -> DiagnosticArray:
    """On `sightings`."""
    return pack(time, _sight_items(sight))


def unpack_sight(array: DiagnosticArray) -> Sight:
    return _sight_from(unpack(array)[1])


def pack_signal(signal: Signal) -> DiagnosticArray:
    """On `social`."""
    values = {key: getattr(signal, key) for key in ("receiver", "action", "item", "lot")}
    held = (Item("held", name, {}) for name in signal.held)
    return pack(signal.time, [Item("signal", signal.sender, values, signal.kind), *held])


def unpack_signal(array: DiagnosticArray) -> Signal:
    time, items = unpack(array)
    own = items.one("signal")
    receiver, action, item = map(own.text, ("receiver", "action", "item"))
    held = items.names("held")
    return Signal(time, own.name, receiver, own.message, action, item, held, own.number("lot"))


def _sight_items(sight: Sight) -> list[Item]:
    return [
        *(Item("object", name, coordinates(at)) for name, at in sight.objects.items()),
        *(Item("robot", name, coordinates(at)) for name, at in sight.robots.items()),
    ]


def _sight_from(items: Items) -> Sight:
    return Sight(
        {item.name: item.point() for item in items.all("object")},
        {item.name: item.point_if_any() for item in items.all("robot")},
    )
