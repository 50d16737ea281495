"""Headless Chromium, kept from reaching the network by itself."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from selenium import webdriver

_FLAGS = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking "
    "disable-component-update disable-sync window-size=1366,1000"
)


@contextmanager
def chromium() -> Iterator[Any]:
    options = webdriver.ChromeOptions()
    for flag in _FLAGS.split():
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:  # Chromium refuses to start as root with its sandbox
        options.add_argument("--no-sandbox")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(
        options, webdriver.ChromeService(shutil.which("chromedriver"))
    ) as browser:
        yield browser
