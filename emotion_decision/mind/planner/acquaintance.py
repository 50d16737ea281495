"""Learns how other robots reply, where they are found, and whom to fear."""

import math
from typing import Final

from emotion_decision.mind.actions import GREET
from emotion_decision.mind.fear import Caution, is_dangerous
from emotion_decision.mind.feelings import startle
from emotion_decision.mind.kernel import NONE, Flags, Floats, kernel, total
from emotion_decision.mind.planner.beliefs import (
    GREAT_NEED,
    MEAN_OF_THE_LAST,
    MISSED,
    REFUSAL,
    REPLIES,
    Neighbours,
    calm_down,
    chance_of_reply,
    count_outcome,
    note_worst,
    remember_lately,
)
from emotion_decision.mind.planner.state import Planner
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Choice, Mind

ESTEEM_WEIGHT: Final = 0.2
STEPS_TO_RETRY: Final = 60
STEPS_TO_CALM: Final = 8000
"""A feared robot is avoided, so only time can win it another chance."""
ACQUAINTANCE_STEPS: Final = 4000
"""How long what was learned of other robots and their haunts lasts."""


@kernel
def note_reply(planner: Planner, mind: Mind, choice: Choice, now: Situation, felt: float) -> None:
    known, (action, robot, _) = planner.beliefs.neighbours, choice.behaviour
    reply = REFUSAL if now.received.action == NONE else now.received.action - GREET
    replies, surprise = known.replies[robot], 0.0
    if reply == REFUSAL:  # refusals come in runs, which prove no change
        replies[REFUSAL] += 1
    else:
        given, before = replies[:REFUSAL], total(replies[:REFUSAL])
        surprise = count_outcome(
            given, known.recent_replies[robot, :REFUSAL], known.doubt, robot, reply
        )
        replies[REFUSAL] *= total(given) / (before + 1)
    startle(mind.feelings, surprise)
    for own in range(known.by_action.shape[1]):
        for index in range(known.by_action.shape[2]):
            known.by_action[robot, own, index] *= 0.0 if surprise == 1 else 1 - 1 / MEAN_OF_THE_LAST
    if planner.last_done[robot] != NONE:
        remember_lately(
            known.afterwards[planner.last_done[robot] - GREET], reply == REFUSAL, reply != REFUSAL
        )
    planner.last_done[robot] = NONE if reply == REFUSAL else action
    if reply != REFUSAL:
        known.by_action[robot, action - GREET, reply] += 1
        note_worst(known.worst, known.calm, robot, felt)


@kernel
def heed(planner: Planner, mind: Mind, robot: int, action: int, opinion: float, _age: int) -> None:
    esteem = planner.beliefs.neighbours.esteem[robot]
    heard = mind.influence.weight[robot] * opinion
    esteem[action - GREET] += ESTEEM_WEIGHT * (heard - esteem[action - GREET])


@kernel
def note_company(planner: Planner, mind: Mind, now: Situation) -> None:
    known, room = planner.beliefs.neighbours, now.room
    kept = max(0.0, 1 - now.steps / ACQUAINTANCE_STEPS)
    known.time_in[room] = kept * known.time_in[room] + max(now.steps, 0.5)
    known.company_in[room] *= kept
    planner.alone[0] += now.steps
    for robot in range(len(now.company)):
        if now.company[robot]:
            planner.alone[0] = 0.0
            known.seen[robot] += now.steps
            known.company_in[room] += now.steps * planner.welcome[robot]
    planner.unfaded[0] += now.steps
    if planner.unfaded[0] >= 20:
        _fade(known, planner.unfaded[0])
        _judge_welcome(known, planner.beliefs.effects.chance, planner.welcome)
        _doubt_failures(planner, planner.unfaded[0])
        planner.unfaded[0] = 0.0
    judge_company(known, mind.caution, mind.feared)


@kernel
def judge_company(known: Neighbours, caution: Caution, feared: Flags) -> None:
    for robot in range(len(feared)):
        feared[robot] = is_dangerous(caution, known.worst[robot])


@kernel
def _doubt_failures(planner: Planner, steps: float) -> None:
    """While a great need has no remedy, what failed before comes to deserve another try."""
    relief, drive = planner.beliefs.effects.relief, planner.outlook.lost[0]
    if drive != NONE and planner.tracking.level[drive] > GREAT_NEED:
        for source in range(len(relief)):
            relief[source, drive, MISSED] *= math.exp(-steps / STEPS_TO_RETRY)


@kernel
def _fade(known: Neighbours, steps: float) -> None:
    kept = math.exp(-steps / ACQUAINTANCE_STEPS)
    for robot in range(len(known.seen)):
        known.seen[robot] *= kept
        for reply in range(REPLIES):
            known.replies[robot, reply] *= kept
        for action in range(known.esteem.shape[1]):
            known.esteem[robot, action] *= kept
        calm_down(known.worst, known.calm, robot, steps / STEPS_TO_CALM)


@kernel
def _judge_welcome(known: Neighbours, chance_of_relief: Floats, welcome: Floats) -> None:
    usual, seen = 1e-9, 1e-9
    for robot in range(len(welcome)):
        welcome[robot] = 0.01
        for reply in range(REFUSAL):
            relief = total(chance_of_relief[GREET + reply])
            welcome[robot] += relief * chance_of_reply(known, robot, reply)
        usual, seen = usual + known.seen[robot] * welcome[robot], seen + known.seen[robot]
    for robot in range(len(welcome)):
        welcome[robot] = min(3.0, welcome[robot] * seen / usual)
