import json
import os
import pty
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil

COMMAND = (sys.executable, "-m", "emotion_decision")
PATIENCE = 240


def run(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE, check=False, **options
    )


def run_json(*arguments, **options):
    done = run(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def on_a_terminal(*arguments, until):
    """Return what the command has shown by the time that it shows `until`."""
    screen, terminal = pty.openpty()
    command, shown = [*COMMAND, *map(str, arguments)], b""
    with subprocess.Popen(command, stderr=terminal, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(terminal)
        try:
            # A frame is whole once the next one has begun.
            while shown.count(until.encode()) < 2 and select.select([screen], [], [], PATIENCE)[0]:
                shown += os.read(screen, 65536)
        finally:
            process.terminate()
            os.close(screen)
    return shown.decode(errors="replace")


def eventually(condition, patience=30):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def alive(processes):
    living = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                living.append(process)
    return living


class Started:
    """A command in a process group of its own, as in a terminal."""

    def __init__(self, command, log, env=None, cwd=None):
        self._log, self._seen = log, []
        with log.open("w") as output:
            self.popen = subprocess.Popen(
                list(map(str, command)),
                stdout=output,
                stderr=subprocess.STDOUT,
                stdin=subprocess.DEVNULL,
                env={**os.environ, **(env or {})},
                cwd=cwd,
                start_new_session=True,
            )

    @property
    def output(self):
        return self._log.read_text()

    def children(self):
        self._seen = psutil.Process(self.popen.pid).children(recursive=True)
        return self._seen

    def child(self, word):
        others = (child for child in self.children() if child not in self.forks())
        return next(child for child in others if word in " ".join(child.cmdline()).split())

    def forks(self):
        process = psutil.Process(self.popen.pid)
        return [child for child in process.children() if child.cmdline() == process.cmdline()]

    def press_ctrl_c(self):
        os.killpg(self.popen.pid, signal.SIGINT)

    def wait(self):
        return self.popen.wait(PATIENCE)

    def end(self):
        if self.popen.poll() is None:
            self.children()
            self.popen.terminate()  # so that its nodes leave the graph and free their shared memory
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(15)
            self.popen.kill()
        self.popen.wait()
        for child in alive(self._seen):
            child.kill()
        psutil.wait_procs(self._seen, timeout=1)
