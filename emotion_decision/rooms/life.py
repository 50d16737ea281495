"""One robot's life in the room world."""

from collections.abc import Callable

from emotion_decision.errors import InputError
from emotion_decision.mind.state import NO_CHOICE
from emotion_decision.rooms import compiling, loop
from emotion_decision.rooms.building import build_world
from emotion_decision.rooms.minds import build_mind
from emotion_decision.rooms.tally import Counts, Tally
from emotion_decision.scenario import Scenario

Progress = Callable[[int], object]


class RoomLife:
    """A mind in a world. One seed gives one life, compiled or not, however it is cut up."""

    def __init__(self, scenario: Scenario, seed: int = 0, *, compiled: bool | None = None) -> None:
        self.scenario = scenario
        self.seed = seed
        self.mind = build_mind(scenario, seed)
        self.world = build_world(scenario, seed)
        self.choice = NO_CHOICE
        self.age = 0  # of the mind, which may have lived in other worlds
        self.clock = 0  # of this world
        self.compiled = compiling.can_compile() if compiled is None else compiled

    def live(
        self,
        steps: int,
        *,
        trace: bool = False,
        progress: Progress | None = None,
        every: int | None = None,
    ) -> Tally:
        """Live `steps` more, and call `progress` with their number after `every` batch of them."""
        if steps < 0:
            raise InputError(f"steps: {steps} is below 0")
        counts = Counts.empty(self.scenario, self.world, steps if trace else 0)
        live = (
            compiling.compiled(loop.live, type(self.mind.learner)) if self.compiled else loop.live
        )
        # Compiled code cannot be interrupted, so it hands back control several times a second.
        batch = every or (100_000 if self.compiled else 1_000)
        age, clock = self.age, self.clock
        for first in range(0, steps or 1, batch):
            end = min(steps, first + batch)
            self.choice = live(self.world, self.mind, self.choice, age, clock, counts, first, end)
            self.age, self.clock = age + end, clock + end
            if progress:
                progress(end - first)
        return Tally.of(counts, steps, self.scenario, self.world)

    def settle(self) -> None:
        """Skip to the end of the schedule, the steady phase in which the thesis measures."""
        self.age = max(self.age, self.scenario.learning.steps)
