"""Keeps two runs on one machine from sharing what they cannot share."""

import hashlib
import os
import socket
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from emotion_decision.errors import InputError


def ros_domain() -> int:
    text = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not text.isdecimal() or int(text) > 232:
        raise InputError(f"ROS_DOMAIN_ID is '{text}', and must be a number from 0 to 232")
    return int(text)


@contextmanager
def sole_user(of: str, refusal: str) -> Iterator[None]:
    with socket.socket(socket.AF_UNIX) as token:
        try:
            # An abstract address is machine-wide, and is freed however the process ends.
            token.bind(f"\0emotion_decision/{hashlib.sha256(of.encode()).hexdigest()}")
        except OSError:
            raise InputError(refusal) from None
        yield


def sole_driver(namespace: str) -> AbstractContextManager[None]:
    where = f"the namespace {namespace} with ROS_DOMAIN_ID={ros_domain()}"
    return sole_user(where, f"a robot or a simulation is already running in {where}")
