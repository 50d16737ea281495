"""Two well-known ways to run a robot, as learners that plug in."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

import numpy as np
import py_trees
from py_trees.common import Status

from emotion_decision.mind.actions import EXPLORE, GO_TO, GREET, STAY, TAKE, USE, Behaviour
from emotion_decision.mind.kernel import NONE
from emotion_decision.mind.situation import Situation
from emotion_decision.rooms.building import build_script
from emotion_decision.rooms.plugins import Learner
from emotion_decision.scenario import Scenario

Pair = tuple[Hashable, Behaviour]


class DynaQPlus(Learner):
    """Sutton's Dyna-Q+, over the motivation, what is held, and the behaviours that are open."""

    rate, discount, epsilon, bonus, sweeps = 0.3, 0.8, 0.1, 0.01, 10

    def __init__(self, scenario: Scenario, rng: np.random.Generator) -> None:
        super().__init__(scenario, rng)
        self._values: defaultdict[Pair, float] = defaultdict(float)
        self._model: dict[Pair, tuple[float, Hashable, Sequence[Behaviour], int]] = {}
        self._pairs: list[Pair] = []
        self._state: Hashable = None
        self._time = 0

    def choose(self, now: Situation, options: Sequence[Behaviour]) -> Behaviour:
        self._state = state = self._state_of(now)
        shuffled: list[Behaviour] = [options[index] for index in self.rng.permutation(len(options))]
        if self.rng.random() < self.epsilon:
            return shuffled[0]
        return max(shuffled, key=lambda option: self._values[state, option])

    def learn(
        self, done: Behaviour, reward: float, now: Situation, options: Sequence[Behaviour]
    ) -> None:
        self._time += 1
        if (pair := (self._state, done)) not in self._model:
            self._pairs.append(pair)
        self._model[pair] = (reward, self._state_of(now), options, self._time)
        replayed = self.rng.integers(len(self._pairs), size=self.sweeps)
        for earlier in (pair, *(self._pairs[index] for index in replayed)):
            felt, state, open_then, when = self._model[earlier]
            best = max(self._values[state, option] for option in open_then)
            target = felt + self.bonus * math.sqrt(self._time - when) + self.discount * best
            self._values[earlier] += self.rate * (target - self._values[earlier])

    @staticmethod
    def _state_of(now: Situation) -> Hashable:
        return now.motivation, now.held.tobytes(), now.beside.tobytes(), bool(now.company.any())


class _Leaf(py_trees.behaviour.Behaviour):  # type: ignore[misc]
    def __init__(self, name: str, test: Callable[[], bool]) -> None:
        super().__init__(name)
        self._test = test

    def update(self) -> Status:
        return Status.SUCCESS if self._test() else Status.FAILURE


class BehaviourTree(Learner):
    """It is told each need's remedy and who is kind, and serves a need as soon as it is felt."""

    def __init__(self, scenario: Scenario, rng: np.random.Generator) -> None:
        super().__init__(scenario, rng)
        self._script, self._chosen = build_script(scenario), Behaviour(STAY, NONE, NONE)
        self._now: Situation
        self._options: Sequence[Behaviour] = ()
        kindness = [
            (other.conduct.get("greet", 0) + other.conduct.get("give", 0))
            / sum(other.conduct.values())
            for other in scenario.others.values()
        ]
        self._friends = [at for at, kind in enumerate(kindness) if kind >= max(kindness) / 2]
        # What takes one step comes first, then trips, with the needs that only moving causes last.
        drives = sorted(
            range(len(scenario.drives)), key=lambda at: -[*scenario.drives.values()][at].rate
        )
        remedies = {
            at: int(self._script.remedy[at]) for at in drives if self._script.remedy[at] >= 0
        }
        social = [at for at in drives if self._script.sociable[at]]
        branches = [
            *(self._when(drive, [(USE, item)]) for drive, item in remedies.items()),
            *(self._when(drive, [(GREET, friend) for friend in self._friends]) for drive in social),
            *(self._do(TAKE, item) for item in remedies.values()),
            *(
                self._when(
                    drive, [(GO_TO, remedies[drive])] if drive in remedies else [], explore=True
                )
                for drive in drives
            ),
            self._do(STAY, NONE),
        ]
        self._root = py_trees.composites.Selector("live", memory=False, children=branches)

    def choose(self, now: Situation, options: Sequence[Behaviour]) -> Behaviour:
        self._now, self._options = now, options
        self._root.tick_once()
        return self._chosen

    def _when(self, drive: int, deeds: list[tuple[int, int]], *, explore: bool = False) -> object:
        tries = [self._do(*deed) for deed in [*deeds, *[(EXPLORE, NONE)] * explore]]
        needed = _Leaf("needed", lambda: bool(self._now.level[drive] > 0))
        remedy = py_trees.composites.Selector("remedy", memory=False, children=tries)
        return py_trees.composites.Sequence("serve", memory=False, children=[needed, remedy])

    def _do(self, action: int, target: int) -> _Leaf:
        def choose() -> bool:
            self._chosen = Behaviour(action, target, NONE)
            return self._chosen in self._options

        return _Leaf("do", choose)
