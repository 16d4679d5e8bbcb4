"""Columns of numbers that people spelled as text, each read with one decimal mark.

pyarrow converts the plain numbers all at once. Only the other cells are read one by one.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_core.arrays import Array, Mask
from svm_core.errors import BadData
from svm_core.files.reading.cells import MISSING, Cell, number, reading
from svm_core.files.reading.layout import Layout
from svm_core.files.reading.limits import MAX_ROOTS
from svm_core.files.reading.roots import ROOT, ROOT_LETTERS
from svm_core.files.reading.strings import letters_of, matches
from svm_core.files.reading.table import FIRST_ROWS, Column, Table, distinct

MARKS = ".,"
PLAIN = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
NO_LETTERS = rf"^[^a-df-zA-DF-Z]*$|{ROOT}"  # but for the e of an exponent, and sqrt
MAX_UNUSUAL = 1_000  # of the numbers that are not plain, so many are searched for a mark


@dataclass(frozen=True, eq=False)
class Spelled:
    """A column in which 1,234 and 1.234 are both read, for now, as a little over 1."""

    column: Column
    cells: pa.Array  # null where there is no text
    is_plain: Mask
    marks_used: set[str]  # for decimals or for thousands
    unusual: list[str]  # the numbers that are not plain, such as 1,234.5 or (12)

    def ambiguous(self, mark: str, rows: slice = slice(None)) -> Mask:
        """The cells such as 1,234, where the mark could be for decimals or for thousands."""
        size = np.abs(self.column.numbers[rows])
        pattern = rf"^[^.,]*[{mark}]\d{{3}}[^\d.,]*$"
        return matches(self.cells[rows], pattern) & (size >= 1) & (size < 1000)

    @cached_property
    def marks_shown(self) -> set[str]:
        """The decimal marks without which some cell would be no number."""
        return {mark for mark in MARKS if self.marks_used and self._shows(mark)}

    def _shows(self, mark: str) -> bool:
        other = MARKS.replace(mark, "")
        if any(np.isnan(reading(cell, other)) for cell in self.unusual[:MAX_UNUSUAL]):
            return True
        for rows in (slice(FIRST_ROWS), slice(None)) if mark in self.marks_used else ():
            has_mark = self.is_plain[rows] & matches(self.cells[rows], f"[{mark}]")
            if (has_mark & ~self.ambiguous(mark, rows)).any():
                return True
        return False

    def settled(self, marks: set[str]) -> Column:
        """The column as these decimal marks read it. With none or both, it may stay in doubt."""
        column = self.column
        for mark in sorted(self.marks_used):
            if marks == {mark} or not (rows := self.ambiguous(mark)).any():
                continue
            thousands = np.where(rows, np.round(1000 * column.numbers), column.numbers)
            if len(marks) == 1:
                column = replace(column, numbers=thousands)
                continue
            n = int(np.argmax(rows))
            doubt = (
                f"In column {column.name!r}, {self.cells[n].as_py()!r} could be "
                f"{thousands[n]:.15g} or {column.numbers[n]:.15g}. Say whether the decimal mark is "
                "a point or a comma."
            )
            return replace(column, doubt=doubt)
        return column


def _with_points(cells: pa.Array) -> pa.Array:
    letters = pa.py_buffer(letters_of(cells).replace(b",", b"."))
    buffers = [*cells.buffers()[:2], letters]
    return pa.Array.from_buffers(cells.type, len(cells), buffers, offset=cells.offset)


def _plain_numbers(cells: pa.Array) -> Array:
    try:
        cells[:FIRST_ROWS].cast(pa.float64())  # failing on a whole column of words is slow
        numbers = cells.cast(pa.float64())
    except pa.ArrowInvalid:
        numbers = pc.if_else(pc.match_substring_regex(cells, PLAIN), cells, None).cast(pa.float64())
    found: Array = numbers.to_numpy(zero_copy_only=False, writable=True)
    found[np.isinf(found)] = np.nan
    return found


def spelled(name: str, is_named: bool, cells: pa.Array, stored: Array | None) -> Spelled:
    """`stored` are a sheet's true numbers, which have no spelling."""
    letters = letters_of(cells)
    if b" " in letters or b"\t" in letters:
        cells = pc.utf8_trim_whitespace(cells)
    marks_used = {mark for mark in MARKS if mark.encode() in letters}
    numbers = _plain_numbers(_with_points(cells) if "," in marks_used else cells)
    is_plain = ~np.isnan(numbers)
    if stored is not None:
        numbers = np.where(is_plain, numbers, stored)
    others = ~is_plain & cells.is_valid().to_numpy(False)
    if not others.any():
        return Spelled(Column(name, numbers, is_named=is_named), cells, is_plain, marks_used, [])

    encoded = pc.utf8_trim_whitespace(cells.filter(others)).dictionary_encode()
    texts, places = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    values = np.full(len(texts), np.nan)
    for k in np.flatnonzero(matches(encoded.dictionary, NO_LETTERS)):
        values[k] = number(texts[k])
    is_letter = np.array([text.isalpha() for text in texts])
    if np.isnan(numbers).all() and (is_letter | np.isnan(values)).all():
        values[:] = np.nan  # with no other number beside it, π is a name
    unusual = [texts[k] for k in np.flatnonzero(~np.isnan(values))]
    if np.isnan(numbers).all() and _are_pairs(unusual):
        values[:], unusual = np.nan, []
    is_word = np.isnan(values) & ~matches(encoded.dictionary, MISSING)
    numbers[others] = values[places]
    word_places = np.full(len(numbers), -1)
    word_places[others] = np.where(is_word[places], places, -1)
    column = Column(name, numbers, texts, word_places, is_named=is_named)
    return Spelled(column, cells, is_plain, marks_used if column.is_numeric else set(), unusual)


