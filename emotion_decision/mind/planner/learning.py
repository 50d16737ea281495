"""Turns each step into beliefs."""

from typing import Final

from emotion_decision.mind.actions import EXPLORE, GO_TO, GREET, STAY, TAKE, USE
from emotion_decision.mind.appraisal import cost
from emotion_decision.mind.feelings import startle
from emotion_decision.mind.influence import form_opinion, has_an_opinion
from emotion_decision.mind.kernel import NONE, kernel, total
from emotion_decision.mind.planner import needs
from emotion_decision.mind.planner.acquaintance import note_company, note_reply
from emotion_decision.mind.planner.beliefs import (
    FIRST_OBJECT,
    IN_NEED,
    MEAN_OF_THE_LAST,
    MISSED,
    RELIEVED,
    SATED,
    Effects,
    count_outcome,
    note_worst,
    remember_lately,
)
from emotion_decision.mind.planner.state import Planner
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import Choice, Mind

COINCIDENCE: Final = 0.03
"""Relief that is rarer than this is put down to noise."""


@kernel
def observe(planner: Planner, mind: Mind, choice: Choice, now: Situation) -> None:
    """Learn from the step that has just ended, in which the robot did `choice`."""
    tracking, rhythms = planner.tracking, planner.beliefs.rhythms
    if choice.option == NONE:
        for drive in range(len(now.level)):
            needs.start_over(tracking, drive, now.level[drive])
        return

    action, target, _ = choice.behaviour
    source = FIRST_OBJECT + target if action == USE and not now.failed else now.received.action
    for drive in range(len(now.level)):
        needs.pass_time(tracking, drive, now.steps)
        if mind.motives.is_fear[drive]:
            _note_fear(planner, drive, now)
        elif source == NONE:
            needs.follow(tracking, rhythms, drive, now.level[drive], now.steps, now.moves)
    felt, windfall = (0.0, 0.0) if source == NONE else _note_effect(planner, mind, source, now)
    if has_an_opinion(mind.influence, now.received):
        form_opinion(mind.influence, planner.motivation[0], now.received, windfall)
    planner.motivation[0] = now.motivation
    if action >= GREET and not now.failed:
        note_reply(planner, mind, choice, now, felt)
    _note_effort(planner, choice, now)
    note_company(planner, mind, now)


@kernel
def appetite_for(planner: Planner, source: int) -> int:
    """Return SATED if `source` is a remedy, and every need that it meets is at zero."""
    appetite = IN_NEED
    for drive in range(len(planner.tracking.level)):
        if planner.beliefs.effects.chance[source, drive] > 0.3:
            if planner.tracking.level[drive] > needs.blur(planner.beliefs.rhythms, drive):
                return IN_NEED
            appetite = SATED
    return appetite


@kernel
def _note_effect(planner: Planner, mind: Mind, source: int, now: Situation) -> tuple[float, float]:
    """Return the change of wellbeing from the harm that `source` did, and from all that it did."""
    effects, rhythms, tracking = planner.beliefs.effects, planner.beliefs.rhythms, planner.tracking
    appetite = appetite_for(planner, source) if source >= FIRST_OBJECT else IN_NEED
    effects.tried[source, appetite] += 1
    weight, felt, windfall = 1 / min(effects.tried[source, appetite], MEAN_OF_THE_LAST), 0.0, 0.0
    for drive in range(len(now.level)):
        if mind.motives.is_fear[drive]:
            continue
        before, after, unclear = tracking.level[drive], now.level[drive], needs.blur(rhythms, drive)
        growth = needs.expected_growth(rhythms, drive, now.steps, now.moves)
        expected = before + growth * tracking.growing[drive]
        change = after - expected if abs(after - expected) > 1.5 * (unclear + growth) else 0.0
        effects.harm[source, appetite, drive] += weight * (
            max(change, 0.0) - effects.harm[source, appetite, drive]
        )
        felt -= cost(mind.motives, drive, max(change, 0.0))
        windfall -= mind.motives.weight[drive] * change
        tracking.reading[drive] = after
        tracking.level[drive] = after if change or unclear < 2 * needs.RESOLUTION else expected
        tracking.floor[drive] += change
        if before > 1.5 * unclear:
            relieved = after <= unclear
            startle(mind.feelings, _count_relief(effects, source, drive, relieved, change))
            if relieved:
                needs.come_to_rest(tracking, rhythms, drive, 1.0, True)
        elif after <= unclear and effects.chance[source, drive] > 0:
            needs.come_to_rest(tracking, rhythms, drive, effects.chance[source, drive], False)
    note_worst(effects.worst, effects.calm, source, felt)
    return felt, windfall


@kernel
def _count_relief(
    effects: Effects, source: int, drive: int, relieved: bool, change: float
) -> float:
    count, recent = effects.relief, effects.recent_relief
    surprise = count_outcome(
        count[source, drive], recent[source, drive], effects.doubt[source], drive, int(relieved)
    )
    chance = count[source, drive, RELIEVED] / total(count[source, drive])
    effects.chance[source, drive] = chance if chance > COINCIDENCE else 0.0
    if not relieved:
        weight = 1 / min(max(count[source, drive, MISSED], 1), 10)
        effects.eased[source, drive] += weight * (max(-change, 0.0) - effects.eased[source, drive])
    return surprise


@kernel
def _note_fear(planner: Planner, drive: int, now: Situation) -> None:
    """Fear comes and goes with company, so all that can end it is staying or leaving."""
    if planner.tracking.level[drive] > 0 and not now.failed:
        source, ended = EXPLORE if now.moves > 0.4 else STAY, now.level[drive] == 0
        _count_relief(planner.beliefs.effects, source + planner.cornered[0], drive, ended, 0.0)
    planner.tracking.level[drive] = now.level[drive]


@kernel
def _note_effort(planner: Planner, choice: Choice, now: Situation) -> None:
    action, target, _ = choice.behaviour
    if action in (USE, TAKE):
        effort = planner.beliefs.efforts.handle[target]
    elif action in (GO_TO, EXPLORE):
        effort = planner.beliefs.efforts.move[target]
    else:
        return
    remember_lately(effort, now.steps, not now.failed)
    if now.failed and action == EXPLORE and choice.heading != NONE:
        planner.beliefs.neighbours.time_in[choice.heading] += 0.1  # a few such, and it is given up
