"""The points that a table holds, for a choice of columns and classes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from svm_core.arrays import Array, Mask
from svm_core.errors import BadData
from svm_core.files.reading import guesses
from svm_core.files.reading.cells import is_missing, key
from svm_core.files.reading.table import Column, Source, Table, listed, read_table

Place = str | int  # a column's name, or its position from 0
Class = str | float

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
        if size >= len(self.t):
            return self
        random = np.random.default_rng(seed)
        positives = int(np.clip(round(size * np.mean(self.t > 0)), 1, size - 1))
        drawn = [
            random.choice(np.flatnonzero(self.t == label), count, replace=False)
            for label, count in ((1, positives), (-1, size - positives))
        ]
        rows = np.sort(np.concatenate(drawn))
        return replace(self, X=self.X[rows], t=self.t[rows])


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
) -> Points:
    """Labelled points from a file. Whatever is unambiguous may be left out.

    With only `positive`, every other class is −1. `features`, in place of `x` and `y`, takes any
    number of columns. `decimal` is "." or ",", for a file whose numbers do not show which.
    """
    table = path if isinstance(path, Table) else read_table(path, decimal)
    if len(table.columns) < 3:
        raise BadData(
            f"A table needs three columns, x, y and label. This has {listed(table.names)}."
        )
    wanted = [x, y] if features is None or features == "all" else list(features)
    given = [None if each is None else table.find(each) for each in wanted]
    classes = _label(table, given, positive) if label is None else table.find(label)
    columns = _features(table, classes, given, features == "all")
    positives, negatives, names = _sides(classes, positive, negative)

    kept, left_out = (
        np.ones(len(positives), dtype=bool),
        {"too few or too many cells": table.ragged},
    )

    def leave_out(rows: Mask, reason: str) -> None:
        left_out[reason] = int(np.count_nonzero(kept & rows))
        kept[rows] = False

    leave_out(np.array(classes.keys) == "", "no label")
    leave_out(~(positives | negatives), "another class")
    for column in columns:
        leave_out(np.array([is_missing(cell) for cell in column.cells]), f"no {column.name}")
        leave_out(np.isnan(column.numbers), f"{column.name} is not a number")
    for name, rows in zip(names, (positives, negatives), strict=True):
        if not (kept & rows).any():
            raise BadData(f"No row of class {name!r} has all its numbers. Choose other columns.")
    return Points(
        X=np.column_stack([column.numbers[kept] for column in columns]),
        t=np.where(positives[kept], 1.0, -1.0),
        axes=tuple(column.name for column in columns),
        classes=names,
        left_out={reason: count for reason, count in left_out.items() if count},
    )


def _label(table: Table, taken: list[Column | None], positive: Class | None) -> Column:
    others = replace(table, columns=[column for column in table.columns if column not in taken])
    if not others.columns:
        raise BadData("Every column is a feature, so none is left for the label. Choose fewer.")
    possible = [column for column in guesses.labels(table) if column not in taken]
    possible = possible or guesses.labels(others)
    holding = [column for column in possible if key(str(positive)) in column.classes]
    if len(possible := holding or possible) > 1:
        raise BadData(f"Say which column is the label: {listed([each.name for each in possible])}.")
    return possible[0]


def _features(table: Table, label: Column, given: list[Column | None], every: bool) -> list[Column]:
    spare = [column for column in guesses.features(table, label) if column not in given]
    if len(spare) > given.count(None) > 0 and not every:
        raise BadData(f"Say which columns are x and y: {listed([each.name for each in spare])}.")
    if len(spare) < given.count(None) or not given:
        words = [each for each in table.columns if not each.is_numeric and each is not label]
        found = f" Column {words[0].name!r} holds {_some_text(words[0])!r}." if words else ""
        raise BadData(f"Besides the label, two columns must hold plain numbers.{found}")
    columns = spare if every else [spare.pop(0) if each is None else each for each in given]
    if len({label, *columns}) <= len(columns):
        raise BadData("The label and each feature must be different columns. Choose again.")
    for column in columns:
        if not column.is_numeric:
            raise BadData(
                f"Column {column.name!r} holds text, such as {_some_text(column)!r}. "
                "Choose one of numbers."
            )
        if column.doubt:
            raise BadData(column.doubt)
    return columns


def _some_text(column: Column) -> str:
    return column.cells[int(np.argmax(np.isnan(column.numbers)))][:40]


def _sides(
    label: Column, positive: Class | None, negative: Class | None
) -> tuple[Mask, Mask, tuple[str, str]]:
    names = guesses.classes(label)
    if len(names) < 2:
        raise BadData(f"Column {label.name!r} has only one class. The label needs two.")
    if positive is None and negative is None:
        if len(names) > 2:
            raise BadData(
                f"Column {label.name!r} has {len(names)} classes: {listed(names)}. "
                "Say which is positive, and which negative."
            )
        positive = names[0]
    keys, sides, titles = np.array(label.keys), [], []
    for wanted in (positive, negative):
        if wanted is not None and key(str(wanted)) not in label.classes:
            raise BadData(f"Column {label.name!r} has no class {wanted!r}, only {listed(names)}.")
    if positive is not None and key(str(positive)) == key(str(negative)) and negative is not None:
        raise BadData("The positive and the negative class must differ. Choose another.")
    for wanted, other in ((positive, negative), (negative, positive)):
        rows = keys != key(str(other)) if wanted is None else keys == key(str(wanted))
        held = set(keys[rows].tolist()) - {""}
        sides.append(rows)
        titles.append(label.classes[held.pop()] if len(held) == 1 else REST)
    return sides[0], sides[1], (titles[0], titles[1])
