"""A society of four learners, with and without each other's opinions."""

from collections.abc import Iterator
from statistics import mean, median

from emotion_decision.bench.commands import run
from emotion_decision.bench.figure import Figure
from emotion_decision.bench.learners import FIRST_SEED
from emotion_decision.experiments.workers import cores
from emotion_decision.scenario import BUILT_IN_LEARNERS

SEEDS = 50


def influence() -> Iterator[Figure]:
    lives = ("passage-society", "--seed", FIRST_SEED, "--seeds", SEEDS, "--jobs", cores())
    for learner in BUILT_IN_LEARNERS:
        for social in ("q", "influence"):
            society = run("train", *lives, "--learner", learner, "--social", social)["society"]
            for measure in ("wellbeing", "hits", "thefts"):
                for average in (median, mean):
                    value = average(life[measure] for life in society)
                    yield Figure(f"{learner}, {social}: {measure}, {average.__name__}", value)
