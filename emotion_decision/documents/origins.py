"""Which file and line each key of a document came from."""

import os
from pathlib import Path

from emotion_decision.errors import InputError

Key = tuple[str | int, ...]


class Origins(dict[Key, str]):
    """Maps a key, such as `("rooms", "hall", "doors", 0)`, to a place such as `home.yaml:9`."""

    def path(self, key: Key, written: str) -> Path:
        """Return a path that was written at `key`, relative to that file."""
        place = self[key]
        folder = Path() if place.startswith("setting ") else Path(place.rpartition(":")[0]).parent
        return (folder / os.path.expanduser(written)).absolute()  # noqa: PTH111, as Path's can raise

    def error(self, key: Key, problem: str) -> InputError:
        """Return an error that points at `key`, or at the nearest parent that was written."""
        written = next(key[:n] for n in range(len(key), -1, -1) if key[:n] in self)
        dotted = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key)
        return InputError(": ".join(filter(None, [self[written], dotted[1:], problem])))
