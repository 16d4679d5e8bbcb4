"""Which column is the label. Where two could be, or none looks like one, we ask."""

import re
from collections.abc import Sequence

import numpy as np

from svm_core.errors import BadData
from svm_core.files.reading import names
from svm_core.files.reading.identifiers import is_identifier
from svm_core.files.reading.limits import listed, question
from svm_core.files.reading.table import FIRST_ROWS, Column, Table

MAX_NUMBERED_CLASSES = 30
NUMBER_IN_DISGUISE = re.compile(r"[-+−$€£¥ ]*[\d.]+ ?[,;|\t )%$€£¥].*|-?[$€£¥].*")  # 2,oak or $12


def find_label(
    table: Table, features: Sequence[Column] = (), positive: str | float | None = None
) -> Column:
    """`features` are those that were named, and `positive` is one of the label's classes."""
    if table.label and table.label not in features:
        return table.label
    if table.doubt:
        raise question(table.doubt, "label=")
    if len(set(features)) == len(table.columns):
        raise BadData("Every column is a feature, so none is left for the label. Choose fewer.")

    if len(table.columns) == 2:
        return _label_of_two(table, features)

    plausible = _plausible(table, features)
    if positive is not None:
        holding = [each for each in plausible if each.classes.find(positive) is not None]
        if len(holding) == 1:
            return holding[0]
    if len(plausible) > 1:
        options = listed([each.name for each in plausible])
        raise question(f"Say which column is the label: {options}.", "label=")
    if not plausible or not (_is_named(table, plausible[0]) or _is_convincing(plausible[0])):
        raise question(
            "No column looks like a label. Add one with each point's class, or say which column "
            "is the label.",
            "label=",
        )
    return plausible[0]


def _label_of_two(table: Table, features: Sequence[Column]) -> Column:
    """Two columns may as well be x and y with no label, so it takes more to be convincing."""
    free = [each for each in table.columns if each not in features]
    found = [each for each in free if _is_named(table, each)]
    if len(found) != 1 or not (_has_classes(found[0]) or _has_one(found[0])):
        found = [each for each in free if _is_no_coordinate(table, each)]
    if len(found) != 1:
        raise question(
            "No column looks like a label. Points in the plane need three columns, x, y and label. "
            "Add the label or, for points on a line, say which column is the label.",
            "label=",
        )
    return found[0]


def _is_no_coordinate(table: Table, column: Column) -> bool:
    is_last = column is table.columns[1]
    other, rows = table.columns[0 if is_last else 1], len(table)
    if not column.is_numeric:
        is_disguised = NUMBER_IN_DISGUISE.fullmatch(column.some_word())
        return not is_disguised and (_has_classes(column) or _has_one(column))
    if not (other.is_numeric and _has_classes(column) and column.is_whole):
        return False
    keys = column.classes.keys
    is_grid = rows > 2 and _has_two(other) and _is_small(other)  # as the corners of a square are
    if keys == ["1", "-1"]:
        return not is_grid and (is_last or rows > 2)
    if table.header and column.name.lower() in ("x", "y"):
        return False
    if keys == ["1", "0"] and is_last:
        return not is_grid and other.distinct_values.tolist() != [0, 1]
    return _is_small(column) and 3 * len(keys) <= rows and not _has_classes(other)


def _plausible(table: Table, features: Sequence[Column]) -> list[Column]:
    columns = [
        each
        for each in table.columns
        if (each.is_mostly_filled or _is_named(table, each)) and not is_identifier(table, each)
    ]
    free = [each for each in columns if each not in features]
    named = [each for each in free if _is_named(table, each)]
    possible = [each for each in free if _has_classes(each)]
    numeric = {each for each in columns if each.is_numeric} | set(features)
    leaving_two_features = [each for each in possible if len(numeric) - (each in numeric) >= 2]
    possible = leaving_two_features or possible

    if sure := [each for each in named if each in possible and _name_settles(each, columns)]:
        return sure
    if len(columns) == 3 and columns[-1] in possible and _is_last_by_custom(possible):
        return columns[-1:]
    # Many a feature is a small whole number, so in mid-table that alone makes no rival.
    ends = columns[:1] + columns[-1:]
    rivals = [each for each in possible if each in ends or not each.is_numeric or _has_two(each)]
    found = {*(rivals or possible), *named}
    if not found:  # a label with one class is then refused for that
        usual = (each for each in free if not each.is_numeric or each is columns[-1])
        found = {each for each in usual if _has_one(each)}
    return [each for each in free if each in found]


def _has_classes(column: Column) -> bool:
    """Two values; or more, if they are words or whole numbers, and come again."""
    rows = int(np.count_nonzero(column.has_number | column.has_word))
    if not column.is_numeric:
        too_many = len(column.words) > max(rows / 2, MAX_NUMBERED_CLASSES)
        return not too_many and 2 <= len(column.classes.keys) < max(rows, 4)
    if len(np.unique(column.values(FIRST_ROWS))) > MAX_NUMBERED_CLASSES:
        return False
    count = len(column.distinct_values)
    if not 2 < count <= min(rows - 1, MAX_NUMBERED_CLASSES):
        return count == 2
    return column.is_whole and (2 * count <= rows or _is_small(column))


def _has_one(column: Column) -> bool:
    return len(column.distinct_values if column.is_numeric else column.classes.keys) == 1


def _has_two(column: Column) -> bool:
    if column.is_numeric:
        return _has_classes(column) and len(column.distinct_values) == 2
    return _has_classes(column) and len(column.classes.keys) == 2


def _is_small(column: Column) -> bool:
    """Are its numbers like those that classes are given: from about 0 to about their count?"""
    values = column.distinct_values
    return bool(values[0] >= -1 and values[-1] <= len(values) + 2)


def _is_convincing(column: Column) -> bool:
    """Two heights, or three ages in six rows, may repeat by chance."""
    if not column.is_numeric:
        return True
    repeats_often = 3 * len(column.distinct_values) <= len(column.numbers)
    return column.is_whole and (_is_small(column) or repeats_often)


def _is_named(table: Table, column: Column) -> bool:
    match column.name.lower():
        case "y":  # beside an x, it is a coordinate
            return "x" not in map(str.lower, table.names)
        case "t":  # it may be the time
            return _has_two(column)
    return names.names_labels(column.name)


def _name_settles(column: Column, columns: list[Column]) -> bool:
    """A "class" may be a passenger's, so it also has to stand where labels do."""
    if names.LABEL.fullmatch(column.name) or column is columns[-1]:
        return True
    is_symbol = bool(names.SYMBOL.fullmatch(column.name))
    return column is columns[0] and (is_symbol or not _has_two(columns[-1]))


def _is_last_by_custom(possible: list[Column]) -> bool:
    """Three columns are x, y and label, unless another makes as good a label as the last.

    In a truth table every column has two values, and custom is all there is to go by.
    """
    *others, last = possible
    if len(others) < 2:
        return all(_likeness(last) > _likeness(each) for each in others)
    are_alike = others[0].classes.keys == others[1].classes.keys
    return are_alike or all(_likeness(last) >= _likeness(each) for each in others)


def _likeness(column: Column) -> tuple[bool, ...]:
    """Words are most like a label, then ±1, then 0 and 1, and then any two numbers."""
    keys = column.classes.keys
    return not column.is_numeric, keys == ["1", "-1"], keys == ["1", "0"], len(keys) == 2
