"""What a scenario says. `config/scenario.schema.json` describes each field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from emotion_decision.documents.origins import Origins
from emotion_decision.roles import Role
from emotion_decision.roles.cues import Cast
from emotion_decision.scenario.wiring import Act, Gauge, Senses, Trigger

COMPANY = "company"
"""The stimulus that is any other robot."""

MAIN_ROBOT = "robot"
"""What the other robots call the one that learns."""

MOST_LEVEL = 1000.0
"""That a drive can be set to."""

MANNERS_TOWARD_PEOPLE = ("greet", "wait")

BUILT_IN_LEARNERS = ("planner", "thesis")

SHAPES = ("sphere", "bottle", "cubes", "bowl", "cabinet")
"""How objects look in Gazebo, in turn, unless they are told."""


@dataclass(frozen=True)
class Room:
    at: tuple[float, float]
    doors: tuple[str, ...]  # from both sides, however the file lists them
    yaw: float | None = None
    outline: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Battery:
    initial: float = 1.0
    drain: float = 0.002
    charge: float = 0.04
    full: float = 0.95
    reserve: float = 0.2


@dataclass(frozen=True)
class Planting:
    seed: int = 0
    gap: float = 1.6


@dataclass(frozen=True)
class Drive:
    rate: float = 0.0
    per_move: float = 0.0
    satisfaction_steps: float = 0.0
    initial: float = 0.0
    battery: float = 0.0
    danger: float = 0.0
    noise: float = 0.0
    stimulus: str | None = None
    incentive: float = 1.0
    weight: float = 1.0
    activation: float = 2.0
    follows: Gauge | None = None

    @property
    def is_settable(self) -> bool:
        return not (self.battery or self.danger or self.follows)


@dataclass(frozen=True)
class Effect:
    chance: float = 1.0
    satisfies: tuple[str, ...] = ()
    adds: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Object:
    rooms: tuple[str, ...]
    portable: bool
    charger: bool
    outcomes: tuple[Effect, ...]
    shape: str | None
    excess: Mapping[str, float]
    at: tuple[float, float, float] | None = None  # the pose from which it is used
    seen_as: tuple[str, ...] = ()


@dataclass(frozen=True)
class Other:
    conduct: Mapping[str, float]
    start: str
    accepts: str = "always"
    gathers: bool = False
    learns: bool = False
    role: Role | None = None
    person: bool = False
    seen_as: tuple[str, ...] = ()

    @property
    def thinks(self) -> bool:
        """Whether it has a mind, in place of a script."""
        return self.learns or self.role is not None


@dataclass(frozen=True)
class Happening:
    """One of the scenario's `events`."""

    trigger: Trigger
    effect: Effect


@dataclass(frozen=True)
class Change:
    step: int
    object: str
    rooms: tuple[str, ...]


@dataclass(frozen=True)
class Turn:
    """A change of another robot's conduct."""

    step: int
    other: str
    conduct: Mapping[str, float]


@dataclass(frozen=True)
class Learning:
    learner: str = "planner"
    steps: int = 25_000
    rate: tuple[float, float] = (0.3, 0.0)
    exploration: tuple[float, float] = (1.8, 0.1)
    discount: float = 0.8
    reward: str = "emotions"
    social: str = "q"
    social_toward: Mapping[str, str] = field(default_factory=dict)
    tell_apart: bool = False
    grades: int = 1
    by_room: bool = False
    influence: float = 1.0
    role: Role | None = None
    role_weight: float = 1.0
    role_steps: int = 500

    def social_algorithm(self, robot: str) -> str:
        return self.social_toward.get(robot, self.social)


@dataclass(frozen=True)
class Temperament:
    mood: float = 0.0
    sway: float = 0.5
    surprise: float = 0.0
    anger: float = 0.0
    liking: float = 0.0
    adaptation: float = 0.0


@dataclass(frozen=True)
class Fear:
    daring: float = 1.0
    risky: float = -12.0
    dangerous: float = -4.0


@dataclass(frozen=True)
class Scenario:
    name: str
    start: str
    rooms: Mapping[str, Room]
    forbidden: Mapping[str, Room]  # no mind knows of these, and no body enters them
    map_file: Path | None
    forest: Planting | None
    drives: Mapping[str, Drive]
    objects: Mapping[str, Object]
    social: Mapping[str, Effect]
    others: Mapping[str, Other]
    changes: tuple[Change, ...]  # in order of time
    turns: tuple[Turn, ...]
    battery: Battery | None
    learning: Learning
    fear: Fear
    temperament: Temperament
    events: Mapping[str, Happening]
    senses: Senses
    acts: Mapping[str, Act]  # by action, or by action and target
    fingerprint: str  # the same for files that say the same, in the same order
    path: Path = field(repr=False, compare=False)
    data: Mapping[str, Any] = field(repr=False, compare=False)  # as written, once merged
    origins: Origins = field(repr=False, compare=False)
    step_seconds: float = 8.0
    room_size: float = 3.0
    safe_zone: float = 92.0
    curvature: float = 1.0
    failure: float = 0.0
    manners: tuple[str, ...] = ("greet", "wait", "hit", "steal", "give")

    @property
    def robots(self) -> tuple[str, ...]:
        return (*self.others, MAIN_ROBOT)

    @property
    def thinkers(self) -> tuple[str, ...]:
        return (*(name for name, other in self.others.items() if other.thinks), MAIN_ROBOT)

    @property
    def heeded(self) -> tuple[str, ...]:
        """The robots whose opinions count."""
        return tuple(r for r in self.robots if self.learning.social_algorithm(r) == "influence")

    @property
    def cast(self) -> Cast:
        stimuli = {name: drive.stimulus for name, drive in self.drives.items()}
        return Cast(stimuli, self.objects, self.robots)

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(name for name, other in self.others.items() if other.person)

    @property
    def is_real_place(self) -> bool:
        """Whether its rooms have any shape, and are not squares with doors between."""
        rooms = (*self.rooms.values(), *self.forbidden.values())
        return (
            self.map_file is not None
            or any(room.outline or room.yaw is not None for room in rooms)
            or any(item.at for item in self.objects.values())
        )

    def manners_toward(self, robot: str) -> tuple[str, ...]:
        allowed = MANNERS_TOWARD_PEOPLE if robot in self.people else self.manners
        return tuple(action for action in self.manners if action in allowed)

    @property
    def initial_charge(self) -> float:
        """A robot with no battery counts as fully charged."""
        return self.battery.initial if self.battery else 1.0
