"""Named personalities: factors on the weights of some kinds of drive, and a daring."""

from dataclasses import replace
from typing import NamedTuple

from emotion_decision.scenario.description import COMPANY, Drive


class Personality(NamedTuple):
    daring: float = 1.0
    fear: float = 1.0
    company: float = 1.0

    def shape(self, drive: Drive) -> Drive:
        factor = self.fear if drive.danger else 1.0
        factor *= self.company if drive.stimulus == COMPANY else 1.0
        return replace(drive, weight=drive.weight * factor)


PERSONALITIES = {
    "plain": Personality(),
    "bold": Personality(fear=0.2),
    "timid": Personality(daring=0.5, fear=2),
    "sociable": Personality(company=3),
    "loner": Personality(company=0.2),
}
