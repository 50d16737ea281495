"""Which file and line each key of a scenario came from."""

from emotion_decision.errors import InputError

Key = tuple[str | int, ...]


class Origins(dict[Key, str]):
    """Maps a key, such as `("rooms", "hall", "doors", 0)`, to a place such as `home.yaml:9`."""

    def error(self, key: Key, problem: str) -> InputError:
        """Return an error that points at `key`, or at the nearest parent that was written."""
        written = next(key[:n] for n in range(len(key), -1, -1) if key[:n] in self)
        dotted = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key)
        return InputError(": ".join(filter(None, [self[written], dotted[1:], problem])))
