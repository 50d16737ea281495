"""Which file and line each key of a scenario came from."""

from pathlib import Path

from emotion_decision.errors import InputError

Key = tuple[str | int, ...]


class Origins(dict[Key, tuple[Path, int]]):
    """Maps a key, such as `("rooms", "hall", "doors", 0)`, to its file and line."""

    def error(self, key: Key, problem: str) -> InputError:
        """Return an error that points at `key`, or at the nearest parent that was written."""
        written = next(key[:n] for n in range(len(key), -1, -1) if key[:n] in self)
        path, line = self[written]
        dotted = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key)
        return InputError(": ".join(filter(None, [f"{path}:{line}", dotted[1:], problem])))
