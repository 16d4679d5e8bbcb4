"""The rows of a table that a choice of columns and classes leaves, and a record of that choice."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from svm_core.arrays import Array, Indices, Mask
from svm_core.errors import BadData
from svm_core.files.reading.limits import question
from svm_core.files.reading.table import Column, Table

Group = Sequence[int]  # the classes, by their places in a column's list, that count as one

REST = "the rest"


class Rest(tuple[int, ...]):
    """A group that was chosen as "all the rest", even if that is just one class."""


@dataclass(frozen=True)
class Heading:
    """A column without its cells."""

    name: str
    place: int
    is_named: bool
    made_name: str


@dataclass(frozen=True, eq=False)
class Origin:
    """How a table was read, so that a test set can be read alike. It holds none of the rows."""

    features: list[Heading]
    label: Heading
    width: int  # how many columns the table had
    is_marked: bool  # its format said which is the label
    groups: list[str]  # their names
    rest: int  # the group that takes unseen classes, or −1
    by_name: dict[str, int]  # each class's group, or −1 if it was left out
    by_key: dict[str, int]
    has_aliases: bool


@dataclass(frozen=True, eq=False)
class Selection:
    """Points of two classes or more. A test set may lack some of its classes."""

    X: Array
    labels: Indices  # places among the classes
    axes: tuple[str, ...]
    classes: list[str]
    left_out: dict[str, int]
    origin: Origin | None = field(default=None, repr=False)


def select(
    table: Table, features: Sequence[Column], label: Column, groups: Sequence[Group]
) -> Selection:
    """The rows that have all these features, and whose class is in one of the groups."""
    check_features(features, label)
    classes = label.classes
    group_of_class = [-1] * len(classes.keys)
    for k, group in enumerate(groups):
        for place in group:
            group_of_class[place] = k
    places = {column: k for k, column in enumerate(table.columns)}
    *headings, label_heading = (
        Heading(each.name, places[each], each.is_named, each.made_name)
        for each in (*features, label)
    )
    rests = (k for k, group in enumerate(groups) if isinstance(group, Rest) or len(group) > 1)
    origin = Origin(
        features=headings,
        label=label_heading,
        width=len(table.columns),
        is_marked=label is table.label,
        groups=[classes.names[group[0]] if len(group) == 1 else REST for group in groups],
        rest=next(rests, -1) if -1 not in group_of_class else -1,
        by_name=dict(zip(classes.names, group_of_class, strict=True)),
        by_key=dict(zip(classes.keys, group_of_class, strict=True)),
        has_aliases=bool(label.aliases),
    )
    found = usable_rows(table, features, label, group_of_class, origin)
    counts = np.bincount(found.labels, minlength=len(groups))
    if counts[0] == 0 or counts[1:].sum() == 0:
        empty = found.classes[int(np.argmin(counts))]
        raise BadData(f"No row of class {empty!r} has all its numbers. Choose other columns.")
    return found


def check_features(features: Sequence[Column], label: Column) -> None:
    if len({label, *features}) <= len(features):
        raise BadData("The label and each feature must be different columns. Choose again.")
    for column in features:
        if not column.is_numeric:
            raise BadData(
                f"Column {column.name!r} holds text, such as {column.some_word()!r}. "
                "Choose one of numbers."
            )
        if column.doubt:
            raise question(column.doubt, 'decimal="." or decimal=","')


def usable_rows(
    table: Table,
    features: Sequence[Column],
    label: Column,
    group_of_class: Sequence[int],
    origin: Origin,
) -> Selection:
    """The other rows are counted, by the reason for which they are left out."""
    of_rows = label.classes.of_rows
    labels = np.array([*group_of_class, -1])[of_rows]  # the last is for rows with no class
    kept, left_out = np.ones(len(table), dtype=bool), dict(table.left_out)

    def leave_out(rows: Mask, reason: str) -> None:
        left_out[reason] = left_out.get(reason, 0) + int(np.count_nonzero(kept & rows))
        kept[rows] = False

    leave_out(of_rows < 0, "no label")
    leave_out(labels < 0, "another class")
    for column in features:
        if not column.has_number.all():
            leave_out(column.has_word, f"{column.name} is not a number")
            leave_out(~column.has_number, f"no {column.name}")

    X = np.ascontiguousarray(np.array([column.numbers[kept] for column in features]).T)
    axes = tuple(each.name for each in origin.features)
    left_out = {reason: count for reason, count in left_out.items() if count}
    return Selection(X, labels[kept], axes, list(origin.groups), left_out, origin)
