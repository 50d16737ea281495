"""behaviour, scan, odom, social, Nav2's and an operator's commands -> cmd_vel, events, social"""

import math
from collections.abc import Iterator
from secrets import token_hex
from typing import Any

from builtin_interfaces.msg import Time
from diagnostic_msgs.msg import DiagnosticArray
from std_msgs.msg import Empty

from emotion_decision.body.conversation import Signal, Voice
from emotion_decision.body.driver import Driver
from emotion_decision.body.equipment import Equipment, Handover
from emotion_decision.body.geometry import STILL, Base, Pose, Velocity
from emotion_decision.body.learned.navigator import steering_for
from emotion_decision.body.steps import Outcome, Result
from emotion_decision.errors import InputError
from emotion_decision.nodes.acts import Acts
from emotion_decision.nodes.base import LATCHED, LATEST, STREAM
from emotion_decision.nodes.messages import Decision, Event
from emotion_decision.nodes.operator import Mode, Operator, listen_for_velocities
from emotion_decision.nodes.robot_messages import Scan, velocity_mismatches
from emotion_decision.nodes.servers import Servers
from emotion_decision.nodes.statuses import stamp
from emotion_decision.nodes.wheeled import SILENCE_SECONDS, WheeledNode
from emotion_decision.rooms.building import random_stream
from emotion_decision.scenario import MAIN_ROBOT

GRACE_SECONDS = 2.0
"""A fault stops the wheels at once, but the step is given up only if it lasts this long."""


