"""Ways of going somewhere: across open ground, through doors, along a planned route, or by Nav2."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from emotion_decision.body.awareness import Awareness
from emotion_decision.body.equipment import Attempt, Equipment, Handover, Job, follow
from emotion_decision.body.geometry import NO_POINTS, STILL, Point, Points, Pose
from emotion_decision.body.navigation import MARGIN, Steer, steer, turn_toward
from emotion_decision.body.places import FloorPlan

if TYPE_CHECKING:
    from emotion_decision.body.places.routes import Router

ARRIVED = 0.08
NEARLY_THERE = 0.6
FACING = 0.06
TIGHT_MARGIN = 0.03
BEFORE_DOOR = 0.55
PAST_DOOR = 0.9
"""A move ends this far into the next room, which leaves the doorway free."""

PATIENCE = 4
"""How many times longer than it would take unhindered a drive may last."""

CARROT = 0.7
STALL_SECONDS = 4.0
MOST_STALLS = 3

Test = Callable[[], bool]


class Way:
    """It heads straight for the goal, and leaves what is between to the steering."""

    spot_margin = TIGHT_MARGIN

    def __init__(self, now: Awareness, equipment: Equipment) -> None:
        self._now, self._steering = now, equipment.steering
        self._longest_move = now.place.longest_move(now.base.radius)

    def toward(self, goal: Pose, arrived: Test, too_late: Test) -> Attempt:
        return self._straight(self._steering(), lambda: goal.at, arrived, too_late)

    def patience(self) -> float:
        base = self._now.base
        return PATIENCE * (self._longest_move / base.max_speed + math.pi / base.max_turn)

    def to_room(self, room: str) -> Attempt:
        now, goal = self._now, self._now.place.room_pose(room)

        def arrived() -> bool:
            return now.room == room and abs(goal.at - now.pose.at) < NEARLY_THERE

        yield from self.toward(goal, arrived, now.after(self.patience()))
        return now.room == room

    def to_spot(self, spot: Pose, too_late: Test) -> Attempt:
        """The last stretch takes the built-in steering, as Nav2 stops a hand's breadth off."""
        now = self._now

        def within(distance: float) -> Test:
            return lambda: abs(spot.at - now.pose.at) < distance

        if not (yield from self.toward(spot, within(NEARLY_THERE), too_late)):
            return False
        return (yield from self._straight(steer, lambda: spot.at, within(ARRIVED), too_late))

    def _straight(
        self, steering: Steer, goal: Callable[[], Point], arrived: Test, too_late: Test
    ) -> Attempt:
        now = self._now
        while not arrived() and not too_late():
            yield steering(
                now.pose.seen_from_here(goal()), now.obstacles, now.base, self.spot_margin
            )
        return arrived()

    def turn_to(self, yaw: float) -> Attempt:
        now = self._now
        too_late = now.after(PATIENCE * math.pi / now.base.max_turn)
        while abs(error := math.remainder(yaw - now.pose.yaw, math.tau)) > FACING:
            if too_late():
                return False
            yield turn_toward(error, now.base)
        return True


class ThroughDoors(Way):
    spot_margin = MARGIN

    def __init__(self, now: Awareness, equipment: Equipment, floor: FloorPlan) -> None:
        super().__init__(now, equipment)
        self._floor = floor

    def to_room(self, room: str) -> Attempt:
        now = self._now
        if (door := self._floor.doors.get((now.room, room))) is None:
            yield STILL
            return False
        half_open = self._floor.door_width / 2 - now.base.radius

        def where() -> Point:
            """Real: how far past the door. Imaginary: how far left of its middle."""
            return (now.pose.at - door.centre) / door.through

        def goal() -> Point:
            here, lane = where(), -0.5j * half_open  # robots keep right
            lined_up = abs(here.imag) < half_open - 0.1 or here.real > 0
            if lined_up or (here.real > -BEFORE_DOOR - 0.2 and abs(here.imag) < half_open + 0.1):
                return door.centre + (min(here.real + 1.2, PAST_DOOR + 0.6) + lane) * door.through
            return door.centre + (lane - BEFORE_DOOR) * door.through

        def through() -> bool:
            return now.room == room and where().real >= PAST_DOOR

        yield from self._straight(self._steering(), goal, through, now.after(self.patience()))
        return now.room == room


class AlongRoutes(Way):
    """Follows a route on the map. When it gets no further, it plans around what it sees."""

    def __init__(self, now: Awareness, equipment: Equipment, router: "Router") -> None:
        super().__init__(now, equipment)
        self._router = router

    def toward(self, goal: Pose, arrived: Test, too_late: Test) -> Attempt:
        now, avoiding = self._now, NO_POINTS
        for _ in range(MOST_STALLS):
            if arrived() or too_late():
                break
            yield from self._follow(goal.at, avoiding, lambda: arrived() or too_late())
            avoiding = now.pose.on_the_map(now.obstacles[np.abs(now.obstacles) < 1.5])
        return arrived()

    def _follow(self, goal: Point, avoiding: Points, over: Test) -> Attempt:
        now = self._now
        if (route := self._router.route(now.pose.at, goal, avoiding)) is None:
            yield STILL
            return False
        points, reached, steering = np.append(route.points, goal), 0, self._steering()
        ahead = max(2, round(CARROT / self._router.spacing))
        stalled = now.after(STALL_SECONDS + math.pi / now.base.max_turn)
        while not over() and not stalled():
            if gained := int(np.abs(points[reached : reached + 2 * ahead] - now.pose.at).argmin()):
                reached, stalled = reached + gained, now.after(STALL_SECONDS)
            carrot = complex(points[min(reached + ahead, len(points) - 1)])
            narrowest = route.gaps[max(0, reached - 2) : reached + ahead].min(initial=np.inf)
            margin = min(MARGIN, max(TIGHT_MARGIN, float(narrowest) - 0.08))
            yield steering(now.pose.seen_from_here(carrot), now.obstacles, now.base, margin)
        return over()


class ByNav2(Way):
    def __init__(
        self, now: Awareness, equipment: Equipment, navigate: Callable[[Pose], Job]
    ) -> None:
        super().__init__(now, equipment)
        self._navigate = navigate

    def patience(self) -> float:
        return super().patience() + 30.0  # for its recoveries

    def toward(self, goal: Pose, arrived: Test, too_late: Test) -> Attempt:
        if not arrived():
            job = self._navigate(goal)
            yield from follow(job, Handover.RELAY, lambda: arrived() or too_late())
        return arrived()


def choose_way(now: Awareness, equipment: Equipment) -> Way:
    if equipment.navigate:
        return ByNav2(now, equipment, equipment.navigate)
    if isinstance(now.place, FloorPlan):
        return ThroughDoors(now, equipment, now.place)
    if router := now.place.router(now.base.radius):
        return AlongRoutes(now, equipment, router)
    return Way(now, equipment)
