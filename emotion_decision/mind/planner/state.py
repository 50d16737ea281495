"""Everything that the planner holds."""

from typing import NamedTuple

from emotion_decision.mind.kernel import Floats, Ints
from emotion_decision.mind.planner.beliefs import Beliefs
from emotion_decision.mind.planner.needs import Tracking


class Outlook(NamedTuple):
    """Worked out anew for each decision."""

    reach: Floats  # [object]: steps until it is at hand
    moves: Floats  # [object]: on the way
    wait: Floats  # [drive]: steps until its quickest remedy would have worked
    covered: Floats  # [drive]: the best chance of relief from anything within reach
    foreseen: Floats  # [drive]: the wellbeing that satisfying it would save
    lost: Ints  # one element: the greatest need with no known remedy, or NONE
    relief: Floats  # [reply]
    harm: Floats  # [reply]
    gains: Floats  # of one robot's replies
    motive: Ints  # [reply]: the drive that it serves most


class Planner(NamedTuple):
    beliefs: Beliefs
    tracking: Tracking
    outlook: Outlook
    motivation: Ints  # one element: the dominant one a step ago
    cornered: Ints  # one element: CORNERED if the last choice was made in a dead end, else 0
    unfaded: Floats  # one element: steps since what is known of the others last faded
    alone: Floats  # one element: steps since it last had company
    welcome: Floats  # [robot]: what its company is worth, against the usual
    haunt: Ints  # one element: the room where good company is found most
    last_done: Ints  # [robot]: the action, if it has not been asked since; else NONE
    algorithm: Ints  # [robot]: how its replies are weighed
