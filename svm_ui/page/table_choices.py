"""What to take from a table: its sheet, header, columns and classes, each shown in a menu.

A menu starts with just what the library would take unasked. Where that would ask, it is empty.
"""

import hashlib
from collections.abc import Callable
from typing import Any, TypeVar

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core import BadData
from svm_core.files.reading.features import find_features
from svm_core.files.reading.file import open_file, table_of
from svm_core.files.reading.label import find_label
from svm_core.files.reading.points import Group, Selection, check_classes, check_columns, select
from svm_core.files.reading.table import Column, Table, distinct
from svm_ui.page.questions import Questions
from svm_ui.state.scene import MAX_CLASSES

T = TypeVar("T")

KEPT = "kept reading"
MARKS = {".": "Point: 1.5", ",": "Comma: 1,5"}
HEADERS = {True: "Column names", False: "No header"}
REST = -1  # in the menu of classes, beside their keys
AXES = ("Across (x)", "Up (y)")
SIDES = ("Class +1", "Class −1")
MAX_OPTIONS = 500
PREVIEW_ROWS, PREVIEW_COLUMNS = 50, 30


def choose_points(
    content: bytes, questions: Questions, preview: DeltaGenerator, many_classes: bool
) -> Selection | None:
    """None while a question is open."""
    about_file = st.container(horizontal=True)
    part, table = _table(content, questions, about_file)
    if table is None:
        return None
    label: Column | None = None
    features: list[Column | None] = [None, None]
    try:
        check_columns(table)
        label, features = _columns(table, questions, part)
    finally:  # a table that is refused is shown too, since it shows why
        _preview(preview, table, label, features)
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


def forget_table() -> None:
    st.session_state.pop(KEPT, None)


def _kept(what: str, key: object, read: Callable[[], T]) -> T:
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


def _table(content: bytes, questions: Questions, place: DeltaGenerator) -> tuple[str, Table | None]:
    digest = hashlib.sha256(content).digest()
    file = _kept("file", digest, lambda: open_file(content))
    part = ""
    if file.kind_of_part:
        likely = file.likely[0] if len(file.likely) == 1 else None
        parts = {each: each for each in file.parts}
        part = questions.one(place, "", file.kind_of_part.title(), parts, likely, file.doubt)
    if part is None:
        return "", None

    header = questions.answer(part, "Header", HEADERS)
    decimal = questions.answer(part, "Decimal mark", MARKS)
    try:
        table = _kept(
            "table", (digest, part, header, decimal), lambda: table_of(file, part, header, decimal)
        )
    except BadData:
        if header is not None:  # the answer that led here must stay open to change
            questions.one(place, part, "Header", HEADERS, None, "")
        raise
    if table.header:
        taken = None if table.header.doubt else table.header.is_taken
        questions.one(place, part, "Header", HEADERS, taken, table.header.doubt)
    return part, table


def _columns(
    table: Table, questions: Questions, part: str
) -> tuple[Column | None, list[Column | None]]:
    """Answers go by a column's place, since its name changes with the answer about the header."""
    columns, place_of = table.columns, {each: k for k, each in enumerate(table.columns)}
    first, *others = st.columns(3)
    taken, question = None, ""
    try:
        taken = place_of[find_label(table)]
    except BadData as error:
        question = str(error)
    chosen = questions.one(first, part, "Label", dict(enumerate(table.names)), taken, question)
    label = None if chosen is None else columns[chosen]

    numeric = {k: each.name for k, each in enumerate(columns) if each.is_numeric and k != chosen}
    answers = (questions.answer(part, title, numeric) for title in AXES)
    features = [None if k is None else columns[k] for k in answers]
    try:
        if label:
            features = [*find_features(table, label, features)]
    except BadData as error:
        if len(numeric) < 2:
            raise
        question = str(error)
    for place, title, partner, column in zip(others, AXES, AXES[::-1], features, strict=True):
        taken = None if column is None else place_of[column]
        questions.one(place, part, title, numeric, taken, question, partner)
    return label, features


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
    return [[keys.index(plus)], *([[k] for k in others] if count <= MAX_CLASSES else [others])]


def _preview(
    place: DeltaGenerator, table: Table, label: Column | None, features: list[Column | None]
) -> None:
    """The first rows as they were read, with the chosen columns marked."""
    roles = dict(zip([*features, label], ("x", "y", "label"), strict=True))
    shown = [each for k, each in enumerate(table.columns) if k < PREVIEW_COLUMNS or each in roles]
    if len(table.columns) > 5:  # so that they are in view without scrolling
        shown.sort(key=lambda each: each not in roles)
    titles = distinct([_title(each, roles.get(each)) for each in shown])
    rows = range(min(len(table), PREVIEW_ROWS))
    cells = {
        title: [each.cell(n)[:200] for n in rows] for title, each in zip(titles, shown, strict=True)
    }
    place.dataframe(pd.DataFrame(cells), hide_index=True, height=35 * min(len(rows), 4) + 38)
    if table.remark:
        place.text(table.remark)


def _title(column: Column, role: str | None) -> str:
    return column.name if role in (None, column.name) else f"{column.name} → {role}"
