"""A pandas DataFrame. As in a workbook, stored numbers are kept, and only text has a spelling."""

from typing import Any

import numpy as np
import pyarrow as pa

from svm_core.arrays import Array
from svm_core.errors import BadData
from svm_core.files.reading.cells import Cell, stored_cell, tidy_name
from svm_core.files.reading.layout import MAX_TRANSPOSED_ROWS, Layout, why_transposed
from svm_core.files.reading.limits import parsing
from svm_core.files.reading.spelling import spelled_table, texts_and_numbers
from svm_core.files.reading.table import File, Header, Table


def open_frame(frame: Any) -> File:
    return File(lambda _, header, decimal: _table(frame, header, decimal))


def _table(frame: Any, header: bool | None, decimal: str | None) -> Table:
    if header is not None:
        raise BadData("A DataFrame names its own columns. Leave header out.")
    if frame.empty:
        raise BadData("The DataFrame is empty. Add a row for each point.")
    with parsing("DataFrame"):
        texts, stored = zip(*(_column(series) for _, series in frame.items()), strict=True)
        few = frame.to_numpy(object).tolist() if len(frame) < MAX_TRANSPOSED_ROWS else []
        rows = [list(map(stored_cell, row)) for row in few]
    names = [_name(each) for each in frame.columns]
    is_named = list(frame.columns.map(repr)) != list(map(str, range(len(names))))
    layout = Layout(
        names=names if is_named else [],
        start=0,
        header=Header(is_named),
        doubt=why_transposed(rows) if rows else "",
    )
    # An empty column stays, so that a position here is the same as in the DataFrame.
    return spelled_table(layout, texts, decimal, {}, stored, keep_empty=True)


def _name(name: object) -> str:
    levels = name if isinstance(name, tuple) else (name,)
    return tidy_name(" ".join(str(each) for each in levels if each is not None))


def _column(series: Any) -> tuple[pa.Array, Array]:
    if series.dtype.kind in "iuf":
        return pa.nulls(len(series), pa.string()), series.to_numpy(float, na_value=np.nan)
    values = zip(series.tolist(), series.isna().tolist(), strict=True)
    cells: list[Cell | None] = [None if is_na else stored_cell(each) for each, is_na in values]
    return texts_and_numbers(cells)
