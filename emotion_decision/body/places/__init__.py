"""Where the rooms are: squares with doors between them, a real place with a map, or a forest."""

from emotion_decision.body.places.place import STAND_REACH, Place
from emotion_decision.body.places.squares import FloorPlan
from emotion_decision.scenario import Scenario

__all__ = ["STAND_REACH", "FloorPlan", "Place", "build_place"]


def build_place(scenario: Scenario) -> Place:
    """Raises `InputError` for a scenario that works as a graph but not as a place."""
    if scenario.forest:
        from emotion_decision.body.places.forest import Forest

        return Forest(scenario)
    if not scenario.is_real_place:
        return FloorPlan(scenario)
    from emotion_decision.body.places.real import RealPlace  # which brings SciPy in

    return RealPlace(scenario)
