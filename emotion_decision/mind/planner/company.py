"""What it is worth to ask each robot that is here, and to wait or look for one that is not."""

from typing import Final

from emotion_decision.mind.actions import EXPLORE, GO_TO, GREET, STAY
from emotion_decision.mind.fear import with_fear
from emotion_decision.mind.feelings import grudge
from emotion_decision.mind.kernel import NONE, any_of, kernel, total
from emotion_decision.mind.motivation import Motives
from emotion_decision.mind.planner.beliefs import (
    GREAT_NEED,
    REFUSAL,
    REPLIES,
    chance_of_reply,
    steps_for,
)
from emotion_decision.mind.planner.outlook import company_rate
from emotion_decision.mind.planner.prospects import (
    CONTENTMENT,
    net_gain,
    offer,
    prospect,
    share_of_errand,
)
from emotion_decision.mind.planner.state import Planner
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Mind, Spirit
from emotion_decision.mind.thesis.social import PLAIN_Q, action_value

POLITENESS: Final = (1.0, 0.75, 0.25, 0.25, 0.5)
"""Factors on greet, wait, hit, steal and give: anything but a greeting must prove itself."""
COOLNESS: Final = 0.7
"""A further one on greeting a robot that mostly does harm."""
COURTESY: Final = 0.5
"""The value of answering a harmless robot that has just asked, and will likely ask again."""
ACTION_PRIOR: Final = 20.0
"""How many replies to an action count as much as all that a robot has replied to any."""
ASKING: Final = 100.0
"""After this many requests, a robot is half as promising for a need with no known remedy."""
ROAMING: Final = 0.8
"""The share of the robots that one would meet by visiting every room once."""


@kernel
def value_company(planner: Planner, mind: Mind, now: Situation, count: int, spirit: Spirit) -> None:
    options, known = mind.options, planner.beliefs.neighbours
    _value_replies(planner, mind.motives, False, spirit.exploration)
    gain, seen, motive = 0.0, 1e-9, NONE
    for robot in range(len(now.company)):
        seen += known.seen[robot]
        if known.seen[robot] > 0 and not (mind.feared[robot] and any_of(mind.motives.is_fear)):
            own, its_motive = _meeting(planner, robot, NONE)
            if own > 0:
                gain, motive = gain + own * known.seen[robot], its_motive
    if options.action[count - 1] >= GREET:
        _value_replies(planner, mind.motives, True, spirit.exploration)
    for index in range(count):
        action, robot = options.action[index], options.target[index]
        if action >= GREET:
            usual, options.motive[index] = _meeting(planner, robot, action)
            if robot == now.asked_by and usual >= 0:
                usual = max(usual, COURTESY)
            usual *= _manner(planner, robot, action) if usual > 0 else 1.0
            value = with_fear(spirit.caution, usual, known.worst[robot])
            options.dread[index] = usual - value
            esteem = known.esteem[robot, action - GREET]
            options.value[index] = value + esteem - grudge(mind.feelings, action, robot)
    if gain > 0:
        _value_waiting(planner, mind, now, count, gain / seen, motive)


@kernel
def _value_replies(planner: Planner, motives: Motives, at_hand: bool, hopefulness: float) -> None:
    outlook = planner.outlook
    for reply in range(REFUSAL):
        promise = prospect(planner, motives, GREET + reply, at_hand, 0.0, hopefulness)
        outlook.relief[reply], outlook.harm[reply], outlook.motive[reply] = promise


