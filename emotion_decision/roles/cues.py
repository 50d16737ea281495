"""What a robot's role can be told, and what it can decide."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

SERVE = "serve"
"""The decision to take the next step toward the stimulus of the most urgent drive."""

NOTHING = "none"


@dataclass(frozen=True)
class Cast:
    """The names in a robot's world."""

    stimuli: Mapping[str, str | None]  # by drive
    objects: Collection[str]
    robots: Collection[str]


@dataclass(frozen=True)
class Scene:
    """A moment at which a robot decides."""

    room: str = ""
    motivation: str = NOTHING
    wellbeing: float = 0.0
    fear: float = 0.0
    charge: float = 0.0
    received: str = ""
    asked: bool = False
    levels: Mapping[str, float] = field(default_factory=dict)
    beside: Collection[str] = ()
    held: Collection[str] = ()
    company: Collection[str] = ()


def cues(cast: Cast, scene: Scene) -> dict[str, str | float]:
    levels = {drive: scene.levels.get(drive, 0.0) for drive in cast.stimuli}

    def highest(*, for_an_object: bool) -> float:
        stimuli = cast.stimuli.items()
        wanting = (d for d, it in stimuli if it and (it in cast.objects) == for_an_object)
        return max(map(levels.__getitem__, wanting), default=0.0)

    return {
        "room": scene.room,
        "motivation": scene.motivation,
        "urge": highest(for_an_object=True),
        "longing": highest(for_an_object=False),
        "wellbeing": scene.wellbeing,
        "fear": scene.fear,
        "charge": scene.charge,
        "company": len(scene.company),
        "asked": int(scene.asked),
        "received": scene.received or NOTHING,
        "holding": len(scene.held),
        **{f"drive.{drive}": level for drive, level in levels.items()},
        **{f"beside.{item}": int(item in scene.beside) for item in cast.objects},
        **{f"held.{item}": int(item in scene.held) for item in cast.objects},
        **{f"with.{robot}": int(robot in scene.company) for robot in cast.robots},
    }
