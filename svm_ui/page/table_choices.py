"""What to take from a table: its sheet, header, columns and classes, each shown in a menu.

A menu starts with just what the library would take unasked. Where that would ask, it is empty.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from svm_core import BadData
from svm_core.files.reading.features import all_features as every_feature
from svm_core.files.reading.features import feature_count, find_features
from svm_core.files.reading.file import open_file, table_of
from svm_core.files.reading.label import find_label
from svm_core.files.reading.matching import select_like
from svm_core.files.reading.points import (
    Group,
    Rest,
    Selection,
    check_classes,
    check_columns,
    select,
)
from svm_core.files.reading.table import Column, File, Table, distinct
from svm_ui.drawing.names import LETTERS
from svm_ui.page.questions import Questions, answers_about
from svm_ui.state.scene import MAX_CLASSES

KEPT = "kept reading"
MARKS = {".": "Point: 1.5", ",": "Comma: 1,5"}
HEADERS = {True: "Column names", False: "No header"}
REST = -1  # in the menu of classes, beside their keys
AXES = ("Across (x)", "Up (y)")
SIDES = ("Class +1", "Class −1")
TEST = "Test set: "
NO_HEIGHT = -1  # in the menu of the second axis, beside the columns' places
MAX_OPTIONS = 500
PREVIEW_ROWS, PREVIEW_COLUMNS = 50, 30


def choose_points(
    content: bytes,
    questions: Questions,
    preview: DeltaGenerator,
    many_classes: bool,
    all_features: bool = False,
) -> Selection | None:
    """None while a question is open. Unless `all_features` are wanted, they are the plot's axes."""
    about_file = st.container(horizontal=True)
    part, table = _table(content, questions, about_file)
    if table is None:
        return None
    label: Column | None = None
    features: list[Column | None] = []
    try:
        check_columns(table)
        first, *others = st.columns(3)
        label = _label(table, questions, part, first)
        choose = _all_features if all_features else _axes
        features = choose(table, label, questions, part, others)
    finally:  # a table that is refused is shown too, since it shows why
        _preview(preview, table, label, [] if all_features else features)
    doubt = next((each.doubt for each in features if each and each.doubt), "")
    if doubt or table.decimal in MARKS:
        taken = None if doubt else table.decimal
        questions.one(about_file, part, "Decimal mark", MARKS, taken, doubt)
    groups: list[Group] = []
    if label:
        groups = _classes(label, questions, f"{part} {table.columns.index(label)}", many_classes)
    if label is None or questions.open:
        return None
    return select(table, [each for each in features if each], label, groups)


def choose_test_set(
    content: bytes, second: UploadedFile | None, like: Selection, questions: Questions
) -> Selection | None:
    """From the second file, or else from a part of the first whose name says that it is one."""
    own = Questions(
        answers_about("test set", {second.file_id if second else str(hash(content))}), TEST
    )
    place = st.container(horizontal=True)
    if second:
        _, table = _table(second.getvalue(), own, place)
    else:
        file, trained_on = _opened(content, ""), questions.part
        parts = {each: each for each in file.held_out if each != trained_on}
        if not parts:
            return None
        part = questions.one(place, "", "Test set", parts | {"": "None"}, next(iter(parts)), "")
        table = _part(content, file, part, own, place) if part else None
    doubt = next((each.doubt for each in table.columns if each.doubt), "") if table else ""
    if doubt or own.answer(own.part, "Decimal mark", MARKS):
        own.one(place, own.part, "Decimal mark", MARKS, None, doubt)
    questions.open += own.open
    return select_like(table, like) if table and not own.open else None


