"""A robot's profile: how its topics, size and servers differ from another's."""

from emotion_decision.profile.description import Imitation, Mount, Profile
from emotion_decision.profile.loading import (
    PROFILES,
    QUADROTOR,
    SIMULATED,
    fitted,
    load_profile,
    simulated_profile,
)

__all__ = [
    "PROFILES",
    "QUADROTOR",
    "SIMULATED",
    "Imitation",
    "Mount",
    "Profile",
    "fitted",
    "load_profile",
    "simulated_profile",
]
