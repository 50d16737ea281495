"""Parses a YAML file, within limits."""

import math
import re
import warnings
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarbool import ScalarBoolean

from emotion_decision.documents.origins import Key, Origins
from emotion_decision.documents.shipped import read_at_most
from emotion_decision.errors import InputError

MAX_MEGABYTES = 0.25
MAX_VALUES = 50_000
MAX_NESTING = 10
_UNPRINTABLE = re.compile("[\0\ud800-\udfff]")


def read_map(path: Path, if_no_map: str) -> tuple[dict[str, Any], Origins]:
    """Return the file as plain data, and where each part of it stood."""
    origins = Origins({(): f"{path}:1"})
    data = plain(parse(path), (), path, origins)
    if not isinstance(data, dict):
        raise origins.error((), if_no_map)
    return data, origins


def parse(path: Path) -> Any:
    """Return the file as the parser gives it, with its comments."""
    content = read_at_most(path, MAX_MEGABYTES)
    try:
        # The parser takes seconds to give up on a wall of brackets.
        if re.search(rb"[\[{]{100}", content):
            raise RecursionError
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about YAML that is legal, such as a reused anchor
            return YAML().load(content)
    except RecursionError:
        raise InputError(f"{path}: nested deeper than {MAX_NESTING} levels") from None
    except Exception as error:  # it lets all kinds through, as for the date 2027-13-45
        raise InputError(_syntax_message(path, error)) from None


def _syntax_message(path: Path, error: Exception) -> str:
    if (mark := getattr(error, "problem_mark", None)) is None:
        reason = str(error).partition("\n")[0]
        return f"{path}: not valid YAML in UTF-8: {reason}"
    problem = str(getattr(error, "problem", "")).partition(" with value")[0]
    if "'\\t'" in problem:
        problem = "found a tab, where YAML needs spaces"
    if (opened := getattr(error, "context_mark", None)) and opened.line != mark.line:
        problem += f" ({getattr(error, 'context', '')} from line {opened.line + 1})"
    return f"{path}:{mark.line + 1}: not valid YAML: {problem}"


def plain(node: Any, key: Key, path: Path, origins: Origins) -> Any:
    """Copy parsed YAML into built-in types, noting where each part stood."""
    # Aliases can make a short file stand for an endless one.
    if len(key) > MAX_NESTING:
        raise origins.error(key[:2], f"nested deeper than {MAX_NESTING} levels")
    if len(origins) > MAX_VALUES:
        raise origins.error(key[:1], f"more than {MAX_VALUES:,} values")

    if _UNPRINTABLE.search(f"{key[-1:] and key[-1]}{node if isinstance(node, str) else ''}"):
        raise origins.error(key[:-1], "has a null character, or half of one")

    def child(index: Any, part: str | int) -> Any:
        position = (getattr(getattr(node, "lc", None), "data", None) or {}).get(index)
        if (*key, part) in origins:
            raise origins.error((*key, part), "is given twice")
        origins[(*key, part)] = f"{path}:{position[0] + 1}" if position else origins[key]
        return plain(node[index], (*key, part), path, origins)

    if isinstance(node, dict):
        return {str(name): child(name, str(name)) for name in node}
    if isinstance(node, list | tuple):
        return [child(index, index) for index in range(len(node))]
    if isinstance(node, bool | ScalarBoolean):
        return bool(node)
    if isinstance(node, Real) and not isinstance(node, Integral) and not math.isfinite(node):
        raise origins.error(key, f"{node} is not a finite number")
    if isinstance(node, Real):
        return int(node) if isinstance(node, Integral) else float(node)
    if isinstance(node, str):
        return str(node)
    if node is not None:
        raise origins.error(key, "only words, numbers, lists and maps are allowed; quote a date")
    return None
