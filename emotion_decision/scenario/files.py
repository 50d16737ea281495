"""Finds scenario files, parses them and merges those that extend one another."""

import math
import re
import warnings
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.scalarbool import ScalarBoolean

from emotion_decision.errors import InputError, suggestion
from emotion_decision.scenario.origins import Key, Origins

CONFIG = (Path(__file__).parents[1] / "config").resolve()
SCHEMA_FILE = CONFIG / "scenario.schema.json"

MAX_BYTES = 256 * 1024
MAX_VALUES = 50_000
MAX_NESTING = 10
MAX_EXTENDS = 16


def shipped_scenarios() -> dict[str, Path]:
    """Return the scenarios that come with the package, by name."""
    return dict(sorted((path.stem, path) for path in (CONFIG / "scenarios").glob("*.yaml")))


def find(name: str, folder: Path) -> Path:
    """Return the file that `name` means in `folder`, or else the shipped scenario so named."""
    path = folder / Path(name).expanduser()
    if path.is_file():
        return path
    shipped = shipped_scenarios()
    if (stem := name.removesuffix(".yaml")) in shipped:
        return shipped[stem]
    raise InputError(f"'{name}' is no file and no shipped scenario; {suggestion(name, shipped)}")


def read(path: Path, children: tuple[Path, ...] = ()) -> tuple[dict[str, Any], Origins]:
    """Return the file as plain data, merged over whatever it extends."""
    origins = Origins({(): f"{path}:1"})
    data = plain(_parse(path), (), path, origins)
    if not isinstance(data, dict):
        raise origins.error((), "a scenario is a map with keys such as 'rooms' and 'drives'")
    if "extends" not in data:
        return data, origins

    try:
        parent = find(str(data.pop("extends")), path.parent)
    except (InputError, OSError) as error:
        raise origins.error(("extends",), str(error)) from None
    chain = (*children, path)
    if any(parent.samefile(child) for child in chain):
        loop = " -> ".join(link.name for link in (*chain, parent))
        raise origins.error(("extends",), f"the files extend one another in a loop: {loop}")
    if len(chain) > MAX_EXTENDS:
        raise origins.error(("extends",), f"more than {MAX_EXTENDS} files extend one another")

    inherited, inherited_origins = read(parent, chain)
    inherited.pop("name", None)
    return _merged(inherited, data), Origins({**inherited_origins, **origins})


def _parse(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 1024} KB")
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


def _merged(base: Any, over: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    return {**base, **{key: _merged(base.get(key), value) for key, value in over.items()}}
