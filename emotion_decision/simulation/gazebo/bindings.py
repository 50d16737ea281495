"""Gazebo's Python bindings, whose module names carry the release's numbers."""

import re
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

_RELEASES = {"gz.transport14": "gz.msgs11", "gz.transport13": "gz.msgs10"}  # Ionic, Harmonic


def installed() -> str | None:
    """Return the name of the transport module, if there is one."""
    if find_spec("gz") is None:
        return None
    return next(
        (name for name, msgs in _RELEASES.items() if find_spec(name) and find_spec(msgs)), None
    )


def transport() -> ModuleType:
    return import_module(str(installed()))


def message_type(name: str) -> type:
    """Return the class of a message such as `gz.msgs.LaserScan`."""
    short = name.rpartition(".")[2]
    one_word = short in ("LaserScan", "StringMsg")
    module = (short if one_word else re.sub(r"(?<=[a-z])(?=[A-Z])", "_", short)).lower()
    kind: type = getattr(import_module(f"{_RELEASES[str(installed())]}.{module}_pb2"), short)
    return kind
