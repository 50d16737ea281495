"""How drives become motivations, and what they mean to this robot."""

from typing import Final, NamedTuple

from emotion_decision.mind.kernel import NONE, Flags, Floats, Ints, kernel

COMPANY: Final = -2
"""In `Motives.stimulus`: any other robot."""


class Motives(NamedTuple):
    weight: Floats
    activation: Floats
    stimulus: Ints  # an object, COMPANY or NONE
    incentive: Floats  # what the stimulus adds
    liking: Floats  # [drive, object]: learned incentives; has no columns if none are learned
    is_fear: Flags
    curvature: float  # of wellbeing


@kernel
def intensity(motives: Motives, level: Floats, drive: int, beside: Flags, company: bool) -> float:
    """Return one motivation's intensity: M = D + w, or 0 below the activation level [6.2, 6.3]."""
    if level[drive] < motives.activation[drive]:
        return 0.0
    stimulus, liked = motives.stimulus[drive], motives.liking.shape[1]
    present = (
        company if stimulus == COMPANY else stimulus != NONE and not liked and beside[stimulus]
    )
    incentive = motives.incentive[drive] if present else 0.0
    for item in range(liked):
        if beside[item]:
            incentive = max(incentive, motives.liking[drive, item])
    return float(level[drive] + incentive)


@kernel
def dominant_motivation(motives: Motives, level: Floats, beside: Flags, company: bool) -> int:
    """Return the drive whose motivation is most intense, or NONE."""
    dominant, strongest = NONE, 0.0
    for drive in range(len(level)):
        strength = intensity(motives, level, drive, beside, company)
        if strength > strongest:
            dominant, strongest = drive, strength
    return dominant
