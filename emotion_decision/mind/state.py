"""Everything that a mind holds."""

from typing import Any, Final, NamedTuple

import numpy as np

from emotion_decision.mind.actions import STAY, Behaviour
from emotion_decision.mind.bearings import Bearings
from emotion_decision.mind.fear import Caution
from emotion_decision.mind.feelings import Feelings
from emotion_decision.mind.influence import Influence
from emotion_decision.mind.kernel import NONE, Flags, kernel
from emotion_decision.mind.motivation import Motives
from emotion_decision.mind.options import Options, Repertoire
from emotion_decision.mind.reserve import Power


class Mind(NamedTuple):
    """What the robot knows. It is told nothing of what objects and other robots do."""

    learner: Any
    steadfast: bool  # a trip or a search is one choice
    motives: Motives
    feelings: Feelings
    bearings: Bearings
    repertoire: Repertoire
    power: Power
    caution: Caution
    feared: Flags  # [robot]
    influence: Influence
    adviser: Any  # a role that favours some options, or None
    options: Options
    rng: np.random.Generator


class Spirit(NamedTuple):
    """The frame of mind in which a choice is made."""

    age: int
    caution: Caution
    exploration: float  # a factor on the learner's own


class Choice(NamedTuple):
    """The behaviour under way, and how things stood when it was chosen."""

    behaviour: Behaviour
    heading: int  # the room that exploring makes for, or NONE
    room: int  # in which its next step ends
    age: int
    on_reserve: bool  # made by the battery reserve
    option: int  # its index in `Mind.options`, or NONE
    option_count: int
    reward_total: float
    fear: float


NO_CHOICE: Final = Choice(Behaviour(STAY, NONE, NONE), NONE, NONE, 0, False, NONE, 0, 0.0, 0.0)
"""Where a life starts, and what takes the place of a choice whose reward is unknown."""


@kernel
def with_room(choice: Choice, room: int) -> Choice:
    """Numba has no `_replace`."""
    return Choice(choice.behaviour, choice.heading, room, *choice[3:])
