"""Which columns are probably the label and the features, and which class is probably +1."""

import re

import numpy as np

from svm_core.files.reading.cells import is_number
from svm_core.files.reading.table import Column, Table

LABEL_NAME = re.compile(
    r"(labels?|class(es)?|target|species|category|group|outcome)( \(\d+\))?", re.I
)
ID_NAME = re.compile(r"(.*[ _.])?id|index|idx|row|rownames|no\.?|nr\.?|#|point|unnamed.*", re.I)
OWN_COLUMNS = ("class name", "label", "multiplier", "functional margin")  # ours, after x and y
POSITIVE = ("+", "yes", "true", "positive", "pos", "y")
MAX_CLASSES = 20


def _could_be_label(column: Column) -> bool:
    count = len(column.classes)
    whole = not column.is_numeric or bool((np.nan_to_num(column.numbers) % 1 == 0).all())
    return count == 2 or (whole and count <= min(MAX_CLASSES, len(column.cells) / 2))


def _is_our_export(table: Table) -> bool:
    """Its axes may have any names, so it is known by the two columns after them."""
    return len(table.names) > 3 and all(map(str.startswith, table.names[2:4], OWN_COLUMNS))


def labels(table: Table) -> list[Column]:
    """The columns that may be the label, likeliest first. Just one, where that is clear."""
    if _is_our_export(table):
        return [table.columns[3]]
    first, last = table.columns[0], table.columns[-1]
    possible = [column for column in table.columns if _could_be_label(column)]
    if named := [column for column in possible if LABEL_NAME.fullmatch(column.name)]:
        return named
    possible = [column for column in possible if len(column.classes) > 1] or possible
    possible.sort(key=lambda column: (column.is_numeric, column is not last, column is not first))
    if words := [column for column in possible if not column.is_numeric]:
        return words
    if not possible:
        return [column for column in table.columns if not column.is_numeric][-1:] or [last]
    return possible[:1] if len(features(table, possible[0])) <= 2 else possible


def _is_bookkeeping(column: Column) -> bool:
    numbers = column.numbers[~np.isnan(column.numbers)]
    counts_rows = len(numbers) > 2 and bool((np.diff(numbers) == 1).all())
    rising = column.name == "column 1" and bool((np.diff(numbers) > 0).all())
    whole = bool((numbers % 1 == 0).all())
    named = ID_NAME.fullmatch(column.name) or column.name.endswith("ID")
    return counts_rows or (rising and whole) or bool(named)


def features(table: Table, label: Column) -> list[Column]:
    """The numeric columns, less row numbers and IDs while two others remain."""
    if _is_our_export(table):
        return table.columns[:2]
    numeric = [column for column in table.columns if column.is_numeric and column is not label]
    suspects = [column for column in numeric if _is_bookkeeping(column)]
    suspects.sort(key=lambda column: not ID_NAME.fullmatch(column.name))
    dropped = suspects[: max(len(numeric) - 2, 0)]
    return [column for column in numeric if column not in dropped]


def classes(label: Column) -> list[str]:
    """The classes' names, the likeliest +1 first: the larger number, or a word such as yes."""
    names = label.classes
    if all(map(is_number, names)):
        return [names[each] for each in sorted(names, key=float, reverse=True)]
    return [names[each] for each in sorted(names, key=lambda each: (each not in POSITIVE, each))]
