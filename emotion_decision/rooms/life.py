"""One robot's life in the room world."""

from collections.abc import Callable
from dataclasses import dataclass

from emotion_decision.errors import InputError
from emotion_decision.mind.learners import heed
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
    """A robot with a mind."""

    robot: int
    mind: Mind
    choice: Choice = NO_CHOICE
    age: int = 0  # of the mind, which may have lived in other worlds

    def is_advised(self) -> bool:
        """Tell whether a role still has a say, and dismiss one that has none."""
        if self.mind.adviser and self.age >= self.mind.adviser.steps:
            self.mind.options.favour[:] = 0.0
            self.mind = self.mind._replace(adviser=None)
        return self.mind.adviser is not None


class RoomLife:
    """Minds in a world. One seed gives one life, compiled or not, however it is cut up."""

    def __init__(self, scenario: Scenario, seed: int = 0, *, compiled: bool | None = None) -> None:
        self.scenario, self.seed = scenario, seed
        self.world = build_world(scenario, seed)
        self.thinkers = {
            name: Thinker(scenario.robots.index(name), build_mind(scenario, seed, name))
            for name in scenario.thinkers
        }
        self.peers = dict(self.thinkers)
        self.own = self.peers.pop(MAIN_ROBOT)
        self.clock = 0
        wanted = compiling.can_compile() if compiled is None else compiled
        self.compiled = wanted and scenario.learning.learner in BUILT_IN_LEARNERS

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
        play, first = self._in_society if self.peers else self._alone, 0
        while True:
            count = min(every or self._batch(), steps - first)
            play(counts, first, first + count)
            self.clock += count
            for thinker in self.thinkers.values():
                thinker.age += count
            if progress:
                progress(count)
            if (first := first + count) == steps:
                return Tally.of(counts, steps, self.scenario, self.world)

    def settle(self) -> None:
        """Skip to the end of the schedule, the steady phase in which the thesis measures."""
        for thinker in self.thinkers.values():
            thinker.age = max(thinker.age, self.scenario.learning.steps)

    def _variant(self, thinker: Thinker) -> str | None:
        """A role's network is not compiled, nor the mind that it advises."""
        return (
            self.scenario.learning.learner if not thinker.is_advised() and self.compiled else None
        )

    def _batch(self) -> int:
        """Compiled code cannot be interrupted, so it hands back control several times a second."""
        all_compiled = all(map(self._variant, self.thinkers.values()))
        return 50_000 // len(self.thinkers) if all_compiled else 500

    def _alone(self, counts: Counts, first: int, end: int) -> None:
        own, variant, since = (
            self.own,
            self._variant(self.own),
            (self.own.age - first, self.clock - first),
        )
        own.choice = compiling.call(
            loop.live, variant, self.world, own.mind, own.choice, *since, counts, first, end
        )

    def _in_society(self, counts: Counts, first: int, end: int) -> None:
        world, turns = self.world, []
        for it in self.thinkers.values():
            variant = self._variant(it)
            turns.append(
                (
                    it,
                    compiling.rounds(
                        loop.take_turn, variant, it.choice, world, it.robot, it.mind, it.age
                    ),
                )
            )
        done, own = make_changes(world, 0, self.clock), (self.mind.motives, self.mind.feared)
        variant = "society" if self.compiled else None
        steps = compiling.rounds(
            loop.play_turns, variant, done, world, *own, self.clock, counts, first
        )
        by_index = {it.robot: it for it in self.thinkers.values()} if self.scenario.heeded else {}
        for step in range(end - first):
            for thinker, turn in turns:
                thinker.choice = next(turn)
            for critic in by_index.values():
                influence = critic.mind.influence
                if doer := by_index.get(influence.about.item(0)):
                    opinion = (critic.robot, influence.about[1], influence.opinion[0])
                    heed(doer.mind.learner, doer.mind, *opinion, doer.age + step)
            next(steps)