@kernel
def _meeting(planner: Planner, robot: int, action: int) -> tuple[float, int]:
    """Return the gain from doing `action`, or any action, to `robot`, and the need it serves."""
    known, outlook = planner.beliefs.neighbours, planner.outlook
    asked, accepts = total(known.replies[robot]), 1 - chance_of_reply(known, robot, REFUSAL)
    tries = 0.0 if action == NONE else total(known.by_action[robot, action - GREET])
    relief, harm, most, motive = 0.0, 0.0, 0.0, NONE
    for reply in range(REFUSAL):
        chance = chance_of_reply(known, robot, reply)
        if tries > 0:
            own = accepts * known.by_action[robot, action - GREET, reply]
            chance = (own + ACTION_PRIOR * chance) / (tries + ACTION_PRIOR)
        relief, harm = relief + chance * outlook.relief[reply], harm + chance * outlook.harm[reply]
        if chance * outlook.relief[reply] > most:
            most, motive = chance * outlook.relief[reply], outlook.motive[reply]
    if action != NONE and outlook.lost[0] != NONE:
        motive = outlook.lost[0]
        relief += 0.1 * ASKING / (ASKING + asked) * min(outlook.foreseen[motive], GREAT_NEED)
    if planner.algorithm[robot] != PLAIN_Q and asked > REPLIES:
        return _by_algorithm(planner, robot, motive), motive
    return net_gain(planner, relief, harm, motive), motive


@kernel
def _by_algorithm(planner: Planner, robot: int, motive: int) -> float:
    """Return the best, the worst or the plain mean of the replies that `robot` has given."""
    outlook, count = planner.outlook, 0
    for reply in range(REFUSAL):
        if planner.beliefs.neighbours.replies[robot, reply] > 0.5:
            relief, harm = outlook.relief[reply], outlook.harm[reply]
            outlook.gains[count], count = net_gain(planner, relief, harm, motive), count + 1
    return action_value(planner.algorithm[robot], outlook.gains[:count]) if count else 0.0


@kernel
def _manner(planner: Planner, robot: int, action: int) -> float:
    """Return a factor for how `action` will be taken. If this meeting fails, there is the next."""
    known, helps, hurts = planner.beliefs.neighbours, 0.0, 0.0
    accepts = 1 - chance_of_reply(known, robot, REFUSAL)
    for reply in range(REFUSAL):
        chance = chance_of_reply(known, robot, reply) / accepts
        helps += chance * min(1.0, total(planner.beliefs.effects.chance[GREET + reply]))
        hurts += chance * (planner.outlook.harm[reply] > 1)
    refused, accepted = known.afterwards[action - GREET]
    welcome_again = 0.1 + 0.9 * (accepted + 1) / (refused + accepted + 1)
    if action == GREET and accepts > 0.6 and helps + hurts < 0.03:
        return 1.0  # two that only wait for each other need somebody to begin
    coolness = COOLNESS if action == GREET and hurts > 5 * helps + 0.1 else 1.0
    return float((helps + (1 - helps) * welcome_again) * POLITENESS[action - GREET] * coolness)


@kernel
def _value_waiting(
    planner: Planner, mind: Mind, now: Situation, count: int, gain: float, motive: int
) -> None:
    """Value waiting for company here, waiting where it is found most, and roaming."""
    known, haunt, options = planner.beliefs.neighbours, planner.haunt, mind.options
    # A glance at one other room in each step finds the best soon enough, however many there are.
    for room in (now.room, int(mind.rng.random() * len(known.time_in))):
        if company_rate(known, room) > 1.1 * company_rate(known, haunt[0]):
            haunt[0] = room

    here = gain * _meeting_rate(planner, now.room)
    for index in range(count):
        in_place = options.action[index] not in (STAY, EXPLORE, GO_TO)
        if in_place and options.value[index] > CONTENTMENT:
            options.value[index] += here  # whatever is done without leaving is waiting too
    offer(options, STAY, here, motive, NONE)

    slowness = steps_for(planner.beliefs.efforts.move[NONE])
    if haunt[0] != now.room:
        way = mind.bearings.room_map.distance[now.room, haunt[0]] * slowness
        steps = way * share_of_errand(planner, gain, motive) + 1 / _meeting_rate(planner, haunt[0])
        offer(options, EXPLORE, gain / steps, motive, haunt[0])
    roaming = ROAMING * (len(now.company) - 1) / (len(known.time_in) * slowness)
    offer(options, EXPLORE, gain * min(roaming, 0.5), motive, NONE)


@kernel
def _meeting_rate(planner: Planner, room: int) -> float:
    """Company comes in runs, so the longer nobody has come, the less likely anyone will."""
    rate = min(1.0, company_rate(planner.beliefs.neighbours, room))
    return float(rate / (1 + rate * planner.alone[0] / 3))
