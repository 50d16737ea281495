"""Loads the Python that a document names, as `module:name` or `file.py:name`."""

from functools import cache
from importlib import import_module
from pathlib import Path
from runpy import run_path
from typing import Any

from emotion_decision.documents.origins import Key, Origins


def load_named(reference: str, key: Key, origins: Origins) -> Any:
    """Return what `reference`, written at `key`, names, or None if its source has no such name."""
    source, _, name = reference.rpartition(":")
    place = origins.path(key, source).resolve() if source.endswith(".py") else source
    try:
        return _names(place).get(name)
    except Exception as error:  # a user's module can raise anything as it loads
        raise origins.error(key, f"cannot load '{source}': {error}") from None


@cache
def _names(place: str | Path) -> dict[str, Any]:
    return run_path(str(place)) if isinstance(place, Path) else vars(import_module(place))
