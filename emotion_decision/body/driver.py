"""Runs one robot's skills, scan by scan, and passes every velocity through the gate."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

from emotion_decision.body.awareness import Awareness
from emotion_decision.body.conversation import Deed, Voice
from emotion_decision.body.docking import STAGING
from emotion_decision.body.equipment import Command, Equipment, Handover
from emotion_decision.body.geometry import STILL, Base, Point, Velocity, clamp
from emotion_decision.body.places import Place
from emotion_decision.body.safety import Gate
from emotion_decision.body.skills import Skill, Skills
from emotion_decision.body.steps import Outcome, Step

RELAY_SECONDS = 0.4
"""How long one of Nav2's commands holds."""

DOCKING_SPEED = 0.15

Consent = Callable[[], Deed | None]
"""Returns what to do to a robot that asks to interact, or None to refuse it."""


class Driver:
    """Update `now`, `begin` a step if `idle`, then `drive`."""

    def __init__(self, place: Place, base: Base, voice: Voice, equipment: Equipment) -> None:
        self.voice, self.now, self.gate = voice, Awareness(place, base), Gate(base)
        self.command: Command = STILL  # the skill's last
        self._skills = Skills(self.now, voice, equipment)
        self._under_way: list[Skill] = []  # an answer lies on top of the step that it interrupts
        self._relayed = (-math.inf, STILL)
        self._asked_by = ""

    @property
    def idle(self) -> bool:
        return not self._under_way

    def answer_requests(self, consent: Consent, in_sight: Mapping[str, Point | None]) -> None:
        """Refuse each request, or put the present step aside for it. Two interact at a time."""
        free = self.voice.partner is None
        for request in self.voice.requests(self.now.time):
            if free and request.sender == self._skills.open_to and len(self._under_way) == 1:
                self._skills.invitation, free = request, False
            elif free and (deed := consent()):
                asker_at = in_sight.get(request.sender)
                self._under_way.append(self._skills.answer(request, deed, asker_at))
                free = False
            else:
                self.voice.refuse(request)
                self._asked_by = request.sender

    def begin(self, step: Step) -> None:
        self._drop_skills()
        self._under_way.append(self._skills.carry_out(step))

    def abandon(self) -> None:
        self._drop_skills()
        self.voice.forget_signals()

    def drive(self, time: float) -> Velocity | Outcome:
        """Return the velocity for this scan, or the outcome of what has just ended."""
        try:
            self.command = next(self._under_way[-1])
        except StopIteration as finished:
            self._under_way.pop()
            self.command = STILL
            outcome: Outcome = finished.value
            outcome, self._asked_by = replace(outcome, asked_by=self._asked_by), ""
            return outcome
        if isinstance(self.command, Velocity):
            return self.gated(self.command, time)
        heard, relayed = self._relayed
        fresh = self.command is Handover.RELAY and abs(time - heard) <= RELAY_SECONDS
        return self.gated(relayed, time) if fresh else self.gate.shut(time)

    def relay(self, velocity: Velocity, time: float) -> bool:
        """Take a command of Nav2's, and tell whether it is for a goal that is still wanted."""
        wanted = self.command is Handover.RELAY
        self._relayed = (time, velocity if wanted else STILL)
        return wanted

    def gated(self, wanted: Velocity, time: float) -> Velocity:
        now = self.now
        if now.dock and abs(now.dock.at - now.pose.at) < STAGING:
            wanted = Velocity(
                clamp(wanted.forward, DOCKING_SPEED),
                wanted.turn,
                clamp(wanted.sideways, DOCKING_SPEED),
            )
        return self.gate.allow(wanted, time, None if now.seen is None else now.obstacles)

    def _drop_skills(self) -> None:
        self.command = STILL
        while self._under_way:
            self._under_way.pop().close()
