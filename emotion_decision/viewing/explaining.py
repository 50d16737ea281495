"""A choice, its rivals and its reason, by name."""

from typing import NamedTuple

import numpy as np

from emotion_decision.body.steps import Step
from emotion_decision.mind.actions import ACTIONS, GREET, Behaviour
from emotion_decision.mind.kernel import NONE, Floats
from emotion_decision.mind.options import behaviour_of
from emotion_decision.mind.state import Choice, Mind
from emotion_decision.scenario import Scenario

RUNNERS_UP = 3
RESERVE = "the battery reserve overrules"

_DOING = {
    "stay": "staying where it is",
    "explore": "exploring toward {room}",
    "use": "using the {target}",
    "take": "taking the {target}",
    "go_to": "heading for the {target}",
    "greet": "greeting {target}",
    "wait": "waiting for {target} to make a move",
    "hit": "hitting {target}",
    "steal": "stealing the {item} from {target}",
    "give": "giving the {item} to {target}",
}
_BECAUSE = {
    RESERVE: "because safety overrules: the battery is near its reserve",
    "best for ": "because that promises most for ",
    "best ahead of ": "to keep ahead of its need: ",
    "best with no need": "because it needs nothing, and that is worth most",
    "trying for ": "as an experiment, to find what helps with ",
    "trying ahead of ": "as an experiment, ahead of its need: ",
    "trying with no need": "as an experiment, while it needs nothing",
}


class Rated(NamedTuple):
    label: str
    value: float
    probability: float
    dread: float = 0.0  # what fear has taken off the value


class Explanation(NamedTuple):
    reason: str
    chosen: Rated
    runners_up: list[Rated]


def in_words(scenario: Scenario, behaviour: Behaviour) -> tuple[str, str, str]:
    """Return the action, its target and its item."""
    action, target, item = behaviour
    targets = scenario.robots if action >= GREET else scenario.objects
    return ACTIONS[action], [*targets, ""][target], [*scenario.objects, ""][item]


def explain(scenario: Scenario, mind: Mind, choice: Choice, level: Floats) -> Explanation:
    """The runners-up end with the option that fear has cut most, however low that leaves it."""
    options, count = mind.options, choice.option_count
    values, weights = options.value[:count], options.weight[:count]

    def rated(index: int) -> Rated:
        label = " ".join(filter(None, in_words(scenario, behaviour_of(options, index))))
        chance = weights[index] / weights.sum()
        return Rated(label, *map(float, (values[index], chance, options.dread[index])))

    ranking = np.argsort(-values, kind="stable").tolist()
    rivals = [index for index in ranking[: RUNNERS_UP + 1] if index != choice.option][:RUNNERS_UP]
    dreaded = int(options.dread[:count].argmax())
    if options.dread[dreaded] > 0 and dreaded not in (choice.option, *rivals):
        rivals.append(dreaded)

    motive = options.motive[choice.option]
    verb = "best" if values[choice.option] == values.max() and values.any() else "trying"
    if choice.on_reserve:
        reason = RESERVE
    elif motive == NONE:
        reason = f"{verb} with no need"
    else:
        reason = f"{verb} {'for' if level[motive] else 'ahead of'} {[*scenario.drives][motive]}"
    return Explanation(reason, rated(choice.option), list(map(rated, rivals)))


def sentence(step: Step, why: Explanation) -> str:
    doing = _DOING.get(step.action, "doing something else").format_map(vars(step))
    opening = next((start for start in _BECAUSE if why.reason.startswith(start)), None)
    because = why.reason.replace(opening, _BECAUSE[opening], 1) if opening else why.reason
    dreaded = max([why.chosen, *why.runners_up], key=lambda option: option.dread)
    fear = (
        f" Fear took {dreaded.dread:.2f} off “{dreaded.label}”." if dreaded.dread >= 0.005 else ""
    )
    return f"It is {doing}, {because}.{fear}"
