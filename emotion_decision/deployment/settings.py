"""What a user can choose about a run on a real robot."""

from dataclasses import dataclass

from emotion_decision.launching import settings

ABOUT = {
    **settings.ABOUT,
    "memory": "The memory to start from and save to. By default each robot and scenario has one.",
    "paused": "Stand still until the `resume` service is called.",
}


@dataclass(frozen=True)
class Settings(settings.RunSettings):
    paused: bool = False
