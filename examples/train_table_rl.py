"""Train table-rl's Q-learning on the Gymnasium and the PettingZoo environment."""

import sys

import gymnasium
import numpy as np
from table_rl.explorers import ConstantEpsilonGreedy
from table_rl.learners import QLearning
from table_rl.step_size_schedulers import ConstantStepSize

from emotion_decision.environments import RoomsEnv, ThesisState, society

STEPS = 500


class MaskedQLearning(QLearning):
    def __init__(self, states: int, actions: int) -> None:
        explorer = ConstantEpsilonGreedy(0.1, actions)
        super().__init__(states, actions, ConstantStepSize(0.3), explorer, 0.9, initial_val=1.0)

    def choose(self, state: int, mask: np.ndarray) -> int:
        """table-rl has no masks, so closed actions are given the least value, and drawn again."""
        self.q[state, mask == 0] = -1e9
        while not mask[action := self.act(state, True)]:
            pass
        return int(action)


def alone(episodes: int) -> list[float]:
    """Return the wellbeing at each step."""
    env = ThesisState(gymnasium.make("Rooms-v0", scenario="passage", steps=STEPS))
    agent, felt = MaskedQLearning(env.observation_space.n, env.action_space.n), []
    for episode in range(episodes):
        (state, info), over = env.reset(seed=episode), False
        while not over:
            state, reward, _, over, info = env.step(agent.choose(state, info["action_mask"]))
            agent.observe(state, reward, False, over, True)
            felt.append(info["wellbeing"])
    return felt


def together(episodes: int) -> list[float]:
    """The same for two independent learners, among the scripted rest."""
    env = society.parallel_env("passage-good", steps=STEPS, agents=["ada", "robot"])
    table = ThesisState(RoomsEnv("passage-good"))
    size = table.observation_space.n, table.action_space.n
    agents, felt = {name: MaskedQLearning(*size) for name in env.possible_agents}, []
    for episode in range(episodes):
        seen, _ = env.reset(seed=episode)
        states = {name: table.observation(seen[name]["observation"]) for name in agents}
        while env.agents:
            actions = {n: agents[n].choose(states[n], seen[n]["action_mask"]) for n in agents}
            seen, rewards, _, over, infos = env.step(actions)
            for name, agent in agents.items():
                states[name] = table.observation(seen[name]["observation"])
                agent.observe(states[name], rewards[name], False, over[name], True)
                felt.append(infos[name]["wellbeing"])
    return felt


if __name__ == "__main__":
    np.random.seed(0)  # table-rl draws from NumPy's global generator
    for run in (alone, together):
        first, *_, last = np.array_split(run(int(sys.argv[1]) if sys.argv[1:] else 200), 10)
        print(f"{run.__name__}: wellbeing {first.mean():.1f} at first, {last.mean():.1f} at last")
