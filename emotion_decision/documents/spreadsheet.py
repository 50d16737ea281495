"""CSV files, as spreadsheets save and open them."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from emotion_decision.documents.replacing import replacing
from emotion_decision.documents.shipped import read_at_most
from emotion_decision.errors import InputError, suggestion

MAX_MEGABYTES = 128
MAX_ROWS = 1_000_000
MAX_COLUMNS = 500
HEADER_WITHIN = 30
SEPARATORS = ",;\t|"

TEXT_MARK = "'"
"""Before a cell, it makes the cell text."""
_LIKE_A_NUMBER_OR_FORMULA = (*"=+-@.0123456789", TEXT_MARK)


class Sheet(NamedTuple):
    path: Path
    names: list[str]  # as `word` gives them; a column may have none
    columns: list[Sequence[str]]
    rows: list[int]  # each one's number, as a spreadsheet shows it

    def error(self, index: int, name: str, problem: str) -> InputError:
        return InputError(f"{self.path}: row {self.rows[index]}, column '{name}': {problem}")


def word(cell: str) -> str:
    """Letter case, spacing and how an accent is encoded mean nothing."""
    return " ".join(normalize("NFKC", cell).strip().removeprefix(TEXT_MARK).casefold().split())


def read_sheet(path: Path, known_name: str) -> Sheet:
    """The name of one column tells which row is the header, and what separates the cells."""
    content = read_at_most(path, MAX_MEGABYTES)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}: row {line} is not UTF-8; save it as 'CSV UTF-8'") from None
    separator, header_row, names = _header(path, text, word(known_name))
    while not names[-1]:
        names.pop()
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise InputError(f"{path}: row {header_row}: two columns are called '{twice}'")

    rows: list[int] = []
    records, width = [], len(names)
    for row, cells in _records(path, text, separator):
        if row <= header_row or (
            word(cells[0]) == names[0] and [*map(word, cells[:width])] == names
        ):
            continue  # files that were joined repeat their header
        if len(cells) < width or any(map(str.strip, cells[width:])):
            hint = "; decimal commas need semicolons between the cells" * (len(cells) > width)
            problem = f"has {len(cells)} cells, and the header {width}{hint * (separator == ',')}"
            raise InputError(f"{path}: row {row} {problem}")
        if len(rows) == MAX_ROWS:
            raise InputError(f"{path}: has more than the limit of {MAX_ROWS:,} rows")
        rows.append(row)
        records.append(cells[:width])
    return Sheet(path, names, list(zip(*records, strict=True)) or [()] * width, rows)


def _records(
    path: Path, text: str, separator: str, *, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    """Yield those that are not empty."""
    row, stream = 0, io.StringIO(text, newline="")
    try:
        for row, cells in enumerate(
            csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=strict), 1
        ):
            if any(map(str.strip, cells)):
                yield row, cells
    except csv.Error as error:
        raise InputError(f"{path}: row {row + 1}: {error}; check its quotation marks") from None


def _header(path: Path, text: str, known_name: str) -> tuple[str, int, list[str]]:
    beginning = text[: csv.field_size_limit()]
    candidates = [
        (separator, row, list(map(word, cells)))
        for separator in SEPARATORS
        for row, cells in islice(_records(path, beginning, separator, strict=False), HEADER_WITHIN)
    ]
    if not candidates:
        raise InputError(f"{path}: is empty")
    with_the_name = [candidate for candidate in candidates if known_name in candidate[2]]
    widest = max(with_the_name or candidates, key=lambda found: sum(map(bool, found[2])))
    if len(widest[2]) > MAX_COLUMNS:
        raise InputError(f"{path}: has more than the limit of {MAX_COLUMNS} columns")
    if not with_the_name:
        hint = suggestion(known_name, (name[:60] for name in widest[2] if name))
        raise InputError(f"{path}: there is no column '{known_name}'; {hint}")
    return widest


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def write_sheet(path: Path, names: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """Text stays text. Raises `OSError`."""

    def cell(value: object) -> str:
        risky = isinstance(value, str) and value.lstrip().startswith(_LIKE_A_NUMBER_OR_FORMULA)
        return TEXT_MARK * risky + as_text(value)

    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(cell, names))
        writer.writerows([cell(row.get(name, "")) for name in names] for row in rows)
