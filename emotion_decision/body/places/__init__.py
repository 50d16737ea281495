"""Where the rooms are: squares with doors between them, or a real place with a map."""

from emotion_decision.body.places.place import STAND_REACH, Place
from emotion_decision.body.places.squares import FloorPlan
from emotion_decision.scenario import Scenario

__all__ = ["STAND_REACH", "FloorPlan", "Place", "build_place"]


def build_place(scenario: Scenario) -> Place:
    """Raises `InputError` for a scenario that works as a graph but not as a place."""
    if not scenario.is_real_place:
        return FloorPlan(scenario)
    from emotion_decision.body.places.real import RealPlace  # which brings SciPy in

    return RealPlace(scenario)
