"""Another robot in a simulator, and the steps that its body carries out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from emotion_decision.body.conversation import Deed, Signal, Voice
from emotion_decision.body.driver import Driver
from emotion_decision.body.equipment import Equipment
from emotion_decision.body.geometry import Points, Pose, Velocity
from emotion_decision.body.places import Place
from emotion_decision.body.steps import Outcome, Sight, Step
from emotion_decision.mind.actions import ACTIONS
from emotion_decision.mind.kernel import NONE
from emotion_decision.rooms import building, conduct
from emotion_decision.rooms.changes import apply_changes
from emotion_decision.rooms.physiology import Physiology
from emotion_decision.simulation.rig import BASE


class Placement(NamedTuple):
    name: str
    place: Place
    seed: int
    send: Callable[[Signal], None]


class OtherRobot(ABC):
    def __init__(self, placement: Placement) -> None:
        name, place, seed, send = placement
        self.sight = Sight({}, {})
        self._scenario = place.scenario
        self._rng = building.random_stream(seed, name)
        self._physiology = Physiology(place.scenario, self._rng)
        voice = Voice(name, list(place.scenario.objects), self._rng, send)
        self.driver = Driver(place, BASE, voice, Equipment())
        self._odometer, self._pose, self._time = 0.0, place.start_poses()[name], 0.0

    def drive(self, time: float, pose: Pose, obstacles: Points | None) -> Velocity:
        """Return the velocity for one scan."""
        self._odometer += abs(pose.at - self._pose.at)
        self._time, self._pose = time, pose
        self.driver.now.sense(time, pose, obstacles)
        self.driver.answer_requests(self._consent, self.sight.robots)
        while True:
            if self.driver.idle:
                self.driver.begin(self._next_step())
            result = self.driver.drive(time)
            if not isinstance(result, Outcome):
                return result
            self._end_step(result)

    def _end_step(self, outcome: Outcome) -> None:
        self._physiology.reach(self._time, self._odometer)
        self._physiology.undergo(outcome.used, outcome.received)

    @abstractmethod
    def _consent(self) -> Deed | None:
        """Return what to do to a robot that asks to interact, or None to refuse it."""

    @abstractmethod
    def _next_step(self) -> Step: ...


class Neighbour(OtherRobot):
    """It follows the room world's script."""

    def __init__(self, placement: Placement) -> None:
        super().__init__(placement)
        scenario = self._scenario
        self._index = list(scenario.others).index(placement.name)
        self._rooms, self._objects = list(scenario.rooms), list(scenario.objects)
        self._script = building.build_script(scenario)
        self._room_map = building.build_room_map(scenario)
        self._places = building.build_places(scenario, scenario.objects)
        self._changes, self._changes_made = building.build_changes(scenario), 0

    def _motivation(self) -> int:
        self._physiology.reach(self._time, self._odometer)
        self._physiology.measure()
        return self._physiology.dominant(self.sight.objects, company=False)

    def _consent(self) -> Deed | None:
        return (
            self._deed() if conduct.accepts(self._script, self._index, self._motivation()) else None
        )

    def _deed(self) -> Deed:
        action, _, item = conduct.social_act(self._script, self._index, NONE, self._rng)
        return Deed(ACTIONS[action], "" if item == NONE else self._objects[item])

    def _next_step(self) -> Step:
        here, motivation = self.driver.now.room, self._motivation()
        done, steps = self._changes_made, int(self._time / self._scenario.step_seconds)
        self._changes_made = apply_changes(
            self._changes, self._places, self._script.conduct, done, steps
        )
        if self.sight.robots and conduct.asks(self._script, motivation, self._rng):
            partner = sorted(self.sight.robots)[self._rng.integers(len(self.sight.robots))]
            action, item = self._deed()
            return Step(action, here, partner, item, self.sight.robots[partner])

        room, held = self._rooms.index(here), building.flags(self._objects, self.driver.voice.held)
        errand = conduct.errand(self._script, self._index, self._places, room, held, motivation)
        goal = conduct.errand_room(self._room_map, self._places, room, errand, self._rng)
        target = "" if errand.target == NONE else self._objects[errand.target]
        return Step(
            ACTIONS[errand.action], self._rooms[goal], target, "", self.sight.objects.get(target)
        )
