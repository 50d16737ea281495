"""Lets a process finish what it is doing when it is asked to end."""

import signal
from collections.abc import Callable


def stop_signals() -> Callable[[], bool]:
    """Catch the signals that ask a process to end. Return a function that tells if one came."""
    received: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda got, _: received.append(got))
    return lambda: bool(received)
