"""The form that makes a problem, and what the lecturer then hands out.

The address holds the scene, and then the problem, so a reload loses neither.
"""

from dataclasses import replace

import numpy as np
import orjson
import streamlit as st

from svm_core import BadData, FeatureMap, Linear
from svm_core.contours import on_plane
from svm_core.formulas.evaluating import typed_numbers
from svm_ui.canvas.component import copyable, figure
from svm_ui.course import SET_PROBLEM
from svm_ui.drawing.charts import Chart
from svm_ui.drawing.notation import NOTATIONS, Notation, notation_named
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.plot import plot
from svm_ui.drawing.posing import machine_in_words
from svm_ui.exercises import EXERCISES
from svm_ui.homework import view
from svm_ui.homework.documents import file_name, one_line
from svm_ui.homework.parts import PARTS, Prediction
from svm_ui.homework.problem import (
    MAX_QUESTION,
    MAX_TITLE,
    Problem,
    check_answerable,
    check_scene,
    check_solvable,
    from_file,
    from_token,
)
from svm_ui.homework.sheet import sheet
from svm_ui.page.navigation import link_to
from svm_ui.server.addresses import for_others
from svm_ui.state import stored
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import PlotSize
from svm_ui.state.patches import fitted_view
from svm_ui.state.scene import Scene, corners

DRAFT = "problem draft"


def set_from(scene: Scene, notation: str) -> None:
    """Go to the form, with this scene."""
    check_scene(scene)
    check_solvable(scene)
    st.session_state.pop(DRAFT, None)
    query = {"scene": stored.to_token(scene, Knobs()), "notation": notation}
    st.switch_page(SET_PROBLEM.file, query_params=query)


def _starting_point() -> tuple[Scene | None, Problem]:
    """The scene, and what fills the form: a problem to change, or the one that was just made."""
    if token := st.query_params.get("draft"):
        draft = from_token(token)
        return draft.shown if draft.asks else None, draft
    token = st.query_params.get("scene")
    scene = Scene.from_json(stored.from_token(token).scene) if token else None
    made: Problem = st.session_state.get(DRAFT, Problem(""))
    return scene, made if bool(made.asks) == bool(scene) else Problem("")


def problem_form() -> None:
    scene, draft = _starting_point()
    letters = draft.notation or st.query_params.get("notation", "")
    notation = notation_named(letters)
    if scene is None:
        st.markdown(
            "This form sets built-in exercises, with other numbers for each student. To ask about "
            "points of your own, open **Share** on their page, and press **Make a problem from "
            "this scene**."
        )
        link_to("playground", "Go to the playground")

    with st.form("problem", enter_to_submit=False):
        title = st.text_input("Title", draft.title, MAX_TITLE, placeholder="Homework")
        question = st.text_area(
            "Your question, in plain text" if scene else "Any instructions, in plain text",
            draft.question,
            max_chars=MAX_QUESTION,
        )
        asks, point = _ask_of_a_scene(scene, draft, notation) if scene else ([], "")
        exercises = [] if scene else _ask_for_exercises(draft)
        letters = st.selectbox(
            "Notation",
            NOTATIONS,
            list(NOTATIONS.values()).index(notation),
            lambda name: NOTATIONS[name].title,
        )
        if not st.form_submit_button("Make the problem", type="primary"):
            return

    if not asks and not exercises:
        raise BadData(f"Tick at least one {'thing to ask for' if scene else 'exercise'}.")
    at = typed_numbers(point) if Prediction.key in asks and point.strip() else []
    problem = Problem(
        one_line(title) or "Homework",
        question.strip(),
        letters,
        orjson.loads(stored.to_file(_with_room_for(scene, at), Knobs())) if scene else None,
        tuple(asks),
        tuple(at),
        tuple(exercises),
    )
    check_answerable(from_file(problem.to_file()))
    st.session_state[DRAFT] = problem  # for the browser's Back button
    st.query_params.from_dict({"problem": problem.to_token()})
    st.rerun()


