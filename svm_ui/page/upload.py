"""Bringing in a file or pasted text: preview it, choose what to use, and load it."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core import BadData
from svm_core.arrays import Indices
from svm_core.files.reading.points import Selection, stratified
from svm_ui.drawing.step import Chapter
from svm_ui.page import words
from svm_ui.page.questions import Questions
from svm_ui.page.table_choices import choose_points, forget_table
from svm_ui.state import stored
from svm_ui.state.messages import Patch
from svm_ui.state.scene import MAX_POINTS, loaded_patch
from svm_ui.state.session import Session

INTRODUCTION = """
Bring a table with a row for each point: two numbers, and a label that says which class it is in.
More columns do no harm, and a header is optional.

You will see how the table was read before anything changes. If it can be read in two ways, you
will be asked which you mean. **Undo** brings back the points that you have now.
"""


def upload_button(session: Session, chapter: Chapter) -> None:
    if st.button("Your data") or st.session_state.get("uploading"):
        st.session_state["uploading"] = True
        _dialog(session, chapter)


def _close() -> None:
    st.session_state["uploading"] = False
    Questions.forget()
    forget_table()


@st.dialog("Your data", width="large", on_dismiss=_close)
def _dialog(session: Session, chapter: Chapter) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        source, content = _source()
    with right:
        if content is None:
            st.markdown(INTRODUCTION)
            return
        patch = _read(content, Questions(source), left, chapter)
        title = f"Use these {len(patch.scene['x']):,} points" if patch else "Use these points"
        if st.button(title, key="use", type="primary", disabled=not patch) and patch:
            session.send(patch)
            _close()
            st.rerun()


def _read(
    content: bytes, questions: Questions, preview: DeltaGenerator, chapter: Chapter
) -> Patch | None:
    """None, and a message that says why, while there is nothing to load."""
    try:
        if content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            return stored.from_file(content)
        if found := choose_points(content, questions, preview, chapter.many_classes):
            return _patch(found)
        words.ask(questions.open[0])
    except BadData as error:
        words.refuse(error)
    return None


def _source() -> tuple[str, bytes | None]:
    """What the open tab holds, and a name for it that survives a small edit of pasted text."""
    from_file, from_text = st.tabs(["Upload", "Paste"], key="source", on_change="rerun")
    file = from_file.file_uploader("CSV, TSV, text, xlsx, LIBSVM, ARFF, MATLAB, or a scene file")
    text = from_text.text_area("A row for each point: x, y and label", placeholder="1.5, 2, yes")
    # The box sends its text as soon as it is left, so all that the button has to do is be pressed.
    is_pressed = from_text.button("Read the text")
    if not from_text.open:
        return (file.file_id, file.getvalue()) if file else ("", None)
    if is_pressed and not text.strip():
        words.refuse("The box is empty. Type your points, or paste cells from a spreadsheet.")
    return text.strip().split("\n")[0], text.encode(errors="replace") if text.strip() else None


def _patch(found: Selection) -> Patch:
    rows: Indices = np.arange(len(found.labels))
    if len(rows) > MAX_POINTS:
        st.text(f"These {len(rows):,} rows are more than a scene holds. Take a stratified sample:")
        first, second = st.columns(2)
        size = first.number_input("Sample size", 10, MAX_POINTS, 2000, step=500)
        rows = stratified(found.labels, size, second.number_input("Sample seed", 0, 10**6))
    patch = loaded_patch(found.X[rows], found.labels[rows], found.axes, found.classes)

    counts = np.bincount(found.labels[rows], minlength=len(found.classes))
    each = (
        f"{count:,} of class {name[:40]}" for name, count in zip(found.classes, counts, strict=True)
    )
    lines = [f"Points: {'; '.join(each)}."]
    if found.left_out:
        reasons = "; ".join(f"{reason} ({count:,})" for reason, count in found.left_out.items())
        lines.append(f"Rows left out: {sum(found.left_out.values()):,}. Why: {reasons}.")
    st.text("\n".join(lines))
    return Patch("load", patch)
