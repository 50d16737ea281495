"""What can be found wrong with a run before any of it starts."""

from emotion_decision.body.learned.navigator import steering_for
from emotion_decision.body.places import Place, build_place
from emotion_decision.profile import Profile
from emotion_decision.rooms import plugins
from emotion_decision.scenario import Scenario


def check_fit(scenario: Scenario, profile: Profile, navigator: str = "") -> Place:
    """Require a place that this robot can get around in, and a learner and steering that load."""
    plugins.find(scenario)
    steering_for(profile, navigator)
    place = build_place(scenario)
    place.longest_move(profile.radius)
    return place
