"""Starts a plan's processes, notices when one ends, and leaves none behind."""

import re
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress

from emotion_decision.errors import InputError, RunError
from emotion_decision.launching.plan import RESTART_DELAY_SECONDS, Plan, Process, Say
from emotion_decision.stopping import RECEIPT_VARIABLE, stop_signals

POLL_SECONDS = 0.2
GRACE_SECONDS = 5.0
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_TROUBLE = re.compile(r"\[err|error:|could not|cannot", re.IGNORECASE)


class Child:
    def __init__(self, process: Process, plan: Plan) -> None:
        self.process = process
        self._log = plan.folder / f"{process.name}.log"
        self._receipt = plan.folder / f"{process.name}.closed"
        self._receipt.unlink(missing_ok=True)
        with self._log.open("w") as output:
            # In a session of its own, Ctrl-C does not reach it, so the order of stopping is ours.
            self.popen = subprocess.Popen(
                process.command,
                env={**plan.environment, RECEIPT_VARIABLE: str(self._receipt)},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        self._shown = 0

    def ended_well(self) -> bool:
        return self.popen.returncode == 0 or self._receipt.exists()

    def new_lines(self) -> list[str]:
        with self._log.open("rb") as log:
            log.seek(self._shown)
            whole_lines = b"".join(log.read().rpartition(b"\n")[:2])
        self._shown += len(whole_lines)
        return whole_lines.decode(errors="replace").splitlines()

    def failure(self) -> InputError | RunError:
        status = self.popen.returncode
        output = _COLOUR_CODE.sub("", self._log.read_text(errors="replace"))
        lines = [line for line in output.splitlines() if line.strip()]
        for kind in (InputError, RunError):
            if self.process.is_node and status == kind.status and lines:
                return kind(f"{self.process.name}: {lines[-1]}")
        how = (
            f"was killed by {signal.Signals(-status).name}"
            if status < 0
            else f"ended with status {status}"
        )
        known = self.process.causes.items()
        causes = (f"because {cause}" for sign, cause in known if re.search(sign, output))
        evidence = list(filter(_TROUBLE.search, lines))[:2]
        headline = " ".join([self.process.name, how, *causes])
        return RunError("\n  ".join([headline, *(line[:240] for line in evidence)]))


def pause() -> None:
    time.sleep(POLL_SECONDS)


def supervise(plan: Plan, say: Say, wait: Callable[[], None] = pause) -> float:
    """Run the plan until it is over or a signal comes, and return how many seconds that took."""
    stopped, start = stop_signals(), time.monotonic()
    children: list[Child] = []
    try:
        children.extend(Child(process, plan) for process in plan.processes)
        while not stopped() and _keep_running(children, plan, say):
            _relay(children, say)
            wait()
        wall_seconds = time.monotonic() - start
    finally:
        alive = [child for child in children if child.popen.poll() is None]
        for last in (False, True):
            _stop([child for child in alive if child.process.stops_last == last])
        _relay(alive, say)

    for child in alive:
        # A node that had no time to set up its handlers dies of SIGTERM, with nothing to lose.
        unborn = child.popen.returncode == -signal.SIGTERM
        if child.process.is_node and not (child.ended_well() or unborn):
            raise child.failure()
    return wall_seconds


def _keep_running(children: list[Child], plan: Plan, say: Say) -> bool:
    """Return False when the run has come to its end, or raise the fault that ended it."""
    goes_on = True
    for index, child in reversed(list(enumerate(children))):
        if (status := child.popen.poll()) is None:
            continue
        if child.process.earns_a_restart(status):
            _relay([child], say)
            say(f"{child.failure()}; starting it again")
            time.sleep(RESTART_DELAY_SECONDS)
            children[index] = Child(child.process, plan)
        elif child.process.optional:
            say(f"{children.pop(index).failure()}; going on without it")
        elif child.ended_well() and child.process.may_end:
            goes_on = False
        else:
            raise child.failure()
    return goes_on


def _relay(children: list[Child], say: Say) -> None:
    for child in children:
        if child.process.is_node:
            for line in child.new_lines():
                say(line)


def _stop(children: list[Child]) -> None:
    for child in children:
        child.popen.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.popen.wait(max(0.0, deadline - time.monotonic()))
        child.popen.kill()
        child.popen.wait()
