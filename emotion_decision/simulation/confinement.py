"""Keeps a simulation from reaching a real robot, or another simulation."""

import hashlib
import os
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from emotion_decision.errors import InputError

# Each of these can take discovery to other machines whatever the range is.
_WAYS_OUT = (
    "ROS_STATIC_PEERS",
    "ROS_DISCOVERY_SERVER",
    "ROS_SUPER_CLIENT",
    "ROS2_EASY_MODE",
    "ROS_LOCALHOST_ONLY",
    "FASTDDS_DEFAULT_PROFILES_FILE",
    "FASTRTPS_DEFAULT_PROFILES_FILE",
    "CYCLONEDDS_URI",
    "GZ_RELAY",
)
_CONFINABLE = ("rmw_fastrtps", "rmw_cyclonedds")


def confined(environment: Mapping[str, str]) -> dict[str, str]:
    """Return an environment in which ROS and Gazebo find only this machine."""
    middleware = environment.get("RMW_IMPLEMENTATION")
    if middleware and not middleware.startswith(_CONFINABLE):
        raise InputError(
            f"with {middleware}, a simulation cannot be kept from driving a robot on the network. "
            "Unset RMW_IMPLEMENTATION, or allow the network with --network (network:=true)"
        )
    return {
        **{name: value for name, value in environment.items() if name not in _WAYS_OUT},
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "GZ_IP": "127.0.0.1",
    }


def adopt(environment: Mapping[str, str]) -> None:
    """Make `environment` this process' own. The middleware reads it when ROS is initialised."""
    for name in os.environ.keys() - environment.keys():
        del os.environ[name]
    os.environ.update(environment)


def ros_domain() -> int:
    text = os.environ.get("ROS_DOMAIN_ID") or "0"
    if not text.isdecimal() or int(text) > 232:
        raise InputError(f"ROS_DOMAIN_ID is '{text}', and must be a number from 0 to 232")
    return int(text)


@contextmanager
def sole_user(setting: str, value: object, instead: object) -> Iterator[None]:
    """Hold a ROS domain or a Gazebo partition, where two simulations would mix their topics."""
    digest = hashlib.sha256(f"{setting}={value}".encode()).hexdigest()
    with socket.socket(socket.AF_UNIX) as token:
        try:
            # An abstract address is machine-wide, and is freed however the process ends.
            token.bind(f"\0emotion_decision/{digest}")
        except OSError:
            raise InputError(
                f"another simulation is running with {setting}={value}. To run both, start this "
                f"one, and the tools that watch it, with {setting}={instead}"
            ) from None
        yield