def summary(found: Selection, test_set: Selection | None, many_classes: bool) -> str:
    counts = np.bincount(found.labels, minlength=len(found.classes)).tolist()
    names = [f"“{name[:40]}”" for name in found.classes]
    if many_classes:
        sides = list(zip(LETTERS, names, counts, strict=False))
    else:
        sides = [("+1", names[0], counts[0]), ("−1", ", ".join(names[1:]), sum(counts[1:]))]
    lines = [f"Class {sign} has {_rows(count)}, labelled {name}." for sign, name, count in sides]
    lines += [f"Left out: {_rows(count)} ({reason})." for reason, count in found.left_out.items()]
    if test_set:
        lines.append(f"The test set has {_rows(len(test_set.labels))}.")
        left_out = test_set.left_out.items()
        lines += [f"Left out of it: {_rows(count)} ({reason})." for reason, count in left_out]
    return "\n".join(lines)


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def forget_table() -> None:
    st.session_state.pop(KEPT, None)


def _kept[T](what: str, key: object, read: Callable[[], T]) -> T:
    """A reading, or its refusal, stays in this visitor's session while the dialog is open."""
    kept: dict[str, tuple[object, Any]] = st.session_state.setdefault(KEPT, {})
    if what not in kept or kept[what][0] != key:
        kept.pop(what, None)
        with st.spinner("Reading…"):
            try:
                kept[what] = key, read()
            except BadData as error:
                kept[what] = key, BadData(str(error))  # without the frames, which hold the file
    if isinstance(kept[what][1], BadData):
        raise BadData(str(kept[what][1]))
    found: T = kept[what][1]
    return found


def _opened(content: bytes, prefix: str) -> File:
    return _kept(prefix + "file", hash(content), lambda: open_file(content))


def _table(content: bytes, questions: Questions, place: DeltaGenerator) -> tuple[str, Table | None]:
    file, part = _opened(content, questions.prefix), ""
    if file.kind_of_part:
        candidates = (questions.prefix == TEST and file.held_out) or file.likely
        likely = candidates[0] if len(candidates) == 1 else None
        parts = {each: each for each in file.parts}
        part = questions.one(place, "", file.kind_of_part.title(), parts, likely, file.doubt)
    return ("", None) if part is None else (part, _part(content, file, part, questions, place))


def _part(
    content: bytes, file: File, part: str, questions: Questions, place: DeltaGenerator
) -> Table:
    questions.part = part
    header = questions.answer(part, "Header", HEADERS)
    decimal = questions.answer(part, "Decimal mark", MARKS)
    key = (hash(content), part, header, decimal)
    try:
        table = _kept(
            questions.prefix + "table", key, lambda: table_of(file, part, header, decimal)
        )
    except BadData:
        if header is not None:  # the answer that led here must stay open to change
            questions.one(place, part, "Header", HEADERS, None, "")
        raise
    if table.header:
        taken = None if table.header.doubt else table.header.is_taken
        questions.one(place, part, "Header", HEADERS, taken, table.header.doubt)
    return table


def _label(table: Table, questions: Questions, part: str, place: DeltaGenerator) -> Column | None:
    """Answers go by a column's place, since its name changes with the answer about the header."""
    taken, question = None, ""
    try:
        taken = table.columns.index(find_label(table))
    except BadData as error:
        question = str(error)
    chosen = questions.one(place, part, "Label", dict(enumerate(table.names)), taken, question)
    return None if chosen is None else table.columns[chosen]


def _numeric(table: Table, label: Column | None) -> dict[int, str]:
    return {
        k: each.name
        for k, each in enumerate(table.columns)
        if each.is_numeric and each is not label
    }


def _axes(
    table: Table,
    label: Column | None,
    questions: Questions,
    part: str,
    places: list[DeltaGenerator],
) -> list[Column | None]:
    columns, numeric = table.columns, _numeric(table, label)
    heights = numeric | {NO_HEIGHT: "None: a number line"}
    x, y = questions.answer(part, AXES[0], numeric), questions.answer(part, AXES[1], heights)
    is_line = y == NO_HEIGHT or feature_count(table) == 1
    features = [None if k is None else columns[k] for k in ([x] if is_line else [x, y])]
    question = "Say which column is the label."
    try:
        if label:
            features = [*find_features(table, label, features)]
    except BadData as error:
        if not numeric:
            raise
        question = str(error)
    taken = [None if each is None else columns.index(each) for each in features] + [NO_HEIGHT]
    questions.one(places[0], part, AXES[0], numeric, taken[0], question, AXES[1])
    if feature_count(table) == 2:
        questions.one(places[1], part, AXES[1], heights, taken[1], question, AXES[0])
    return features


