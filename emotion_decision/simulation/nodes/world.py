"""What the two simulators' nodes share: pacing, sight, the battery's report and the record."""

import json
import math
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

from diagnostic_msgs.msg import DiagnosticArray, KeyValue
from geometry_msgs.msg import Twist, TwistStamped
from rosgraph_msgs.msg import Clock

from emotion_decision.body.geometry import Pose, Velocity
from emotion_decision.errors import RunError
from emotion_decision.nodes.base import LATCHED, STREAM, ScenarioNode
from emotion_decision.nodes.messages import EmotionReport, Event, pack_sight
from emotion_decision.nodes.robot_messages import SAME_MOMENT, read_velocity, velocity_type
from emotion_decision.nodes.statuses import Item, coordinates, pack, seconds, stamp
from emotion_decision.nodes.vocabulary import Vocabulary
from emotion_decision.scenario import MAIN_ROBOT
from emotion_decision.simulation.nodes.neighbour import NeighbourNode
from emotion_decision.simulation.nodes.sensors import BatteryGauge
from emotion_decision.simulation.rig import TICK_SECONDS, topic_prefix
from emotion_decision.simulation.settings import in_lockstep
from emotion_decision.simulation.stage import Stage
from emotion_decision.simulation.tally import LifeTally

PROMPT_SECONDS = 0.25


