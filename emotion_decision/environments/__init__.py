"""The room world for other people's learners, through Gymnasium and PettingZoo."""

import gymnasium

from emotion_decision.environments.single import RoomsEnv, ThesisState
from emotion_decision.environments.vector import RoomsVectorEnv

__all__ = ["RoomsEnv", "RoomsVectorEnv", "ThesisState"]

gymnasium.register(
    "Rooms-v0",
    entry_point=f"{__name__}:RoomsEnv",
    vector_entry_point=f"{__name__}:RoomsVectorEnv",
)
