"""Keeps a simulation from reaching a real robot."""

from collections.abc import Mapping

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
