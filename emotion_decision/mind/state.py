"""Everything that a mind holds."""

from typing import Any, Final, NamedTuple

import numpy as np

from emotion_decision.mind.actions import STAY, Behaviour
from emotion_decision.mind.bearings import Bearings
from emotion_decision.mind.fear import Caution
from emotion_decision.mind.kernel import NONE, Flags
from emotion_decision.mind.options import Options, Repertoire
from emotion_decision.mind.reserve import Power


class Mind(NamedTuple):
    """What the robot knows. It is told nothing of what objects and other robots do."""

    learner: Any
    bearings: Bearings
    repertoire: Repertoire
    power: Power
    caution: Caution
    feared: Flags  # [robot]
    options: Options
    rng: np.random.Generator


class Choice(NamedTuple):
    """The behaviour under way, and how things stood when it was chosen."""

    behaviour: Behaviour
    age: int
    on_reserve: bool  # made by the battery reserve
    option: int  # its index in `Mind.options`, or NONE
    option_count: int
    motivation: int
    reward_total: float
    fear: float


NO_CHOICE: Final = Choice(Behaviour(STAY, NONE, NONE), 0, False, NONE, 0, NONE, 0.0, 0.0)
"""Where a life starts, and what takes the place of a choice whose reward is unknown."""
