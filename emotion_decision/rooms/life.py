"""One robot's life in the room world."""

from dataclasses import dataclass

import numpy as np

from emotion_decision.mind.deciding import NO_CHOICE
from emotion_decision.rooms import loop
from emotion_decision.rooms.building import build_mind, build_world
from emotion_decision.scenario import Scenario


@dataclass
class Tally:
    """How a stretch of a life went."""

    steps: int = 0
    wellbeing_sum: float = 0.0
    safe_steps: float = 0.0
    lowest_charge: float = 1.0

    @property
    def wellbeing(self) -> float:
        return self.wellbeing_sum / self.steps

    @property
    def safe_zone(self) -> float:
        """The percentage of steps that ended in the safe zone."""
        return 100 * self.safe_steps / self.steps


class Life:
    """A mind in a world. One seed gives one life, compiled or not, however it is cut up."""

    def __init__(self, scenario: Scenario, seed: int = 0, *, compiled: bool = False) -> None:
        self.scenario = scenario
        self.seed = seed
        self.mind = build_mind(scenario, seed)
        self.world = build_world(scenario, seed)
        self.choice = NO_CHOICE
        self.age = 0  # of the mind, which may have lived in other worlds
        self.clock = 0  # of this world
        self._loop: loop.Loop = loop.compiled() if compiled else loop.live

    def live(self, steps: int, tally: Tally | None = None) -> Tally:
        """Live `steps` more. Return their tally, added to `tally` if one is given."""
        before = tally or Tally()
        sums = np.array([before.wellbeing_sum, before.safe_steps, before.lowest_charge])
        self.choice = self._loop(
            self.world,
            self.mind,
            self.choice,
            self.age,
            self.clock,
            steps,
            self.scenario.safe_zone,
            sums,
        )
        self.age += steps
        self.clock += steps
        return Tally(before.steps + steps, *sums.tolist())

    def settle(self) -> None:
        """Skip to the end of the schedule, the steady phase in which the thesis measures."""
        self.age = max(self.age, self.mind.schedule.steps)
