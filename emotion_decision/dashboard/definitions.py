"""What a recording needs to know of a message without reading it."""

import struct
from importlib import import_module
from typing import Any

_ROS_NAMES = {"double": "float64", "float": "float32", "octet": "byte", "boolean": "bool"}


def definition(kind: Any) -> str:
    """Return a type's definition followed by those that it uses, as rosbag2 writes them."""
    blocks, pending = {"": ""}, [("", kind)]
    for title, each in pending:
        lines = [f"{'=' * 80}\nMSG: {title}"] if title else []
        for name, written in each.get_fields_and_field_types().items():
            element = written.removeprefix("sequence<").removesuffix(">")
            lines.append(f"{_ROS_NAMES.get(element, element)}{'[]' * (element != written)} {name}")
            if "/" in element and element not in blocks:
                package, short = element.split("/")
                blocks[element] = ""
                pending.append((element, getattr(import_module(f"{package}.msg"), short)))
        blocks[title] = "\n".join(lines) + "\n"
    return "".join(blocks.values())


def header_time(serialised: bytes) -> float:
    """Return the stamp of a message that begins with a header, or 0 if it is too short for one."""
    if len(serialised) < 12:
        return 0.0
    seconds, nanoseconds = struct.unpack_from("<iI" if serialised[1] & 1 else ">iI", serialised, 4)
    return float(seconds + nanoseconds / 1e9)
