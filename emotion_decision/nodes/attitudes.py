"""What the behaviour node has learned that the drives and the emotions depend on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress

from diagnostic_msgs.msg import DiagnosticArray

from emotion_decision.mind.feelings import SURPRISE, mood
from emotion_decision.mind.state import Mind
from emotion_decision.nodes.statuses import Item, pack, unpack, valued
from emotion_decision.scenario import Scenario


def lasting_emotions(scenario: Scenario) -> list[str]:
    return [name for name in ("mood", "surprise", "anger") if getattr(scenario.temperament, name)]


@dataclass(frozen=True)
class Attitudes:
    """On `attitudes`."""

    feared: Sequence[str] = ()
    anger: Mapping[str, float] = field(default_factory=dict)  # by robot
    emotions: Mapping[str, float] = field(default_factory=dict)
    weights: Mapping[str, float] = field(default_factory=dict)
    liking: Mapping[str, Mapping[str, float]] = field(default_factory=dict)  # by drive and object

    @classmethod
    def of(cls, mind: Mind, scenario: Scenario) -> "Attitudes":
        feelings, motives, temperament = mind.feelings, mind.motives, scenario.temperament
        emotions = {
            "mood": mood(feelings),
            "surprise": float(feelings.state[SURPRISE]),
            "anger": float(feelings.anger.max()),
        }
        anger = zip(scenario.robots, feelings.anger.round(3).tolist(), strict=True)
        weights = zip(scenario.drives, motives.weight.tolist(), strict=True)
        liking = zip(scenario.drives, motives.liking.tolist(), strict=True)
        return cls(
            list(compress(scenario.robots, mind.feared)),
            {robot: value for robot, value in anger if value},
            {name: emotions[name] for name in lasting_emotions(scenario)},
            dict(weights) if temperament.adaptation else {},
            {drive: dict(zip(scenario.objects, row, strict=True)) for drive, row in liking if row},
        )

    def pack(self, time: float) -> DiagnosticArray:
        numbers = {"anger": self.anger, "emotion": self.emotions, "weight": self.weights}
        items = [Item("feared", name, {}) for name in self.feared]
        for kind, values in numbers.items():
            items += valued(kind, values)
        return pack(time, [*items, *(Item("liking", *entry) for entry in self.liking.items())])

    @classmethod
    def unpack(cls, array: DiagnosticArray) -> "Attitudes":
        _, items = unpack(array)
        anger, emotions, weights = map(items.values, ("anger", "emotion", "weight"))
        liking = {i.name: {key: i.number(key) for key in i.values} for i in items.all("liking")}
        return cls(list(items.names("feared")), anger, emotions, weights, liking)
