"""The loop that joins a mind to the room world, as plain Python and compiled."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from emotion_decision.mind.appraisal import wellbeing
from emotion_decision.mind.deciding import Choice, Mind, next_room, think
from emotion_decision.mind.kernel import KERNELS, Floats, kernel
from emotion_decision.rooms.world import World, advance, apply_changes, sense

WELLBEING_SUM, SAFE_STEPS, LOWEST_CHARGE = range(3)
"""The entries of a tally."""

Loop = Callable[[World, Mind, Choice, int, int, int, float, Floats], Choice]


@kernel
def live(  # noqa: PLR0913, PLR0917
    world: World,
    mind: Mind,
    choice: Choice,
    age: int,
    clock: int,
    steps: int,
    safe_zone: float,
    tally: Floats,
) -> Choice:
    """Live `steps` more, from the mind's `age` and the world's `clock`, and add them to `tally`."""
    changes_done = 0
    for step in range(steps):
        changes_done = apply_changes(world.changes, world.places, changes_done, clock + step)
        now = sense(world)
        choice = think(mind, choice, now, age + step)
        advance(world, choice.behaviour, next_room(mind, choice.behaviour, now.room))

        felt = wellbeing(world.drives.weight, world.robots.level[-1])
        tally[WELLBEING_SUM] += felt
        tally[SAFE_STEPS] += felt >= safe_zone
        tally[LOWEST_CHARGE] = min(tally[LOWEST_CHARGE], world.battery.charge[0])
    return choice


def can_compile() -> bool:
    return find_spec("numba") is not None


@cache
def compiled() -> Loop:
    """Return `live` compiled by Numba, which keeps the machine code for later runs."""
    import numba
    from numba.extending import register_jitable

    for function in KERNELS:
        # No kernel allocates, so reference counts, which would cost more than the work, are off.
        register_jitable(_nrt=False, forceinline=True, error_model="numpy")(function)

    # Numba's cache watches only this file and the closure, so the closure holds the other files.
    files = sorted({inspect.getfile(function) for function in KERNELS})
    sources = hashlib.sha256(b"".join(Path(file).read_bytes() for file in files)).hexdigest()

    def entry(*arguments: Any) -> Choice:
        _ = sources
        return live(*arguments)

    loop: Loop = numba.njit(cache=True)(entry)
    return loop
