"""Sets a live graph beside a profile, and says what to change."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from geometry_msgs.msg import Point, Twist, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.qos import ReliabilityPolicy
from sensor_msgs.msg import BatteryState, LaserScan

from emotion_decision.deployment.examination import Examination
from emotion_decision.errors import InputError
from emotion_decision.launching.checking import check_fit
from emotion_decision.launching.envoy import envoy
from emotion_decision.nodes.interfaces import type_name
from emotion_decision.nodes.membership import Spin, wait_for
from emotion_decision.nodes.robot_messages import velocity_mismatches
from emotion_decision.nodes.servers import action_types
from emotion_decision.nodes.wiring import wires
from emotion_decision.profile import Profile
from emotion_decision.scenario import Scenario

OK, WARNING, FAULT = "ok", "warning", "fault"
LEAST_HZ = 3.0
"""Any slower, and the body would stop between two readings."""

DISCOVERY_SECONDS = 3.0
_NAV2_DRIVERS = ("collision_monitor", "docking_server", "velocity_smoother", "controller_server")


class Finding(NamedTuple):
    level: str
    subject: str
    text: str


Findings = Iterator[Finding]


def examine(
    profile: Profile,
    scenario: Scenario | None,
    namespace: str,
    seconds: float,
    *,
    use_sim_time: bool,
) -> list[Finding]:
    on_a_map, charges = bool(scenario and scenario.is_real_place), not scenario or scenario.battery
    create = partial(Examination, profile, namespace, use_sim_time=use_sim_time, on_a_map=on_a_map)

    def findings(node: Examination, spin: Spin) -> list[Finding]:
        wait_for(lambda: LaserScan in node.latest, spin, DISCOVERY_SECONDS)
        spin(seconds)
        return [
            *_clock(node, use_sim_time=use_sim_time),
            *_stream(node, "scan", LaserScan, [scan.time for scan in node.scans]),
            *_lidar(node),
            *_stream(node, "odom", Odometry, node.odometry_times),
            *(_battery(node) if charges else ()),
            *_localisation(node),
            *_commands(node),
            *_servers(node, charges=bool(charges)),
            *(_wiring(node, scenario) if scenario else ()),
        ]

    with envoy(create, findings) as ask:
        return ask()


def _clock(node: Examination, *, use_sim_time: bool) -> Findings:
    published = bool(node.publishers_of("/clock"))
    if published == use_sim_time:
        yield Finding(OK, "clock", "a simulator's" if published else "the system's")
    elif published:
        yield Finding(WARNING, "clock", "/clock is published; for a simulator, add --use-sim-time")
    else:
        yield Finding(FAULT, "clock", "nothing publishes /clock; leave out --use-sim-time")


def _why_unheard(node: Examination, key: str, kind: type) -> str:
    topic, wanted = getattr(node.profile.topics, key), type_name(kind)
    publishers = node.publishers_of(topic)
    if not publishers:
        nothing = f"nothing publishes {topic}"
        graph = node.get_topic_names_and_types()
        others = [name for name, types in graph if wanted in types and node.count_publishers(name)]
        if others:
            return f"{nothing}; set 'topics.{key}' or --namespace for {', '.join(others)}"
        return f"{nothing}; start its driver, and check ROS_DOMAIN_ID"
    if wanted not in (types := {each.topic_type for each in publishers}):
        return f"{topic} is {', '.join(sorted(types))}, not {wanted}; change 'topics.{key}'"
    best_effort = (p.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT for p in publishers)
    if node.profile.reliable_sensors and all(best_effort):
        return f"{topic} is published best-effort; set 'reliable_sensors: false'"
    return node.complaint_about(topic) or f"{topic} has a publisher, but it sent nothing"


def _stream(node: Examination, key: str, kind: type, times: Sequence[float]) -> Findings:
    if len(times) < 2 or times[-1] <= times[0]:
        yield Finding(FAULT, key, _why_unheard(node, key, kind))
    elif (rate := (len(times) - 1) / (times[-1] - times[0])) < LEAST_HZ:
        yield Finding(FAULT, key, f"comes at {rate:.1f} Hz; it needs at least {LEAST_HZ:g}")
    else:
        yield Finding(OK, key, f"{rate:.1f} Hz")


def _lidar(node: Examination) -> Findings:
    if not node.scans:
        return
    scan, points, profile = node.latest[LaserScan], node.scans[-1].obstacles, node.profile
    span = abs(scan.angle_increment) * len(scan.ranges)
    if span > 1.2 * math.tau or 1000 < scan.range_max < math.inf:
        yield Finding(FAULT, "lidar", "its driver must give radians and metres (REP 103)")
    elif points is None:
        yield Finding(FAULT, "lidar", "no range is valid, so the robot would count as blind")
    elif len(inside := np.abs(points[np.abs(points) < profile.radius - 0.03])):
        own = f"if they are the robot itself, set 'lidar.own_body: {inside.max() + 0.02:.2f}'"
        yield Finding(WARNING, "lidar", f"{len(inside)} returns lie within the footprint; {own}")
    elif span < 0.9 * math.tau:
        yield Finding(WARNING, "lidar", f"sees {math.degrees(span):.0f}°; set 'limits.reverse: 0'")
    yield from _mounting(node, scan.header.frame_id)


def _mounting(node: Examination, frame: str) -> Findings:
    transforms, base, told = node.locating.transforms, node.profile.frames.base, node.profile.lidar
    axes = (Point(), Point(x=1.0), Point(y=1.0))
    found = [transforms.point(axis, frame, base) if transforms else None for axis in axes]
    at, ahead, left = found
    if at is None or ahead is None or left is None:
        yield Finding(
            WARNING, "mounting", f"TF does not give {frame} in {base}; check 'lidar' by hand"
        )
        return
    yaw, flipped = np.angle(ahead - at, deg=True), ((left - at) / (ahead - at or 1)).imag < 0
    turned = abs(math.remainder(yaw - told.yaw_degrees, 360)) > 3
    if turned or flipped != told.upside_down or abs(at - complex(told.x, told.y)) > 0.05:
        true = f"x: {at.real:.3f}, y: {at.imag:.3f}, yaw_degrees: {yaw:.0f}, upside_down: "
        yield Finding(FAULT, "mounting", f"by TF, set 'lidar: {{{true}{str(flipped).lower()}}}'")
    else:
        yield Finding(OK, "mounting", "agrees with TF")


def _battery(node: Examination) -> Findings:
    if not node.charges:
        yield Finding(FAULT, "battery", _why_unheard(node, "battery", BatteryState))
    elif node.profile.battery_scale == 100 and node.charges[-1] <= 0.01:
        yield Finding(
            WARNING, "battery", "reads under 1%; unless it is empty, set 'battery_scale: 1'"
        )
    else:
        yield Finding(OK, "battery", f"{node.charges[-1]:.0%}")


def _localisation(node: Examination) -> Findings:
    locating, frames = node.locating, node.profile.frames
    if locating.odometry is None:
        return
    if (frame := node.latest[Odometry].header.frame_id) != frames.odom:
        yield Finding(WARNING, "frames", f"odometry is in '{frame}'; set 'frames.odom' to that")
    if trouble := locating.trouble():
        hint = node.complaint_about(node.profile.topics.pose) or "give AMCL its initial pose"
        yield Finding(FAULT, "localisation", f"{trouble}; {hint}")
    else:
        at = locating.pose.at
        yield Finding(OK, "localisation", f"at {at.real:.2f}, {at.imag:.2f}")


def _commands(node: Examination) -> Findings:
    profile, topics = node.profile, node.profile.topics
    bases = node.subscribers_of(topics.cmd_vel)
    mismatches = velocity_mismatches(node, profile)
    for topic, advice in mismatches.items():
        yield Finding(FAULT, "cmd_vel" if topic == topics.cmd_vel else "gate", advice)
    if not bases:
        heard = [
            f"{name} ({kind.rpartition('/')[2]})"
            for name, kinds in node.get_topic_names_and_types()
            for kind in kinds
            if kind in map(type_name, (Twist, TwistStamped)) and node.subscribers_of(name)
        ]
        advice = f"set 'topics.cmd_vel' for {', '.join(heard)}" if heard else "start its driver"
        yield Finding(FAULT, "cmd_vel", f"no base listens on {topics.cmd_vel}; {advice}")
    elif topics.cmd_vel not in mismatches:
        yield Finding(OK, "cmd_vel", f"heard by {bases[0].node_name}")
    rivals = {each.node_name for each in node.publishers_of(topics.cmd_vel)} - {"body", "watchdog"}
    for rival in sorted(rivals):
        of_nav2 = rival in _NAV2_DRIVERS
        level = FAULT if of_nav2 and profile.navigation.by == "nav2" else WARNING
        instead = topics.ungated if of_nav2 else topics.teleop
        yield Finding(level, "gate", f"{rival} drives the base directly; remap it to {instead}")
    if "nav2" in (profile.navigation.by, profile.docking.by) and not node.publishers_of(
        topics.ungated
    ):
        yield Finding(
            FAULT, "gate", f"nothing publishes {topics.ungated}; remap Nav2's output to it"
        )


def _servers(node: Examination, *, charges: bool) -> Findings:
    try:
        for name, kind in action_types(node.profile, charges=charges).items():
            yield _offered(node, name, "goal", name, kind)
    except InputError as error:
        yield Finding(FAULT, "servers", str(error))


def _offered(node: Examination, subject: str, means: str, name: str, kind: Any) -> Finding:
    wanted, level = type_name(kind), FAULT
    if means == "goal":  # only a server publishes an action's feedback
        found = {each.topic_type for each in node.publishers_of(f"{name}/_action/feedback")}
        found = {each.removesuffix("_FeedbackMessage") for each in found}
    elif means == "call":
        services = dict(node.get_service_names_and_types())
        found = set(services.get(node.resolve_service_name(name), ()))
    else:
        ends = node.publishers_of(name) if means == "listen" else node.subscribers_of(name)
        found, level = {each.topic_type for each in ends}, WARNING
    if wanted in found:
        return Finding(OK, subject, f"{name} is there")
    if found:
        return Finding(FAULT, subject, f"{name} is {', '.join(sorted(found))}, not {wanted}")
    return Finding(level, subject, f"nothing is at the other end of {name}; start it, or rename it")


def _wiring(node: Examination, scenario: Scenario) -> Findings:
    place = check_fit(scenario, node.profile)
    if node.locating.odometry and not node.locating.trouble():
        at = node.locating.pose.at
        if room := place.forbidden_at(at):
            yield Finding(FAULT, "place", f"the robot is in the forbidden room '{room}'")
        else:
            yield Finding(OK, "place", f"the robot is in '{place.room_at(at)}'")
    for wire in wires(scenario, node.profile):
        if wire.means != "run":
            yield _offered(node, *wire)
