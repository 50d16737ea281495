"""Turns a scenario file into its description."""

import hashlib
import json
from collections.abc import Container, Mapping
from dataclasses import asdict, replace
from operator import attrgetter
from pathlib import Path
from typing import Any

from emotion_decision.documents.origins import Origins
from emotion_decision.documents.schema import check_shape
from emotion_decision.documents.shelf import Shelf
from emotion_decision.scenario import wiring
from emotion_decision.scenario.consistency import check_meaning, check_names
from emotion_decision.scenario.description import (
    Battery,
    Change,
    Drive,
    Effect,
    Fear,
    Happening,
    Learning,
    Object,
    Other,
    Planting,
    Room,
    Scenario,
    Temperament,
    Turn,
)
from emotion_decision.scenario.personalities import PERSONALITIES
from emotion_decision.scenario.roles import role_in
from emotion_decision.scenario.settings import with_settings

SCENARIOS = Shelf("scenario", ".yaml", "'rooms' and 'drives'")
_NUMBERS = ("step_seconds", "room_size", "safe_zone", "curvature", "failure")
PLANNER_STEPS = 2000


def load_scenario(
    source: str | Path | Scenario, settings: Mapping[str, Any] | None = None
) -> Scenario:
    """Read a file, or a shipped scenario by name, and change keys such as `learning.discount`.

    Raises `InputError` with the file, line and key of the first fault.
    """
    if isinstance(source, Scenario):
        if not settings:
            return source
        return describe(source.path, *with_settings(source.data, source.origins, settings))
    path = SCENARIOS.find(source)
    return load_scenario(describe(path, *SCENARIOS.read(path)), settings)


def describe(path: Path, data: dict[str, Any], origins: Origins) -> Scenario:
    check_shape(data, origins, SCENARIOS.schema_file)
    check_names(data, origins)
    wiring.check_wiring(data, origins)

    rooms = _rooms(data["rooms"], forbidden=False)
    if (start := str(data.get("start", next(iter(rooms), "")))) not in rooms:
        raise origins.error(("start",), "the robot must start in a room that is not forbidden")
    changes = sorted(data.get("changes", []), key=lambda change: change["step"])
    learning, personality = (
        _learning(data, origins),
        PERSONALITIES[data.get("personality", "plain")],
    )
    others = _others(data.get("others", {}), list(rooms), start, origins)
    scenario = Scenario(
        name=str(data.get("name", path.stem)),
        start=start,
        rooms=rooms,
        forbidden=_rooms(data["rooms"], forbidden=True),
        map_file=origins.path(("map",), data["map"]) if "map" in data else None,
        forest=_planting(**data["forest"]) if "forest" in data else None,
        drives={name: personality.shape(_drive(drive)) for name, drive in data["drives"].items()},
        objects={name: _object(item, rooms) for name, item in data.get("objects", {}).items()},
        social={name: _effect(effect) for name, effect in data.get("social", {}).items()},
        others=others,
        manners=_names(data.get("manners", Scenario.manners)),
        changes=tuple(
            Change(int(change["step"]), str(change["object"]), _among(rooms, change["rooms"]))
            for change in changes
            if "object" in change
        ),
        turns=tuple(
            Turn(int(change["step"]), change["other"], _floats(change["conduct"]))
            for change in changes
            if "other" in change
        ),
        battery=Battery(**_floats(data["battery"])) if "battery" in data else None,
        learning=learning,
        fear=Fear(**_floats({"daring": personality.daring} | data.get("fear", {}))),
        temperament=Temperament(**_floats(data.get("temperament", {}))),
        events={
            name: _happening(event, data)
            for name, event in (wiring.OPERATOR_EVENTS | data.get("events", {})).items()
        },
        senses=wiring.Senses(**data.get("senses", {})),
        acts={label: wiring.act(act) for label, act in data.get("acts", {}).items()},
        fingerprint=_fingerprint(data, learning, others),
        path=path.resolve(),
        data=data,
        origins=origins,
        **{k: float(data[k]) for k in _NUMBERS if k in data},
    )
    check_meaning(scenario)
    return scenario


def _fingerprint(data: dict[str, Any], learning: Learning, others: dict[str, Other]) -> str:
    """A default that is written out changes nothing, and a role counts by what it has learned."""
    usual = vars(Learning())
    essence = data | {
        "name": "",
        "learning": {key: value for key, value in vars(learning).items() if value != usual[key]},
        "roles": [other.role for other in others.values()],
    }
    text = json.dumps(sorted(essence.items()), default=attrgetter("digest"))
    return hashlib.sha256(text.encode()).hexdigest()


