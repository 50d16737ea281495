"""A choice, its rivals and its reason, by name."""

from typing import NamedTuple

import numpy as np

from emotion_decision.body.steps import Step
from emotion_decision.mind.kernel import NONE, Floats
from emotion_decision.mind.options import Options, behaviour_of
from emotion_decision.mind.state import Choice, Mind
from emotion_decision.rooms.naming import label
from emotion_decision.scenario import Scenario

RUNNERS_UP = 3
RESERVE = "the battery reserve overrules"
ROLE = "its role suggests it"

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
    ROLE: "because its role suggests it",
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


def explain(scenario: Scenario, mind: Mind, choice: Choice, level: Floats) -> Explanation:
    """The runners-up end with the option that fear has cut most, however low that leaves it."""
    options, count = mind.options, choice.option_count
    values, weights = options.value[:count], options.weight[:count]

    def rated(index: int) -> Rated:
        name, chance = label(scenario, behaviour_of(options, index)), weights[index] / weights.sum()
        return Rated(name, *map(float, (values[index], chance, options.dread[index])))

    ranking = np.argsort(-values, kind="stable").tolist()
    rivals = [index for index in ranking[: RUNNERS_UP + 1] if index != choice.option][:RUNNERS_UP]
    dreaded = int(options.dread[:count].argmax())
    if options.dread[dreaded] > 0 and dreaded not in (choice.option, *rivals):
        rivals.append(dreaded)

    motive = options.motive[choice.option]
    verb = "best" if values[choice.option] == values.max() and values.any() else "trying"
    if choice.on_reserve:
        reason = RESERVE
    elif _role_tipped_it(options, choice):
        reason = ROLE
    elif motive == NONE:
        reason = f"{verb} with no need"
    else:
        reason = f"{verb} {'for' if level[motive] else 'ahead of'} {[*scenario.drives][motive]}"
    return Explanation(reason, rated(choice.option), list(map(rated, rivals)))


def _role_tipped_it(options: Options, choice: Choice) -> bool:
    count, chosen = choice.option_count, choice.option
    own, favour = (options.value - options.favour)[:count], options.favour[:count]
    return bool(0 < favour[chosen] == favour.max() and own[chosen] <= np.delete(own, chosen).max())


def sentence(step: Step, why: Explanation) -> str:
    doing = _DOING.get(step.action, "doing something else").format_map(vars(step))
    opening = next((start for start in _BECAUSE if why.reason.startswith(start)), None)
    because = why.reason.replace(opening, _BECAUSE[opening], 1) if opening else why.reason
    dreaded = max([why.chosen, *why.runners_up], key=lambda option: option.dread)
    fear = (
        f" Fear took {dreaded.dread:.2f} off “{dreaded.label}”." if dreaded.dread >= 0.005 else ""
    )
    return f"It is {doing}, {because}.{fear}"
