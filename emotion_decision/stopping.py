"""Lets a process finish what it is doing when it is asked to end."""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

RECEIPT_VARIABLE = "EMOTION_DECISION_RECEIPT"


def stop_signals() -> Callable[[], bool]:
    """Catch the signals that ask a process to end. Return a function that tells if one came."""
    received: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda got, _: received.append(got))
    return lambda: bool(received)


def leave_receipt() -> None:
    """Tell a supervisor, if there is one, that all is done and saved, however the process ends."""
    if receipt := os.environ.get(RECEIPT_VARIABLE):
        with suppress(FileNotFoundError):  # the supervisor has gone, and its folder with it
            Path(receipt).touch()
