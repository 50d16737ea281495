"""What a user can choose about a simulation, from the command line or a launch file."""

import math
from dataclasses import dataclass

from emotion_decision.errors import InputError, suggestion
from emotion_decision.launching import settings
from emotion_decision.launching.settings import parse_number

SIMULATORS = ("gazebo", "planar")
MAX_SPEED = 1000.0

ABOUT = {
    **settings.ABOUT,
    "simulator": "gazebo, if it is installed, or planar, which needs nothing installed.",
    "profile": "Have the planar simulator imitate this robot, with its noise and its quirks.",
    "bare": "Run only the imitated robot, to try 'doctor', 'mark' and 'robot' on.",
    "headless": "Do not open Gazebo's window.",
    "duration": "Simulated seconds to run for; 0 is until Ctrl-C.",
    "speed": "Times real time, or 'max'. Above 1, the simulator waits for the nodes.",
    "memory": "The memory to start from and save to. One that does not exist is trained first.",
    "untrained": "Start from nothing, and learn in the simulator.",
    "network": "Let other machines see the simulation. It could then drive a real robot.",
}


@dataclass(frozen=True)
class Settings(settings.RunSettings):
    simulator: str | None = None  # Gazebo, if it is installed
    headless: bool = False
    duration: float = 0.0  # in simulated seconds; 0 is endless
    speed: float = 1.0  # 0 is as fast as possible
    untrained: bool = False
    bare: bool = False
    network: bool = False
    use_sim_time: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.simulator and self.simulator not in SIMULATORS:
            raise InputError(f"simulator: {suggestion(self.simulator, SIMULATORS)}")
        if not 0 <= self.duration < math.inf:
            raise InputError(f"duration: {self.duration} is not a number of seconds")
        if not self.use_sim_time and (in_lockstep(self.speed) or self.profile):
            raise InputError(
                "faster than real time, or with a profile, the nodes need simulated time"
            )
        if self.profile and self.simulator == "gazebo":
            raise InputError("only the planar simulator imitates a profile")
        if self.bare and not (self.profile and self.speed == 1):
            raise InputError("a bare robot needs a profile, and runs in real time")


def in_lockstep(speed: float) -> bool:
    """Tell whether a simulator waits for the nodes. A speed of 0 is as fast as possible."""
    return not 0 < speed <= 1


def parse_speed(text: str) -> float:
    if text.lower() == "max":
        return 0.0
    if not 0.01 <= (speed := parse_number("speed", text, float)) <= MAX_SPEED:
        raise InputError(f"speed: {text} is neither 'max' nor a factor from 0.01 to {MAX_SPEED:g}")
    return speed
