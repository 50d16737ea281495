"""The request-and-answer protocol by which two robots interact (thesis, section 7.5).

    request -> accept (or refuse) -> the asker's act -> the other's act

Hitting and stealing are signals like the rest. Robots never touch.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from emotion_decision.body.steps import Outcome, Result
from emotion_decision.mind.actions import ACTIONS
from emotion_decision.mind.kernel import NONE
from emotion_decision.rooms.building import flags
from emotion_decision.rooms.effects import act_on

REQUEST, ACCEPT, REFUSE, ACT = "request", "accept", "refuse", "act"
PATIENCE_SECONDS = 3.0


@dataclass(frozen=True)
class Signal:
    time: float
    sender: str
    receiver: str
    kind: str
    action: str = ""
    item: str = ""
    held: tuple[str, ...] = ()  # so that both sides agree on what can be given and stolen
    lot: float = 0.0  # of two requests that cross, the higher stands


class Deed(NamedTuple):
    action: str
    item: str = ""


Exchange = Generator[None, None, Outcome]
"""Yields while it waits for the other robot."""


class Voice:
    """One robot's side of the protocol, and the objects that it holds."""

    def __init__(
        self,
        name: str,
        objects: list[str],
        rng: np.random.Generator,
        send: Callable[[Signal], None],
    ) -> None:
        self.held: set[str] = set()
        self.partner: str | None = None
        self._name, self._objects, self._rng, self._send = name, objects, rng, send
        self._time = 0.0
        self._on_the_way: list[Signal] = []
        self._from_partner: list[Signal] = []

    def hear(self, signal: Signal) -> None:
        if signal.receiver == self._name:
            self._on_the_way.append(signal)

    def forget_signals(self) -> None:
        self._on_the_way.clear()

    def requests(self, time: float) -> list[Signal]:
        """Move on to `time`, and return new requests, which the caller must accept or refuse."""
        # A signal counts from the tick after it was sent, so a race within a tick changes nothing.
        due = [
            signal for signal in self._on_the_way if time - PATIENCE_SECONDS < signal.time < time
        ]
        self._on_the_way = [signal for signal in self._on_the_way if signal.time >= time]
        self._time = time
        due.sort(key=lambda signal: (signal.time, signal.sender))
        self._from_partner += [signal for signal in due if signal.sender == self.partner]
        return [s for s in due if s.kind == REQUEST and s.sender != self.partner]

    def refuse(self, request: Signal) -> None:
        self._say(request.sender, REFUSE)

    def ask(self, other: str, deed: Deed) -> Exchange:
        """Ask `other` to interact, and if it agrees, do `deed` to it."""
        self._begin(other)
        try:
            lot = self._rng.random()
            self._say(other, REQUEST, lot=lot)
            answer = yield from self._wait_for(REQUEST, ACCEPT, REFUSE)
            if answer and answer.kind == REQUEST:
                if answer.lot > lot:
                    return (yield from self._go_second(answer, deed))
                answer = yield from self._wait_for(ACCEPT, REFUSE)
            if answer is None or answer.kind == REFUSE:
                return Outcome(Result.REFUSED)
            self._say(other, ACT, deed)
            if (reply := (yield from self._wait_for(ACT))) is None:
                return Outcome(Result.REFUSED)
            return self._settle(answer, deed, reply, first=True)
        finally:
            self.partner = None

    def accept(self, request: Signal, deed: Deed) -> Exchange:
        """Agree to a request, and reply to the asker's action with `deed`."""
        self._begin(request.sender)
        try:
            return (yield from self._go_second(request, deed))
        finally:
            self.partner = None

    def _begin(self, partner: str) -> None:
        self.partner, self._from_partner = partner, []

    def _go_second(self, request: Signal, deed: Deed) -> Exchange:
        self._say(request.sender, ACCEPT)
        if (theirs := (yield from self._wait_for(ACT))) is None:
            return Outcome(Result.REFUSED)
        self._say(request.sender, ACT, deed)
        return self._settle(request, deed, theirs, first=False)

    def _settle(self, opening: Signal, mine: Deed, theirs: Signal, *, first: bool) -> Outcome:
        my_things, their_things = (
            flags(self._objects, self.held),
            flags(self._objects, opening.held),
        )
        if first:
            act_on(*self._indices(mine), my_things, their_things)
        received = act_on(*self._indices(Deed(theirs.action, theirs.item)), their_things, my_things)
        if not first:
            act_on(*self._indices(mine), my_things, their_things)
        self.held = {name for name, held in zip(self._objects, my_things, strict=True) if held}
        item = theirs.item if ACTIONS[received] == theirs.action else ""
        return Outcome(partner=theirs.sender, received=ACTIONS[received], item=item)

    def _indices(self, deed: Deed) -> tuple[int, int]:
        return ACTIONS.index(deed.action), self._objects.index(deed.item) if deed.item else NONE

    def _wait_for(self, *kinds: str) -> Generator[None, None, Signal | None]:
        deadline = self._time + PATIENCE_SECONDS
        while self._time < deadline:
            while self._from_partner:
                if (signal := self._from_partner.pop(0)).kind in kinds:
                    return signal
            yield
        return None

    def _say(self, receiver: str, kind: str, deed: Deed = Deed(""), lot: float = 0.0) -> None:  # noqa: B008
        held = tuple(sorted(self.held))
        self._send(
            Signal(self._time, self._name, receiver, kind, deed.action, deed.item, held, lot)
        )
