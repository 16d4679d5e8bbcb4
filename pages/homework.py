"""A student's homework, from a link or a file."""

import streamlit as st

from svm_core import BadData
from svm_core.files.writing.table import points_csv
from svm_ui.canvas.component import canvas
from svm_ui.drawing.markup import read
from svm_ui.drawing.names import given_names
from svm_ui.homework import answers
from svm_ui.homework.problem import Problem, from_file, from_token
from svm_ui.homework.view import PAGE, resuming
from svm_ui.page import words
from svm_ui.state.session import current, listening


def open_the_file() -> None:
    try:
        if file := st.session_state["problem file"]:
            st.query_params["problem"] = from_file(file.getvalue()).to_token()
    except BadData as error:
        st.session_state["refused problem"] = str(error)


def resume(problem: Problem) -> None:
    try:
        if file := st.session_state["answer file"]:
            current().send(resuming(problem, answers.from_file(file.getvalue())))
            st.session_state["resume"] = False
    except BadData as error:
        st.session_state["refused answers"] = str(error)


def close() -> None:
    st.query_params.clear()
    del st.session_state["problem"]


session, problem, refusal = listening(), None, st.session_state.pop("refused problem", "")
# The problem stays in the address, for a reload, and comes back there after another page.
if token := st.query_params.get("problem", st.session_state.get("problem", "")).strip():
    try:
        problem = from_token(token)
        if "problem" not in st.query_params:
            st.query_params["problem"] = token
        st.session_state["problem"] = token
    except BadData as error:
        refusal = refusal or str(error)

with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    st.title(PAGE.title, anchor=False, width="content")
    st.space("stretch")
    if problem and problem.asks:
        scene, count = problem.shown, problem.shown.dimensions
        names = given_names(scene, many=False)
        table = points_csv(scene.points[:, :count], scene.t, scene.axes[:count], names, [])
        st.download_button("The points as CSV", table, "points.csv", on_click="ignore")
    if problem:
        with st.popover("Open my answers", key="resume", on_change="rerun"):
            label = "Go on from a file that you saved. It replaces your answers here."
            st.file_uploader(label, key="answer file", on_change=resume, args=(problem,))
            if "refused answers" in st.session_state:
                words.refuse(st.session_state.pop("refused answers"))
        st.button("Open another problem", on_click=close)

if problem:
    canvas(session, PAGE, desk=f"homework/{problem.id}", values={"problem": token})
else:
    st.markdown(read(PAGE.name).introduction)
    st.file_uploader(
        "The problem's file", key="problem file", on_change=open_the_file, width=words.READING_WIDTH
    )
    if refusal:
        words.refuse(refusal)
