"""From rows of cells to named columns: past any title, with each column's numbers read one way."""

import os
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import IO

import numpy as np

from svm_core.arrays import Array
from svm_core.errors import BadData
from svm_core.files.reading.cells import is_missing, is_number, key, readings, tidy_name
from svm_core.files.reading.formats import MAX_BYTES, Cells, read_cells

Source = str | os.PathLike[str] | bytes | IO[bytes]


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: list[str]
    numbers: Array  # NaN where a cell is no number
    doubt: str  # why its numbers cannot be trusted, if they cannot

    @cached_property
    def is_numeric(self) -> bool:
        count = np.count_nonzero(~np.isnan(self.numbers))
        return bool(count > 0 and 2 * count >= sum(not is_missing(cell) for cell in self.cells))

    @cached_property
    def keys(self) -> list[str]:
        """Each row's class, or "" for none."""
        known = {cell: "" if is_missing(cell) else key(cell) for cell in set(self.cells)}
        return [known[cell] for cell in self.cells]

    @cached_property
    def classes(self) -> dict[str, str]:
        """Each class's key and its commonest spelling, in order of appearance."""
        names = dict.fromkeys(filter(None, self.keys), "")
        for (each, cell), _ in Counter(zip(self.keys, self.cells, strict=True)).most_common():
            if each and not names[each]:
                names[each] = each if is_number(cell) else tidy_name(cell)
        return names


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    ragged: int  # rows left out for having one cell, as a note does, or more than there are columns

    def find(self, wanted: str | int) -> Column:
        """A column by its name, in any letter case, or by its position from 0."""
        if isinstance(wanted, str):
            found = [each for each in self.columns if each.name == wanted]
            found += [each for each in self.columns if key(each.name) == key(wanted)]
        else:
            found = [each for position, each in enumerate(self.columns) if position == wanted]
        if not found:
            raise BadData(f"There is no column {wanted!r}. The columns are {listed(self.names)}.")
        return found[0]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]


def listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:12]) + ", …" * (len(names) > 12)


