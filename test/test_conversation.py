import numpy as np
import pytest

from emotion_decision.body.conversation import Deed, Voice
from emotion_decision.body.steps import Outcome, Result


class Room:
    """Two voices, ticked as their bodies would tick them."""

    def __init__(self, seed=0):
        self.said = []
        rng = np.random.default_rng(seed)
        self.a, self.b = (Voice(name, ["ball"], rng, self._say) for name in "ab")

    def _say(self, signal):
        self.said.append(f"{signal.sender} {signal.kind}")
        self.a.hear(signal), self.b.hear(signal)

    def talk(self, exchanges, on_request=None):
        outcomes = {}
        for tick in range(30):
            for voice in (self.a, self.b):
                for request in voice.requests(tick * 0.2):
                    if exchange := on_request and on_request(voice, request):
                        exchanges[voice] = exchange
                try:
                    if voice in exchanges and voice not in outcomes:
                        next(exchanges[voice])
                except StopIteration as finished:
                    outcomes[voice] = finished.value
        return outcomes.get(self.a), outcomes.get(self.b)


def test_request_answer_and_one_act_each():
    room = Room()
    room.a.held = {"ball"}
    outcomes = room.talk(
        {room.a: room.a.ask("b", Deed("give", "ball"))},
        lambda voice, request: voice.accept(request, Deed("hit")),
    )
    assert room.said == ["a request", "b accept", "a act", "b act"]
    assert outcomes == (
        Outcome(partner="b", received="hit"),
        Outcome(partner="a", received="give", item="ball"),
    )
    assert (room.a.held, room.b.held) == (set(), {"ball"})


@pytest.mark.parametrize("on_request", [Voice.refuse, None], ids=["refusal", "silence"])
def test_with_no_consent_nothing_is_done(on_request):
    room = Room()
    asker, _ = room.talk({room.a: room.a.ask("b", Deed("hit"))}, on_request)
    assert (asker, room.a.partner) == (Outcome(Result.REFUSED), None)
    assert "a act" not in room.said


def test_requests_that_cross_are_settled_by_lot_and_both_sides_agree():
    owners = []
    for seed in range(10):
        room = Room(seed)
        room.a.held = {"ball"}
        steal = Deed("steal", "ball")
        a, b = room.talk({room.a: room.a.ask("b", steal), room.b: room.b.ask("a", steal)})
        assert (a.partner, b.partner) == ("b", "a")
        assert len(room.a.held) + len(room.b.held) == 1
        owners.append("a" if room.a.held else "b")
    assert set(owners) == {"a", "b"}
