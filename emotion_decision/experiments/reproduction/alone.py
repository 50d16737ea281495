"""Chapter 8: the robot on its own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from emotion_decision.experiments.reproduction import plots
from emotion_decision.experiments.reproduction.findings import (
    Section,
    claim,
    indicators,
    measured,
    share,
)
from emotion_decision.experiments.reproduction.trials import (
    FAILING,
    LEARN_THEN_LIVE,
    Lives,
    Phase,
    Trial,
    probe,
)
from emotion_decision.mind.kernel import Floats

Results = Mapping[Trial, Lives]

FETCH, PICK_UP, EAT = FEEDING = [probe("hunger", do, "food") for do in ("go_to", "take", "use")]
WHEN_THIRSTY = [probe("thirst", "use", item) for item in ("food", "medicine", "water")]
DRINKING = [probe("thirst", action, "water") for action in ("go_to", "take", "use")]
WHEN_WEAK = [probe("weakness", "go_to", "medicine"), probe("weakness", "take", "food")]
YOUTH = Phase(15_000, {"rate": 0.3, "exploration": 1.8})


def _trial(name: str, settings: Mapping[str, Any], phases: Sequence[Phase]) -> Trial:
    return Trial(
        name, "passage", settings, phases, [*FEEDING, *WHEN_THIRSTY, *DRINKING, *WHEN_WEAK]
    )


def _for_life(rate: float, exploration: float, reward: str = "emotions") -> Trial:
    phase = Phase(30_000, {"rate": rate, "exploration": exploration})
    return _trial(f"{reward}, {rate}, {exploration}", {"learning.reward": reward}, [phase])


def _maturing(rate: float, exploration: float, years: int = 1) -> Trial:
    maturity = [Phase(15_000, {"rate": rate, "exploration": exploration})] * years
    return _trial(f"then {rate}, {exploration}, {years}", {}, [YOUTH, *maturity])


def _stimulus(incentive: float, activation: float = 2) -> Trial:
    settings = {"drives.*.incentive": incentive, "drives.*.activation": activation}
    return _trial(f"stimulus {incentive}, {activation}", settings, LEARN_THEN_LIVE)


REWARD = {"Wb": _for_life(0.3, 1, "wellbeing"), "ΔWb": _for_life(0.3, 1)}
EXPLORATION = {delta: _for_life(0.3, delta) for delta in (1.8, 0.05, 0.01)}
RATE = {alpha: _for_life(alpha, 1.8) for alpha in (0.8, 0.3, 0.1)}
KEEPS_LEARNING, STOPS_LEARNING = _maturing(0.3, 0.1), _maturing(0, 0.1)
FOR_LONGER, GREEDIER = _maturing(0.3, 0.1, years=5), _maturing(0.3, 0.02)
DISCOUNT = {
    gamma: _trial(f"discount {gamma}", {"learning.discount": gamma}, LEARN_THEN_LIVE)
    for gamma in (0.8, 0.5, 0.2)
}
STIMULUS = {w: _stimulus(w) for w in (0, 1, 5, 50)}
EASILY_ACTIVE = {w: _stimulus(w, activation=0.1) for w in (1, 5)}
TRIALS = [
    *(KEEPS_LEARNING, STOPS_LEARNING, FOR_LONGER, GREEDIER),
    *(
        trial
        for study in (REWARD, EXPLORATION, RATE, DISCOUNT, STIMULUS, EASILY_ACTIVE)
        for trial in study.values()
    ),
]


def sections(results: Results) -> Iterator[Section]:
    for section in (_reward, _youth, _maturity, _discount, _incentive):
        yield section(results)


def _reward(results: Results) -> Section:
    level, change = results[REWARD["Wb"]], results[REWARD["ΔWb"]]

    def prefers_water(lives: Lives) -> Any:
        return np.argmax([lives.values(use)[:, -1] for use in WHEN_THIRSTY], axis=0) == 2

    panels = {f"Reward {name}": results[trial] for name, trial in REWARD.items()}
    return Section(
        "8.2",
        "Wellbeing or its change as the reward",
        "30,000 steps with α = 0.3 and δ = 1, measured over the whole life.",
        [
            *indicators("Reward ΔWb", change, (98.7, 100)),
            *indicators("Reward Wb", level, (73.9, 13.5)),
            claim("With ΔWb, a thirsty robot values drinking water most", prefers_water(change)),
            claim("With Wb, it values another use more", ~prefers_water(level)),
        ],
        [
            plots.wellbeing({k: v.example() for k, v in panels.items()}, "Figures 8.1 and 8.3."),
            plots.values(panels, WHEN_THIRSTY, "Figures 8.2 and 8.4: values when thirsty."),
        ],
        "Wellbeing as the reward gives as poor a life as in the thesis, but the wrong ranking of "
        "its Figure 8.2 is the exception among our seeds. Every action earns a large reward, so "
        "the values of rarely tried actions lag far behind, whatever those actions do.",
    )


def _youth(results: Results) -> Section:
    wild, timid, greedy = (results[trial] for trial in EXPLORATION.values())
    quick, usual, slow = (results[trial] for trial in RATE.values())

    def jitter(lives: Lives) -> Floats:
        return np.abs(np.diff(lives.values(EAT))).mean(axis=1)  # type: ignore[no-any-return]

    def early(lives: Lives) -> Floats:
        return lives.values(EAT)[:, :10].mean(axis=1)  # type: ignore[no-any-return]

    examples = {"δ = 1.8": wild.example(), "δ = 0.05, a poor life": timid.example(quantile=0.1)}
    return Section(
        "8.3",
        "Exploration δ and learning rate α",
        "30,000 steps with both held still: α = 0.3 while δ varies, and δ = 1.8 while α does.",
        [
            claim(
                "δ = 1.8 costs wellbeing, against δ = 1",
                wild.wellbeing() < results[REWARD["ΔWb"]].wellbeing(),
            ),
            claim("δ = 0.05 fails", timid.wellbeing() < FAILING),
            claim("α = 0.8 makes values jump more than 0.3", jitter(quick) > jitter(usual)),
            claim("α = 0.1 learns to eat more slowly than 0.3", early(slow) < early(usual)),
        ],
        [
            plots.wellbeing(examples, "Figures 8.5 and 8.6."),
            plots.drives(examples, "Figure 8.7."),
            plots.values(
                {f"α = {alpha}": results[trial] for alpha, trial in RATE.items()},
                FEEDING,
                "Figures 8.8 and 8.9: values when hungry.",
            ),
        ],
        "With little exploration a life is a lottery: some seeds chance on every remedy early, and "
        "the rest fail as the thesis' one run did. A still lower δ makes failure the rule.",
        [
            measured("δ = 0.05: wellbeing", timid.wellbeing()),
            share("δ = 0.01 fails", greedy.wellbeing() < FAILING),
        ],
    )


def _maturity(results: Results) -> Section:
    keeps, stops = results[KEEPS_LEARNING], results[STOPS_LEARNING]
    panels = {
        "α stays 0.3": keeps,
        "α drops to 0": stops,
        "Both fall slowly": results[DISCOUNT[0.8]],
    }
    fetch, dawdle = (keeps.values(watched) for watched in WHEN_WEAK)
    return Section(
        "8.4",
        "Giving up learning once life is good",
        "15,000 steps with δ = 1.8 and α = 0.3, then 15,000 measured ones with δ = 0.1.",
        [
            claim("Wellbeing falls if learning goes on", keeps.wellbeing() < keeps.wellbeing(0)),
            claim("Weak, it ends up preferring food to medicine", dawdle[:, -1] > fetch[:, -1]),
            claim("Wellbeing rises if learning stops", stops.wellbeing() > stops.wellbeing(0)),
            claim("Stopping is better than going on", stops.wellbeing() > keeps.wellbeing()),
        ],
        [
            plots.wellbeing(
                {title: lives.example() for title, lives in panels.items()},
                "Figures 8.10, 8.12 and 8.13.",
            ),
            plots.values(panels, WHEN_WEAK, "Figure 8.11: values when weak."),
        ],
        "Values do shrink once needs are met early, and stopping is slightly better. But wellbeing "
        "does not fall: a neglected need grows until its remedy pays again. Neither a longer "
        "maturity nor a greedier one brings on the forgetting.",
        [
            measured("α stays 0.3: wellbeing", keeps.wellbeing()),
            measured("α drops to 0: wellbeing", stops.wellbeing()),
            measured("α stays 0.3, steps 75,000 to 90,000", results[FOR_LONGER].wellbeing()),
            measured("α stays 0.3 and δ drops to 0.02", results[GREEDIER].wellbeing()),
        ],
    )


def _discount(results: Results) -> Section:
    panels = {f"γ = {gamma}": results[trial] for gamma, trial in DISCOUNT.items()}
    far, near, blind = panels.values()
    learned = np.all([far.values(step)[:, -1] > 0 for step in FEEDING], axis=0)
    return Section(
        "8.5",
        "The discount γ",
        "The usual life: 25,000 steps in which α and δ fall, then 5,000 measured ones.",
        [
            claim("γ = 0.8 values going to food, taking it and eating it", learned),
            *(
                claim(f"γ = 0.5 values {name} less", near.values(at)[:, -1] < far.values(at)[:, -1])
                for name, at in (("taking food", PICK_UP), ("going to food", FETCH))
            ),
            claim("γ = 0.2 finds going to food worthless", blind.values(FETCH)[:, -1] <= 0),
            *(measured(f"{name}: wellbeing", lives.wellbeing()) for name, lives in panels.items()),
        ],
        [plots.values(panels, FEEDING, "Figures 8.15 to 8.17: values when hungry.")],
    )


def _incentive(results: Results) -> Section:
    none, low, high, huge = (results[trial] for trial in STIMULUS.values())

    def fetches(lives: Lives) -> Floats:
        return lives.values(DRINKING[0])[:, -1]

    return Section(
        "8.6",
        "The stimulus w",
        "The usual life. The thesis does not give its high value; ours is 5.",
        [
            claim("w = 1 learns to go to water when thirsty", fetches(low) > 0),
            claim("A high w does not", fetches(high) <= 0),
            claim("w = 1 lives within 0.5 of w = 0", abs(low.wellbeing() - none.wellbeing()) < 0.5),
            claim("So does a high w", abs(high.wellbeing() - none.wellbeing()) < 0.5),
        ],
        [
            plots.values(
                {"w = 5": high, "w = 1": low},
                DRINKING,
                "Figures 8.18 and 8.19: values when thirsty.",
            )
        ],
        "By equation 6.3 a stimulus counts only once its drive is active, so no w makes the robot "
        "drink before it is thirsty, and it still has to fetch water. A lower activation level "
        "weakens that lesson, whatever w is.",
        [
            measured("w = 1: value of going to water", fetches(low)),
            measured("w = 50: the same", fetches(huge)),
            *(
                measured(f"w = {w}, activation 0.1: the same", fetches(results[trial]))
                for w, trial in EASILY_ACTIVE.items()
            ),
        ],
    )
