"""A learner of your own: it remembers what each behaviour has brought under each motivation."""

from collections.abc import Sequence

import numpy as np

from emotion_decision import Behaviour, Learner, Scenario, Situation


class Greedy(Learner):
    def __init__(self, scenario: Scenario, rng: np.random.Generator) -> None:
        super().__init__(scenario, rng)
        self.values: dict[str, float] = {}
        self.motivation = -1

    def choose(self, now: Situation, options: Sequence[Behaviour]) -> Behaviour:
        self.motivation = int(now.motivation)
        if self.rng.random() < 0.3:
            return options[self.rng.integers(len(options))]
        return max(options, key=self.value)

    def learn(
        self, done: Behaviour, reward: float, now: Situation, options: Sequence[Behaviour]
    ) -> None:
        key, old = self.key(done), self.value(done)
        self.motivation = int(now.motivation)
        self.values[key] = old + 0.3 * (reward + 0.8 * max(map(self.value, options)) - old)

    def state(self) -> dict[str, float]:
        return self.values

    def restore(self, state: dict[str, float]) -> None:
        self.values = dict(state)

    def key(self, behaviour: Behaviour) -> str:
        return f"{self.motivation} {behaviour.action} {behaviour.target}"

    def value(self, behaviour: Behaviour) -> float:
        return self.values.get(self.key(behaviour), 0.0)
