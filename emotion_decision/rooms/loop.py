"""The loop that joins a mind to the room world."""

from emotion_decision.mind.deciding import think
from emotion_decision.mind.drives import follow_danger
from emotion_decision.mind.kernel import Flags, kernel
from emotion_decision.mind.motivation import Motives
from emotion_decision.mind.state import Choice, Mind
from emotion_decision.rooms.state import World
from emotion_decision.rooms.tally import Counts, count_society, count_step
from emotion_decision.rooms.world import advance, intend, make_changes, needs_of, sense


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
    me, changes_done = len(world.rules.scripted) - 1, 0
    for step in range(first, end):
        changes_done = make_changes(world, changes_done, clock + step)
        choice = think(mind, choice, sense(world, me, mind.motives), age + step)
        intend(world.robots, me, choice.behaviour, choice.room)
        advance(world)
        _follow_danger(world, me, mind.feared)
        count_step(counts, world, mind.motives, me, step)
    return choice


@kernel
def take_turn(choice: Choice, step: int, world: World, robot: int, mind: Mind, age: int) -> Choice:
    """In a society, each robot with a mind decides so, and then `play_turns` plays the step."""
    _follow_danger(world, robot, mind.feared)
    choice = think(mind, choice, sense(world, robot, mind.motives), age + step)
    intend(world.robots, robot, choice.behaviour, choice.room)
    return choice


@kernel
def play_turns(  # noqa: PLR0913, PLR0917
    changes_done: int,
    step: int,
    world: World,
    motives: Motives,
    feared: Flags,
    clock: int,
    counts: Counts,
    first: int,
) -> int:
    """The motives and the fears are the main robot's."""
    me = len(world.rules.scripted) - 1
    advance(world)
    _follow_danger(world, me, feared)
    count_step(counts, world, motives, me, first + step)
    count_society(counts, world)
    return make_changes(world, changes_done, clock + step + 1)


@kernel
def _follow_danger(world: World, robot: int, feared: Flags) -> None:
    robots = world.robots
    follow_danger(world.rules.drives, needs_of(robots, robot), robots.company[robot], feared)
