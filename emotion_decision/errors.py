"""The two ways a command can fail without it being a bug."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something the user gave cannot be used. The message says where and why."""

    status = 2


class RunError(RuntimeError):
    """A run could not go on. The message gives the cause."""

    status = 1


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Return a clause that helps to correct `word`, which is not among `choices`."""
    by_case = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(word.casefold(), by_case, n=1):
        return f"did you mean '{by_case[close[0]]}'?"
    if not by_case:
        return "there are none"
    shown = list(by_case.values())[:12]
    return "choose from " + ", ".join(shown) + (", ..." if len(by_case) > len(shown) else "")
