"""Which columns are the label and the features. Where two readings are plausible, we ask."""

from collections.abc import Sequence

import numpy as np

from svm_core.arrays import Array
from svm_core.errors import BadData
from svm_core.files.reading import names
from svm_core.files.reading.limits import listed, question
from svm_core.files.reading.table import Column, Table

MAX_NUMBERED_CLASSES = 30
FIRST_ROWS = 200  # enough to rule most columns out, so that few are looked at whole


def label(
    table: Table, taken: Sequence[Column] = (), positive: str | float | None = None
) -> Column:
    """`taken` are the features, as far as they were named. `positive` is one of its classes."""
    if table.label and table.label not in taken:
        return table.label
    if table.doubt:
        raise question(table.doubt, "label=")
    if len(set(taken)) == len(table.columns):
        raise BadData("Every column is a feature, so none is left for the label. Choose fewer.")
    columns = [
        each for each in table.columns if each.is_mostly_filled and not _numbers_rows(table, each)
    ]
    numeric = {each for each in columns if each.is_numeric} | set(taken)
    free = [each for each in columns if each not in taken]
    free = [each for each in free if len(numeric) - (each in numeric) >= 2] or free
    ends = columns[:1] + columns[-1:]
    possible = [each for each in free if _has_classes(each)]

    named = [each for each in free if _is_named_as_label(table, each)]
    if sure := [each for each in named if each in possible and _name_settles(each, each in ends)]:
        possible = sure
    elif len(columns) == 3 and columns[-1] in possible and _is_last_by_custom(possible):
        possible = columns[-1:]
    else:
        # Many a feature is a small whole number, so in mid-table that alone makes no rival.
        rivals = [
            each
            for each in possible
            if each in ends or not each.is_numeric or len(each.classes.keys) == 2
        ]
        rivals = (rivals or possible) + named
        possible = [each for each in free if each in rivals]
    if positive is not None:
        holding = [each for each in possible if each.classes.find(positive) is not None]
        if len(holding) == 1:
            return holding[0]
    if len(possible) > 1:
        raise question(
            f"Say which column is the label: {listed([each.name for each in possible])}.", "label="
        )
    if not possible or not (possible[0] in named or _is_convincing(possible[0])):
        raise question(
            "No column looks like a label. Add one with each point's class, or say which column "
            "is the label.",
            "label=",
        )
    return possible[0]


def _values(column: Column, rows: int | None = None) -> Array:
    return column.numbers[:rows][column.has_number[:rows]]


def _is_whole(column: Column) -> bool:
    parts = (_values(column, rows) for rows in (FIRST_ROWS, None))
    return all(np.array_equal(values, np.rint(values)) for values in parts)


def _has_classes(column: Column) -> bool:
    """Two values; or more, if they are words or whole numbers, and come again."""
    rows = int(np.count_nonzero(column.has_number | column.has_word))
    if not column.is_numeric:
        many = len(column.words) > max(rows / 2, MAX_NUMBERED_CLASSES)
        return not many and 2 <= len(column.classes.keys) < max(rows, 4)
    if len(np.unique(_values(column, FIRST_ROWS))) > MAX_NUMBERED_CLASSES:
        return False
    count = len(np.unique(_values(column)))
    if not 2 < count <= min(rows - 1, MAX_NUMBERED_CLASSES):
        return count == 2
    return _is_whole(column) and (2 * count <= rows or _is_small(column))


def _is_small(column: Column) -> bool:
    """Are its numbers like those that classes are given: from about 0 to about their count?"""
    values = np.unique(_values(column))
    return bool(values[0] >= -1 and values[-1] <= len(values) + 2)


def _is_convincing(column: Column) -> bool:
    if not column.is_numeric:
        return True
    return _is_whole(column) and (
        _is_small(column) or 3 * len(column.classes.keys) <= len(column.numbers)
    )


def _is_named_as_label(table: Table, column: Column) -> bool:
    if names.SYMBOL.fullmatch(column.name):  # beside an x, y is a coordinate; t may be the time
        if column.name.lower() == "y":
            return "x" not in map(str.lower, table.names)
        return _has_classes(column) and len(column.classes.keys) == 2
    return names.names_labels(column.name)


def _name_settles(column: Column, is_at_an_end: bool) -> bool:
    return is_at_an_end or bool(names.LABEL.fullmatch(column.name))


