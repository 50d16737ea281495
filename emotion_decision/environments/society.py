"""Several robots' lives as a PettingZoo environment."""

from collections.abc import Mapping, Sequence
from operator import index
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils import parallel_to_aec

from emotion_decision.environments.game import EPISODE_STEPS, Game, Source
from emotion_decision.errors import InputError
from emotion_decision.scenario import load_scenario

ByAgent = dict[str, Any]


class SocietyEnv(ParallelEnv):  # type: ignore[misc]
    """Two agents interact in a step in which each chooses a social action toward the other.

    `agents` defaults to every robot. Those that it leaves out follow their script.
    """

    metadata = {"name": "emotion_decision_society_v0", "render_modes": []}  # noqa: RUF012
    render_mode = None

    def __init__(
        self,
        scenario: Source = "passage-mixed",
        steps: int = EPISODE_STEPS,
        agents: Sequence[str] | None = None,
    ) -> None:
        self.scenario = load_scenario(scenario)
        self.possible_agents = list(self.scenario.robots if agents is None else agents)
        self.agents: list[str] = []
        self._game = game = Game(self.scenario, steps, agents=self.possible_agents)
        self._rng = np.random.default_rng()
        self.layout, self.action_names = game.layout, game.action_names
        self.action_spaces = {name: game.action_space() for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=game.observation_space(),
                action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[ByAgent, ByAgent]:  # noqa: ARG002
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._game.reset(self._rng)
        self.agents = list(self.possible_agents)
        return self._observations(), self._infos()

    def step(self, actions: Mapping[str, int]) -> tuple[ByAgent, ...]:
        seats, names = self._game.seats, self.possible_agents
        for seat, name in enumerate(names):
            if name not in actions:
                raise InputError(f"actions: there is none for '{name}'")
            if not 0 <= index(actions[name]) < len(self.action_names):
                raise self._game.refuse(actions[name])
            seats.action[seat] = actions[name]
        if ended := self._game.step():
            self.agents = []
        rewards = dict(zip(names, seats.reward.tolist(), strict=True))
        terminated, truncated = dict.fromkeys(names, False), dict.fromkeys(names, ended)
        return self._observations(), rewards, terminated, truncated, self._infos()

    def _observations(self) -> ByAgent:
        observations, masks = self._game.seats.observation.copy(), self._game.seats.mask.copy()
        return {
            name: {"observation": observations[seat], "action_mask": masks[seat]}
            for seat, name in enumerate(self.possible_agents)
        }

    def _infos(self) -> ByAgent:
        felt = zip(self.possible_agents, self._game.seats.wellbeing.tolist(), strict=True)
        return {name: {"wellbeing": wellbeing} for name, wellbeing in felt}


parallel_env = SocietyEnv


def env(**options: Any) -> AECEnv:
    """Return the same environment in PettingZoo's turn-by-turn form."""
    return parallel_to_aec(SocietyEnv(**options))
