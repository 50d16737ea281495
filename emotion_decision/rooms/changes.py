"""What changes in the world without notice."""

from typing import NamedTuple

from emotion_decision.mind.kernel import NONE, Flags, Floats, Ints, kernel
from emotion_decision.mind.places import Places, mark


class Changes(NamedTuple):
    """Each moves an object or changes another robot's conduct. They are in order of time."""

    step: Ints
    item: Ints  # or NONE
    rooms: Flags  # [change, room]
    other: Ints  # or NONE
    conduct: Floats  # [change, social action - GREET]


@kernel
def apply_changes(changes: Changes, places: Places, conduct: Floats, done: int, step: int) -> int:
    """Make the changes that are due by `step`, after the first `done`. Return how many are done."""
    while done < len(changes.step) and changes.step[done] <= step:
        if changes.item[done] != NONE:
            for room in range(len(places.found)):
                mark(places, room, changes.item[done], changes.rooms[done, room])
        else:
            for action in range(conduct.shape[1]):
                conduct[changes.other[done], action] = changes.conduct[done, action]
        done += 1
    return done
