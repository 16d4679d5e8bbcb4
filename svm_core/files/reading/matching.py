"""A test set, read with the features, the label and the sides that its training set has."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from svm_core.errors import BadData
from svm_core.files.reading.cells import key
from svm_core.files.reading.label import find_label
from svm_core.files.reading.limits import listed
from svm_core.files.reading.selection import (
    Heading,
    Origin,
    Selection,
    check_features,
    usable_rows,
)
from svm_core.files.reading.table import FEATURE, Column, Table


def select_like(table: Table, like: Selection) -> Selection:
    """It has the axes and the classes of `like`, though some class may have no row."""
    return select_as(table, like.origin)


def select_as(table: Table, origin: Origin | None) -> Selection:
    if origin is None:
        raise BadData("A test set is read like points that came from a table. Read those first.")
    features, label = _by_name(table, origin) or _by_position(table, origin)
    check_features(features, label)
    found = usable_rows(table, features, label, _groups(label, origin), origin)
    if not len(found.labels):
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in found.left_out.items())
        raise BadData(
            f"The test set has no usable row ({reasons}). It needs all the features, and the "
            f"training set's classes: {listed(origin.groups)}."
        )
    return found


def _finder[T](named: Iterable[tuple[str, T]]) -> Callable[[str], T | None]:
    """Looks a name up as it is spelled, or else in any spelling, if just one fits that."""
    exact, alike = dict(named), defaultdict(list)
    for name, each in exact.items():
        alike[key(name)].append(each)

    def find(name: str) -> T | None:
        if name in exact:
            return exact[name]
        return alike[key(name)][0] if len(alike[key(name)]) == 1 else None

    return find


def _by_name(table: Table, origin: Origin) -> tuple[list[Column], Column] | None:
    """None if one of the two tables has no names of its own for the features."""
    find = _finder((each.made_name or each.name, each) for each in table.columns if each.is_named)

    def column(wanted: Heading) -> Column | None:
        found = find(wanted.made_name or wanted.name) if wanted.is_named else None
        if found is None and table.omits_zeros and wanted.made_name.startswith(FEATURE):
            return Column(wanted.name, np.zeros(len(table)))
        return found

    found = [column(each) for each in origin.features]
    both: list[Iterable[Column | Heading]] = [table.columns, origin.features]
    have_names = all(any(each.is_named and not each.made_name for each in side) for side in both)
    if not (have_names or any(found)):
        return None
    label = column(origin.label) or table.label
    missing = [each.name for each, match in zip(origin.features, found, strict=True) if not match]
    if not (missing or label) and (origin.is_marked or not origin.label.is_named):
        label = find_label(table, [each for each in found if each])
    if missing or label is None:
        raise BadData(
            f"The test set has no column {listed(missing or [origin.label.name])}, only "
            f"{listed(table.names)}. Name its columns as in the training set."
        )
    return [each for each in found if each], label


def _by_position(table: Table, origin: Origin) -> tuple[list[Column], Column]:
    columns = table.columns
    if len(columns) != origin.width:
        raise BadData(
            f"The training set has {origin.width:,} columns and the test set {len(columns):,}, "
            "with no names to match them by. Give both the same columns, or a header each."
        )
    if table.label or origin.is_marked:  # LIBSVM has its label first, and MATLAB last
        label = find_label(table)
        columns = [each for each in columns if each is not label]
        columns.insert(origin.label.place, label)
    return [columns[each.place] for each in origin.features], columns[origin.label.place]


def _groups(label: Column, origin: Origin) -> list[int]:
    """The group of each of the label's classes, or −1."""
    classes = label.classes
    found = list(map(_finder(origin.by_name.items()), classes.names))
    if found.count(None) == len(found) and bool(label.aliases) != origin.has_aliases:
        # Our own CSV names its ±1, which the other table may have bare.
        found = list(map(origin.by_key.get, classes.keys))
    if found.count(None) == len(found) > 1:  # or else all would count as the rest
        raise BadData(
            f"The test set's classes ({listed(classes.names)}) are none of the training set's "
            f"({listed(list(origin.by_name))}). Name them alike."
        )
    return [origin.rest if group is None else group for group in found]
