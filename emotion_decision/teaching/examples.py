"""A table of situations and decisions, read into numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from emotion_decision.documents.shipped import Shipped
from emotion_decision.documents.spreadsheet import Sheet, read_sheet, word
from emotion_decision.errors import InputError, suggestion
from emotion_decision.roles.inputs import TRUTH, Category, Input, Matrix, Quantity
from emotion_decision.roles.networks import Indices
from emotion_decision.teaching import numerals

EXAMPLES = Shipped("role", ".csv")
LEAST_ROWS = 10
MOST_WORDS = 500
MOST_DECISIONS = 100
MOST_VALUES = 100_000_000
"""Rows times inputs, with each word as an input."""
LARGEST = 1e15


@dataclass(frozen=True)
class Examples:
    inputs: tuple[Input, ...]
    codes: Matrix  # [example, input]: a number, or a word's index
    decisions: tuple[str, ...]
    decided: Indices  # [example]
    rows: Indices  # [example]: in the file


def read_examples(source: str | Path, target: str, ignored: Iterable[str] = ()) -> Examples:
    sheet = read_sheet(EXAMPLES.find(source), target)
    if len(sheet.rows) < LEAST_ROWS:
        raise InputError(f"{sheet.path}: has {len(sheet.rows)} examples, and needs {LEAST_ROWS}")
    reader, target = (
        _Reader(sheet, _wanted(sheet, word(target), list(map(word, ignored)))),
        word(target),
    )
    decisions, decided = reader.words(target, MOST_DECISIONS)
    if len(decisions) < 2:
        raise InputError(f"{sheet.path}: every row has the decision '{decisions[0]}'")
    inputs, codes = zip(
        *(reader.input(name) for name in reader.columns if name != target), strict=True
    )
    if len(sheet.rows) * sum(each.width for each in inputs) > MOST_VALUES:
        raise InputError(f"{sheet.path}: rows times inputs are over the limit of {MOST_VALUES:,}")
    return Examples(inputs, np.column_stack(codes), decisions, decided, np.array(sheet.rows))


def _wanted(sheet: Sheet, target: str, ignored: list[str]) -> dict[str, list[str]]:
    for name in ignored:
        if name not in sheet.names or name == target:
            hint = suggestion(name, (other for other in sheet.names if other not in ("", target)))
            raise InputError(f"{sheet.path}: there is no input '{name}' to ignore; {hint}")
    wanted = {}
    for place, (name, column) in enumerate(zip(sheet.names, sheet.columns, strict=True), 1):
        cells = list(map(str.strip, column))
        counts_the_rows = (
            place == 1 and all(map(str.isdecimal, cells)) and len({*cells}) == len(cells)
        )
        if not name and any(cells) and not counts_the_rows:
            raise InputError(f"{sheet.path}: column {place} has values, but no name")
        if name and name not in ignored:
            wanted[name] = cells
    if len(wanted) < 2:
        raise InputError(f"{sheet.path}: has no column beside '{target}' to decide from")
    return wanted


class _Reader:
    def __init__(self, sheet: Sheet, columns: dict[str, list[str]]) -> None:
        self._sheet, self.columns = sheet, columns
        self._readings = {cell: numerals.readings(cell) for cell in set().union(*columns.values())}
        self._mark = numerals.decimal_mark(self._readings.values())

    def input(self, name: str) -> tuple[Input, Matrix]:
        cells = self.columns[name]
        numbers = {cell: self._number(name, cell) for cell in dict.fromkeys(cells)}
        for cell, number in numbers.items():
            if number is None and numerals.is_like_a_number(cell):
                raise self._error(name, cell, "is not a plain number")
        truths = {cell: TRUTH.get(word(cell), number) for cell, number in numbers.items()}
        if None not in truths.values():
            codes = np.array([truths[cell] for cell in cells], np.float64)
            low, high, mean, scale = (float(of(codes)) for of in (np.min, np.max, np.mean, np.std))
            return Quantity(name, low, high, mean, scale if scale > 1 / LARGEST else 1.0), codes
        if any(number is not None for number in numbers.values()):
            mostly_numbers = 2 * sum(numbers[cell] is not None for cell in cells) >= len(cells)
            odd = next(cell for cell in cells if (truths[cell] is None) == mostly_numbers)
            raise self._error(name, odd, f"is among {'numbers' if mostly_numbers else 'words'}")
        words, indices = self.words(name, MOST_WORDS)
        return Category(name, words), indices.astype(np.float64)

    def words(self, name: str, most: int) -> tuple[tuple[str, ...], Indices]:
        """Return the column's words in order, and each row's. `1.0` is the word `1`."""
        said = {
            cell: word(cell) if (number := self._number(name, cell)) is None else f"{number:.15g}"
            for cell in dict.fromkeys(self.columns[name])
        }
        words = sorted(set(said.values()), key=lambda each: (len(each) * each.isdigit(), each))
        if len(words) > most:
            raise InputError(
                f"{self._sheet.path}: column '{name}' has {len(words):,} different values, and the "
                f"limit for words is {most}. Is it a remark, a name, or not the one that was meant?"
            )
        index = {each: at for at, each in enumerate(words)}
        return tuple(words), np.array([index[said[cell]] for cell in self.columns[name]], np.int64)

    def _number(self, name: str, cell: str) -> float | None:
        if not word(cell):
            raise self._error(
                name, cell, "is empty; fill it in, or leave the row or the column out"
            )
        if not (readings := self._readings[cell]):
            return None
        if len(set(readings.values())) == 1:
            number = next(iter(readings.values()))
        elif self._mark or (self._mark == "" and "," not in cell):
            number = readings[self._mark or "."]
        else:
            raise self._error(name, cell, "could be {:g} or {:g}".format(*readings.values()))
        if abs(number) > LARGEST:
            raise self._error(name, cell, f"is beyond the limit of {LARGEST:g}")
        return number + 0.0  # which makes −0 the same as 0

    def _error(self, name: str, cell: str, problem: str) -> InputError:
        shown = f"{cell[:40]!r} " if cell else ""
        return self._sheet.error(self.columns[name].index(cell), name, shown + problem)
