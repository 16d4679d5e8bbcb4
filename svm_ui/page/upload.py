"""Bringing in a file or pasted text: preview it, choose what to use, and load it."""

import hashlib

import numpy as np
import pandas as pd
import streamlit as st

from svm_core import BadData, Linear, Points, read_points, read_table
from svm_core.files.reading import guesses
from svm_core.files.reading.table import Table
from svm_ui.page import words
from svm_ui.state import stored
from svm_ui.state.messages import Patch
from svm_ui.state.scene import MAX_POINTS, Json, Scene, machine_patch, points_patch, scaling_patch
from svm_ui.state.session import Session

MARKS = {"Detect": None, "Point: 1.5": ".", "Comma: 1,5": ","}
MAX_OPTIONS = 200


def upload_button(session: Session) -> None:
    if st.button("Your data") or st.session_state.get("uploading"):
        st.session_state["uploading"] = True
        _dialog(session)


def _close() -> None:
    st.session_state["uploading"] = False
    st.session_state.pop("read", None)


@st.dialog("Your data", width="medium", on_dismiss=_close)
def _dialog(session: Session) -> None:
    from_file, from_text = st.tabs(["Upload", "Paste"])
    file = from_file.file_uploader("CSV, TSV, text, xlsx, LIBSVM, ARFF, MATLAB, or a scene file")
    text = from_text.text_area("A row for each point: x, y and label", placeholder="1.5, 2, yes")
    content = file.getvalue() if file else text.encode()
    if not file and not text.strip():
        return
    try:
        if content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            patch = stored.from_file(content)
        else:
            patch = Patch("load", scene_patch(_choose(content)))
    except BadData as error:
        words.refuse(error)
        return
    if st.button(f"Use these {len(patch.scene['x']):,} points"):
        session.send(patch)
        _close()
        st.rerun()


def scene_patch(points: Points) -> Json:
    """Real data seldom separates, or has a scale near 1: open it with settings that suit it."""
    spread = points.X.std(axis=0)
    awkward = (
        np.abs(points.X).max() > 20 or spread.max() > 5 * spread.min() > 0 or spread.max() < 0.05
    )
    patch = {
        **points_patch(points.X, (points.t < 0).astype(int)),
        **scaling_patch(points.X, bool(awkward)),
        **machine_patch(Linear(), 10),
        "axes": list(points.axes),
        "classes": [
            "" if name == sign else name
            for name, sign in zip(points.classes, ("1", "-1"), strict=True)
        ],
        "credit": "",
    }
    Scene.from_json(patch)
    return patch


def _read(content: bytes, decimal: str | None) -> tuple[str, Table]:
    """The table is kept in this visitor's session, and only while the dialog is open."""
    name = hashlib.sha256(content + repr(decimal).encode()).hexdigest()
    if st.session_state.get("read", ("",))[0] != name:
        with st.spinner("Reading…"):
            st.session_state["read"] = name, read_table(content, decimal)
    read: tuple[str, Table] = st.session_state["read"]
    return read


def _choose(content: bytes) -> Points:
    name, table = _read(content, MARKS[st.session_state.get("decimal", "Detect")])
    preview = {column.name: column.cells[:50] for column in table.columns[:30]}
    st.dataframe(pd.DataFrame(preview), hide_index=True, height=145)
    if len(table.columns) < 3:
        return read_points(table)

    first, second, third = st.columns(3)
    likeliest = table.names.index(guesses.labels(table)[0].name)
    label = table.find(third.selectbox("Label", table.names, likeliest, key=f"label {name}"))
    likely = [column.name for column in guesses.features(table, label)]
    numeric = list(dict.fromkeys(likely + [each.name for each in table.columns if each.is_numeric]))
    x = first.selectbox("Across (x)", numeric, key=f"x {name} {label.name}")
    y = second.selectbox("Up (y)", numeric, min(1, len(numeric) - 1), key=f"y {name} {label.name}")

    classes = guesses.classes(label)[:MAX_OPTIONS]
    positive = first.selectbox("Class +1", classes, key=f"+1 {name} {label.name}")
    others: list[str] = [each for each in classes if each != positive]
    negative = second.selectbox(
        "Class −1",
        others + [""] * (len(others) > 1),
        format_func=lambda each: each or "All the rest",
        key=f"-1 {name} {label.name}",
    )
    third.selectbox("Decimal mark", MARKS, key="decimal")

    points = read_points(table, x, y, label.name, positive, negative or None)
    if points.left_out:
        reasons = "; ".join(f"{reason} ({count:,})" for reason, count in points.left_out.items())
        st.text(f"Rows left out: {sum(points.left_out.values()):,}. Why: {reasons}.")
    if len(points.t) <= MAX_POINTS:
        return points
    st.text(f"These {len(points.t):,} rows are more than a scene holds. Take a stratified sample:")
    first, second = st.columns(2)
    size = first.number_input("Sample size", 10, MAX_POINTS, 2000, step=500)
    return points.sample(size, second.number_input("Sample seed", 0, 10**6))