def _with_room_for(scene: Scene, point: list[float]) -> Scene:
    """A view that shows the point to predict at."""
    if len(point) != scene.dimensions:  # the problem itself says what is wrong
        return scene
    at, (low, high) = on_plane(np.array([point])), corners(scene.view)
    if ((low < at) & (at < high)).all():
        return scene
    return replace(scene, view=fitted_view(np.vstack([scene.plotted, at]), scene.scaling))


def _preview(scene: Scene, notation: Notation) -> None:
    machine = notation.text(machine_in_words(scene, notation))
    st.text(f"Students get these {len(scene.t)} points, and are told: “{machine}”")
    picture = Picture(scene, notation, Layout.SCENE, frozenset())
    picture.number_points(range(len(scene.t)))
    drawn, _ = plot(picture, PlotSize(344))
    layout = drawn["layout"] | {"height": 310, "margin": {"l": 50, "r": 6, "t": 6, "b": 46}}
    with st.container(width=400):
        figure("the problem's points", Chart("The problem's points.", drawn["data"], layout))


def _ask_of_a_scene(scene: Scene, draft: Problem, notation: Notation) -> tuple[list[str], str]:
    _preview(scene, notation)
    st.markdown("**What to ask for.** Each part is worth one mark.")
    asks, unsuited = [], []
    with st.container(horizontal=True):
        for key, kind in PARTS.items():
            reason = ""
            try:
                kind(scene, [0.0] * scene.dimensions)
            except BadData as error:
                unsuited.append(reason := str(error))
            if st.checkbox(notation.text(kind.title), key in draft.asks, disabled=bool(reason)):
                asks.append(key)
    if not isinstance(scene.kernel, Linear | FeatureMap) and scene.bias:
        unsuited.append("With this kernel, students are asked for b but not for the weights.")
    if unsuited:
        st.caption(" ".join(unsuited))
    before = ", ".join(repr(value).removesuffix(".0") for value in draft.point)
    return asks, st.text_input("The point to predict at", before, placeholder="such as 1, 3/2")


def _ask_for_exercises(draft: Problem) -> list[str]:
    st.markdown("**Exercises.** Each is worth one mark.")
    with st.container(gap="xxsmall"):
        return [
            slug
            for slug, kind in EXERCISES.items()
            if st.checkbox(f"Lesson {kind.lesson}: {kind.title}", slug in draft.exercises)
        ]


def hand_out(problem: Problem) -> None:
    notation, name = (
        notation_named(problem.notation),
        file_name(problem.title, "problem", suffix=".json"),
    )
    with st.container(border=True, gap="xsmall"):
        for line in (problem.title, problem.question, notation.text("; ".join(problem.titles))):
            if line:
                st.text(line)
    st.subheader("1. Hand it out", anchor=False)
    home = (st.context.url or "").rpartition("/")[0] + "/"
    public = for_others(home)
    copyable(
        "problem link", f"{public or home}{view.PAGE.path}?problem={problem.to_token()}", "the link"
    )
    st.markdown(
        "The link holds the whole problem. A student who cannot reach its address can open the "
        "file instead, in their own SVM Lab, under **Practice**, then **Homework**."
        if public
        else "The link holds the whole problem, but its address is this computer's own. It works "
        "for a student who runs SVM Lab at the same address. Give the others the file, which "
        "they open under **Practice**, then **Homework**."
    )
    latex = sheet(problem)
    with st.container(horizontal=True, gap="xsmall"):
        st.download_button("Problem file", problem.to_file(), name, on_click="ignore")
        st.download_button(
            "LaTeX sheet", latex, name.removesuffix("json") + "tex", on_click="ignore"
        )
        st.button(
            "Edit the problem",
            on_click=st.query_params.from_dict,
            args=[{"draft": problem.to_token()}],
        )
    if "[U+" in latex:
        st.markdown("Plain LaTeX lacks some of your letters, so the sheet has their code points.")
    st.subheader("2. Mark it", anchor=False)
    st.markdown(
        "Keep the problem file. Put the students' files in a folder, such as `answers`, and run "
        "this. It writes `marks.csv`."
    )
    copyable("mark command", f"svm-lab mark {name} answers", "the command")
    st.markdown(
        "Students get no verdict and no solution on the homework's page. They can still check an "
        "answer by entering the points in the playground, so treat this as open-book work."
    )
