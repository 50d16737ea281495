"""A trained table, and its file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from emotion_decision.body.learned import avoider, seeker
from emotion_decision.body.navigation import Steer, steer
from emotion_decision.documents.stored import Store, numbers
from emotion_decision.errors import InputError
from emotion_decision.mind.kernel import Floats
from emotion_decision.profile import Profile

NAVIGATORS = Store("navigator", ".json", version=1)
BUILT_IN = "builtin"

_KINDS: dict[str, tuple[Callable[[Floats], Steer], tuple[int, int]]] = {
    "avoider": (avoider.Avoider, avoider.SHAPE),
    "seeker": (seeker.Seeker, seeker.SHAPE),
}


class Navigator(NamedTuple):
    kind: str
    values: Floats  # [state, action]

    def steering(self) -> Steer:
        return _KINDS[self.kind][0](self.values)

    def save(self, path: Path) -> None:
        NAVIGATORS.write(path, self._asdict())


def load_navigator(source: str | Path, folder: Path = Path()) -> Navigator:
    """Read a file, or a shipped navigator by name."""
    return NAVIGATORS.read(NAVIGATORS.find(source, folder), _stored)


def steering_for(profile: Profile, chosen: str = "") -> Callable[[], Steer]:
    """Return what makes the steering for each drive: the one `chosen`, or else the profile's."""
    if (source := chosen or profile.navigator) == BUILT_IN:
        return lambda: steer
    if profile.navigation.by == "nav2":
        raise InputError(
            f"the navigator '{source}' cannot steer where Nav2 does, as in {profile.name}"
        )
    if chosen:
        return load_navigator(chosen).steering
    try:
        return load_navigator(source, profile.origins.path(("navigator",), ".")).steering
    except InputError as error:
        raise profile.origins.error(("navigator",), str(error)) from None


def _stored(stored: dict[str, Any]) -> Navigator:
    return Navigator(stored["kind"], numbers(stored["values"], *_KINDS[stored["kind"]][1]))
