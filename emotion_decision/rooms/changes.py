"""What changes in the world without notice."""

from typing import NamedTuple

from emotion_decision.mind.kernel import Flags, Ints, kernel
from emotion_decision.mind.places import Places, mark


class Changes(NamedTuple):
    """Objects that are moved, in order of time."""

    step: Ints
    item: Ints
    rooms: Flags  # [change, room]


@kernel
def apply_changes(changes: Changes, places: Places, done: int, step: int) -> int:
    """Make the changes that are due by `step`, after the first `done`. Return how many are done."""
    while done < len(changes.step) and changes.step[done] <= step:
        for room in range(len(places.found)):
            mark(places, room, changes.item[done], changes.rooms[done, room])
        done += 1
    return done