class BodyNode(WheeledNode):
    """Carries out each step of a behaviour. It is the only node that sends the base a velocity."""

    def __init__(self, **options: Any) -> None:
        super().__init__("body", **options)
        self._servers, self._acts = Servers(self), Acts(self)
        equipment = Equipment(
            self._servers.navigator(),
            self._servers.dock_server(),
            self.profile.docking.backwards,
            self._acts.act_for,
            self.profile.retries,
            steering_for(self.profile, self.setting("navigator", "", "In place of the profile's.")),
        )
        rng = random_stream(self.seed(), "body")
        voice = Voice(MAIN_ROBOT, list(self.scenario.objects), rng, self.send_signal)
        self.driver = Driver(self.place, Base.of(self.profile, self.setting), voice, equipment)
        if not self.setting("safety_stop", True, "Off, a simulated robot can hit what it sees."):
            if not self.profile.is_simulated:
                raise InputError(
                    "parameter safety_stop: can be off only in a simulator's own robot"
                )
            self.driver.gate.stops_for_obstacles = False
        self._operator = Operator(self, self._between_scans)
        self._epoch, self._step_id = token_hex(4), ""
        self._event: Event | None = None
        self._heartbeat_at = self._unhindered_at = -math.inf
        self._interrupted = self._leaving = False

        self._events = self.create_publisher(DiagnosticArray, "events", LATCHED)
        # A plain Twist does not tell a waiting simulator which scan it answers.
        tells_its_turn = self.trusts_timing and not self.profile.stamped_cmd_vel
        self._answered = (
            self.create_publisher(Time, "sim/answered", STREAM) if tells_its_turn else None
        )
        self.listen("behaviour", self.read.decision, self._on_decision, qos=LATCHED)
        if not self.trusts_timing:
            self.listen(
                "heartbeat", lambda _: self.beat(), self._on_heartbeat, kind=Empty, qos=LATEST
            )
        if self._servers.clients or self._acts.goal_clients:
            listen_for_velocities(self, self.profile.topics.ungated, self._on_relayed)

    def on_signal(self, signal: Signal) -> None:
        self.driver.voice.hear(signal)

    def on_rewind(self) -> None:
        self._interrupt()

    def on_scan(self, scan: Scan, pose: Pose) -> None:
        self.driver.now.sense(scan.time, pose, scan.obstacles)
        # Nothing is done to the learner unless it chose to interact.
        self.driver.answer_requests(lambda: None, {})
        self._respond()

    def check(self) -> None:
        if (velocity := self._overruling()) is not None and velocity != self.velocity:
            self.command(velocity)

    def command(self, velocity: Velocity) -> None:
        super().command(velocity)
        if self._answered:
            self._answered.publish(stamp(max(0.0, self.scan_time)))

    def troubles(self) -> Iterator[str]:
        yield from velocity_mismatches(self, self.profile).values()
        # Sensors that have yet to start are reported as silent, after a while.
        if self.scan_time >= 0 and (fault := self._fault()):
            yield f"standing still, as {fault}"

    def wind_down(self) -> bool:
        self._leaving = True
        self.check()
        return all(c.settled for c in (*self._servers.clients.values(), *self._acts.goal_clients))

    def close(self) -> None:
        super().close()
        self.driver.abandon()

    def _on_heartbeat(self, time: float) -> None:
        self._heartbeat_at = time

    def _on_decision(self, decision: Decision) -> None:
        if decision.step_id == self._step_id:
            return
        if not self._step_id:  # this node may have been restarted
            self.driver.voice.held = set(decision.held)
        self._step_id, self._interrupted = decision.step_id, False
        self.driver.begin(decision.step)
        if not self.silent_sensor():
            self._respond()

    def _on_relayed(self, velocity: Velocity) -> None:
        if self.driver.relay(velocity, self.beat()) and not self.trusts_timing:
            overruling = self._overruling()
            self.command(
                self.driver.gated(velocity, self.beat()) if overruling is None else overruling
            )

    def _between_scans(self) -> None:
        if not self.trusts_timing:
            self.check()

    def _respond(self) -> None:
        driver = self.driver
        if (overruling := self._overruling()) is not None:
            self.command(overruling)
        elif self._interrupted:
            self._interrupted = False
            self._report(Outcome(Result.INTERRUPTED))
        elif driver.idle:
            if self._event:  # no decision has followed it
                self._events.publish(self._event.pack())
            if self._event or not self.trusts_timing:
                self.command(driver.gated(STILL, self.beat()))
        elif isinstance(result := driver.drive(self.beat()), Outcome):
            # The next decision comes within milliseconds, and answers this scan in its turn.
            self._report(result)
        else:
            self.command(result)

    def _overruling(self) -> Velocity | None:
        """Return what an operator or a fault imposes, or None if the step may go on."""
        driver, mode, now = self.driver, self._operator.mode, self.beat()
        if self._leaving:
            mode = Mode.STOPPED
        elif mode is Mode.RUNNING and self._fault():
            mode = Mode.HALTED
        self._operator.tell(mode)
        if mode is Mode.RUNNING:
            self._unhindered_at = now
            return None
        brief = mode is Mode.HALTED and now - self._unhindered_at < GRACE_SECONDS
        not_begun = self._unhindered_at == -math.inf
        if (not brief and not not_begun) or driver.command is Handover.OWN_WHEELS:
            self._interrupt()
        steered = self._operator.velocity if mode is Mode.TELEOPERATED else None
        if steered is None or self.silent_sensor():
            return driver.gate.shut(now)
        return driver.gate.allow(steered, now, driver.now.seen)  # an operator may pass the fence

    def _fault(self) -> str | None:
        now = self.driver.now
        if topic := self.silent_sensor():
            return f"nothing usable is coming on {topic}"
        if now.seen is None:
            return f"{self.profile.topics.scan} has no valid range"
        if not self.trusts_timing and self.beat() - self._heartbeat_at > SILENCE_SECONDS:
            return "the behaviour node is silent"
        if self._servers.missing:
            return f"there is no action server {', '.join(self._servers.missing)}"
        room = self.place.forbidden_at(now.pose.at)
        return self.locating.trouble() or (room and f"it is in the forbidden room '{room}'")

    def _interrupt(self) -> None:
        if not self.driver.idle:
            self.driver.abandon()
            self._interrupted = True

    def _report(self, outcome: Outcome) -> None:
        held = tuple(sorted(self.driver.voice.held))
        self._event = Event(self.scan_time, self._step_id, outcome, held, self._epoch)
        self._events.publish(self._event.pack())
