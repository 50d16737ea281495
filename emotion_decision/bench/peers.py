"""The library and the environments, each timed in turn with its peer."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

import gymnasium
import numpy as np
from table_rl.explorers import ConstantEpsilonGreedy
from table_rl.learners import QLearning
from table_rl.step_size_schedulers import ConstantStepSize

from emotion_decision.bench.commands import THESIS, run
from emotion_decision.bench.figure import Figure
from emotion_decision.environments import RoomsEnv, RoomsVectorEnv, ThesisState
from emotion_decision.environments.society import SocietyEnv
from emotion_decision.experiments.training import Training, train_many
from emotion_decision.scenario import load_scenario

ROUNDS = 7
LEARNING_RATIOS = {"passage": 50, "passage-mixed": 35}

Rate = Callable[[], float]
"""Does some work, and returns its steps a second."""


def learning() -> Iterator[Figure]:
    peer = partial(_q_learning, gymnasium.make("FrozenLake8x8-v1"))
    yield Figure("table-rl on FrozenLake: steps a second", median(peer() for _ in range(ROUNDS)))
    for name, ratio in LEARNING_RATIOS.items():
        training = Training(load_scenario(name, THESIS), 25_000, 5000)
        yield from _beside(f"{name}, library", partial(_lives, training), peer, ratio)
        yield from _beside(f"{name}, train", partial(_command, name), peer, ratio)
        on_ours = partial(_q_learning, ThesisState(RoomsEnv(name)))
        yield from _beside(f"{name}, table-rl", on_ours, peer)


def environments() -> Iterator[Figure]:
    peer = partial(_stepping, gymnasium.make("FrozenLake8x8-v1").unwrapped)
    yield Figure("bare FrozenLake: steps a second", median(peer() for _ in range(ROUNDS)))
    for name in LEARNING_RATIOS:
        yield from _beside(f"{name}, Gymnasium", partial(_stepping, RoomsEnv(name)), peer, 0.5)
        for copies, ratio in ((16, None), (256, 10)):
            vector = partial(_vector_stepping, RoomsVectorEnv(copies, name))
            yield from _beside(f"{name}, vector of {copies}", vector, peer, ratio)
    yield from _beside("four agents, PettingZoo", partial(_society_stepping, SocietyEnv()), peer)


def _beside(name: str, ours: Rate, peer: Rate, least: float | None = None) -> Iterator[Figure]:
    """Taking turns lets both meet the same changes in the machine's speed."""
    ours()
    rounds = [(ours(), peer()) for _ in range(ROUNDS)]
    yield Figure(f"{name}: steps a second", median(own for own, _ in rounds))
    yield Figure(f"{name}: times the peer", median(own / its for own, its in rounds), least)


def _lives(training: Training) -> float:
    return train_many(training, range(30), jobs=1)[1]


def _command(scenario: str) -> float:
    return float(run("train", scenario, "--learner", "thesis", "--seeds", 30)["steps_per_second"])


def _q_learning(env: Any, steps: int = 15_000) -> float:
    states, actions = env.observation_space.n, env.action_space.n
    agent = QLearning(states, actions, ConstantStepSize(0.1), ConstantEpsilonGreedy(0.1, actions))
    state, _ = env.reset(seed=0)
    start = time.perf_counter()
    for _ in range(steps):
        state, reward, terminated, truncated, _ = env.step(agent.act(state, True))
        agent.observe(state, reward, terminated, truncated, True)
        if terminated or truncated:
            state, _ = env.reset()
    return steps / (time.perf_counter() - start)


def _actions(count: int, *shape: int) -> Any:
    return np.random.default_rng(0).integers(count, size=shape)


def _stepping(env: Any, steps: int = 50_000) -> float:
    actions = _actions(env.action_space.n, steps).tolist()
    env.reset(seed=0)
    start = time.perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return steps / (time.perf_counter() - start)


def _vector_stepping(env: RoomsVectorEnv, steps: int = 3000) -> float:
    batches = _actions(len(env.action_names), steps, env.num_envs)
    env.reset(seed=0)
    start = time.perf_counter()
    for actions in batches:
        env.step(actions)
    return steps * env.num_envs / (time.perf_counter() - start)


def _society_stepping(env: SocietyEnv, steps: int = 5000) -> float:
    rows = _actions(len(env.action_names), steps, len(env.possible_agents)).tolist()
    batches = [dict(zip(env.possible_agents, row, strict=True)) for row in rows]
    env.reset(seed=0)
    start = time.perf_counter()
    for actions in batches:
        env.step(actions)
    return steps / (time.perf_counter() - start)
