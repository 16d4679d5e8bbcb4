"""Live numbers: what a step supplies for the «blanks» in its Markdown, and how they are written."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Array
from svm_core.numerals import decimal, is_simple, number


@dataclass(frozen=True)
class Number:
    """A number or a vector. What is mere rounding `beside` a number of that size is 0."""

    value: float | Array
    digits: int = 4
    beside: float = 0
    may_be_fraction: bool = True  # not if it is a slider's value, or a point's coordinates

    @property
    def entries(self) -> list[float]:
        return list(np.atleast_1d(self.value).astype(float).tolist())


Value = Number | Array | float | int | str  # text is written as it is


def _as_number(value: Number | Array | float) -> Number:
    return value if isinstance(value, Number) else Number(value)


def suit_fractions(values: Iterable[Value]) -> bool:
    """Fractions are written only if each of these numbers is one, or is whole."""
    numbers = [_as_number(each) for each in values if not isinstance(each, str | int)]
    return all(
        is_simple(entry) if each.may_be_fraction else entry.is_integer()
        for each in numbers
        for entry in each.entries
    )


def written(value: Value, fractions: bool, latex: bool) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return str(value) if latex else f"{value:,}"
    given, write = _as_number(value), number if fractions else decimal
    if np.ndim(given.value) == 0:
        return write(given.entries[0], given.digits, given.beside, latex)
    beside = max(given.beside, *map(abs, given.entries))
    return "(" + ", ".join(write(each, given.digits, beside, latex) for each in given.entries) + ")"


def as_decimal(value: float | Array) -> Number:
    return Number(value, may_be_fraction=False)


def out_of(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({percent(part, whole)})"


def percent(part: float, whole: float) -> str:
    return f"{decimal(100 * part / whole)}%" if whole and math.isfinite(whole) else "–"
