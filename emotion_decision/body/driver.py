"""Runs one robot's skills, scan by scan."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from emotion_decision.body.conversation import Act, Signal, Voice
from emotion_decision.body.floor import FloorPlan
from emotion_decision.body.geometry import Base, Point, Points, Pose, Velocity
from emotion_decision.body.safety import gate
from emotion_decision.body.skills import Senses, Skill, Skills
from emotion_decision.body.steps import Outcome, Step
from emotion_decision.scenario import Scenario

Consent = Callable[[], Act | None]
"""Returns what to do to a robot that asks to interact, or None to refuse it."""


class Driver:
    """Call `sense`, `begin` a step if `idle`, then `drive`."""

    def __init__(
        self,
        name: str,
        scenario: Scenario,
        floor: FloorPlan,
        base: Base,
        rng: np.random.Generator,
        send: Callable[[Signal], None],
    ) -> None:
        self.voice = Voice(name, list(scenario.objects), rng, send)
        self.room: str | None = None
        self._floor, self._base = floor, base
        self._skills = Skills(scenario, floor, base, self.voice)
        self._under_way: list[Skill] = []  # an answer lies on top of the step that it interrupts
        self._obstacles: Points | None = None
        self._asked_by = ""

    @property
    def idle(self) -> bool:
        return not self._under_way

    def sense(self, time: float, pose: Pose, obstacles: Points | None) -> None:
        """Take in a scan, whose obstacles are None if it is blind."""
        self.room = self._floor.room_at(pose.at, self.room)
        self._obstacles = obstacles
        seen = np.empty(0, np.complex128) if obstacles is None else obstacles
        self._skills.now = Senses(time, pose, self.room, seen)

    def answer_requests(self, consent: Consent, in_sight: Mapping[str, Point]) -> None:
        """Refuse each request, or put the present step aside for it. Two interact at a time."""
        free = self.voice.partner is None
        for request in self.voice.requests(self._skills.now.time):
            if free and request.sender == self._skills.open_to and len(self._under_way) == 1:
                self._skills.invitation, free = request, False
            elif free and (act := consent()):
                asker_at = in_sight.get(request.sender)
                self._under_way.append(self._skills.answer(request, act, asker_at))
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

    def drive(self) -> Velocity | Outcome:
        """Return the velocity for this scan, or the outcome of what has just ended."""
        try:
            return gate(next(self._under_way[-1]), self._obstacles, self._base)
        except StopIteration as finished:
            self._under_way.pop()
            outcome: Outcome = finished.value
            outcome, self._asked_by = replace(outcome, asked_by=self._asked_by), ""
            return outcome

    def _drop_skills(self) -> None:
        while self._under_way:
            self._under_way.pop().close()
