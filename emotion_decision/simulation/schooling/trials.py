"""Sends any steering to goals among trees, as the body would, but with no safety stop."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from emotion_decision.body.geometry import Base, Point
from emotion_decision.body.navigation import MARGIN, Steer
from emotion_decision.body.safety import Gate
from emotion_decision.body.ways import NEARLY_THERE, PATIENCE
from emotion_decision.profile import Profile
from emotion_decision.rooms.building import random_stream
from emotion_decision.scenario.description import Planting
from emotion_decision.simulation.rig import TICK_SECONDS
from emotion_decision.simulation.schooling.course import Course, errands


class Trip(NamedTuple):
    reached: bool  # with no collision
    collided: bool
    direct_metres: float
    metres: float
    seconds: float


class Marks(NamedTuple):
    goals: int
    reached: int
    collisions: int
    metres: float | None  # for each metre as the crow flies, on the trips that reached their goal
    seconds: float | None

    @classmethod
    def of(cls, trips: Sequence[Trip]) -> "Marks":
        good = [trip for trip in trips if trip.reached]
        direct = sum(trip.direct_metres for trip in good)
        return cls(
            len(trips),
            len(good),
            sum(trip.collided for trip in trips),
            sum(trip.metres for trip in good) / direct if direct else None,
            sum(trip.seconds for trip in good) / direct if direct else None,
        )


def examine(steering: Callable[[], Steer], profile: Profile, seed: int, goals: int) -> Marks:
    """The woods are none that any seed trains in, and are the same for every steering."""
    chosen = islice(
        errands(random_stream(seed, "examination"), profile.radius, [Planting.gap]), goals
    )
    return Marks.of([_trip(steering(), profile, course, goal) for course, goal in chosen])


def _trip(steer: Steer, profile: Profile, course: Course, goal: Point) -> Trip:
    base, start = Base.of(profile), course.pose.at
    gate, patience = Gate(base), PATIENCE * abs(goal - start) / base.max_speed
    gate.stops_for_obstacles = False
    metres, seconds, collided = 0.0, 0.0, False
    while not (collided or abs(goal - course.pose.at) < NEARLY_THERE or seconds > patience):
        seen, before = course.seen(profile.lidar), course.pose.at
        wanted = steer(course.pose.seen_from_here(goal), seen, base, MARGIN)
        collided = course.move(gate.allow(wanted, seconds, seen), TICK_SECONDS)
        metres, seconds = metres + abs(course.pose.at - before), seconds + TICK_SECONDS
    reached = not collided and seconds <= patience
    return Trip(reached, collided, abs(course.pose.at - start), metres, seconds)
