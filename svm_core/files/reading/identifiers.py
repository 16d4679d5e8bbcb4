"""Columns that only number or name the rows: those that surely do, and those that might."""

import numpy as np

from svm_core.arrays import Array
from svm_core.files.reading import names
from svm_core.files.reading.table import FIRST_ROWS, Column, Table

LONG_NUMBER = 100_000  # few measurements are whole, all different, and this large


def is_identifier(table: Table, column: Column) -> bool:
    """Is it surely neither a feature nor the label?"""
    if not column.is_numeric:
        return False
    if column.is_named:
        is_so_named = names.ID.fullmatch(column.name) or names.COUNTER.fullmatch(column.name)
        return bool(is_so_named) and _is_distinct(column)
    is_first = column is table.columns[0] and len(table.columns) > 3
    if _is_under_blank(table, column):  # pandas' index starts again in each table that was joined
        return _is_distinct(column) or (is_first and column.values(3).tolist() == [0, 1, 2])
    return is_first and _counts_from(column) in (0, 1)


def is_likely_identifier(table: Table, column: Column) -> bool:
    """Would it be rash to take this for a feature, even where no other is left?"""
    is_first = column is table.columns[0]
    if names.CODE.fullmatch(column.name) or _is_under_blank(table, column):
        return _is_distinct(column, 0.75)
    if not is_first and (column.is_named or column is not table.columns[-1]):
        return False
    values = column.values()
    is_long = len(values) > 3 and _is_distinct(column, 0.75) and np.median(values) >= LONG_NUMBER
    return bool(is_long or (is_first and _counts_from(column) > 100))


def could_be_identifier(table: Table, column: Column) -> bool:
    if is_likely_identifier(table, column) or not np.isnan(_counts_from(column)):
        return True
    if column is not table.columns[0]:  # R calls row names X once it has read them in again
        return column.name == "X" and not table.columns[0].is_named and _is_distinct(column)
    is_long = len(column.values()) >= (20 if column.is_named else 8)
    if (_steps(column) > 0).all() or (is_long and _is_distinct(column)):
        return True
    return (
        not column.is_named and _is_distinct(column, 0.75) and float(column.values().max()) >= 1000
    )


def _is_under_blank(table: Table, column: Column) -> bool:
    """R and pandas leave the header's cell empty above the row names."""
    has_header = table.header is not None and table.header.is_taken
    return has_header and not column.is_named and column in (table.columns[0], table.columns[-1])


def _is_distinct(column: Column, share: float = 1) -> bool:
    return column.is_whole and len(column.distinct_values) >= share * len(column.values())


def _steps(column: Column) -> Array:
    """From each of the first whole numbers to the next. A few rows, or fractions, give 0."""
    values = column.values(FIRST_ROWS)
    return np.diff(values) if len(values) > 3 and not (values % 1).any() else np.zeros(1)


def _counts_from(column: Column) -> float:
    """Its first number, if it goes up in ones. Otherwise NaN."""
    return float(column.values()[0]) if (_steps(column) == 1).all() else np.nan