def _is_last_by_custom(possible: list[Column]) -> bool:
    """Three columns are x, y and label, unless the first two make as good a label as the last.

    In a truth table every column has two values, and custom is all there is to go by.
    """

    def likeness(column: Column) -> int:
        keys = column.classes.keys
        return [
            not column.is_numeric,
            keys == ["1", "-1"],
            keys == ["1", "0"],
            len(keys) == 2,
            True,
        ].index(True)

    if len(possible) == 3 and possible[0].classes.keys == possible[1].classes.keys:
        return True
    *others, last = map(likeness, possible)
    return all(last < each or (last == each and len(others) == 2) for each in others)


def _is_distinct(column: Column, share: float = 1) -> bool:
    values = _values(column)
    return bool(_is_whole(column) and len(np.unique(values)) >= share * len(values))


def _steps(column: Column) -> Array:
    """From each of the first whole numbers to the next. A few rows, or fractions, give 0."""
    values = _values(column, FIRST_ROWS)
    return np.diff(values) if len(values) > 3 and not (values % 1).any() else np.zeros(1)


def _numbers_rows(table: Table, column: Column) -> bool:
    """Is it surely the rows' own names or numbers, and so neither a feature nor the label?"""
    if not column.is_numeric:
        return not column.is_named and _is_under_blank(table, column) and not _has_classes(column)
    if column.is_named:
        return bool(
            names.ID.fullmatch(column.name) or names.COUNTER.fullmatch(column.name)
        ) and _is_distinct(column)
    if _is_under_blank(table, column):
        return _is_distinct(column)
    is_first = column is table.columns[0] and len(table.columns) > 3
    return is_first and bool((_steps(column) == 1).all()) and _values(column)[0] in (0, 1)


def _is_under_blank(table: Table, column: Column) -> bool:
    """R and pandas leave the header's first cell empty, above the row names."""
    return bool(
        table.header and table.header.is_taken and column in (table.columns[0], table.columns[-1])
    )


def _could_be_id(table: Table, column: Column) -> bool:
    is_at_an_end = column in (table.columns[0], table.columns[-1])
    if not column.is_named and _is_under_blank(table, column):
        return _is_whole(column)
    if (is_at_an_end and not column.is_named) or names.CODE.fullmatch(column.name):
        values = _values(column)
        if _is_distinct(column, 0.75) and (len(values) >= 10 or values.max() >= 100):
            return True
    return bool((_steps(column) > 0 if column is table.columns[0] else _steps(column) == 1).all())


def _possible_features(table: Table, label: Column) -> list[Column]:
    if table.features:
        return [each for each in table.features if each is not label]
    return [
        each
        for each in table.columns
        if each.is_numeric
        and each.is_mostly_filled
        and each is not label
        and not _numbers_rows(table, each)
        and not (names.ID.fullmatch(each.name) and _is_whole(each))
    ]


def all_features(table: Table, label: Column) -> list[Column]:
    found = _possible_features(table, label)
    if not found:
        raise _too_few(table, label)
    if len(found) > 2 and not table.features:
        for column in found:
            if _could_be_id(table, column):
                raise question(
                    f"Column {column.name!r} could be a feature, or only the rows' numbers. Say "
                    "which columns are the features.",
                    "features=[…]",
                )
    return found


def features(table: Table, label: Column, given: Sequence[Column | None]) -> list[Column]:
    """The given features, with the one plausible column in the place of each None."""
    needed = list(given).count(None)
    spare = (
        [each for each in _possible_features(table, label) if each not in given] if needed else []
    )
    if len(spare) > needed:
        varying = [each for each in spare if len(_values(each)) and np.ptp(_values(each)) > 0]
        if len(varying) != needed:
            options = varying if len(varying) > needed else spare
            raise question(
                f"Say which columns are x and y: {listed([each.name for each in options])}.",
                'x= and y=, or features="all"',
            )
        spare = varying
    if len(spare) < needed or not given:
        raise _too_few(table, label)
    return [spare.pop(0) if each is None else each for each in given]


def _too_few(table: Table, label: Column) -> BadData:
    for column in table.columns:
        if column is not label and not column.is_numeric:
            found = f"Column {column.name!r} holds {column.some_word()!r}."
            return BadData(f"Besides the label, two columns must hold plain numbers. {found}")
    usable = _possible_features(table, label)
    others = [each.name for each in table.columns if each is not label and each not in usable]
    found = f" Not counted, as row numbers or as mostly empty: {listed(others)}." if others else ""
    return question(
        f"Besides the label, two columns must hold features.{found} Say which.", "x= and y="
    )
