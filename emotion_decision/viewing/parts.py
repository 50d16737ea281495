"""The parts of a picture of a robot, as the page takes them, be it live or in a report."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from emotion_decision.body.geometry import Point, Pose
from emotion_decision.body.places import FloorPlan, Place
from emotion_decision.body.steps import Sight, Step
from emotion_decision.memory import Memory
from emotion_decision.memory.words import sentences
from emotion_decision.scenario import MAIN_ROBOT, Fear, Scenario
from emotion_decision.viewing.explaining import Explanation, sentence
from emotion_decision.viewing.expression import expression

Part = dict[str, Any]

LAYOUT_VERSION = 1


def xy(point: Point | None) -> list[float] | None:
    return None if point is None else [round(point.real, 3), round(point.imag, 3)]


def layout(scenario: Scenario, place: Place | None, radius: float, robot: str = MAIN_ROBOT) -> Part:
    """What does not change."""
    half, is_square = scenario.room_size / 2, isinstance(place, FloorPlan)
    rooms = []
    for name, room in {**scenario.rooms, **scenario.forbidden}.items():
        square = [xy(complex(*room.at) + half * (1 + 1j) * 1j**corner) for corner in range(4)]
        rooms.append(
            {
                "name": name,
                "at": room.at,
                "outline": square if is_square else room.outline,
                "doors": room.doors,
                "forbidden": name in scenario.forbidden,
            }
        )
    return {
        "version": LAYOUT_VERSION,
        "name": scenario.name,
        "robot": robot,
        "radius": radius,
        "safe_zone": scenario.safe_zone,
        "has_battery": bool(scenario.battery) and robot == MAIN_ROBOT,
        "rooms": rooms,
        "walls": [[xy(box.centre), xy(box.size)] for box in place.walls()] if place else [],
        "trees": [[xy(at), round(radius, 3)] for at, radius in place.trees] if place else [],
        "stands": [
            [name, room, xy(at)]
            for room, stands in (place.stands if place else {}).items()
            for name, at in stands.items()
        ],
        "drives": [
            {
                "name": name,
                "activation": drive.activation,
                "settable": drive.is_settable,
                "stimulus": drive.stimulus,
            }
            for name, drive in scenario.drives.items()
        ],
        "objects": [{"name": n, "movable": not o.charger} for n, o in scenario.objects.items()],
        "others": [name for name in scenario.robots if name != robot],
        "feels": [action for action in ("greet", "hit") if action in scenario.social],
    }


def percept(
    time: float, room: str, pose: Pose, charge: float, sight: Sight, held: Iterable[str]
) -> Part:
    return {
        "time": time,
        "room": room,
        "at": xy(pose.at),
        "yaw": round(pose.yaw, 2),
        "charge": round(charge, 3),
        "objects": [[name, xy(at)] for name, at in sight.objects.items()],
        "robots": [[name, xy(at)] for name, at in sight.robots.items()],
        "held": list(held),
    }


def drives(dominant: str, states: Mapping[str, Sequence[float]]) -> Part:
    """Each state is a level and a motivation."""
    levels = [[name, *(round(value, 3) for value in state)] for name, state in states.items()]
    return {"dominant": dominant, "levels": levels}


def emotions(time: float, wellbeing: float, felt: Mapping[str, float], safe_zone: float) -> Part:
    return {
        "time": time,
        "wellbeing": round(wellbeing, 3),
        "felt": {name: round(value, 3) for name, value in felt.items()},
        "expression": expression(felt, in_safe_zone=wellbeing >= safe_zone),
    }


def point_in_time(part: Part) -> list[Any]:
    """Return what the chart keeps of `emotions`."""
    return [round(part["time"], 1), round(part["wellbeing"], 2), part["expression"]]


def behaviour(step: Step, why: Explanation) -> Part:
    return {
        "sentence": sentence(step, why),
        "room": step.room,
        "at": xy(step.target_at),
        "options": [
            [option.label, *(round(number, 3) for number in option[1:])]
            for option in (why.chosen, *why.runners_up)
        ],
    }


def beliefs(said: Iterable[Sequence[str]], places: Iterable[Sequence[str]]) -> Part:
    """Each saying has its subject first, and each place its object."""
    return {"said": list(said), "places": sorted(places)}


def beliefs_of(memory: Memory, fear: Fear) -> Part:
    return beliefs(sentences(memory, fear), memory.places)
