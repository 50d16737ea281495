"""Starts a plan's processes, notices when one ends, and leaves none behind."""

import re
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from types import TracebackType

from emotion_decision.errors import InputError, RunError
from emotion_decision.simulation.plan import Plan, Process

GRACE_SECONDS = 5.0
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_NO_RENDERER = re.compile(r"Unable to create the rendering window|eglInitialize failed|OpenGL 3\.3")


class Child:
    def __init__(self, process: Process, plan: Plan) -> None:
        self.process = process
        self._log = plan.folder / f"{process.name}.log"
        with self._log.open("w") as output:
            # In a session of its own, Ctrl-C does not reach it, so the order of stopping is ours.
            self.popen = subprocess.Popen(
                process.command,
                env=plan.environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        self._shown = 0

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
        if _NO_RENDERER.search(output):
            how += (
                " because it cannot render. It needs OpenGL 3.3, which Mesa provides in software "
                "(libegl-mesa0 and libgl1-mesa-dri); the planar simulator needs none"
            )
        errors = list(dict.fromkeys(line for line in lines if "err" in line.lower()))
        return RunError("\n  ".join([f"{self.process.name} {how}", *(errors[:4] or lines[-4:])]))


class Supervisor:
    def __init__(self, plan: Plan, say: Callable[[str], object]) -> None:
        self.children: list[Child] = []
        self._plan, self._say = plan, say

    def __enter__(self) -> "Supervisor":
        self.children = [Child(process, self._plan) for process in self._plan.processes]
        return self

    def running(self) -> bool:
        """Pass on the nodes' output. Return False when the run is over, or raise its fault."""
        ended = [child for child in self.children if child.popen.poll() is not None]
        for child in ended:
            if child.popen.returncode or not child.process.may_end:
                raise child.failure()
        self._relay()
        return not ended

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        alive = [child for child in self.children if child.popen.poll() is None]
        nodes = [child for child in alive if child.process.is_node]
        _stop(nodes)  # first, so that their last commands still reach the robots
        _stop([child for child in alive if child not in nodes])
        self.children = nodes
        self._relay()
        # A node that had no time to set up its handlers dies of the signal, with nothing to lose.
        unclean = [child for child in nodes if child.popen.returncode not in (0, -signal.SIGTERM)]
        if unclean and error is None:
            raise unclean[0].failure()

    def _relay(self) -> None:
        for child in self.children:
            if child.process.is_node:
                for line in child.new_lines():
                    self._say(line)


def _stop(children: list[Child]) -> None:
    for child in children:
        child.popen.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.popen.wait(max(0.0, deadline - time.monotonic()))
        child.popen.kill()
        child.popen.wait()
