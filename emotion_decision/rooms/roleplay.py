"""A role in a mind: as a bias on a learner, or with no learner at all."""

import math
from functools import cache
from itertools import compress

import numpy as np

from emotion_decision.documents.spreadsheet import word
from emotion_decision.mind import learners
from emotion_decision.mind.actions import ACTIONS, EXPLORE, GO_TO, GREET, STAY, TAKE, USE, Behaviour
from emotion_decision.mind.kernel import NONE, draw
from emotion_decision.mind.options import open_behaviours
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Mind, Spirit
from emotion_decision.roles import Role
from emotion_decision.roles.cues import NOTHING, SERVE, Scene, cues
from emotion_decision.rooms.naming import in_words
from emotion_decision.scenario import MAIN_ROBOT, Scenario


class Adviser:
    """It favours each option by the chance that the role decides on it, less and less with age."""

    def __init__(self, scenario: Scenario, role: Role, weight: float, steps: float) -> None:
        self.steps = steps
        self._scenario, self._role, self._weight, self._cast = scenario, role, weight, scenario.cast

    def advise(self, mind: Mind, now: Situation, count: int, age: int) -> None:
        favour = mind.options.favour
        favour[:] = 0.0
        if age >= self.steps:
            return
        options = open_behaviours(mind.options, count)
        chances = self._role.chances(cues(self._cast, self._scene(now)))
        for index, option in enumerate(options):
            # With a choice of partners, it turns to the one that has just asked.
            passed_over = now.asked_by not in (NONE, option.target) and now.company[now.asked_by]
            names = _decisions_for(in_words(self._scenario, option))
            favour[index] = sum(
                chances.get(name, 0.0)
                for name in names[bool(passed_over and option.action >= GREET) :]
            )
        favour[_serving(mind, now, options)] += chances.get(SERVE, 0.0)
        favour *= self._weight * (1 - age / self.steps)

    def _scene(self, now: Situation) -> Scene:
        scenario = self._scenario
        return Scene(
            room=[*scenario.rooms][now.room],
            motivation=[*scenario.drives, NOTHING][now.motivation],
            wellbeing=now.wellbeing,
            fear=now.fear,
            charge=now.charge,
            received=[*ACTIONS, ""][now.received.action],
            asked=now.asked_by != NONE,
            levels=dict(zip(scenario.drives, now.level.tolist(), strict=True)),
            beside=[*compress(scenario.objects, now.beside)],
            held=[*compress(scenario.objects, now.held)],
            company=[*compress(scenario.robots, now.company)],
        )


class Follower:
    """In place of a learner. It takes the open option that its role favours most."""

    def select(self, mind: Mind, now: Situation, count: int, _: Spirit) -> int:
        options, favour = mind.options, mind.options.favour[:count]
        options.value[:count], options.motive[:count] = favour, now.motivation
        options.weight[:count] = (
            favour == favour.max() if favour.any() else np.arange(count) == STAY
        )
        return draw(options.weight[:count], mind.rng)


def adviser_for(scenario: Scenario, robot: str) -> Adviser | None:
    learning, other = scenario.learning, scenario.others.get(robot)
    if (role := other.role if other else learning.role) is None:
        return None
    if follows_a_role(scenario, robot):
        return Adviser(scenario, role, 1.0, math.inf)
    return Adviser(scenario, role, learning.role_weight, learning.role_steps)


def follows_a_role(scenario: Scenario, robot: str) -> bool:
    return robot != MAIN_ROBOT and not scenario.others[robot].learns


@cache
def _decisions_for(words: tuple[str, ...]) -> list[str]:
    """Such as `give`, `give pip` and `give pip ball`."""
    said = list(filter(None, words))
    return [word(" ".join(said[:length])) for length in range(1, len(said) + 1)]


def _serving(mind: Mind, now: Situation, options: list[Behaviour]) -> int:
    """Return the option that leads on toward the stimulus of the highest drive with an object."""
    stimulus = mind.motives.stimulus
    if (levels := np.where(stimulus >= 0, now.level, 0.0)).max() == 0:
        return STAY
    steps = (Behaviour(action, stimulus[levels.argmax()], NONE) for action in (USE, TAKE, GO_TO))
    return next((options.index(step) for step in steps if step in options), EXPLORE)


learners.advise.register(Adviser, Adviser.advise)
learners.select.register(Follower, Follower.select)
