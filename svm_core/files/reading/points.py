"""The points that a table holds, for a choice of columns and classes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from svm_core.arrays import Array, Indices
from svm_core.errors import BadData
from svm_core.files.reading.cells import is_number
from svm_core.files.reading.features import all_features, feature_count, find_features
from svm_core.files.reading.file import Source, read_part
from svm_core.files.reading.label import find_label
from svm_core.files.reading.limits import NO_POINTS, listed, question
from svm_core.files.reading.matching import select_as
from svm_core.files.reading.selection import Group, Origin, Rest, Selection, select
from svm_core.files.reading.table import Column, Table

__all__ = [
    "Group",
    "Points",
    "Rest",
    "Selection",
    "check_classes",
    "check_columns",
    "read_points",
    "select",
    "stratified",
]

Place = str | int  # a column's name, or its position from 0
Class = str | float


@dataclass(frozen=True, eq=False)
class Points:
    X: Array
    t: Array
    axes: tuple[str, ...]
    classes: tuple[str, str]  # the names of +1 and −1
    left_out: dict[str, int]  # how many rows, for each reason
    origin: Origin | None = field(default=None, repr=False)

    def sample(self, size: int, seed: int = 0) -> Points:
        """So many rows at random, in their order, with both classes in proportion."""
        rows = stratified((self.t < 0).astype(int), size, seed)
        return replace(self, X=self.X[rows], t=self.t[rows])


def stratified(labels: Indices, size: int, seed: int) -> Indices:
    """A sample of the rows, in their order, with each class in proportion and none lost."""
    if size >= len(labels):
        return np.arange(len(labels))
    classes, totals = np.unique(labels, return_counts=True)
    if size < len(classes):
        raise BadData(
            f"A sample of {size} cannot hold all {len(classes)} classes. Take a larger one."
        )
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
    path: Source,
    x: Place | None = None,
    y: Place | None = None,
    label: Place | None = None,
    positive: Class | None = None,
    negative: Class | None = None,
    *,
    features: Sequence[Place] | Literal["all"] | None = None,
    like: Points | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
    variables: str | Sequence[str] | None = None,
) -> Points:
    """Labelled points from a file or a DataFrame. What is unambiguous may be left out.

    With only `positive`, every other class is −1. `features`, in place of `x` and `y`, takes any
    number of columns. `like` reads a test set with the columns and classes of those points. The
    last four arguments are those of `read_table`.
    """
    if like is not None:
        if any(each is not None for each in (x, y, label, positive, negative, features)):
            raise BadData(
                "like= settles the columns and the classes. Leave out x, y, label, positive, "
                "negative and features."
            )
        table = read_part(path, decimal, header, sheet, variables, is_test_set=True)
        return _signed(select_as(table, like.origin if isinstance(like, Points) else None))

    table = read_part(path, decimal, header, sheet, variables, is_test_set=False)
    wanted = [] if features == "all" else [x, y] if features is None else list(features)
    if len(wanted) != 1 or len(table.columns) < 2:  # to name one feature is to need no second
        check_columns(table)
    if features is None and y is None:
        wanted = wanted[: feature_count(table)]
    given = [None if each is None else table.find(each) for each in wanted]
    if label is None:
        classes = find_label(table, [each for each in given if each], positive)
    else:
        classes = table.find(label)
    if features == "all":
        columns = all_features(table, classes)
    else:
        columns = find_features(table, classes, given)
    return _signed(select(table, columns, classes, _sides(classes, positive, negative)))


def _signed(found: Selection) -> Points:
    t, (plus, minus) = np.where(found.labels == 0, 1.0, -1.0), found.classes
    return Points(found.X, t, found.axes, (plus, minus), found.left_out, found.origin)


def check_columns(table: Table) -> None:
    if len(table.columns) < 1 + feature_count(table):
        too_few = f"A table needs three columns, x, y and label. This has only {len(table.columns)}"
        named = f": {listed(table.names)}" if table.columns[-1].is_named else ""
        empty = f" There are no values in {listed(table.empty)}." if table.empty else ""
        raise BadData(table.doubt or f"{too_few}{named}.{empty}")
    has_numbers = sum(
        each.has_number.any() or is_number(each.some_word()) for each in table.columns
    )
    if table.header and has_numbers < feature_count(table):
        raise BadData(f"{NO_POINTS} For points on a line, keep just two columns: x and label.")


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
    rest = Rest(k for k in range(len(names)) if k not in places)
    return [rest if place is None else [place] for place in places]
