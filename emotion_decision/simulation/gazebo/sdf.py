"""Fills the templates in `worlds/` from a scenario."""

import cmath
import math
from collections.abc import Iterator
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from emotion_decision.body.geometry import Point
from emotion_decision.body.places import STAND_REACH, Place, build_place
from emotion_decision.scenario import SHAPES, Battery, Scenario
from emotion_decision.simulation import rig
from emotion_decision.simulation.gazebo import names
from emotion_decision.simulation.gazebo.scenery import STAND_HEIGHT, colour, parts_of
from emotion_decision.simulation.settings import in_lockstep
from emotion_decision.viewing.expression import COLOURS

FASTEST = 100.0
"""Gazebo keeps looping while it is paused, so with no cap it would take a core from the nodes."""

CAPACITY = 2.0
USABLE_CAPACITY = 0.9 * CAPACITY
"""Gazebo stops charging at 90% of its ampere-hours, so that is what counts as a full battery."""

OUT_OF_SIGHT = -2.0
"""The height of an object that a change has taken away, or has yet to bring."""


def physics_step(scenario: Scenario) -> float:
    """A quadrotor's controller needs a far shorter one than wheels do."""
    return 0.005 if scenario.forest else 0.05


def world_sdf(scenario: Scenario, speed: float = 1.0) -> str:
    """Return the world. A speed of 0 is as fast as possible."""
    place = build_place(scenario)
    objects = list(_objects(scenario, place))
    return _render(
        "world.sdf.j2",
        place=place,
        real_time_factor=FASTEST if in_lockstep(speed) else speed,
        physics_step=physics_step(scenario),
        parts=parts_of(place),
        objects=objects,
        expressions=COLOURS,
        changes=[_moves(change.object, change.rooms, objects) for change in scenario.changes],
        battery=scenario.battery and _battery(scenario.battery, scenario.step_seconds),
    )


def gui_config(scenario: Scenario) -> str:
    """Return the layout of Gazebo's window, with the whole place in view."""
    return _render("gui.config.j2", camera=overview(scenario))


def overview(scenario: Scenario) -> str:
    """Return the pose of a camera that sees every room, from the south."""
    xs, ys = zip(*(room.at for room in scenario.rooms.values()), strict=True)
    width, depth = max(xs) - min(xs) + scenario.room_size, max(ys) - min(ys) + scenario.room_size
    distance, pitch = max(0.72 * width, 1.1 * depth), 1.3 if scenario.forest else 1.0
    x, y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2 - 0.08 * depth
    return (
        f"{x} {y - distance * math.cos(pitch)} {distance * math.sin(pitch)} 0 {pitch} {math.pi / 2}"
    )


def move_commands(place: Place, name: str, room: str, at: Point) -> Iterator[list[str]]:
    """Yield what puts one of an object's models at `at`, and the others out of sight."""
    on_a_stand = at in place.stands[room].values() and not place.scenario.forest
    turn = cmath.rect(1, cmath.phase(place.centres[room] - at) / 2)
    models = (item["model"] for item in _objects(place.scenario, place) if item["name"] == name)
    for index, model in enumerate(models):
        z = OUT_OF_SIGHT if index else STAND_HEIGHT * on_a_stand
        pose = (
            f"name: '{model}', position: {{x: {at.real}, y: {at.imag}, z: {z}}}, "
            f"orientation: {{w: {turn.real}, z: {turn.imag}}}"
        )
        service = ["gz", "service", "-s", f"/world/{names.WORLD}/set_pose", "--timeout", "5000"]
        yield [*service, "--reqtype", "gz.msgs.Pose", "--reptype", "gz.msgs.Boolean", "--req", pose]


def _render(template: str, **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader("emotion_decision", "worlds"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(xy=_xy)
    environment.globals.update(
        names=names,
        rig=rig,
        colour=colour,
        stand_reach=STAND_REACH,
    )
    return environment.get_template(template).render(values)


def _xy(point: Point) -> str:
    return f"{point.real:.4f} {point.imag:.4f}"


def _objects(scenario: Scenario, place: Place) -> Iterator[dict[str, Any]]:
    kinds, number = list(scenario.objects), 0
    for room, stands in place.stands.items():
        stacked: list[Point] = []
        for name, at in stands.items():
            item, kind = scenario.objects[name], kinds.index(name)
            height = STAND_HEIGHT * (stacked.count(at) + (not scenario.forest))
            number += 1
            yield {
                "name": name,
                "room": room,
                "model": names.object_model(name, number),
                "kind": kind,
                "shape": "charger" if item.charger else item.shape or SHAPES[kind % len(SHAPES)],
                "at": at,
                "yaw": cmath.phase(place.centres[room] - at),
                "height": height,
                "z": height if room in item.rooms else OUT_OF_SIGHT,
            }
            stacked.append(at)


def _moves(
    name: str, rooms: tuple[str, ...], objects: list[dict[str, Any]]
) -> list[dict[str, Any]]:
    return [
        {
            **model,
            "z": model["height"] if model["room"] in rooms else OUT_OF_SIGHT,
            "turn": cmath.rect(1, model["yaw"] / 2),
        }
        for model in objects
        if model["name"] == name
    ]


def _battery(battery: Battery, step_seconds: float) -> dict[str, float]:
    """The load keeps draining at the charger, so the charger makes up for it."""
    amperes_at_one_a_step = USABLE_CAPACITY * 3600 / step_seconds
    return {
        "capacity": CAPACITY,
        "initial_charge": USABLE_CAPACITY * battery.initial,
        "power_load": rig.VOLTAGE * battery.drain * amperes_at_one_a_step,
        "charging_time": CAPACITY / ((battery.charge + battery.drain) * amperes_at_one_a_step),
    }
