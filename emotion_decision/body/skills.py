"""How each action is done. A skill yields one command for each scan, then returns its outcome."""

import cmath
from collections.abc import Generator

from emotion_decision.body.awareness import Awareness
from emotion_decision.body.conversation import Deed, Exchange, Signal, Voice
from emotion_decision.body.docking import choose_docking
from emotion_decision.body.equipment import Attempt, Command, Equipment, Handover, follow
from emotion_decision.body.geometry import STILL, Point, Velocity
from emotion_decision.body.navigation import turn_toward
from emotion_decision.body.steps import Outcome, Result, Step
from emotion_decision.body.ways import FACING, Test, choose_way
from emotion_decision.mind.actions import ACTIONS, GREET

Skill = Generator[Command, None, Outcome]

FAILED = Outcome(Result.FAILED)


class Skills:
    """The owner updates `now` before each `next()` on a skill."""

    open_to: str | None = None
    invitation: Signal | None = None
    """The owner puts a request here if it comes from the robot that this one is `open_to`."""

    def __init__(self, now: Awareness, voice: Voice, equipment: Equipment) -> None:
        self._now, self._voice, self._equipment = now, voice, equipment
        self._scenario = now.place.scenario
        self._way = choose_way(now, equipment)
        self._docking = choose_docking(now, self._way, equipment)

    def carry_out(self, step: Step) -> Skill:
        """Do one step of a behaviour. All but a move last at least a step of the model."""
        over = self._now.after(self._scenario.step_seconds)
        item = self._scenario.objects.get(step.target) if step.action in ("use", "take") else None
        if step.action in ACTIONS[GREET:]:
            outcome = yield from self._approach(step, over)
        elif item and not item.charger:
            outcome = yield from self._handle(step, over)
        else:
            return (yield from self._accompanied(step, over))
        yield from self._face(step.target_at, over)
        return outcome

    def answer(self, request: Signal, deed: Deed, asker_at: Point | None) -> Skill:
        """Stop for a robot that asked to interact, so briefly that asking again cannot hold it."""
        over = self._now.after(self._scenario.step_seconds / 5)
        outcome = yield from self._converse(self._voice.accept(request, deed), asker_at)
        yield from self._face(asker_at, over)
        return outcome

    def _accompanied(self, step: Step, over: Test) -> Skill:
        """Move, stay or charge. The act runs beside it, so that none can keep it from charging."""
        start_act = self._equipment.act_for(step)
        job = start_act() if start_act else None
        try:
            if step.action == "use":
                return (yield from self._charge(step, over))
            if step.room != self._now.room:
                return (yield from self._move(step.room))
            yield from self._face(step.target_at, over)
            return Outcome()
        finally:
            if job:
                job.cancel()

    def _move(self, room: str) -> Skill:
        trip = self._now.insist(lambda: self._way.to_room(room), self._equipment.retries)
        return Outcome() if (yield from self._docking.leave()) and (yield from trip) else FAILED

    def _charge(self, step: Step, over: Test) -> Skill:
        now, stand = self._now, step.target_at
        if stand is not None:
            spot = now.place.before_stand(step.room, stand)
            if (yield from now.insist(lambda: self._docking.enter(spot), self._equipment.retries)):
                yield from self._face(stand, now.after(self._scenario.step_seconds))
                return Outcome(used=step.target)
        yield from self._face(None, over)
        return FAILED

    def _handle(self, step: Step, over: Test) -> Skill:
        held = self._voice.held
        in_hand = step.action == "use" and self._scenario.objects[step.target].portable
        at_hand = step.target in held if in_hand else (yield from self._reach(step, over))
        if not (at_hand and (yield from self._perform(step))):
            return FAILED
        if step.action == "take":
            held.add(step.target)
            return Outcome()
        held.discard(step.target)
        return Outcome(used=step.target)

    def _reach(self, step: Step, over: Test) -> Attempt:
        """Being in the room is enough to take or use a thing, but for a real act or in a forest."""
        if step.target_at is None or not (yield from self._docking.leave()):
            return False
        now, way = self._now, self._way
        spot = now.place.before_stand(step.room, step.target_at)

        def attempt() -> Attempt:
            there = yield from way.to_spot(spot, now.after(way.patience()))
            return there and (yield from way.turn_to(spot.yaw))

        if self._equipment.act_for(step) or self._scenario.forest:
            return (yield from now.insist(attempt, self._equipment.retries))
        yield from attempt() if self._scenario.is_real_place else way.to_spot(spot, over)
        return True

    def _perform(self, step: Step) -> Attempt:
        if (start_act := self._equipment.act_for(step)) is None:
            return True
        # It may drive, as Nav2's Spin does, and has a timeout of its own.
        return (yield from follow(start_act(), Handover.RELAY, lambda: False))

    def _approach(self, step: Step, over: Test) -> Skill:
        """Ask and, if refused, stay open to the other's own request. Two learners meet so."""
        if not (yield from self._perform(step)):
            return FAILED
        deed = Deed(step.action, step.item)
        outcome = yield from self._converse(self._voice.ask(step.target, deed), step.target_at)
        self.invitation = None
        try:
            while outcome.result is Result.REFUSED and not over():
                self.open_to = step.target
                yield self._facing(step.target_at)
                if request := self.invitation:
                    self.open_to = self.invitation = None
                    exchange = self._voice.accept(request, deed)
                    outcome = yield from self._converse(exchange, step.target_at)
        finally:
            self.open_to = None
        return outcome

    def _converse(self, exchange: Exchange, partner_at: Point | None) -> Skill:
        try:
            while True:
                next(exchange)
                yield self._facing(partner_at)
        except StopIteration as finished:
            outcome: Outcome = finished.value
            return outcome
        finally:
            exchange.close()

    def _face(self, point: Point | None, over: Test) -> Generator[Velocity, None, None]:
        while not over():
            yield self._facing(point)

    def _facing(self, point: Point | None) -> Velocity:
        if point is None or self._docking.engaged:
            return STILL
        bearing = cmath.phase(self._now.pose.seen_from_here(point))
        return STILL if abs(bearing) < FACING else turn_toward(bearing, self._now.base)
