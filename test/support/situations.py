from pathlib import Path

import numpy as np

from emotion_decision.mind.actions import NO_REPLY, Behaviour
from emotion_decision.mind.kernel import NONE
from emotion_decision.mind.situation import Situation
from emotion_decision.mind.state import NO_CHOICE
from emotion_decision.rooms.building import flags
from emotion_decision.scenario import load_scenario

GREEDY = f"{Path(__file__).parents[2]}/examples/greedy_learner.py:Greedy"
THESIS = {"learning.learner": "thesis"}
MIXED = load_scenario("passage-mixed", THESIS)


def situation(room, beside=(), held=(), company=(), scenario=MIXED, **rest):
    usual = {
        "motivation": NONE,
        "received": NO_REPLY,
        "wellbeing": 100.0,
        "fear": 0.0,
        "reward_total": 0.0,
        "charge": 1.0,
        "charge_gain": 0.0,
        "level": np.zeros(len(scenario.drives)),
        "asked_by": NONE,
        "steps": 1.0,
        "moves": 0.0,
        "failed": False,
    }
    return Situation(
        list(scenario.rooms).index(room),
        flags(scenario.objects, beside),
        flags(scenario.objects, held),
        flags(scenario.robots, company),
        **usual | rest,
    )


def doing(action, target=NONE, **fields):
    return NO_CHOICE._replace(behaviour=Behaviour(action, target, NONE), **fields)
