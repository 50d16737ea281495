"""What a learner must do. Each function goes by the type of its first argument."""

from typing import Any

from emotion_decision.mind.kernel import by_learner
from emotion_decision.mind.planner import acquaintance, choosing, learning
from emotion_decision.mind.planner.state import Planner
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Choice, Mind, Spirit
from emotion_decision.mind.thesis import learner as thesis


@by_learner({Planner: learning.observe})
def observe(learner: Any, mind: Mind, choice: Choice, now: Situation) -> None:
    """Take in every step."""


@by_learner({thesis.Tables: thesis.learn})
def learn(learner: Any, mind: Mind, choice: Choice, now: Situation, count: int, age: int) -> None:
    """Take in a behaviour that has ended. `mind.options` holds the `count` that are open now."""


@by_learner({Planner: choosing.select, thesis.Tables: thesis.select})
def select(learner: Any, mind: Mind, now: Situation, count: int, spirit: Spirit) -> int:
    """Value the options, and return the one to take."""
    raise NotImplementedError


@by_learner({thesis.Tables: thesis.begin})
def begin(learner: Any, mind: Mind, choice: Choice, now: Situation) -> None:
    """Hear what is being done, which the battery reserve may have decided."""


@by_learner({Planner: acquaintance.heed, thesis.Tables: thesis.heed})
def heed(learner: Any, mind: Mind, robot: int, action: int, opinion: float, age: int) -> None:
    """Take in what `robot` thought of an action, as it received it."""


@by_learner({})
def advise(adviser: Any, mind: Mind, now: Situation, count: int, age: int) -> None:
    """Set the options' favour."""
