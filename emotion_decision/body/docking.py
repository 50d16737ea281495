"""Three ways onto a charger and off it: parking, creeping onto a pad, or a docking server."""

import cmath
import math

from emotion_decision.body.awareness import Awareness
from emotion_decision.body.equipment import Attempt, DockServer, Equipment, Handover, follow
from emotion_decision.body.geometry import STILL, Pose, Velocity
from emotion_decision.body.navigation import turn_toward
from emotion_decision.body.safety import safe_speed
from emotion_decision.body.ways import Way

STAGING = 0.6
"""How far before the dock the final approach begins."""

ON_THE_DOCK = 0.25
IN_CONTACT = 0.08
CONTACT_SECONDS = 2.0
CREEP = 0.1
CREEP_SECONDS = 20.0
SERVER_SECONDS = 90.0


class Parking:
    """The charger is an open patch of floor."""

    def __init__(self, now: Awareness, way: Way) -> None:
        self._now, self._way = now, way

    @property
    def engaged(self) -> bool:
        """Whether the robot must `leave` before it turns or drives."""
        return False

    def enter(self, spot: Pose) -> Attempt:
        return self._way.to_spot(spot, self._now.after(self._way.patience()))

    def leave(self) -> Attempt:
        yield from ()
        return True


class _Dock(Parking):
    """A robot that starts at the charger's place is taken to be on it."""

    def __init__(self, now: Awareness, way: Way, *, backwards: bool) -> None:
        super().__init__(now, way)
        self._sign = -1 if backwards else 1
        self._spots = now.place.charging_spots()
        self._has_left = self._has_entered = False

    @property
    def engaged(self) -> bool:
        return not self._has_left and abs(self._nearest().at - self._now.pose.at) < ON_THE_DOCK

    def _nearest(self) -> Pose:
        return self._facing_the_dock(min(self._spots, key=lambda s: abs(s.at - self._now.pose.at)))

    def _facing_the_dock(self, spot: Pose) -> Pose:
        return Pose(spot.at, spot.yaw + (math.pi if self._sign < 0 else 0.0))

    def _stage(self, spot: Pose) -> Attempt:
        staging = Pose(self._facing_the_dock(spot).on_the_map(-STAGING), spot.yaw)
        there = yield from super().enter(staging)
        return there and (yield from self._way.turn_to(spot.yaw))


class Pad(_Dock):
    """The robot creeps straight on, and backs off."""

    def enter(self, spot: Pose) -> Attempt:
        if self.engaged and self._has_entered:
            return True
        if not ((yield from self.leave()) and (yield from self._stage(spot))):
            return False
        now, dock = self._now, self._facing_the_dock(spot)
        too_late, self._has_left = now.after(CREEP_SECONDS), False
        in_contact = too_late
        with now.closing_in_on(dock):
            while (left := -dock.seen_from_here(now.pose.at).real) > 0.02 and not too_late():
                if left > IN_CONTACT:  # nearer than this, it may already be touching
                    in_contact = now.after(CONTACT_SECONDS)
                elif in_contact():
                    break
                aim = now.pose.seen_from_here(dock.on_the_map(0.15)) * self._sign
                turn = turn_toward(cmath.phase(aim), now.base).turn
                yield Velocity(self._sign * min(CREEP, left), turn)
        self._has_entered = abs(dock.at - now.pose.at) < 1.5 * IN_CONTACT
        return self._has_entered

    def leave(self) -> Attempt:
        too_late = self._now.after(CREEP_SECONDS)
        while self.engaged and not too_late():
            yield Velocity(-self._sign * CREEP, 0.0)
        self._has_left, self._has_entered = True, False
        return True


class ServedDock(_Dock):
    def __init__(self, now: Awareness, way: Way, server: DockServer, equipment: Equipment) -> None:
        super().__init__(now, way, backwards=equipment.docks_backwards)
        self._server, self._retries = server, equipment.retries

    @property
    def engaged(self) -> bool:
        told = self._server.is_docked()
        return super().engaged if told is None else told

    def enter(self, spot: Pose) -> Attempt:
        if self.engaged and (self._has_entered or self._server.is_docked()):
            return True
        now, dock = self._now, self._facing_the_dock(spot)
        # Nav2 goes to its own staging pose. A Create 3 looks only nearby.
        if self._server.handover is Handover.OWN_WHEELS and not (yield from self._stage(spot)):
            return False
        too_late, self._has_left = now.after(SERVER_SECONDS + self._way.patience()), False
        with now.closing_in_on(dock):
            self._has_entered = yield from follow(
                self._server.dock(dock),
                self._server.handover,
                lambda: too_late() or self._blocked(CREEP),
            )
        return self._has_entered

    def leave(self) -> Attempt:
        if not self.engaged:
            return True
        was_sure = self._has_entered or bool(self._server.is_docked())
        with self._now.closing_in_on(self._nearest()):
            undocked = yield from self._now.insist(self._undock, self._retries if was_sure else 0)
        # Nav2 aborts for a robot that is not docked, so asking again could go on for ever.
        self._has_left, self._has_entered = True, False
        return undocked or not was_sure

    def _undock(self) -> Attempt:
        too_late = self._now.after(SERVER_SECONDS)
        if self._blocked(-CREEP):
            yield STILL
            return False
        job, handover = self._server.undock(), self._server.handover
        return (yield from follow(job, handover, lambda: too_late() or self._blocked(-CREEP)))

    def _blocked(self, speed: float) -> bool:
        """A base that drives itself passes no gate, so its goal is cancelled in time."""
        now = self._now
        return (
            self._server.handover is Handover.OWN_WHEELS
            and safe_speed(Velocity(self._sign * speed, 0.0), now.obstacles, now.base) < CREEP
        )


def choose_docking(now: Awareness, way: Way, equipment: Equipment) -> Parking:
    if not now.place.charging_spots():
        return Parking(now, way)
    if equipment.docking:
        return ServedDock(now, way, equipment.docking, equipment)
    if now.place.scenario.is_real_place:
        return Pad(now, way, backwards=equipment.docks_backwards)
    return Parking(now, way)
