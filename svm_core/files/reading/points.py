"""The points that a table holds, for a choice of columns and classes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from svm_core.arrays import Array, Indices, Mask
from svm_core.errors import BadData
from svm_core.files.reading.features import all_features, find_features
from svm_core.files.reading.file import Source, read_table
from svm_core.files.reading.label import find_label
from svm_core.files.reading.limits import listed, question
from svm_core.files.reading.table import Column, Table

Place = str | int  # a column's name, or its position from 0
Class = str | float
Group = Sequence[int]  # the classes, by their places in a column's list, that count as one

REST = "the rest"


@dataclass(frozen=True, eq=False)
class Points:
    X: Array
    t: Array
    axes: tuple[str, ...]
    classes: tuple[str, str]  # the names of +1 and −1
    left_out: dict[str, int]  # how many rows, for each reason

    def sample(self, size: int, seed: int = 0) -> "Points":
        """So many rows at random, in their order, with both classes in proportion."""
        rows = stratified((self.t < 0).astype(int), size, seed)
        return replace(self, X=self.X[rows], t=self.t[rows])


def stratified(labels: Indices, size: int, seed: int) -> Indices:
    """A sample of the rows, in their order, with each class in proportion and none lost."""
    if size >= len(labels):
        return np.arange(len(labels))
    classes, totals = np.unique(labels, return_counts=True)
    counts = np.maximum(1, np.round(size * totals / len(labels))).astype(int)
    while counts.sum() != size:
        if counts.sum() > size:
            counts[np.argmax(counts)] -= 1
        else:
            counts[np.argmax(totals - counts)] += 1
    random = np.random.default_rng(seed)
    drawn = [
        random.choice(np.flatnonzero(labels == each), count, replace=False)
        for each, count in zip(classes, counts, strict=True)
    ]
    return np.sort(np.concatenate(drawn))


def read_points(
    path: Source | Table,
    x: Place | None = None,
    y: Place | None = None,
    label: Place | None = None,
    positive: Class | None = None,
    negative: Class | None = None,
    *,
    features: Sequence[Place] | Literal["all"] | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
    variables: str | Sequence[str] | None = None,
) -> Points:
    """Labelled points from a file. Whatever is unambiguous may be left out; the rest is asked for.

    With only `positive`, every other class is −1. `features`, in place of `x` and `y`, takes any
    number of columns. The last four arguments are those of `read_table`.
    """
    table = path
    if not isinstance(table, Table):
        table = read_table(table, decimal, header=header, sheet=sheet, variables=variables)
    check_columns(table)
    wanted = [] if features == "all" else [x, y] if features is None else list(features)
    given = [None if each is None else table.find(each) for each in wanted]
    if label is None:
        classes = find_label(table, [each for each in given if each], positive)
    else:
        classes = table.find(label)
    if features == "all":
        columns = all_features(table, classes)
    else:
        columns = find_features(table, classes, given)
    found = select(table, columns, classes, _sides(classes, positive, negative))
    t, (plus, minus) = np.where(found.labels == 0, 1.0, -1.0), found.classes
    return Points(found.X, t, found.axes, (plus, minus), found.left_out)


def check_columns(table: Table) -> None:
    if len(table.columns) < 3:
        too_few = f"A table needs three columns, x, y and label. This has only {len(table.columns)}"
        named = f": {listed(table.names)}" if table.columns[-1].is_named else ""
        raise BadData(table.doubt or f"{too_few}{named}.")


def check_classes(label: Column) -> None:
    if len(label.classes.keys) < 2:
        has_gaps = (label.classes.of_rows < 0).any()
        gaps = " A cell that says NA, null or nothing counts as missing." if has_gaps else ""
        raise BadData(f"Column {label.name!r} has only one class. The label needs two.{gaps}")


def _sides(label: Column, positive: Class | None, negative: Class | None) -> list[Group]:
    check_classes(label)
    names = label.classes.names
    if positive is None and negative is None:
        if len(names) > 2:
            raise question(
                f"Column {label.name!r} has {len(names)} classes: {listed(names)}. "
                "Say which is positive, and which negative.",
                "positive= and negative=",
            )
        return [[0], [1]]
    places = [None if each is None else label.classes.find(each) for each in (positive, negative)]
    for wanted, place in zip((positive, negative), places, strict=True):
        if wanted is not None and place is None:
            raise BadData(f"Column {label.name!r} has no class {wanted!r}, only {listed(names)}.")
    if places[0] == places[1]:
        raise BadData("The positive and the negative class must differ. Choose another.")
    rest = [k for k in range(len(names)) if k not in places]
    return [rest if place is None else [place] for place in places]


@dataclass(frozen=True, eq=False)
class Selection:
    """Points of two classes or more."""

    X: Array
    labels: Indices  # places among the classes
    axes: tuple[str, ...]
    classes: list[str]
    left_out: dict[str, int]


def select(
    table: Table, features: Sequence[Column], label: Column, groups: Sequence[Group]
) -> Selection:
    """The rows that have all these features, and whose class is in one of the groups."""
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

    classes = label.classes
    group_of_class = np.full(len(classes.keys) + 1, -1)  # the last is for rows with no class
    for k, group in enumerate(groups):
        group_of_class[list(group)] = k
    labels = group_of_class[classes.of_rows]
    kept, left_out = np.ones(len(table), dtype=bool), dict(table.left_out)

    def leave_out(rows: Mask, reason: str) -> None:
        left_out[reason] = left_out.get(reason, 0) + int(np.count_nonzero(kept & rows))
        kept[rows] = False

    leave_out(classes.of_rows < 0, "no label")
    leave_out(labels < 0, "another class")
    for column in features:
        if not column.has_number.all():
            leave_out(column.has_word, f"{column.name} is not a number")
            leave_out(~column.has_number, f"no {column.name}")

    names = [classes.names[group[0]] if len(group) == 1 else REST for group in groups]
    counts = np.bincount(labels[kept], minlength=len(groups))
    if counts[0] == 0 or counts[1:].sum() == 0:
        empty = names[int(np.argmin(counts))]
        raise BadData(f"No row of class {empty!r} has all its numbers. Choose other columns.")
    X = np.array([column.numbers[kept] for column in features]).T
    axes = tuple(column.name for column in features)
    left_out = {reason: count for reason, count in left_out.items() if count}
    return Selection(np.ascontiguousarray(X), labels[kept], axes, names, left_out)
