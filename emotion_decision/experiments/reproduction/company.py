"""Chapter 9: four social algorithms in four worlds."""

from collections.abc import Iterator, Mapping

from emotion_decision.experiments.reproduction import plots
from emotion_decision.experiments.reproduction.findings import (
    Finding,
    Section,
    failure,
    indicators,
    share,
)
from emotion_decision.experiments.reproduction.trials import FAILING, Lives, Trial

ALGORITHMS = {"friend": "Friend-Q", "foe": "Foe-Q", "average": "Average-Q", "q": "Q"}
CONSENTS = ("always", "when_needy")

# Table 9.4: mean wellbeing and the percentage in the safe zone, by algorithm. None is a failure.
PUBLISHED: dict[str, list[tuple[float, float] | None]] = {
    "good": [(98.5, 100), (98.6, 100), (98.5, 100), (99.2, 100)],
    "neutral": [(85.0, 45.6), None, (92.84, 70.9), (90.68, 58.7)],
    "mixed": [(76.6, 57.4), None, (88.5, 58.2), (91.81, 71.0)],
    "bad": [None, None, None, None],
}
_UNKNOWN_CONSENT = (
    "The thesis does not say when the others agree to interact, so both readings were run. "
    "Those who always accept make life easier than it published, and those who accept only when "
    "lonely come nearer. Neighbours who pick things up have more to give, which is easier still."
)
DISCUSSION = {
    "good": "Only neighbours who always accept keep loneliness away as in the thesis.",
    "neutral": _UNKNOWN_CONSENT,
    "mixed": _UNKNOWN_CONSENT,
    "bad": "Most lives fail. Average-Q comes nearest to surviving.",
}


def _trial(world: str, algorithm: str, accepts: str, gathers: bool = False) -> Trial:
    settings = {
        "learning.social": algorithm,
        "others.*.accepts": accepts,
        "others.*.gathers": gathers,
    }
    return Trial(f"{world} {settings}", f"passage-{world}", settings)


TRIALS = [
    *(_trial(world, name, how) for world in PUBLISHED for name in ALGORITHMS for how in CONSENTS),
    *(_trial(world, "q", "always", gathers=True) for world in ("neutral", "mixed")),
]


def sections(results: Mapping[Trial, Lives]) -> Iterator[Section]:
    for number, world in enumerate(PUBLISHED, 2):
        yield _world(f"9.{number}", world, results)


def _world(number: str, world: str, results: Mapping[Trial, Lives]) -> Section:
    lives = {
        accepts: {
            title: results[_trial(world, name, accepts)] for name, title in ALGORITHMS.items()
        }
        for accepts in CONSENTS
    }
    findings: list[Finding] = []
    for title, published in zip(ALGORITHMS.values(), PUBLISHED[world], strict=True):
        for accepts in CONSENTS:
            label, ours = f"{title}, others accept {accepts}", lives[accepts][title]
            findings += indicators(label, ours, published) if published else [failure(label, ours)]

    tried = [
        share(f"{title}, others accept {accepts}: fails", ours.wellbeing() < FAILING)
        for accepts in CONSENTS
        for title, ours in lives[accepts].items()
    ]
    if gathering := results.get(_trial(world, "q", "always", gathers=True)):
        tried += indicators("Q, others always accept and gather", gathering)

    panels = {
        title: {accepts: [*map(measure, lives[accepts].values())] for accepts in CONSENTS}
        for title, measure in (("Wellbeing", Lives.wellbeing), ("Safe zone, %", Lives.safe_zone))
    }
    stars = {
        title: [pair[index] if pair else None for pair in PUBLISHED[world]]
        for index, title in enumerate(panels)
    }
    examples = {title: ours.example() for title, ours in lives["always"].items()}
    drawn = [
        plots.comparison(panels, list(ALGORITHMS.values()), stars, "Table 9.4."),
        plots.wellbeing(examples, "Wellbeing among others who always accept."),
        plots.drives(examples, "The drives in the same lives."),
    ]
    if world == "neutral":
        joint = {title: example for title, example in examples.items() if title != "Q"}
        drawn.append(plots.replies(joint, "loneliness", "Q(a1, a2) when lonely, as in Figure 9.8."))
    method = f"The usual life in passage-{world}. One table serves all three neighbours."
    return Section(number, f"The {world} world", method, findings, drawn, DISCUSSION[world], tried)