def _all_features(
    table: Table,
    label: Column | None,
    questions: Questions,
    part: str,
    places: list[DeltaGenerator],
) -> list[Column | None]:
    if label is None:
        return []
    numeric, usual, question = _numeric(table, label), [], ""
    try:
        usual = every_feature(table, label)
    except BadData as error:
        if not numeric:
            raise
        question = str(error)
    ways = {"usual": f"All {len(usual):,}"} if usual else {}
    ways["chosen"] = "All but those that I leave out"
    taken = "usual" if usual else None
    if questions.one(places[0], part, "Features", ways, taken, question) != "chosen":
        return [*usual]
    key = f"left out {hash(tuple(numeric.items()))}"
    left_out = places[1].multiselect(
        "Leave out", numeric, None, numeric.__getitem__, key, persist_state="session"
    )
    if len(left_out) == len(numeric):
        raise BadData("Every feature is left out. Keep at least one.")
    return [table.columns[k] for k in numeric if k not in left_out]


def _classes(label: Column, questions: Questions, topic: str, many_classes: bool) -> list[Group]:
    check_classes(label)
    keys, count = label.classes.keys, len(label.classes.keys)
    if count > MAX_OPTIONS:
        raise BadData(
            f"Column {label.name!r} has {count:,} values, too many for a label. Choose another."
        )
    *names, rest = distinct([*label.classes.names, "All the rest"])
    # The larger of two numbers is the likelier +1, but several are listed from the smallest.
    step = -1 if count > 2 and label.is_numeric else 1
    options: dict[str | int, str] = dict(zip(keys[::step], names[::step], strict=True))
    if many_classes:
        question = f"Choose from two to {MAX_CLASSES} of the classes in column {label.name!r}."
        chosen = questions.several(topic, "Classes", options, MAX_CLASSES, question)
        return [[keys.index(each)] for each in chosen]

    sides = [questions.answer(topic, title, options) for title in SIDES]
    spare = [each for each in keys if each not in sides] if count == 2 else []
    plus, minus = (spare.pop(0) if each is None and spare else None for each in sides)
    question = f"Column {label.name!r} has {count} classes. Say which is +1, and which −1."
    first, second, _ = st.columns(3)
    plus = questions.one(first, topic, SIDES[0], options, plus, question, SIDES[1])
    or_rest = options | {REST: rest} if count > 2 else options
    minus = questions.one(second, topic, SIDES[1], or_rest, minus, question, SIDES[0])
    if plus is None or minus is None:
        return []
    others = [keys.index(each) for each in keys[::step] if each != plus and minus in (each, REST)]
    # Where the scene has room, the rest keep their own classes, for the lesson on many classes.
    groups: list[Group] = [[k] for k in others] if count <= MAX_CLASSES else [others]
    if minus == REST:
        groups[-1] = Rest(groups[-1])
    return [[keys.index(plus)], *groups]


def _preview(
    place: DeltaGenerator, table: Table, label: Column | None, features: list[Column | None]
) -> None:
    """The first rows as they were read, with the chosen columns marked."""
    roles = dict(zip(features, "xy", strict=False)) | {label: "label"}
    shown = [each for k, each in enumerate(table.columns) if k < PREVIEW_COLUMNS or each in roles]
    if len(table.columns) > 5:  # so that they are in view without scrolling
        shown.sort(key=lambda each: each not in roles)
    titles = distinct([_title(each, roles.get(each)) for each in shown])
    rows = range(min(len(table), PREVIEW_ROWS))
    cells = {
        title: [each.cell(n)[:200] for n in rows] for title, each in zip(titles, shown, strict=True)
    }
    place.space("small")  # for its toolbar
    place.dataframe(pd.DataFrame(cells), hide_index=True, height=35 * min(len(rows), 4) + 38)
    if table.remark:
        place.text(table.remark)


def _title(column: Column, role: str | None) -> str:
    return column.name if role in (None, column.name) else f"{column.name} → {role}"
