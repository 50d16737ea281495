"""The loop that joins a mind to the room world."""

from emotion_decision.mind.bearings import next_room
from emotion_decision.mind.deciding import think
from emotion_decision.mind.drives import follow_danger
from emotion_decision.mind.kernel import kernel
from emotion_decision.mind.state import Choice, Mind
from emotion_decision.rooms.changes import apply_changes
from emotion_decision.rooms.state import World
from emotion_decision.rooms.tally import Counts, count_step
from emotion_decision.rooms.world import advance, intend, needs_of, sense


@kernel
def live(  # noqa: PLR0913, PLR0917
    world: World,
    mind: Mind,
    choice: Choice,
    age: int,
    clock: int,
    counts: Counts,
    first: int,
    end: int,
) -> Choice:
    """Live steps `first` to `end` of a stretch that began at the mind's `age` and the `clock`."""
    rules, robots, me = world.rules, world.robots, len(world.rules.scripted) - 1
    changes_done = 0
    for step in range(first, end):
        changes_done = apply_changes(rules.changes, world.places, changes_done, clock + step)
        now = sense(world, me)
        choice = think(mind, choice, now, age + step)
        room = next_room(mind.bearings, choice.behaviour, now.room, mind.rng)
        intend(robots, me, choice.behaviour, room)
        advance(world)
        follow_danger(rules.drives, needs_of(robots, me), robots.company[me], mind.feared)
        count_step(counts, world, me, step)
    return choice
