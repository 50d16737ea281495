"""How each action is done. A skill yields one velocity for each scan, then returns its outcome."""

import cmath
import math
from collections.abc import Callable, Generator
from typing import NamedTuple

from emotion_decision.body.conversation import Act, Exchange, Signal, Voice
from emotion_decision.body.floor import FloorPlan
from emotion_decision.body.geometry import STILL, Base, Point, Points, Pose, Velocity
from emotion_decision.body.navigation import steer, turn_toward
from emotion_decision.body.steps import Outcome, Result, Step
from emotion_decision.mind.actions import ACTIONS, GREET
from emotion_decision.scenario import Scenario

Skill = Generator[Velocity, None, Outcome]

ARRIVED = 0.08
FACING = 0.06
BEFORE_DOOR = 0.55
PAST_DOOR = 0.9
"""A move ends this far into the next room, which leaves the doorway free."""

PATIENCE = 4
"""How many times longer than it takes to cross a room a drive may last."""


class Senses(NamedTuple):
    time: float
    pose: Pose
    room: str
    obstacles: Points  # in the robot's frame


class Skills:
    """The owner sets `now` before each `next()` on a skill."""

    now: Senses
    open_to: str | None = None
    invitation: Signal | None = None
    """The owner puts a request here if it comes from the robot that this one is `open_to`."""

    def __init__(self, scenario: Scenario, floor: FloorPlan, base: Base, voice: Voice) -> None:
        self._scenario, self._floor, self._base, self._voice = scenario, floor, base, voice
        self._patience = PATIENCE * (floor.room_size / base.max_speed + math.pi / base.max_turn)

    def carry_out(self, step: Step) -> Skill:
        """Do one step of a behaviour. All but a move last at least a step of the model."""
        if step.room != self.now.room:
            return (yield from self._move(step.room))
        end = self.now.time + self._scenario.step_seconds
        outcome = Outcome()
        if step.action in ("use", "take"):
            outcome = yield from self._handle(step, end)
        elif step.action in ACTIONS[GREET:]:
            outcome = yield from self._approach(step, end)
        yield from self._face(step.target_at, end)
        return outcome

    def answer(self, request: Signal, act: Act, asker_at: Point | None) -> Skill:
        """Stop for a robot that asked to interact, so briefly that asking again cannot hold it."""
        end = self.now.time + self._scenario.step_seconds / 5
        outcome = yield from self._converse(self._voice.accept(request, act), asker_at)
        yield from self._face(asker_at, end)
        return outcome

    def _approach(self, step: Step, end: float) -> Skill:
        """Ask and, if refused, stay open to the other's own request. Two learners meet so."""
        act = Act(step.action, step.item)
        outcome = yield from self._converse(self._voice.ask(step.target, act), step.target_at)
        self.invitation = None
        try:
            while outcome.result is Result.REFUSED and self.now.time < end - 1e-6:
                self.open_to = step.target
                yield self._facing(step.target_at)
                if request := self.invitation:
                    self.open_to = self.invitation = None
                    exchange = self._voice.accept(request, act)
                    outcome = yield from self._converse(exchange, step.target_at)
        finally:
            self.open_to = None
        return outcome

    def _move(self, room: str) -> Skill:
        if (door := self._floor.doors.get((self.now.room, room))) is None:
            yield STILL
            return Outcome(Result.FAILED)
        half_open = self._floor.door_width / 2 - self._base.radius

        def where() -> Point:
            """Real: how far past the door. Imaginary: how far left of its middle."""
            return (self.now.pose.at - door.centre) / door.through

        def goal() -> Point:
            here, lane = where(), -0.5j * half_open  # robots keep right
            lined_up = abs(here.imag) < half_open - 0.1 or here.real > 0
            if lined_up or (here.real > -BEFORE_DOOR - 0.2 and abs(here.imag) < half_open + 0.1):
                return door.centre + (min(here.real + 1.2, PAST_DOOR + 0.6) + lane) * door.through
            return door.centre + (lane - BEFORE_DOOR) * door.through

        def through() -> bool:
            return self.now.room == room and where().real >= PAST_DOOR

        yield from self._drive(goal, through, self.now.time + self._patience)
        return Outcome(Result.DONE if self.now.room == room else Result.FAILED)

    def _handle(self, step: Step, end: float) -> Skill:
        item, held = self._scenario.objects[step.target], self._voice.held
        if step.action == "use" and item.portable:
            if step.target not in held:
                return Outcome(Result.FAILED)
            held.remove(step.target)
            return Outcome(used=step.target)
        if step.target_at is None:
            return Outcome(Result.FAILED)

        # Being in the room is enough to take or use a thing. A charger needs contact.
        spot = self._floor.before_stand(step.room, step.target_at).at
        started = self.now.time

        def arrived() -> bool:
            return abs(spot - self.now.pose.at) < ARRIVED

        yield from self._drive(
            lambda: spot, arrived, started + self._patience if item.charger else end
        )
        if item.charger:
            if not arrived():
                return Outcome(Result.FAILED)
            yield from self._face(step.target_at, self.now.time + end - started)
        if step.action == "take":
            held.add(step.target)
            return Outcome()
        return Outcome(used=step.target)

    def _converse(self, exchange: Exchange, partner_at: Point | None) -> Skill:
        while True:
            try:
                next(exchange)
            except StopIteration as finished:
                outcome: Outcome = finished.value
                return outcome
            yield self._facing(partner_at)

    def _drive(
        self, goal: Callable[[], Point], arrived: Callable[[], bool], deadline: float
    ) -> Generator[Velocity, None, None]:
        while not arrived() and self.now.time < deadline:
            yield steer(self.now.pose.seen_from_here(goal()), self.now.obstacles, self._base)

    def _face(self, point: Point | None, until: float) -> Generator[Velocity, None, None]:
        while self.now.time < until - 1e-6:
            yield self._facing(point)

    def _facing(self, point: Point | None) -> Velocity:
        bearing = 0.0 if point is None else cmath.phase(self.now.pose.seen_from_here(point))
        return STILL if abs(bearing) < FACING else turn_toward(bearing, self._base)
