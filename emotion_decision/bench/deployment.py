"""Figures about leaving a robot running: long lives on each profile, a fast clock, and kills."""

import random
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from diagnostic_msgs.msg import DiagnosticArray

from emotion_decision.bench.commands import COMMAND, run
from emotion_decision.bench.figure import Figure
from emotion_decision.bench.probing import CPU_SECONDS, Probe, cpu_seconds, in_confinement, probed
from emotion_decision.bench.rigs import HastyBase, HastyWorld
from emotion_decision.errors import InputError, RunError
from emotion_decision.experiments.life import Life
from emotion_decision.launching.plan import tied
from emotion_decision.memory import load_memory, save_memory
from emotion_decision.nodes.base import LATCHED
from emotion_decision.nodes.membership import Spin, wait_for
from emotion_decision.nodes.statuses import seconds

HOUR = 3600
KILLS = 200
STOPS = 10
SAVE_SECONDS = 0.5


def four_hours(profile: str) -> Iterator[Figure]:
    options = ("--profile", profile, "--untrained", "--speed", "max", "--duration", 4 * HOUR)
    life, name = run("sim", "flat", *options), f"flat, 4 h as {profile}"
    yield Figure(f"{name}: collisions", life["collisions"], at_most=0)
    yield Figure(f"{name}: lowest charge", life["lowest_charge"], at_least=0.01)
    yield Figure(f"{name}: trespasses", life["trespasses"], at_most=0)
    yield Figure(f"{name}: metres", life["distance_m"])
    yield Figure(f"{name}: charges", life["uses"]["charger"])
    yield Figure(f"{name}: meetings", sum(life["interactions"].values()))
    yield Figure(f"{name}: failed steps", life["failed_steps"])
    yield Figure(f"{name}: safe zone, %", life["safe_zone"])


def simulated_clock(probe: Probe) -> Callable[[], float]:
    latest = {"time": 0.0}

    def note(status: DiagnosticArray) -> None:
        latest["time"] = seconds(status.header.stamp)

    probe.node.create_subscription(DiagnosticArray, "sim/status", note, LATCHED)
    return lambda: latest["time"]


def a_day(profile: str) -> Iterator[Figure]:
    with probed("flat", "--profile", profile, "--untrained", "--speed", "max") as probe:
        now, resident = simulated_clock(probe), []
        for hours in (2, 24):
            probe.wait_until(lambda: now() >= hours * HOUR, patience=HOUR)  # noqa: B023
            resident.append(sum(process.memory_info().rss for process in probe.robot()) / 1e6)
    yield Figure(f"a day as {profile}: MB after 2 h", resident[0])
    yield Figure(f"a day as {profile}: MB gained by 24 h", resident[1] - resident[0], at_most=5)


@contextmanager
def _on_a_hasty_base(*options: str) -> Iterator[tuple[HastyBase, Spin, list[psutil.Process]]]:
    robot = [*COMMAND, "robot", "flat", "--profile", "generic", "--use-sim-time", *options]
    with in_confinement() as graph, _started(robot) as process:
        base = graph.admit(HastyBase())
        if not wait_for(lambda: base.moving, graph.spin, 60):
            raise RunError("the robot did not move")
        children = psutil.Process(process.pid).children()
        yield base, graph.spin, [child for child in children if "--ros-args" in child.cmdline()]


def stops() -> Iterator[Figure]:
    """Silence a sensor, or freeze a process, and time the first zero that the base hears."""
    with _on_a_hasty_base() as (base, spin, nodes):
        frozen = {
            name: next(p for p in nodes if name in p.cmdline()) for name in ("behaviour", "body")
        }
        for silent in ("scan", "odom", *frozen):
            delays = []
            for _ in range(STOPS):
                wait_for(lambda: base.moving, spin, 120)
                base.silent, since = silent, time.monotonic()
                if silent in frozen:
                    frozen[silent].suspend()
                stopped = wait_for(lambda: not base.moving, spin, 5)
                delays.append(base.stopped_at - since if stopped else 5.0)
                base.silent = ""
                if silent in frozen:
                    frozen[silent].resume()
                spin(0.3)
            yield Figure(
                f"{silent} falls silent: longest time to stop, s", max(delays), at_most=0.5
            )


def fast_sensors() -> Iterator[Figure]:
    for separate in (False, True):
        yield from _fast_sensors(separate=separate)


def _fast_sensors(*, separate: bool) -> Iterator[Figure]:
    with _on_a_hasty_base(*["--separate"] * separate) as (base, spin, nodes):
        before, ticks, commands = cpu_seconds(nodes), base.ticks, base.commands
        spin(CPU_SECONDS)
        name = f"fast sensors, {len(nodes)} processes"
        share = 100 * (cpu_seconds(nodes) - before) / CPU_SECONDS
        yield Figure(f"{name}: % of a core", share, at_most=30)
        yield Figure(f"{name}: /clock, Hz", (base.ticks - ticks) / CPU_SECONDS, at_least=990)
        yield Figure(f"{name}: cmd_vel, Hz", (base.commands - commands) / CPU_SECONDS)


def kills(folder: Path) -> Iterator[Figure]:
    """Kill a behaviour node that is deciding and saving flat out, and open what it leaves."""
    memory, rng, unreadable, worst = folder / "killed.json", random.Random(0), 0, 0.0
    save_memory(memory, Life("home", compiled=False).memory())
    node = [sys.executable, "-m", "emotion_decision.nodes", "behaviour", "--ros-args"]
    for setting in (f"memory:={memory}", f"save_seconds:={SAVE_SECONDS}", "trust_timing:=true"):
        node += ["-p", setting]
    with in_confinement() as graph:
        world, spin = graph.admit(HastyWorld("home")), graph.spin
        for _ in range(KILLS):
            world.forget()
            with _started(node, signal.SIGKILL) as process:
                while not world.decided:
                    if process.poll() is not None:
                        raise RunError("the behaviour node did not start")
                    spin(0.01)
                spin(rng.uniform(0.1, 1.5) * SAVE_SECONDS)
                killed_at = time.monotonic()
            try:
                age = load_memory(memory).age
            except InputError:
                unreadable += 1
                continue
            lost = (at for decided_age, at in world.decided.items() if decided_age > age)
            worst = max(worst, killed_at - min(lost, default=killed_at))
    yield Figure(f"{KILLS} kills: memories that do not open", unreadable, at_most=0)
    yield Figure(f"{KILLS} kills: most lost, in save intervals", worst / SAVE_SECONDS, at_most=1)
    yield Figure(
        f"{KILLS} kills: drafts left", len(list(folder.glob(".killed.json.d*"))), at_most=1
    )


@contextmanager
def _started(command: list[str], stop: int = signal.SIGTERM) -> Iterator[subprocess.Popen[bytes]]:
    command = tied(command, "TERM")  # or one left behind would spoil the next measurement
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.send_signal(stop)
