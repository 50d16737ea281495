"""Trains either navigator, and reports how the learning and the examination went."""

import time
from typing import Any, NamedTuple

import numpy as np

from emotion_decision.body.learned.navigator import Navigator
from emotion_decision.body.navigation import steer
from emotion_decision.mind.kernel import Floats
from emotion_decision.profile import QUADROTOR, SIMULATED, load_profile
from emotion_decision.simulation.schooling import avoiding, seeking, trials

CURVE_POINTS = 40

Curve = dict[str, list[float]]
"""By `actions`, and by what was measured in the stretch up to each."""


class Schooling(NamedTuple):
    navigator: Navigator
    seconds: float  # of training
    curve: Curve
    results: dict[str, Any]


def school(kind: str, seed: int, goals: int) -> Schooling:
    """It is sent to so many goals, beside the built-in steering with the same base and sensors."""
    start = time.perf_counter()
    values, curve, last_collision = (_avoider if kind == "avoider" else _seeker)(seed)
    navigator, seconds = Navigator(kind, values), time.perf_counter() - start
    results: dict[str, Any] = {"last_collision": last_collision}
    if kind == "avoider":
        roaming = avoiding.examine(values, seed)
        results["roaming"] = {
            "actions": len(roaming.collided),
            "collisions": sum(roaming.collided),
            "metres": roaming.metres,
            "square_metres": roaming.square_metres,
        }
    profile = load_profile(SIMULATED if kind == "avoider" else QUADROTOR)
    for name, steering in (("learned", navigator.steering), ("builtin", lambda: steer)):
        results[name] = trials.examine(steering, profile, seed, goals)._asdict()
    return Schooling(navigator, seconds, curve, results)


def _avoider(seed: int) -> tuple[Floats, Curve, int]:
    values, roaming = avoiding.train(seed)
    collided, rewards = (np.reshape(each, (CURVE_POINTS, -1)) for each in roaming[:2])
    curve = {
        "actions": (np.arange(1, CURVE_POINTS + 1) * collided.shape[1]).tolist(),
        "mean reward": rewards.mean(axis=1).tolist(),
        "collisions so far": collided.sum(axis=1).cumsum().tolist(),
    }
    return values, curve, int(np.flatnonzero(collided).max(initial=-1)) + 1


def _seeker(seed: int) -> tuple[Floats, Curve, int]:
    values, episodes = seeking.train(seed)
    parts = np.array_split(np.array(episodes), CURVE_POINTS // 2)
    curve = {
        "actions": [int(part[-1, 0]) for part in parts],
        "goals reached, %": [100 * float(part[:, 1].mean()) for part in parts],
        "collisions so far": np.cumsum([part[:, 2].sum() for part in parts]).tolist(),
    }
    return values, curve, max((each.iteration for each in episodes if each.collided), default=0)
