"""Scenarios made at random, for judging a learner on what it was not tuned to."""

from typing import Any, NamedTuple

import numpy as np

from emotion_decision.mind.actions import ACTIONS, GREET
from emotion_decision.rooms.building import random_stream


class Size(NamedTuple):
    rooms: int
    objects: int
    drives: int  # besides loneliness, which comes with any others
    others: int


def random_scenario(seed: int, size: Size | None = None) -> dict[str, Any]:
    """Return a scenario's contents. Every drive has a remedy; further objects may help or harm."""
    rng = random_stream(seed, "scenario")
    if size is None:
        drives = int(rng.integers(2, 6))
        spare, others = int(rng.integers(3)), int(rng.integers(4))
        size = Size(int(rng.integers(6, 31)), drives + spare, drives, others)
    rooms = _rooms(rng, size.rooms)
    drives_by_name = {
        f"need{at}": _drive(rng, f"thing{at % size.objects}") for at in range(size.drives)
    }
    needs = list(drives_by_name)
    objects = {
        f"thing{at}": {
            "rooms": rng.choice(list(rooms), 1 + (rng.random() < 0.25)).tolist(),
            "portable": at == 0 or rng.random() < 0.7,
            "outcomes": _outcomes(rng, needs, needs[at :: size.objects]),
        }
        for at in range(size.objects)
    }
    scenario = {"rooms": rooms, "drives": drives_by_name, "objects": objects}
    if size.others:
        drives_by_name["loneliness"] = _drive(rng, "company") | {"per_move": 0}
        scenario["social"] = {
            "greet": {"satisfies": ["loneliness"]},
            "give": {"satisfies": ["loneliness"]},
            "steal": {"adds": {"loneliness": 1}},
            "hit": {"adds": {"loneliness": 1, needs[0]: 3}},
        }
        scenario["others"] = {f"robot{at}": _other(rng, kind=at == 0) for at in range(size.others)}
    return scenario


def _rooms(rng: np.random.Generator, count: int) -> dict[str, Any]:
    """Grow a floor plan on a grid, with now and then a second door that closes a loop."""
    at, doors = [(0, 0)], [list[str]()]
    while len(at) < count:
        parent = int(rng.integers(len(at)))
        dx, dy = ((1, 0), (-1, 0), (0, 1), (0, -1))[rng.integers(4)]
        if (spot := (at[parent][0] + dx, at[parent][1] + dy)) not in at:
            at.append(spot)
            doors.append([f"room{parent}"])
        elif rng.random() < 0.1:
            doors[parent].append(f"room{at.index(spot)}")
    return {f"room{n}": {"at": [3 * x, 3 * y], "doors": doors[n]} for n, (x, y) in enumerate(at)}


def _drive(rng: np.random.Generator, stimulus: str) -> dict[str, Any]:
    return {
        "rate": round(rng.uniform(0.02, 0.15), 3),
        "per_move": 0.05 * (rng.random() < 0.25),
        "satisfaction_steps": int(rng.integers(0, 150)),
        "stimulus": stimulus,
    }


def _outcomes(rng: np.random.Generator, needs: list[str], remedied: list[str]) -> list[Any]:
    if remedied:
        chance = 1 if rng.random() < 0.7 else 0.7
        return [{"chance": chance, "satisfies": remedied}, {"chance": round(1 - chance, 1)}]
    return [{"adds": {str(rng.choice(needs)): round(rng.uniform(-3, 3), 1)}}]


def _other(rng: np.random.Generator, *, kind: bool) -> dict[str, Any]:
    weights = rng.dirichlet([3, 1, 0.3, 0.3, 1] if kind else [1] * 5).round(3) + 0.001
    return {
        "conduct": dict(zip(ACTIONS[GREET:], weights.tolist(), strict=True)),
        "accepts": "always" if kind or rng.random() < 0.5 else "when_needy",
    }
