"""What a robot has learned, kept by name so that it outlives edits to its scenario."""

from emotion_decision.memory.contents import Memory, mismatches, recall, remember, suited
from emotion_decision.memory.file import claim, load_memory, save_memory

__all__ = [
    "Memory",
    "claim",
    "load_memory",
    "mismatches",
    "recall",
    "remember",
    "save_memory",
    "suited",
]
