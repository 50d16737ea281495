"""A subscription that drops, and counts, what is malformed, stale or too frequent."""

import math
import re
import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from rclpy.serialization import deserialize_message

MALFORMED = (LookupError, ValueError, RuntimeError)
"""What reading a message can raise."""

COMPLAINT_SECONDS = 10.0

_NUMBERS = re.compile(r"[0-9.]+")
_Content = TypeVar("_Content")


class Input(Generic[_Content]):
    """It takes messages as bytes, so that a flood is dropped before the cost of reading it."""

    def __init__(
        self,
        topic: str,
        kind: type,
        read: Callable[[Any], _Content],
        handle: Callable[[_Content], object],
        *,
        steady: bool,
        most_hz: float | None,
    ) -> None:
        self.topic, self.kind, self.steady = topic, kind, steady
        self.heard_at, self.dropped = time.monotonic(), 0
        self._read, self._handle = read, handle
        self._spacing = 1 / most_hz if most_hz else 0.0
        self._paid_until = self._dropped_at = -math.inf
        self._reason = self._told = ""

    def receive(self, serialised: bytes) -> None:
        now = time.monotonic()
        if self._paid_until > now + 1:  # a second's worth may come at once
            self._drop(now, f"more than {1 / self._spacing:g} a second are coming")
            return
        self._paid_until = max(self._paid_until, now) + self._spacing
        try:
            content = self._read(deserialize_message(serialised, self.kind))
        except MALFORMED as error:
            self._drop(now, str(error) if isinstance(error, ValueError) else repr(error))
            return
        self.heard_at = now
        self._handle(content)

    def complaint(self) -> str | None:
        """Say why messages are being dropped, in words that stay the same while the cause does."""
        if time.monotonic() - self._dropped_at > COMPLAINT_SECONDS:
            return None
        if _NUMBERS.sub("", self._reason) != _NUMBERS.sub("", self._told):
            self._told = self._reason
        return f"dropping messages on {self.topic}: {self._told}"

    def _drop(self, now: float, reason: str) -> None:
        self.dropped, self._dropped_at, self._reason = self.dropped + 1, now, reason[:200]