def _names(listed: list[str | int]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(str, listed)))


def _floats(numbers: dict[str, Any]) -> dict[str, float]:
    return {key: float(value) for key, value in numbers.items()}


def _rooms(rooms: dict[str, Any], *, forbidden: bool) -> dict[str, Room]:
    chosen = {
        name: room for name, room in rooms.items() if room.get("forbidden", False) == forbidden
    }
    doors: dict[str, list[str | int]] = {name: [] for name in chosen}
    for name, room in chosen.items():
        for other in _among(chosen, room.get("doors", [])):
            doors[name].append(other)
            doors[other].append(name)
    return {
        name: Room(
            at=(float(room["at"][0]), float(room["at"][1])),
            doors=_names(doors[name]),
            yaw=float(room["at"][2]) if len(room["at"]) > 2 else None,
            outline=tuple((float(x), float(y)) for x, y in room.get("outline", [])),
        )
        for name, room in chosen.items()
    }


def _planting(seed: int = Planting.seed, gap: float = Planting.gap) -> Planting:
    return Planting(int(seed), float(gap))


def _among(rooms: Container[str], listed: list[str | int]) -> tuple[str, ...]:
    """Leave out the forbidden rooms."""
    return tuple(name for name in _names(listed) if name in rooms)


def _drive(drive: dict[str, Any]) -> Drive:
    numbers = _floats({k: value for k, value in drive.items() if k not in ("stimulus", "follows")})
    return Drive(
        stimulus=str(drive["stimulus"]) if "stimulus" in drive else None,
        follows=wiring.gauge(drive["follows"]) if "follows" in drive else None,
        **numbers,
    )


def _learning(data: dict[str, Any], origins: Origins) -> Learning:
    """Compiled code is specific to types, so a typed `1` must become what `1.0` would."""
    can_fear = any("danger" in drive for drive in data["drives"].values())
    written = data.get("learning", {})
    usual = Learning(tell_apart=can_fear or "social_toward" in written)
    if written.get("learner", usual.learner) == "planner":
        usual = replace(usual, steps=PLANNER_STEPS)
    given = asdict(usual) | written
    for key in ("rate", "exploration"):
        ends = given[key] if isinstance(given[key], list | tuple) else [given[key]] * 2
        given[key] = tuple(map(float, ends))
    return Learning(
        **given
        | {k: float(given[k]) for k in ("discount", "influence", "role_weight")}
        | {k: int(given[k]) for k in ("steps", "grades", "role_steps")}
        | {"role": role_in(written, ("learning",), origins)}
    )


def _effect(effect: dict[str, Any]) -> Effect:
    return Effect(
        float(effect.get("chance", 1)),
        _names(effect.get("satisfies", [])),
        _floats(effect.get("adds", {})),
    )


def _happening(event: dict[str, Any], data: dict[str, Any]) -> Happening:
    effect = data.get("social", {}).get(event["counts_as"], {}) if "counts_as" in event else event
    return Happening(wiring.trigger(event), _effect(effect))


def _object(item: dict[str, Any], rooms: Container[str]) -> Object:
    charger = item.get("charger", False)
    return Object(
        rooms=_among(rooms, item["rooms"]),
        portable=item.get("portable", not charger),
        charger=charger,
        outcomes=tuple(map(_effect, item.get("outcomes") or [{}])),
        shape=item.get("shape"),
        excess=_floats(item.get("excess", {})),
        at=tuple(item["at"]) if "at" in item else None,
        seen_as=_names(item.get("seen_as", [])),
    )


def _others(
    others: dict[str, Any], rooms: list[str], start: str, origins: Origins
) -> dict[str, Other]:
    """Those with no `start` of their own are spread over the place."""
    free = [room for room in rooms if room != start] or rooms
    return {
        name: Other(
            conduct=_floats(other.get("conduct", {"wait": 1} if other.get("person") else {})),
            start=(
                *_among(rooms, [other.get("start", "")]),
                free[index * len(free) // len(others)],
            )[0],
            accepts=other.get("accepts", Other.accepts),
            gathers=other.get("gathers", Other.gathers),
            learns=other.get("learns", Other.learns),
            role=role_in(other, ("others", name), origins),
            person=other.get("person", Other.person),
            seen_as=_names(other.get("seen_as", [])),
        )
        for index, (name, other) in enumerate(others.items())
    }
