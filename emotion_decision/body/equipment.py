"""What a robot has beside its wheels: servers that do a job and say how it went."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

from emotion_decision.body.geometry import Pose, Velocity
from emotion_decision.body.navigation import Steer, steer
from emotion_decision.body.steps import Step


class Handover(Enum):
    """What a skill yields while something else steers."""

    RELAY = "its commands pass the gate"
    OWN_WHEELS = "the base drives itself, and can only be cancelled"


Command = Velocity | Handover
Attempt = Generator[Command, None, bool]
"""Yields one command for each scan, then tells whether it succeeded."""


class Job(Protocol):
    def succeeded(self) -> bool | None:
        """Return None while it is under way."""

    def cancel(self) -> None:
        """Give it up, unless it is over."""


@dataclass(frozen=True)
class DockServer:
    dock: Callable[[Pose], Job]
    undock: Callable[[], Job]
    handover: Handover
    is_docked: Callable[[], bool | None]  # None if the robot cannot tell


@dataclass(frozen=True)
class Equipment:
    navigate: Callable[[Pose], Job] | None = None
    docking: DockServer | None = None
    docks_backwards: bool = False
    act_for: Callable[[Step], Callable[[], Job] | None] = lambda _: None
    retries: int = 0
    steering: Callable[[], Steer] = lambda: steer  # makes one for each drive


def follow(job: Job, command: Command, give_up: Callable[[], bool]) -> Attempt:
    """See a job through. However the skill ends, the job does too."""
    try:
        while (succeeded := job.succeeded()) is None and not give_up():
            yield command
        return bool(succeeded)
    finally:
        job.cancel()