class WorldNode(ScenarioNode):
    """Faster than real time, a tick ends only when every robot has answered its scan.

    A subclass calls `observe` with each tick's poses, and starts the next tick in `advance`.
    """

    keeps_own_pace = False
    waits_for_the_robot = True

    def __init__(self) -> None:
        super().__init__("world")
        self.speed = self.setting("speed", 1.0, "Times real time; 0 is as fast as possible.")
        self.lockstep = in_lockstep(self.speed)
        self._duration = self.setting("duration", 0.0, "In simulated seconds; 0 is endless.")
        self._patience = self.setting("patience", 60.0, "Wall seconds to wait for a tick.")
        self._summary_file = self.setting("summary_file", "", "Where to sum the run up, as JSON.")
        self._tally = LifeTally(self.scenario)
        self.stage = Stage(self.place, self.profile)
        self.robots = list(self.stage.poses)
        self.time = 0.0
        self.charge = self.scenario.initial_charge
        self._poses: Mapping[str, Pose] | None = None
        self._answered = dict.fromkeys(self.robots, -math.inf)
        self._seen: dict[str, object] = {}
        self._due, self._progress, self._failure = True, time.monotonic(), ""

        self._clock_topic = self.create_publisher(Clock, "/clock", 10)
        self._status = self.create_publisher(DiagnosticArray, "sim/status", LATCHED)
        self._battery = BatteryGauge(self)
        self._sightings = {}
        for robot in self.robots:
            prefix, on_command = topic_prefix(robot), partial(self._on_command, robot)
            self._sightings[robot] = self.create_publisher(
                DiagnosticArray, f"{prefix}sightings", STREAM
            )
            kind, topic = TwistStamped, f"{prefix}cmd_vel"
            if robot == MAIN_ROBOT:
                kind, topic = velocity_type(self.profile), self.profile.topics.cmd_vel
            self.create_subscription(kind, topic, on_command, STREAM)
        self.listen("emotions", EmotionReport.unpack, self._on_emotions, steady=False)
        self.listen("events", Vocabulary(self.scenario).event, self._on_event, steady=False)
        if self.profile.is_simulated:
            read = Vocabulary(self.scenario).move
            self.listen(
                "sim/move", read, lambda move: self.move(*move), kind=KeyValue, steady=False
            )
        self.every(PROMPT_SECONDS, self._watch)
        if self.speed:
            self.every(TICK_SECONDS / self.speed, self._on_beat)

    @property
    def ready(self) -> bool:
        """Whether the robots may begin. They wait for their first sightings."""
        return True

    @property
    def started(self) -> bool:
        """Whether every robot has been heard from, so that none of its life is missed."""
        heard = min(self._answered.values()) > -math.inf and self._tally.begun
        return heard or not self.waits_for_the_robot

    def companions(self) -> Iterator[ScenarioNode]:
        for name in self.scenario.others:
            yield NeighbourNode(name, self.get_namespace())

    def advance(self) -> None:
        raise NotImplementedError

    def prompt(self) -> None:
        """Have the sensors publish again, for nodes that had not yet started."""
        raise NotImplementedError

    def on_command(self, robot: str, velocity: Velocity) -> None:
        """Take note of a robot's answer."""

    def why_stalled(self) -> str:
        silent = [robot for robot, answered in self._answered.items() if answered < self.time]
        return f"no command has come from {', '.join(silent)}" if silent else "no emotions came"

    def publish_clock(self) -> None:
        self._clock_topic.publish(Clock(clock=stamp(self.time)))

    def observe(self, poses: Mapping[str, Pose]) -> None:
        self._poses = poses
        self._end_tick_if_ready()

    def move(self, name: str, room: str) -> None:
        self.stage.sites[name] = (room,)

    def note_answer(self, robot: str, time: float) -> None:
        self._answered[robot] = time
        self._end_tick_if_ready()

    def close(self) -> None:
        if self._summary_file:
            summary = {**asdict(self.stage.record), **self._tally.summary()}
            Path(self._summary_file).write_text(json.dumps(summary), encoding="utf-8")
        if self._failure:
            raise RunError(self._failure)

    def _on_command(self, robot: str, message: Twist | TwistStamped) -> None:
        with suppress(ValueError):
            self.on_command(robot, read_velocity(message))
        if isinstance(message, TwistStamped):
            self.note_answer(robot, seconds(message.header.stamp))

    def _on_emotions(self, report: EmotionReport) -> None:
        self._tally.feel(report.time, report.wellbeing)
        self._end_tick_if_ready()

    def _on_event(self, event: Event) -> None:
        self._tally.count(event.step_id, event.outcome)

    def _on_beat(self) -> None:
        self._due = True
        self._end_tick_if_ready()

    def _end_tick_if_ready(self) -> None:
        if self._poses is None or not self._due or not self.started:
            return
        if self.lockstep and min(self._answered.values()) < self.time - SAME_MOMENT:
            return
        new_second = int(self.time) != int(self.stage.record.sim_seconds)
        self.stage.update(self.time, self._poses, self.charge)
        self._poses, self._due = None, self.keeps_own_pace or not self.speed
        self._progress = time.monotonic()
        # Sent between ticks, so that every robot has it before its next scan and none during this.
        self._publish_surroundings(everything=new_second)
        if 0 < self._duration <= self.time:
            self.finished = True
        else:
            self.advance()

    def _watch(self) -> None:
        waiting = self.lockstep or not self.started
        if waiting and time.monotonic() - self._progress > self._patience:
            self._failure = (
                f"the simulation stood still for {self._patience:g} s: {self.why_stalled()}"
            )
            self.finished = True
        elif not self.started:
            if self.ready:
                self._publish_surroundings(everything=True)
            self.prompt()

    def _publish_surroundings(self, *, everything: bool) -> None:
        for robot, publisher in self._sightings.items():
            sight = self.stage.sight(robot)
            if everything or sight.names() != self._seen.get(robot):
                self._seen[robot] = sight.names()
                publisher.publish(pack_sight(self.time, sight))
        if everything or not self.lockstep:
            self._status.publish(pack(self.time, self._status_items()))
        if everything:
            self._battery.publish(self.time, self.charge, charging=self.stage.docked())

    def _status_items(self) -> Iterator[Item]:
        stage = self.stage
        yield Item("record", "record", asdict(stage.record))
        for name, pose in stage.poses.items():
            yield Item("robot", name, {**coordinates(pose.at), "yaw": pose.yaw})
        for name, rooms in stage.sites.items():
            for room in rooms:
                yield Item("object", name, coordinates(stage.stand(name, room)), room)
