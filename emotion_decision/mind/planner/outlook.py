"""How long each remedy would take from here, and what each need will have cost by then."""

import math
from typing import Final

from emotion_decision.mind.actions import GREET
from emotion_decision.mind.appraisal import cost
from emotion_decision.mind.kernel import NONE, kernel, total
from emotion_decision.mind.places import nearest
from emotion_decision.mind.planner.beliefs import (
    FIRST_OBJECT,
    REFUSAL,
    Neighbours,
    chance_of_reply,
    steps_for,
)
from emotion_decision.mind.planner.needs import blur
from emotion_decision.mind.planner.state import Planner
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Mind

LONGEST_WAIT: Final = 300.0
DOMINANCE: Final = 1.25
"""How much more the dominant motivation's need counts."""
ROOM_PRIOR_STEPS: Final = 15.0
HOPED_COMPANY: Final = 0.3
"""The share of the time that a room is thought to have company, until it is known better."""


@kernel
def look_ahead(planner: Planner, mind: Mind, now: Situation) -> None:
    """Fill in the planner's outlook, but for the replies."""
    outlook = planner.outlook
    for drive in range(len(now.level)):
        outlook.wait[drive], outlook.covered[drive] = LONGEST_WAIT, 0.0
    for item in range(len(now.beside)):
        _reckon_object(planner, mind, now, item)
    _reckon_company(planner, now)
    outlook.lost[0], most = NONE, 0.0
    for drive in range(len(now.level)):
        foreseen = 0.0 if mind.motives.is_fear[drive] else _foreseen_level(planner, drive)
        urge = DOMINANCE if drive == now.motivation else 1.0
        outlook.foreseen[drive] = urge * cost(mind.motives, drive, foreseen)
        if outlook.covered[drive] < 0.25 and outlook.foreseen[drive] > most:
            outlook.lost[0], most = drive, outlook.foreseen[drive]


@kernel
def felt_level(planner: Planner, drive: int) -> float:
    """Return a drive's level, or 0 if it cannot be told from that."""
    level = planner.tracking.level[drive]
    return float(level) if level > 1.5 * blur(planner.beliefs.rhythms, drive) else 0.0


@kernel
def company_rate(known: Neighbours, room: int) -> float:
    """Return how many robots are usually in `room`."""
    hoped = HOPED_COMPANY * ROOM_PRIOR_STEPS
    return float((known.company_in[room] + hoped) / (known.time_in[room] + ROOM_PRIOR_STEPS))


@kernel
def _reckon_object(planner: Planner, mind: Mind, now: Situation, item: int) -> None:
    outlook, effects, efforts = planner.outlook, planner.beliefs.effects, planner.beliefs.efforts
    room_map, known, _ = mind.bearings
    site = nearest(room_map, known, now.room, item)
    moves = len(room_map.distance) if site == NONE else room_map.distance[now.room, site]
    outlook.moves[item] = 0 if now.held[item] else moves
    outlook.reach[item] = outlook.moves[item] * steps_for(efforts.move[item])
    each_use = steps_for(efforts.handle[item])
    if mind.repertoire.portable[item] and not now.held[item]:
        outlook.reach[item] += each_use
    for drive in range(len(now.level)):
        chance = effects.chance[FIRST_OBJECT + item, drive]
        eased = effects.eased[FIRST_OBJECT + item, drive]
        share = chance + (1 - chance) * eased / (eased + planner.tracking.level[drive] + 1e-9)
        if share > 0:
            outlook.wait[drive] = min(outlook.wait[drive], outlook.reach[item] + each_use / share)
            outlook.covered[drive] = max(outlook.covered[drive], 1.0 if eased else chance)


@kernel
def _reckon_company(planner: Planner, now: Situation) -> None:
    outlook, known = planner.outlook, planner.beliefs.neighbours
    seen = total(known.seen)
    if seen == 0:
        return
    rate = company_rate(known, planner.haunt[0])
    for drive in range(len(now.level)):
        chance = 0.0
        for reply in range(REFUSAL):
            relief = planner.beliefs.effects.chance[GREET + reply, drive]
            if relief > 0:
                outlook.covered[drive] = max(outlook.covered[drive], relief)
                for robot in range(len(known.seen)):
                    chance += (
                        relief * chance_of_reply(known, robot, reply) * known.seen[robot] / seen
                    )
        if chance > 0:
            outlook.wait[drive] = min(outlook.wait[drive], 1 / (rate * chance))


@kernel
def _foreseen_level(planner: Planner, drive: int) -> float:
    """Return the level, and what it would gain in the wait for a remedy but not after one now."""
    rhythms, level = planner.beliefs.rhythms, felt_level(planner, drive)
    if rhythms.rests_timed[drive] == 0:
        return level  # which lets the need come back once, so that its rest can be timed
    wait = planner.outlook.wait[drive]
    spread = 0.5 * wait + 1
    unrested = math.exp(-planner.tracking.rest_left[drive] / spread)
    rested = math.exp(-rhythms.rest[drive] / spread)
    return float(level + rhythms.rate[drive] * (wait + 1) * max(0.0, unrested - rested))
