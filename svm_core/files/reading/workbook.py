"""Excel workbooks. A cell that stores a number keeps it; only text has a spelling to read."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl

from svm_core.errors import BadData
from svm_core.files.reading import names
from svm_core.files.reading.cells import Cell, stored_cell
from svm_core.files.reading.layout import (
    MISFIT,
    SAMPLE_ROWS,
    Row,
    is_point,
    is_point_on_line,
    lay_out,
)
from svm_core.files.reading.limits import MAX_CELLS, check_size, check_unpacked, listed, parsing
from svm_core.files.reading.spelling import spelled_table, texts_and_numbers
from svm_core.files.reading.table import File, Table

KIND = ".xlsx workbook"
TOP_ROWS = 1_000  # a sheet whose table starts lower down is read only when it is asked for
Filled = dict[int, Cell]  # the cells of a row that are not empty, by column


def open_workbook(content: bytes) -> File:
    with parsing(KIND):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_unpacked(sum(member.file_size for member in archive.infolist()))
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        visible = [name for name, sheet in sheets.items() if sheet.sheet_state == "visible"]
        budget = Budget()
        dimensions = {name: _dimensions(sheet, budget) for name, sheet in sheets.items()}
    # Two columns beside a wider table are likelier to be notes on it.
    tables = [name for name in sheets if dimensions[name] == max(1, *dimensions.values())]
    likely = [name for name in tables if name in visible]
    held_out = _held_out(likely)
    likely = [name for name in likely if name not in held_out] or likely
    if likely:
        doubt = f"Several sheets have a table. Say which to read: {listed(likely)}."
    elif tables:
        doubt = f"Only hidden sheets have a table. Say which to read: {listed(tables)}."
    else:
        likely = visible if len(visible) == 1 else []
        doubt = "No sheet starts with a table of numbers. Add one, or say which sheet to read."
    return File(
        lambda name, header, decimal: _table(sheets[name], header, decimal),
        "sheet",
        [*visible, *(name for name in sheets if name not in visible)],
        likely,
        doubt,
        held_out,
    )


def _held_out(sheets: list[str]) -> list[str]:
    """A sheet "Iris test" is a test set beside "Iris train", but "Blood test" is none by itself."""
    has_training = any("train" in name.lower() for name in sheets)
    return [
        name
        for name in sheets
        if names.TEST_SET.fullmatch(name.strip())
        or (has_training and any(map(names.TEST_SET.fullmatch, re.split(r"[\W_]", name))))
    ]


class Budget:
    """A sheet's empty cells cost nothing to store, but they do cost time to pass over."""

    def __init__(self) -> None:
        self.cells_left = 3 * MAX_CELLS

    def spend(self, cells: int) -> None:
        self.cells_left -= cells + 4
        if self.cells_left < 0:
            raise BadData(
                "The workbook's cells are scattered over too large an area. Copy the table to a "
                "new workbook."
            )


def _rows(sheet: Any, budget: Budget, last: int | None = None) -> Iterator[Filled]:
    sheet.reset_dimensions()  # what a sheet says of its own size is often wrong
    for row in sheet.iter_rows(max_row=last, values_only=True):
        budget.spend(len(row))
        if filled := {k: stored_cell(each) for k, each in enumerate(row) if each not in (None, "")}:
            yield filled


def _dimensions(sheet: Any, budget: Budget) -> int:
    """2 if it has a table of points, 1 if it has only one of x and label, or else 0."""
    points = on_line = 0
    for row in islice(_rows(sheet, budget, TOP_ROWS), SAMPLE_ROWS):
        cells = list(row.values())
        points += len(cells) > 2 and is_point(cells)
        on_line += is_point_on_line(cells)
        if points == 2:
            return 2
    return int(on_line >= 2)


def _table(sheet: Any, header: bool | None, decimal: str | None) -> Table:
    rows = []
    with parsing(KIND):
        for row in _rows(sheet, Budget()):
            rows.append(row)
            check_size(len(rows) - SAMPLE_ROWS, len(row))
    used = sorted(set().union(*rows))
    check_size(len(rows) - SAMPLE_ROWS, len(used))

    def in_order(row: Filled) -> Row:
        last = max(row)
        return [row.get(k, "") for k in used if k <= last]

    layout = lay_out([in_order(row) for row in rows[:SAMPLE_ROWS]], header)
    body = rows[layout.start :]
    check_size(len(body), len(used))
    columns = (texts_and_numbers([row.get(k) for row in body]) for k in used)
    texts, stored = zip(*columns, strict=True)
    return spelled_table(layout, texts, decimal, {MISFIT: layout.skipped}, stored)