def _are_pairs(texts: list[str]) -> bool:
    """In a column with no plain number, (1,2) is no accountant's −1.2, and 120/80 no fraction."""
    if all(text[0] == "(" and "," in text for text in texts):
        return True
    halves = [found.groups() for text in texts if (found := re.fullmatch(r"(\d+)/(\d+)", text))]
    return any(math.gcd(int(p), int(q)) > 1 or q == "1" or len(p) > 2 for p, q in halves)


def _check_roots(columns: Sequence[pa.Array]) -> None:
    count = 0
    for cells in columns:
        if not (letters := letters_of(cells)).isascii() or b"qrt" in letters.lower():
            roots = cells.filter(matches(cells, ROOT) & matches(cells, ROOT_LETTERS))
            count += len(roots.unique())
    if count > MAX_ROOTS:
        raise BadData(
            f"A table may have {MAX_ROOTS:,} different roots, such as √2. Save them as decimals."
        )


def texts_and_numbers(cells: Sequence[Cell | None]) -> tuple[pa.Array, Array]:
    """A column that stores some numbers, as the `cells` and the `stored` of `spelled`."""
    texts = pa.array([each if isinstance(each, str) else None for each in cells], pa.string())
    return texts, np.array([each if isinstance(each, float) else np.nan for each in cells])


def spelled_table(
    layout: Layout,
    cells: Sequence[pa.Array],
    decimal: str | None,
    left_out: dict[str, int],
    stored: Sequence[Array] | None = None,
    separator: str = "",
    keep_empty: bool = False,
) -> Table:
    """A column's own cells settle its decimal mark; failing that `decimal`, or the others' do."""
    _check_roots(cells)
    given = layout.names + [""] * (len(cells) - len(layout.names))
    read = [
        spelled(name, bool(given[k]), cells[k], stored[k] if stored else None)
        for k, name in enumerate(distinct(given))
    ]
    used = set().union(*(each.marks_used for each in read))
    matters = any(each.marks_used and len(each.marks_shown) != 1 for each in read)
    marks = {decimal} if decimal else set().union(*(each.marks_shown for each in read))
    if not marks and used == {"."} and separator != ";":  # semicolons hint at decimal commas
        marks = {"."}
    columns = []
    for each in read:
        own = each.marks_shown
        is_settled = len(own) == 1 or (own and not decimal)  # by one mark, or as a mixture of both
        columns.append(each.settled(own if is_settled else marks))

    # A unit, a note or a repeated header has no number, and its words must not become classes.
    has_number = np.logical_or.reduce([column.has_number for column in columns])
    has_word = np.logical_or.reduce([column.has_word for column in columns])
    if not has_number.all():
        columns = [column.only(has_number) for column in columns]
    empty = {each for each in columns if not (each.has_number.any() or each.has_word.any())}
    return Table(
        [each for each in columns if keep_empty or each not in empty],
        empty=[each.name for each in columns[layout.margin : len(layout.names)] if each in empty],
        doubt=layout.doubt,
        left_out=left_out | {"no numbers": int(np.count_nonzero(has_word & ~has_number))},
        header=layout.header,
        decimal=min(marks) if matters and len(marks) == 1 else "",
    )
