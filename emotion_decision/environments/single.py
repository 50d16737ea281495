"""The main robot's life as a Gymnasium environment."""

from operator import index
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from emotion_decision.environments.game import EPISODE_STEPS, Game, Source
from emotion_decision.errors import InputError
from emotion_decision.rooms.arena import Observations

MAX_STATES = 2**24


class RoomsEnv(gymnasium.Env):  # type: ignore[misc]
    """The reward is the change of wellbeing. An action that is not open counts as `stay`."""

    def __init__(self, scenario: Source = "passage", steps: int = EPISODE_STEPS) -> None:
        self._game = game = Game(scenario, steps)
        self.scenario, self.layout = game.scenario, game.layout
        self.action_names = game.action_names
        self.observation_space, self.action_space = game.observation_space(), game.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        super().reset(seed=seed, options=options)
        self._game.reset(self.np_random)
        return self._game.seats.observation[0].copy(), self._info()

    def step(self, action: int) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        game, seats = self._game, self._game.seats
        if not 0 <= index(action) < len(self.action_names):
            raise game.refuse(action)
        seats.action[0] = action
        truncated = game.step()
        return seats.observation[0].copy(), seats.reward.item(), False, truncated, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are open, under the name that maskable agents look for."""
        return np.array(self._game.seats.mask[0], np.bool_)

    def _info(self) -> dict[str, Any]:
        seats = self._game.seats
        return {"action_mask": seats.mask[0].copy(), "wellbeing": seats.wellbeing.item()}


class ThesisState(gymnasium.ObservationWrapper):  # type: ignore[misc]
    """For tabular agents: one number for the motivation, each object's state and any company."""

    def __init__(self, env: gymnasium.Env) -> None:
        super().__init__(env)
        parts, scenario = env.unwrapped.layout, env.unwrapped.scenario
        bits, motivations = 3 * len(scenario.objects), len(scenario.drives) + 1
        if (states := 2 * motivations * 2**bits) > MAX_STATES:
            raise InputError(f"{scenario.name} has {states:,} states; the limit is {MAX_STATES:,}")
        self._company = parts["company"]
        self._weights = np.zeros(env.observation_space.shape)
        self._weights[parts["motivation"]] = 2 * np.arange(1, motivations)
        self._weights[parts["held"].start : parts["known"].stop] = (
            2 * motivations * 2 ** np.arange(bits)
        )
        self.observation_space = gymnasium.spaces.Discrete(states)

    def observation(self, observation: Observations) -> int:
        return int(observation @ self._weights) + any(observation[self._company].tolist())
