"""What can be found wrong with a run before any of it starts."""

from emotion_decision.body.places import Place, build_place
from emotion_decision.profile import Profile
from emotion_decision.scenario import BUILT_IN_LEARNERS, Scenario


def check_learner(scenario: Scenario) -> None:
    if scenario.learning.learner not in BUILT_IN_LEARNERS:  # importing the mind takes a while
        from emotion_decision.rooms import plugins

        plugins.find(scenario)


def check_fit(scenario: Scenario, profile: Profile, navigator: str = "") -> Place:
    """Require a place that this robot can get around in, and a learner and steering that load."""
    check_learner(scenario)
    if navigator or profile.navigator != "builtin":
        from emotion_decision.body.learned.navigator import steering_for

        steering_for(profile, navigator)
    place = build_place(scenario)
    place.longest_move(profile.radius)
    return place
