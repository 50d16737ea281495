"""The learned navigators beside the built-in one, all with the safety stop off."""

from collections.abc import Iterator
from statistics import median
from typing import Any

from emotion_decision.bench.commands import run
from emotion_decision.bench.figure import Figure

SEEDS = range(100, 110)
GOALS = 100


def in_the_plane() -> Iterator[Figure]:
    for kind in ("avoider", "seeker"):
        runs = [run("train-navigator", kind, "--seed", seed, "--goals", GOALS) for seed in SEEDS]
        yield Figure(
            f"{kind}: longest training, s", max(each["seconds"] for each in runs), at_most=10
        )
        if kind == "avoider":
            last, roamings = ([each[key] for each in runs] for key in ("last_collision", "roaming"))
            yield Figure("avoider: last collision, median (the source's: 230)", median(last))
            yield Figure("avoider: last collision, latest", max(last))
            collisions = sum(each["collisions"] for each in roamings)
            yield Figure("avoider, ten new yards: collisions", collisions, at_most=0)
            for key in ("metres", "square_metres"):
                yield Figure(
                    f"avoider, a new yard: least {key}", min(each[key] for each in roamings)
                )
        for steering in ("learned", "builtin"):
            marks, name = [each[steering] for each in runs], f"{kind}'s base, {steering}"
            least = 95 if (kind, steering) == ("seeker", "learned") else None
            yield from marked(name, marks, least)
            yield Figure(
                f"{name}: worst seed, %", min(100 * m["reached"] / GOALS for m in marks), least
            )


def marked(name: str, marks: list[dict[str, Any]], least: float | None) -> Iterator[Figure]:
    goals, reached, collisions = (
        sum(m[key] for m in marks) for key in ("goals", "reached", "collisions")
    )
    yield Figure(f"{name}: % of {goals:,} goals", 100 * reached / goals, least)
    yield Figure(f"{name}: collisions", collisions)
    for key in ("metres", "seconds"):
        total = sum(m[key] * m["reached"] for m in marks if m["reached"])
        yield Figure(f"{name}: {key} a direct metre", total / max(reached, 1))
