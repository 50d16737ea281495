"""Figures about the live page and the report, from a real browser."""

import base64
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from diagnostic_msgs.msg import KeyValue

from emotion_decision.bench.browser import chromium
from emotion_decision.bench.commands import run
from emotion_decision.bench.deployment import HOUR, simulated_clock
from emotion_decision.bench.figure import Figure
from emotion_decision.bench.probing import CPU_SECONDS, Probe, cpu_seconds, probed
from emotion_decision.launching.address import listening_socket
from emotion_decision.launching.settings import LOOPBACK

VIEWERS = 5
CHANGES = 30

_WHEN_SHOWN = """
const [selector, least, done] = arguments;
const shown = () => Number(document.querySelector(selector)?.textContent) >= least;
const look = () => requestAnimationFrame(() => (shown() ? done(Date.now() / 1000) : look()));
look();
"""


def live() -> Iterator[Figure]:
    port = _free_port()
    with (
        probed("home", "--simulator", "planar", "--dashboard", str(port)) as probe,
        chromium() as browser,
    ):
        node = _dashboard(probe, port)
        delays = []
        for _ in range(VIEWERS):
            browser.switch_to.new_window("window")
            start = time.time()
            browser.get(f"http://{LOOPBACK}:{port}/")
            delays.append(_shown_at(browser, 0) - start)
        yield Figure("page: first picture, longest of five, s", max(delays), at_most=1)

        before = cpu_seconds([node])
        time.sleep(CPU_SECONDS)
        share = 100 * (cpu_seconds([node]) - before) / CPU_SECONDS
        yield Figure("page: % of a core with five viewers", share, at_most=10)

        with _stalled_viewer(port):
            setting = probe.node.create_publisher(KeyValue, "operator/set_drive", 10)
            probe.wait_until(setting.get_subscription_count)
            delays = []
            for level in range(20, 20 * (CHANGES + 1), 20):
                time.sleep(0.23)
                start = time.time()
                setting.publish(KeyValue(key="company", value=str(level)))
                delays.append(1000 * (_shown_at(browser, level) - start))
        yield Figure("page: change to screen, median, ms", median(delays))
        yield Figure("page: change to screen, longest, ms", max(delays), at_most=200)


def a_day(folder: Path) -> Iterator[Figure]:
    """Watch and record a day of `passage`, with a stalled viewer too, and then report on it."""
    port, recording = _free_port(), folder / "day.mcap"
    options = ("--simulator", "planar", "--speed", "max", "--dashboard", str(port), "--record")
    with ExitStack() as running:
        probe = running.enter_context(probed("passage", *options, str(recording)))
        node, browser = _dashboard(probe, port), running.enter_context(chromium())
        running.enter_context(_stalled_viewer(port))
        browser.get(f"http://{LOOPBACK}:{port}/")
        now, used = simulated_clock(probe), []
        for hours in (4, 24):
            probe.wait_until(lambda: now() >= hours * HOUR, patience=HOUR)  # noqa: B023
            browser.execute_cdp_cmd("HeapProfiler.collectGarbage", {})
            heap = browser.execute_cdp_cmd("Runtime.getHeapUsage", {})["usedSize"]
            used.append((node.memory_info().rss / 1e6, heap / 1e6))
    for side, early, late in zip(("node", "browser"), *used, strict=True):
        yield Figure(f"a day on the page: MB that the {side} gains", late - early, at_most=5)
    yield Figure("a day's recording: MB", recording.stat().st_size / 1e6)
    start = time.perf_counter()
    page = Path(run("report", recording, "--out", folder / "day.html")["page"])
    yield Figure("a day's report: s", time.perf_counter() - start, at_most=10)
    yield Figure("a day's report: MB", page.stat().st_size / 1e6)


def _shown_at(browser: Any, least: float) -> float:
    return float(browser.execute_async_script(_WHEN_SHOWN, "[data-drive=company]", least))


def _free_port() -> int:
    with listening_socket(LOOPBACK, 0) as trial:
        return int(trial.getsockname()[1])


def _dashboard(probe: Probe, port: int) -> psutil.Process:
    """Wait until it serves a robot that is alive."""
    now = simulated_clock(probe)
    probe.wait_until(lambda: now() > 3 and probe.node.count_subscribers("layout"))
    children = psutil.Process(probe.simulation.pid).children()
    return next(child for child in children if f"port:={port}" in child.cmdline())


def _stalled_viewer(port: int) -> socket.socket:
    """It opens the page's socket, and never reads."""
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    link.connect((LOOPBACK, port))
    link.sendall(
        f"GET /socket HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\nConnection: Upgrade\r\n"
        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {base64.b64encode(bytes(16)).decode()}\r\n\r\n".encode()
    )
    return link
