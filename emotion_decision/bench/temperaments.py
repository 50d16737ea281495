"""What each setting from the thesis' section 11.4 does, as one measure without it and with it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from emotion_decision.bench.commands import THESIS
from emotion_decision.bench.figure import Figure
from emotion_decision.experiments.life import Life
from emotion_decision.mind.actions import HIT, USE
from emotion_decision.mind.feelings import SURPRISE
from emotion_decision.rooms.tally import Tally, Trace
from emotion_decision.scenario import load_scenario

STEPS = 5000


class Study(NamedTuple):
    scenario: str
    common: Mapping[str, Any]
    setting: Mapping[str, Any]
    measure: str
    of: Callable[[Life], float]

    def both(self, seeds: int) -> list[float]:
        """Return the mean over the seeds, without the setting and with it."""
        means = []
        for settings in (self.common, {**self.common, **self.setting}):
            scenario, values = load_scenario(self.scenario, settings), []
            for seed in range(seeds):
                life = Life(scenario, seed)
                life.live(scenario.learning.steps)
                values.append(self.of(life))
            means.append(float(np.nanmean(values)))
        return means


def _counted(count: Callable[[Tally], float]) -> Callable[[Life], float]:
    return lambda life: count(life.live(STEPS))


def _traced(measure: Callable[[Trace], Any]) -> Callable[[Life], float]:
    return lambda life: float(measure(life.live(STEPS, trace=True).trace or Trace.empty(0, 0)))


def _most_surprise(life: Life) -> float:
    felt: list[float] = []
    life.live(200, every=1, progress=lambda _: felt.append(life.mind.feelings.state[SURPRISE]))
    return max(felt)


def _needless_drinks(trace: Trace) -> Any:
    water = thirst = 1
    drinks = (trace.action == USE) & (trace.target == water)
    return (drinks[1:] & (trace.drives[:-1, thirst] == 0)).sum()


def _abstinence(trace: Trace) -> Any:
    elixir = 3
    drinks = np.flatnonzero((trace.action == USE) & (trace.target == elixir))
    poisoned = trace.drives[drinks[:-1], :3].min(axis=1) >= 4
    return np.diff(drinks)[poisoned].mean() if poisoned.any() else np.nan


def _liking(life: Life) -> float:
    return life.memory().tastes.get(
        ("liking", "play", "ball"), life.scenario.drives["play"].incentive
    )


_elixirs = _counted(lambda tally: tally.uses["elixir"])
_wellbeing = _counted(lambda tally: tally.wellbeing)
_loneliness = _traced(lambda trace: trace.drives[:, 3].mean())

STUDIES = {
    "personality: loner": Study(
        "passage-neutral", THESIS, {"personality": "loner"}, "loneliness", _loneliness
    ),
    "personality: sociable": Study(
        "passage-neutral", THESIS, {"personality": "sociable"}, "loneliness", _loneliness
    ),
    "personality: timid": Study(
        "passage-elixir", {**THESIS, "fear": {}}, {"personality": "timid"}, "elixirs", _elixirs
    ),
    "adaptation": Study(
        "passage-bad",
        {},
        {"temperament.adaptation": 0.001},
        "weight of loneliness",
        lambda life: life.mind.motives.weight[3],
    ),
    "curvature": Study(
        "passage-neutral",
        THESIS,
        {"curvature": 2},
        "peak of the greatest need",
        _traced(lambda trace: trace.drives.max()),
    ),
    "mood": Study(
        "passage-elixir",
        {"fear.daring": 1},
        {"temperament.mood": 100, "temperament.sway": 1},
        "steps from poison to the next elixir",
        _traced(_abstinence),
    ),
    "surprise": Study(
        "passage-moved", {}, {"temperament.surprise": 5}, "surprise after the move", _most_surprise
    ),
    "anger": Study(
        "passage-mixed",
        {},
        {"temperament.anger": 100},
        "blows dealt",
        _traced(lambda trace: (trace.action == HIT).sum()),
    ),
    "liking": Study(
        "home", {"temperament": {}}, {"temperament.liking": 0.1}, "the ball's incentive", _liking
    ),
    "grades": Study("passage-bad", THESIS, {"learning.grades": 3}, "wellbeing", _wellbeing),
    "by_room": Study(
        "passage-neutral", THESIS, {"learning.by_room": True}, "wellbeing", _wellbeing
    ),
    "excess": Study(
        "passage",
        {},
        {"objects.water.excess": {"weakness": 3}},
        "needless drinks",
        _traced(_needless_drinks),
    ),
    "social_toward": Study(
        "passage-mixed",
        {**THESIS, "learning.tell_apart": True, "learning.social": "friend"},
        {"learning.social_toward": {"ben": "average", "cal": "foe"}},
        "hits from Cal",
        _counted(lambda tally: tally.received["cal"]["hit"]),
    ),
    "learns": Study(
        "passage-mixed",
        {},
        {"others.*.learns": True},
        "hits taken",
        _counted(lambda tally: sum(by["hit"] for by in tally.received.values())),
    ),
}


def effects() -> Iterator[Figure]:
    for name, study in STUDIES.items():
        for state, value in zip(("without", "with"), study.both(seeds=40), strict=True):
            yield Figure(f"{state} {name}: {study.measure}", value)
