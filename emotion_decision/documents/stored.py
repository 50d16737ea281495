"""A kind of JSON file that holds something trained. It is data, and never code."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from emotion_decision.documents.replacing import replacing
from emotion_decision.documents.shipped import Shipped, read_at_most
from emotion_decision.errors import InputError

MAX_MEGABYTES = 32
LARGEST = 1e30

_Thing = TypeVar("_Thing")


@dataclass(frozen=True)
class Store(Shipped):
    version: int

    def read(self, path: Path, build: Callable[[dict[str, Any]], _Thing]) -> _Thing:
        """`build` may raise whatever the wrong keys, types and shapes make it raise."""
        contents = self._contents(path)
        if (version := contents.get("version")) != self.version:
            raise InputError(f"{path}: this release reads version {self.version}, not {version!r}")
        try:
            return build(contents)
        except KeyError as error:
            problem = f"{error} is missing or unknown"
        except (ValueError, TypeError, IndexError, OverflowError) as error:
            problem = str(error)
        raise InputError(f"{path}: the {self.kind} is damaged: {problem[:200]}")

    def check_writable(self, path: Path) -> None:
        """Refuse a file that saving would destroy."""
        if not path.absolute().parent.is_dir():
            raise InputError(f"{path}: there is no such folder")
        if path.exists():
            try:
                self._contents(path)
            except InputError:
                raise InputError(f"{path}: is no {self.kind}, and would be lost") from None

    def write(self, path: Path, contents: Mapping[str, Any]) -> None:
        self.check_writable(path)
        document = {"format": self._format, "version": self.version, **contents}
        lines = (f"{json.dumps(key)}: {as_json(value)}" for key, value in document.items())
        try:
            with replacing(path) as draft:
                draft.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None

    @property
    def _format(self) -> str:
        return f"emotion_decision {self.kind}"

    def _contents(self, path: Path) -> dict[str, Any]:
        content = read_at_most(path, MAX_MEGABYTES)
        try:
            document = parse_json(content)
        except (ValueError, RecursionError):
            document = None
        if not isinstance(document, dict) or document.get("format") != self._format:
            raise InputError(f"{path}: is cut short, or is not a {self.kind} of emotion_decision")
        return document


def parse_json(content: bytes) -> Any:
    """Raises `ValueError`, also for half a character, which JSON allows and nothing can print."""
    document = json.loads(content)
    json.dumps(document, ensure_ascii=False).encode()
    return document


def as_json(value: Any) -> str:
    return json.dumps(value, default=np.ndarray.tolist, allow_nan=False, separators=(",", ":"))


def numbers(listed: Any, *shape: int | None) -> NDArray[np.float64]:
    """Return stored numbers as an array of this shape, in which None is any length."""
    array = np.array(listed)
    if array.dtype.kind not in "if" or not (np.abs(array) < LARGEST).all():
        raise ValueError("it has something else in place of a number")
    if array.ndim != len(shape) or any(
        wanted not in (None, found) or not found
        for wanted, found in zip(shape, array.shape, strict=True)
    ):
        raise ValueError(f"it has an array of shape {array.shape} in place of {shape}")
    return array.astype(np.float64)


def indices_below(limit: int, listed: Any, *shape: int | None) -> NDArray[np.int64]:
    array = numbers(listed, *shape)
    if ((array < 0) | (array >= limit) | (array % 1 != 0)).any():
        raise ValueError(f"it has an index that is not from 0 to {limit - 1}")
    return array.astype(np.int64)
