"""What the planner believes. All of it starts at zero, and comes from experience.

A source is anything that can change a drive: staying, leaving a room, each action as it is
received, or the use of an object.
"""

import math
from typing import Final, NamedTuple

from emotion_decision.mind.actions import ACTIONS, GREET
from emotion_decision.mind.kernel import Floats, kernel, total

CORNERED: Final = len(ACTIONS)
PLAIN_SOURCES: Final = (*ACTIONS, "stay in a dead end", "leave a dead end")
FIRST_OBJECT: Final = len(PLAIN_SOURCES)
"""An action is its own source, with `explore` standing for any move. Staying and leaving work
differently in a dead end, and have `CORNERED` added there. The objects follow."""

REPLIES: Final = len(ACTIONS) - GREET + 1
REFUSAL: Final = REPLIES - 1
REFUSED: Final = "refuse"
MISSED, RELIEVED = range(2)
IN_NEED, SATED = range(2)

GREAT_NEED: Final = 5.0
"""Hope is for no more need than this, or a need with no remedy would starve the rest."""

MEAN_OF_THE_LAST: Final = 100
TRIALS_TO_CALM: Final = 80
LATE_WEIGHT: Final = 0.05
RECENT_WEIGHT: Final = 0.12
LEAST_PAST: Final = 3.0
PROOF_OF_CHANGE: Final = 6.0
"""The log of how much better recent outcomes must be explained by themselves than by the past."""


class Effects(NamedTuple):
    relief: Floats  # counted when the need could be felt
    chance: Floats  # of relief, by those counts
    recent_relief: Floats
    doubt: Floats
    eased: Floats  # the mean fall, when it did not fall to zero
    tried: Floats
    harm: Floats  # the mean rise
    worst: Floats  # the worst change of wellbeing that is still feared
    calm: Floats  # how far that fear has faded, up to 1


class Rhythms(NamedTuple):
    """How each need comes back."""

    growth_sums: Floats  # for the least-squares fit of the next two
    rate: Floats
    per_move: Floats
    rest: Floats  # the satisfaction time
    rests_timed: Floats
    noise: Floats  # the standard deviation of a reading


class Neighbours(NamedTuple):
    replies: Floats
    recent_replies: Floats
    doubt: Floats
    by_action: Floats
    afterwards: Floats  # the next request was refused, or accepted
    esteem: Floats  # what it has lately thought of each action, times beta
    seen: Floats  # steps in its company
    worst: Floats
    calm: Floats
    time_in: Floats
    company_in: Floats  # steps in company there, by how welcome it was


class Efforts(NamedTuple):
    """Time spent and successes, in each pair of elements, with the past fading."""

    move: Floats  # toward it; the last row is for any other move
    handle: Floats  # taking or using it


class Beliefs(NamedTuple):
    effects: Effects
    rhythms: Rhythms
    neighbours: Neighbours
    efforts: Efforts


AXES: Final = {
    "effects": {
        **dict.fromkeys(("relief", "recent_relief"), "source drive outcome"),
        **dict.fromkeys(("chance", "doubt", "eased"), "source drive"),
        **dict.fromkeys(("worst", "calm"), "source"),
        "tried": "source appetite",
        "harm": "source appetite drive",
    },
    "rhythms": {
        **dict.fromkeys(("rate", "per_move", "rest", "rests_timed", "noise"), "drive"),
        "growth_sums": "drive product",
    },
    "neighbours": {
        **dict.fromkeys(("replies", "recent_replies"), "robot reply"),
        **dict.fromkeys(("doubt", "seen", "worst", "calm"), "robot"),
        **dict.fromkeys(("time_in", "company_in"), "room"),
        "by_action": "robot action reply",
        "esteem": "robot action",
        "afterwards": "action answer",
    },
    "efforts": {"move": "destination effort", "handle": "object effort"},
}
"""What each array is indexed by, so that it can be built and saved by name."""

FIXED_AXES: Final = {
    "action": ACTIONS[GREET:],
    "reply": (*ACTIONS[GREET:], REFUSED),
    "answer": ("refused", "accepted"),
    "appetite": ("in need", "sated"),
    "outcome": ("missed", "relieved"),
    "effort": ("steps", "successes"),
    "product": ("steps steps", "steps moves", "moves moves", "steps change", "moves change"),
}


@kernel
def count_outcome(count: Floats, recent: Floats, doubt: Floats, at: int, outcome: int) -> float:
    """Count an outcome, and start afresh if recent ones prove that the world has changed.

    Returns how surprising it was, from 0 to 1.
    """
    lately, earlier = total(recent), max(0.0, total(count) - total(recent))
    expected = (max(0.0, count[outcome] - recent[outcome]) + 0.1) / (earlier + 0.1 * len(count))
    if earlier >= LEAST_PAST:
        likelihood = (recent[outcome] + 2 * expected) / (lately + 2)
        doubt[at] = max(0.0, doubt[at] + math.log(likelihood / expected))
    changed = doubt[at] > PROOF_OF_CHANGE
    for index in range(len(count)):
        if changed:  # what the past does not explain is all that is known of the new world
            explained = lately * max(0.0, count[index] - recent[index]) / earlier
            count[index] = recent[index] = max(0.0, recent[index] - explained)
        recent[index] *= 1 - RECENT_WEIGHT
    count[outcome] += 1
    recent[outcome] += 1
    if changed:
        doubt[at] = 0.0
        return 1.0
    return max(0.0, 1 - 10 * expected) if earlier >= LEAST_PAST else 0.0


@kernel
def hope_of_relief(effects: Effects, source: int, drive: int) -> float:
    """Return the chance that is allowed for what has hardly been tried. It never quite ends."""
    count = effects.relief[source, drive]
    tries = 1 + count[MISSED] + count[RELIEVED]
    return float(0.5 / (tries * tries))


@kernel
def chance_of_reply(neighbours: Neighbours, robot: int, reply: int) -> float:
    count = neighbours.replies[robot]
    return float((count[reply] + 1 / REPLIES) / (total(count) + 1))


@kernel
def steps_for(effort: Floats) -> float:
    """Return how long one success takes, failures included."""
    return float((effort[0] + 0.2) / (effort[1] + 0.2))


@kernel
def note_worst(worst: Floats, calm: Floats, index: int, felt: float) -> None:
    """Keep the worst change of wellbeing, until enough better ones have followed it."""
    if felt < worst[index] / 2:
        worst[index], calm[index] = min(worst[index], felt), 0.0
    else:
        calm_down(worst, calm, index, 1 / TRIALS_TO_CALM)


@kernel
def calm_down(worst: Floats, calm: Floats, index: int, by: float) -> None:
    calm[index] += by
    if calm[index] >= 1:
        worst[index], calm[index] = 0.0, 0.0


@kernel
def remember_lately(sums: Floats, first: float, second: float) -> None:
    sums[0] += first - LATE_WEIGHT * sums[0]
    sums[1] += second - LATE_WEIGHT * sums[1]
