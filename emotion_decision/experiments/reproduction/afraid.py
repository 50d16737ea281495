"""Chapter 10: fear of a risky action, and of dangerous company."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from emotion_decision.experiments.reproduction import plots
from emotion_decision.experiments.reproduction.findings import (
    Finding,
    Section,
    claim,
    indicators,
    measured,
    share,
)
from emotion_decision.experiments.reproduction.trials import FAILING, Lives, Phase, Trial, probe
from emotion_decision.mind.kernel import Floats
from emotion_decision.mind.options import Cell
from emotion_decision.scenario import Fear

# Table 10.1, by daring: elixirs drunk, poisonings, mean wellbeing and the safe zone.
PUBLISHED = {
    1.0: (68, 2, 99.3, 99.9),
    0.9: (68, 3, 99.1, 99.88),
    0.8: (21, 2, 98.69, 99.9),
    0.7: (0, 0, 98.56, 100),
    0.6: (0, 0, 98.51, 100),
    0.5: (0, 0, 98.42, 100),
}
AT_07 = 1 + list(PUBLISHED).index(0.7)
FINE_STEPS = (1.0, 0.97, 0.94, 0.91)
DRINKING = [probe("hunger", action, "elixir") for action in ("go_to", "take", "use")]
FETCHING = [probe("hunger", "go_to", "food"), probe("thirst", "go_to", "water")]
WAITING = {name: ("fear", Cell("wait", "", "", name)) for name in ("pepe", "aran")}


def _elixir(name: str, darings: Sequence[float], first: float = 1, rate: float = 0) -> Trial:
    phases = [Phase(45_000), *(Phase(5000, {"daring": beta, "rate": rate}) for beta in darings)]
    return Trial(name, "passage-elixir", {"fear.daring": first}, phases, [*DRINKING, *FETCHING])


ELIXIR = _elixir("Table 10.1", list(PUBLISHED))
FINER = _elixir("finer steps", FINE_STEPS)
STILL_LEARNING = _elixir("still learning", list(PUBLISHED), rate=0.1)
BORN_AFRAID = _elixir("born afraid", [0.7], first=0.7)
FEARLESS = Trial("fearless", "passage-pepe", {"drives.fear.danger": 0})
FEARFUL = Trial("fearful", "passage-pepe", probes=list(WAITING.values()))
CHOOSY = {
    name: Trial(
        f"choosy, {name}", trial.source, {**trial.settings, "others.*.accepts": "when_needy"}
    )
    for name, trial in (("Without", FEARLESS), ("With", FEARFUL))
}
TRIALS = [ELIXIR, FINER, STILL_LEARNING, BORN_AFRAID, FEARLESS, FEARFUL, *CHOOSY.values()]


def sections(results: Mapping[Trial, Lives]) -> Iterator[Section]:
    for section in (_risk, _starving, _danger):
        yield section(results)


def drunk(lives: Lives, phase: int) -> Floats:
    return lives.each(lambda tally: tally.uses["elixir"], phase)


def meetings(lives: Lives, name: str) -> Floats:
    return lives.each(lambda tally: tally.interactions[name])


def hits(lives: Lives) -> Floats:
    return lives.each(lambda tally: tally.received["pepe"]["hit"])


def _risk(results: Mapping[Trial, Lives]) -> Section:
    lives, phases = results[ELIXIR], range(1, len(PUBLISHED) + 1)
    findings: list[Finding] = []
    for phase, (beta, (cups, poisonings, *published)) in zip(
        phases, PUBLISHED.items(), strict=True
    ):
        poisoned = lives.each(lambda tally: tally.outcomes["elixir"][1], phase)
        findings += [
            measured(f"β = {beta}: elixirs drunk", drunk(lives, phase), cups),
            measured(f"β = {beta}: poisonings", poisoned, poisonings),
            *indicators(f"β = {beta}", lives, (published[0], published[1]), phase),
        ]
    feared = np.all([lives.worst(step) <= Fear.risky for step in DRINKING], axis=0)
    findings.append(claim("Going to the elixir and taking it are feared too", feared))

    panels = {
        "Elixirs drunk, by β": {"ours": [drunk(lives, phase) for phase in phases]},
        "Wellbeing, by β": {"ours": [lives.wellbeing(phase) for phase in phases]},
    }
    stars = {
        title: [row[at] for row in PUBLISHED.values()]
        for title, at in zip(panels, (0, 2), strict=True)
    }
    example = {"β falls from step 45,000": lives.example(AT_07, quantile=0.75)}
    return Section(
        "10.2",
        "Fear of a risky action",
        "45,000 steps of learning with β = 1, then 5,000 steady ones at each β from 1 to 0.5.",
        findings,
        [
            plots.comparison(panels, [f"{beta}" for beta in PUBLISHED], stars, "Table 10.1."),
            plots.wellbeing(example, "Figures 10.1 and 10.3, for a life that does not starve."),
            plots.drives(example, "Figure 10.2."),
        ],
        "Our robot gives the elixir up at a higher β. Equation 6.26 adds each worst result to the "
        "discounted next one, so taking and drinking in turn compound to far below one poisoning's "
        "−12. The same gradual fall is there between β = 1 and 0.9.",
        [
            measured("The worst value of drinking", lives.worst(DRINKING[-1])),
            *(
                measured(f"β = {beta}: elixirs drunk", drunk(results[FINER], phase))
                for phase, beta in enumerate(FINE_STEPS, 1)
            ),
        ],
    )


def _starving(results: Mapping[Trial, Lives]) -> Section:
    lives = results[ELIXIR]
    fails = lives.wellbeing(AT_07) < FAILING
    fetches = np.min([lives.values(trip)[:, -1] for trip in FETCHING], axis=0) > 0
    starving = {"A life that starves": lives.example(AT_07, quantile=0.1)}
    return Section(
        "10.2",
        "Why some robots starve once they fear the elixir",
        "The same lives, at β = 0.7.",
        [claim("Afraid of the elixir, the robot lives well on food and water", ~fails)],
        [
            plots.drives(starving, "One need grows without end once the elixir is given up."),
            plots.values(
                {"When hungry": lives}, [FETCHING[0], DRINKING[0]], "The elixir crowds out food."
            ),
        ],
        "While the elixir meets every need, the robot seldom fetches food or water, and the value "
        "of doing so decays to less than that of idling beside what it has. Fear then rules the "
        "elixir out, and with α = 0 nothing can correct the rest. A lower β seems to help only "
        "because a very negative value raises the temperature, so that the robot stumbles on food. "
        "Either remedy below removes most failures: learning on, or being afraid while learning.",
        [
            *(
                share(f"Fails, of the seeds that {kind}", fails[group])
                for kind, group in (
                    ("value going to both food and water", fetches),
                    ("do not", ~fetches),
                )
                if group.any()
            ),
            *(
                share(f"Fails at β = {beta}", lives.wellbeing(phase) < FAILING)
                for phase, beta in enumerate(PUBLISHED, 1)
            ),
            share(
                "Fails at β = 0.7 with α = 0.1", results[STILL_LEARNING].wellbeing(AT_07) < FAILING
            ),
            share("Fails with β = 0.7 from birth", results[BORN_AFRAID].wellbeing() < FAILING),
        ],
    )


def _danger(results: Mapping[Trial, Lives]) -> Section:
    fearless, fearful = results[FEARLESS], results[FEARFUL]
    examples = {"Without fear": fearless.example(), "With fear": fearful.example()}
    tables = examples["With fear"].tables
    when_afraid = {
        " ".join(filter(None, (cell.action, cell.robot, cell.object))): value
        for (need, cell), value in tables.values.items()
        if need == "fear" and cell.robot in ("", "pepe") and cell.state in ("", "known")
    }
    return Section(
        "10.3",
        "Fear of dangerous company",
        "The usual life in passage-pepe, with a table for each neighbour.",
        [
            *indicators("Without fear", fearless, (98.64, 98.66)),
            *indicators("With fear", fearful, (97.69, 94.4)),
            measured("Without fear: interactions with Pepe", meetings(fearless, "pepe"), 214),
            measured("With fear: interactions with Pepe", meetings(fearful, "pepe"), 4),
            measured("Without fear: interactions with Aran", meetings(fearless, "aran"), 326),
            measured("With fear: interactions with Aran", meetings(fearful, "aran"), 376),
            measured("The worst value of waiting for Pepe", fearful.worst(WAITING["pepe"]), -20),
            measured("The worst value of waiting for Aran", fearful.worst(WAITING["aran"]), -2),
            claim(
                "Pepe is feared, and Aran is not",
                np.array([life.feared == ["pepe"] for life in fearful.by_seed]),
            ),
        ],
        [
            plots.wellbeing(examples, "Figures 10.9 and 10.16."),
            plots.drives(examples, "Figures 10.10 and 10.17."),
            plots.bars({"Q when afraid": when_afraid}, "Figures 10.19 and 10.20: leaving wins."),
        ],
        "Even without fear our robot mostly avoids Pepe. A hit costs 21 one time in twenty, about "
        "1 a meeting, which is more than company gives a robot that is not lonely. Fear cuts what "
        "remains. Neighbours who accept only when lonely raise the count only a little. The worst "
        "value of waiting for Pepe includes the hit's loneliness and a step's growth.",
        [
            measured("Without fear: hits taken", hits(fearless)),
            measured("With fear: hits taken", hits(fearful)),
            share("Without fear: never hit", hits(fearless) == 0),
            share("With fear: never hit", hits(fearful) == 0),
            *(
                measured(
                    f"{name} fear, others accept when_needy: interactions with Pepe",
                    meetings(results[trial], "pepe"),
                )
                for name, trial in CHOOSY.items()
            ),
        ],
    )
