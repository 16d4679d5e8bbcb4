"""Bringing in a file or pasted text: preview it, choose what to use, and load it."""

import re
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_core import BadData
from svm_core.files.reading.points import Selection, stratified
from svm_ui.drawing.step import Chapter
from svm_ui.page import words
from svm_ui.page.questions import Answers, Questions, answers_about
from svm_ui.page.table_choices import choose_points, choose_test_set, forget_table, summary
from svm_ui.state import stored
from svm_ui.state.messages import Patch
from svm_ui.state.patches import loaded_patch
from svm_ui.state.scene import MAX_POINTS
from svm_ui.state.session import Session

INTRODUCTION = """
Bring a table with a row for each point: two numbers, and a label that says which class it is in.
More columns do no harm, and a header is optional. Points on a number line need only one number.

You can also paste points as a book prints them, such as `+: (1, 2), (√2, 1/2)` and `−: (0, 0)`.

You will see how the table was read before anything changes. If it can be read in two ways, you
will be asked which you mean. **Undo** brings back the points that you have now.
"""
TEST_SET = """
A test set is drawn and scored, but never trained on. It is read with the same columns and classes.
"""


def upload_button(session: Session, chapter: Chapter) -> None:
    if st.button("Your data"):
        st.session_state["opened on"] = "Paste" if st.session_state.get("pasted") else "Upload"
    if "opened on" in st.session_state:
        _dialog(session, chapter)


def _close() -> None:
    st.session_state.pop("opened on", None)
    forget_table()


@st.dialog("Your data", width="large", on_dismiss=_close)
def _dialog(session: Session, chapter: Chapter) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        content, answers = _source()
    with right:
        if content is None:
            st.markdown(INTRODUCTION)
            return
        patch = _read(content, Questions(answers), left, chapter)
        title = f"Use these {len(patch.scene['x']):,} points" if patch else "Use these points"
        # A button for each text, so that a press never loads one whose reading was not yet shown.
        if st.button(title, f"use {hash(content)}", type="primary", disabled=not patch) and patch:
            session.send(patch)
            for used in ("source", "pasted", "answers to Paste"):
                st.session_state.pop(used, None)
            _close()
            st.rerun()


def _source() -> tuple[bytes | None, Answers]:
    """What the open tab holds, and the answers about it. Typed text outlives a closed dialog."""
    state = st.session_state
    from_file, from_text = st.tabs(
        ["Upload", "Paste"],
        default=state.get("opened on"),
        key="source",
        on_change="rerun",
    )
    file = from_file.file_uploader(
        "CSV, TSV, text, xlsx, LIBSVM, ARFF, MATLAB, or a scene file",
        on_change=lambda: state.update(source="Upload"),
    )
    text = from_text.text_area(
        "A row for each point: x, y and label",
        height=150,
        key="pasted",
        placeholder="1.5, 2, yes\n3, 0.5, no",
        persist_state="session",
    )
    # The box sends its text as soon as it is left, so all that the button has to do is be pressed.
    is_pressed = from_text.button("Read the text")
    if not from_text.open:
        return (file.getvalue(), answers_about("Upload", {file.file_id})) if file else (None, {})
    if text.strip():
        return text.encode(errors="replace"), answers_about("Paste", set(text.strip().splitlines()))
    if is_pressed:
        words.refuse("The box is empty. Type your points, or paste cells from a spreadsheet.")
    return None, {}


def _read(
    content: bytes, questions: Questions, preview: DeltaGenerator, chapter: Chapter
) -> Patch | None:
    """None, and a message that says why, while there is nothing to load."""
    try:
        if re.match(
            rb"(\xef\xbb\xbf)?\s*\{\s*[^\s(]", content
        ):  # but {(1, 2), …} is a set of points
            patch = stored.from_file(content)
            st.markdown("This is a saved scene. It brings its own kernel, margin and view.")
            return patch
        found, test_set = choose_points(content, questions, preview, chapter.many_classes), None
        if not chapter.many_classes:
            with preview.expander("Add a test set from a second file"):
                st.markdown(TEST_SET)
                test_file = st.file_uploader("Test set", label_visibility="collapsed")
            test_set = found and choose_test_set(content, test_file, found, questions)
        if test_set and len(test_set.labels) > MAX_POINTS:
            raise BadData(f"A test set holds at most {MAX_POINTS:,} points. Save a sample of it.")
        if found and not questions.open:
            found = _sampled(found) if len(found.labels) > MAX_POINTS else found
            patch = Patch("load", loaded_patch(found, test_set))
            st.text(summary(found, test_set, chapter.many_classes))
            return patch
        words.ask(questions.open[0])
    except BadData as error:
        words.refuse(error)
    return None


def _sampled(found: Selection) -> Selection:
    st.text(
        f"The plot holds {MAX_POINTS:,} points, and these are {len(found.labels):,}. A random "
        "sample is taken, with the classes in proportion. Another seed gives another sample."
    )
    first, second = st.columns(2)
    size = first.number_input(
        "Sample size", 10, MAX_POINTS, 2000, 500, key="sample size", persist_state="session"
    )
    seed = second.number_input("Sample seed", 0, 10**6, key="sample seed", persist_state="session")
    rows = stratified(found.labels, size, seed)
    return replace(found, X=found.X[rows], labels=found.labels[rows])
