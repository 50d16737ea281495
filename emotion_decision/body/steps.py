"""What a robot sees, what its body is asked to do for one step, and what came of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from emotion_decision.body.geometry import Point


class Result(str, Enum):
    DONE = "done"
    REFUSED = "refused"  # the other robot would not interact
    FAILED = "failed"
    INTERRUPTED = "interrupted"  # by an operator or a fault, so it teaches nothing


@dataclass(frozen=True)
class Sight:
    """What is in one robot's room, and where."""

    objects: Mapping[str, Point]
    robots: Mapping[str, Point | None]  # a person can be seen with no position

    def names(self) -> tuple[list[str], list[str]]:
        return list(self.objects), list(self.robots)


@dataclass(frozen=True)
class Step:
    action: str
    room: str  # in which the step ends
    target: str = ""  # an object or another robot
    item: str = ""  # what is given or stolen
    target_at: Point | None = None  # on the map, if it is in sight


@dataclass(frozen=True)
class Outcome:
    result: Result = Result.DONE
    used: str = ""  # the object that was used
    partner: str = ""  # the robot that was interacted with
    received: str = ""  # its action, as it took effect
    item: str = ""  # what that action gave or stole
    asked_by: str = ""  # the last robot whose request was turned down
