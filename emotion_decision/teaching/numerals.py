"""Numbers as spreadsheets write them, with either decimal mark."""

import re
from collections.abc import Iterable

_GROUPED = r"[1-9][0-9]{{0,2}}(?:[{}'’ \u00a0\u202f][0-9]{{3}})+"
_WITH_MARK = {
    mark: re.compile(
        rf"[-+−]?(?:(?:[0-9]+|{_GROUPED.format(other)})(?:\{mark}[0-9]*)?|\{mark}[0-9]+)"
        r"(?:[eE][-+]?[0-9]{1,3})?"
    )
    for mark, other in (".,", ",.")
}
_GROUPING = re.compile(r"[^-+0-9eE#]")
_LIKE_A_NUMBER = re.compile(
    r"[-+−$€£<>~(=]?\s?[.,]?[0-9].*|[-+]?(nan|inf|infinity)|#.*[!?]|#n/a", re.I
)


def readings(cell: str) -> dict[str, float]:
    """Return the number that `cell` is under each decimal mark with which it is one."""
    return {
        mark: float(_GROUPING.sub("", cell.replace("−", "-").replace(mark, "#")).replace("#", "."))
        for mark, pattern in _WITH_MARK.items()
        if pattern.fullmatch(cell)
    }


def decimal_mark(all_readings: Iterable[dict[str, float]]) -> str | None:
    """Return the one mark that the cells prove. With no proof it is '', and with both, None."""
    proved = {mark for found in all_readings if len(found) == 1 for mark in found}
    return None if len(proved) > 1 else "".join(proved)


def is_like_a_number(cell: str) -> bool:
    """Such as a number with a unit, or a spreadsheet's error. As a word it would mislead."""
    return bool(_LIKE_A_NUMBER.fullmatch(cell))