def read_table(source: Source, decimal: str | None = None) -> Table:
    """Any supported file, told by its content. `decimal` settles numbers such as 1,234."""
    if decimal not in (None, ".", ","):
        raise BadData(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    cells = read_cells(_content(source))
    names, rows = (cells.names, cells.rows) if cells.names else _header_and_body(cells)
    kept = [row + [""] * (len(names) - len(row)) for row in rows if 1 < len(row) <= len(names)]
    if not kept:
        raise BadData("The table has no rows. Add a row for each point.")
    by_column = [list(column) for column in zip(*kept, strict=True)]
    read = [_both_readings(column) for column in by_column]
    marks = {decimal} if decimal else set().union(*map(_marks_shown, read))
    # With no better evidence 1.234 is a decimal, except where semicolons hint at decimal commas.
    if not marks and cells.separator != ";" and not any("," in "".join(row) for row in kept):
        marks = {"."}
    columns = [
        _column(name, column, values, {decimal} if decimal else _marks_shown(values) or marks)
        for name, column, values in zip(_distinct(names), by_column, read, strict=True)
        if any(column)
    ]
    return Table(columns, len(rows) - len(kept))


def _content(source: Source) -> bytes:
    if isinstance(source, bytes):
        return source
    if not isinstance(source, str | os.PathLike):
        content = source.read(MAX_BYTES + 1)
        return content.encode() if isinstance(content, str) else content
    try:
        with open(source, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadData(f"Cannot open {os.fspath(source)!r}: {error.strerror}.") from None


def _header_and_body(cells: Cells) -> tuple[list[str], list[list[str]]]:
    rows = cells.rows
    sample = [row for row in rows[:300] if sum(map(is_number, row)) >= 2]
    if not sample:
        raise BadData("No row has two numbers. Each point needs a row with its x, y and label.")
    width = max(Counter(map(len, sample)).items(), key=lambda pair: pair[::-1])[0]
    counts = Counter(k for row in sample for k, cell in enumerate(row) if is_number(cell))
    numeric = [k for k, count in counts.items() if 2 * count > len(sample)]

    def is_data(row: list[str]) -> bool:
        found = [row[k] for k in numeric if k < len(row)]
        fitting = sum(is_number(cell) or is_missing(cell) for cell in found)
        is_title = not any(map(is_number, found)) and sum(map(bool, row)) < width / 2 + 1
        return len(row) >= width - 1 and 2 * fitting > len(numeric) and not is_title

    start = next((n for n, row in enumerate(rows) if is_data(row)), 0)
    start += _counts_columns(rows[start:])
    above, body = rows[:start], rows[start:]
    widest = max(map(len, body), default=0)
    headers = [row for row in above if width <= len(row) <= widest + 3 and sum(map(bool, row)) > 1]
    if cells.separator == " ":
        headers = [row[row[0] in "#%" :] for row in above[-1:]]
        headers = [row for row in headers if len(row) == width]
    if headers:
        header = max(reversed(headers), key=lambda row: len(set(filter(None, row[:width]))))
        width, body = len(header), [row for row in body if row != header]
    if cells.separator == "," and sum(len(row) > width for row in body) > max(1, len(body) / 10):
        raise BadData(
            "The rows differ in length. If the numbers have decimal commas, save the file with "
            "semicolons between the columns."
        )
    if headers:
        return header, body
    if above and len(above[-1]) == width - 1 > 1:  # row names go without a heading, as R has it
        if _are_row_names([row[0] for row in body]):
            return ["", *above[-1]], body
        if _are_row_names([row[-1] for row in body]):
            return [*above[-1], ""], body
    if above and cells.separator == "," and 2 < len(above[-1]) < width:
        raise BadData(
            f"The header has {len(above[-1])} names, but the rows have {width} cells. If the "
            "numbers have decimal commas, save the file with semicolons between the columns."
        )
    return [""] * width, body


def _are_row_names(cells: list[str]) -> bool:
    counting = cells == [str(n + 1) for n in range(len(cells))]
    return counting or (len(set(cells)) == len(cells) and not any(map(is_number, cells)))


def _counts_columns(rows: list[list[str]]) -> bool:
    """Is the first row a header such as 0, 1, 2, which pandas writes for unnamed columns?"""
    first = [cell for cell in rows[0] if cell]
    counts = len(first) > 2 and first[:-1] == [str(k) for k in range(len(first) - 1)]
    others = {key(row[-1]) for row in rows[1:]}
    return counts and len(others) > 1 and key(first[-1]) not in others


def _distinct(names: list[str]) -> list[str]:
    seen: dict[str, None] = {}
    for position, given in enumerate(names):
        name = tidy_name(given) or f"column {position + 1}"
        while name in seen:
            name += f" ({position + 1})"
        seen[name] = None
    return list(seen)


def _both_readings(cells: list[str]) -> Array:
    known = {cell: readings(cell) for cell in set(cells)}
    return np.array([known[cell] for cell in cells]).T


def _marks_shown(values: Array) -> set[str]:
    """The decimal marks that some cell can be read with alone."""
    with_point, with_comma = ~np.isnan(values)
    return {
        m
        for m, alone in ((".", with_point > with_comma), (",", with_comma > with_point))
        if alone.any()
    }


def _column(name: str, cells: list[str], values: Array, marks: set[str]) -> Column:
    with_point, with_comma = values
    if len(marks) == 1:
        return Column(name, cells, with_point if "." in marks else with_comma, "")
    doubt = ""
    for n in np.flatnonzero(np.abs(with_point - with_comma) > 0)[:1]:
        doubt = (
            f"In column {name!r}, {cells[n]!r} could be {with_point[n]:.15g} or "
            f"{with_comma[n]:.15g}. Say whether the decimal mark is a point or a comma."
        )
    return Column(name, cells, np.where(np.isnan(with_point), with_comma, with_point), doubt)
