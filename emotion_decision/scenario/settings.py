"""Changes to a scenario that are given as dotted keys, such as `others.*.accepts`."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from emotion_decision.documents.files import plain
from emotion_decision.documents.origins import Key, Origins
from emotion_decision.errors import InputError, suggestion

MAX_CHARACTERS = 10_000
MAX_BRACKETS = 500
_NAMED_SECTIONS = ("rooms", "drives", "objects", "others")


def parse_setting(text: str) -> tuple[str, list[Any]]:
    """Read `KEY=VALUE,VALUE...`, whose values are written as in a scenario file."""
    key, _, values = (part.strip() for part in text.partition("="))
    if len(text) > MAX_CHARACTERS or text.count("[") + text.count("{") > MAX_BRACKETS:
        raise InputError(f"{key[:60]}: over {MAX_CHARACTERS:,} characters or {MAX_BRACKETS} lists")
    try:
        parsed = YAML(typ="safe", pure=True).load(f"[{values}]")
    except Exception:  # as with files, the parser lets all kinds through
        raise InputError(f"{key}: '{values}' is not a list of values with commas between") from None
    if not key or not parsed or not isinstance(parsed, list):
        raise InputError(f"'{text}' is not KEY=VALUE, such as learning.discount=0.5")
    return key, parsed


def with_settings(
    data: Mapping[str, Any], origins: Origins, settings: Mapping[str, Any]
) -> tuple[dict[str, Any], Origins]:
    """Return copies of `data` and `origins` in which each key has its new value."""
    changed, origins = deepcopy(dict(data)), Origins(origins)
    for dotted, given in settings.items():
        place = f"setting {dotted}"
        if dotted == "extends":
            raise InputError(f"{place}: only a file can extend another")
        value = plain(given, (), Path(), parts := Origins({(): place}))
        adds_an_entry = isinstance(value, dict) and dotted.count(".") == 1
        try:
            targets = list(_targets(changed, dotted.split("."), (), adds_an_entry))
        except LookupError as error:
            raise InputError(f"{place}: {error.args[0]}") from None
        for parent, key in targets:
            parent[key[-1]] = deepcopy(value)
            origins = Origins({k: at for k, at in origins.items() if k[: len(key)] != key})
            origins.update({key + part: place for part in parts})
            for depth in range(1, len(key)):
                origins.setdefault(key[:depth], place)
    return changed, origins


def _targets(node: Any, parts: list[str], key: Key, may_add: bool) -> Iterator[tuple[Any, Key]]:
    """Yield the map or list that holds each value to set, and the value's key."""
    part, where = parts[0], ".".join(map(str, key))
    if not isinstance(node, dict | list):
        raise LookupError(f"{where} is a single value, with no '{part}' in it")
    present = {str(name): name for name in (node if isinstance(node, dict) else range(len(node)))}
    # A misspelt name must not add a drive or a robot.
    closed = isinstance(node, list) or (where in _NAMED_SECTIONS and not may_add)
    if part == "*" and not present:
        raise LookupError(f"there is nothing in '{where}'")
    if part not in (*present, "*") and closed:
        raise LookupError(f"there is no '{part}' in {where}; {suggestion(part, present)}")
    for name in present.values() if part == "*" else [present.get(part, part)]:
        if len(parts) == 1:
            yield node, (*key, name)
        else:
            child = node.setdefault(name, {}) if isinstance(node, dict) else node[name]
            yield from _targets(child, parts[1:], (*key, name), may_add)
