"""One robot's life in the room world."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from emotion_decision.errors import InputError
from emotion_decision.mind.state import NO_CHOICE, Choice, Mind
from emotion_decision.rooms import compiling, loop
from emotion_decision.rooms.building import build_world
from emotion_decision.rooms.minds import build_mind
from emotion_decision.rooms.tally import Counts, Tally
from emotion_decision.rooms.world import make_changes
from emotion_decision.scenario import BUILT_IN_LEARNERS, MAIN_ROBOT, Scenario

Progress = Callable[[int], object]


@dataclass
class Thinker:
    """A robot that learns."""

    robot: int
    mind: Mind
    choice: Choice = NO_CHOICE
    age: int = 0  # of the mind, which may have lived in other worlds


class RoomLife:
    """Minds in a world. One seed gives one life, compiled or not, however it is cut up."""

    def __init__(self, scenario: Scenario, seed: int = 0, *, compiled: bool | None = None) -> None:
        self.scenario, self.seed = scenario, seed
        self.world = build_world(scenario, seed)
        self.thinkers = {
            name: Thinker(scenario.robots.index(name), build_mind(scenario, seed, name))
            for name in scenario.learners
        }
        self.peers = dict(self.thinkers)
        self.own = self.peers.pop(MAIN_ROBOT)
        self.clock = 0
        wanted = compiling.can_compile() if compiled is None else compiled
        self.compiled = wanted and scenario.learning.learner in BUILT_IN_LEARNERS
        self._variant = scenario.learning.learner if self.compiled else None

    @property
    def mind(self) -> Mind:
        return self.own.mind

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
        # Compiled code cannot be interrupted, so it hands back control several times a second.
        batch = every or (50_000 // len(self.thinkers) if self.compiled else 500)
        play = self._in_society(counts) if self.peers else partial(self._alone, counts)
        for first in range(0, steps or 1, batch):
            count = min(batch, steps - first)
            play(first, first + count)
            self.clock += count
            for thinker in self.thinkers.values():
                thinker.age += count
            if progress:
                progress(count)
        return Tally.of(counts, steps, self.scenario, self.world)

    def settle(self) -> None:
        """Skip to the end of the schedule, the steady phase in which the thesis measures."""
        for thinker in self.thinkers.values():
            thinker.age = max(thinker.age, self.scenario.learning.steps)

    def _alone(self, counts: Counts, first: int, end: int) -> None:
        own, since = self.own, (self.own.age - first, self.clock - first)
        own.choice = compiling.call(
            loop.live, self._variant, self.world, own.mind, own.choice, *since, counts, first, end
        )

    def _in_society(self, counts: Counts) -> Callable[[int, int], None]:
        world, variant = self.world, self._variant
        turns = [
            (
                it,
                compiling.rounds(
                    loop.take_turn, variant, it.choice, world, it.robot, it.mind, it.age
                ),
            )
            for it in self.thinkers.values()
        ]
        done = make_changes(world, 0, self.clock)
        steps = compiling.rounds(
            loop.play_turns, variant, done, world, self.mind, self.clock, counts
        )

        def play(first: int, end: int) -> None:
            for _ in range(first, end):
                for thinker, turn in turns:
                    thinker.choice = next(turn)
                next(steps)

        return play
