"""Many lives of the main robot, stepped in one call."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from emotion_decision.environments.game import EPISODE_STEPS, Game, Source
from emotion_decision.errors import InputError
from emotion_decision.mind.kernel import Flags, Floats
from emotion_decision.rooms.arena import Observations


class RoomsVectorEnv(VectorEnv):  # type: ignore[misc]
    """The copies draw from one generator, and begin and end their episodes together."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self, num_envs: int = 1, scenario: Source = "passage", steps: int = EPISODE_STEPS
    ) -> None:
        self._game = game = Game(scenario, steps, num_envs)
        self._ended = False
        self.num_envs, self.scenario, self.layout = num_envs, game.scenario, game.layout
        self.action_names = game.action_names
        self.single_observation_space = game.observation_space()
        self.single_action_space = game.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._always, self._never = np.ones(num_envs, np.bool_), np.zeros(num_envs, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise InputError("reset_mask: the copies can only be reset together")
        super().reset(seed=seed, options=options)
        self._game.reset(self.np_random)
        self._ended = False
        return self._game.seats.observation.copy(), self._info()

    def step(self, actions: ArrayLike) -> tuple[Observations, Floats, Flags, Flags, dict[str, Any]]:
        game, seats = self._game, self._game.seats
        if self._ended:
            observation, info = self.reset()
            return (
                observation,
                np.zeros(self.num_envs),
                self._never.copy(),
                self._never.copy(),
                info,
            )
        np.copyto(seats.action, actions)
        # Seen as unsigned, a negative action is too large as well.
        if seats.action.view(np.uint64).max() >= len(self.action_names):
            raise game.refuse(max(seats.action.tolist(), key=lambda action: action % 2**64))
        self._ended = game.step()
        truncated = (self._always if self._ended else self._never).copy()
        observation, reward = seats.observation.copy(), seats.reward.copy()
        return observation, reward, self._never.copy(), truncated, self._info()

    def _info(self) -> dict[str, Any]:
        return {
            "action_mask": self._game.seats.mask.copy(),
            "_action_mask": self._always.copy(),
            "wellbeing": self._game.seats.wellbeing.copy(),
            "_wellbeing": self._always.copy(),
        }
