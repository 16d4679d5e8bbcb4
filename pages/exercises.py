"""Exercises, done on the canvas and checked by the solver."""

import streamlit as st

from svm_ui.canvas.component import Step, canvas
from svm_ui.exercises import EXERCISES
from svm_ui.page.course import CHAPTERS, link_to
from svm_ui.page.frame import heading
from svm_ui.page.share_menu import address
from svm_ui.page.words import READING_WIDTH
from svm_ui.state.session import Session
from svm_ui.views.exercises import chosen, exercise, solved_slugs

STEP = Step(exercise)


def chooser(session: Session) -> None:
    solved = solved_slugs(session.knobs)
    st.markdown(f"{len(solved)} of {len(EXERCISES)} solved", width="content")
    menu = st.popover("Choose an exercise", key="exercise-menu", on_change="rerun")
    if not menu.open:
        return

    def choose(slug: str) -> None:
        session.send(knobs={"exercise": slug})
        st.session_state["exercise-menu"] = False

    with menu.container(gap=None):
        for slug, kind in EXERCISES.items():
            icon = ":material/check_circle:" if slug in solved else ":material/circle:"
            label = f"Lesson {kind.lesson}: {kind.title}" + " (solved)" * (slug in solved)
            st.button(label, icon=icon, type="tertiary", on_click=choose, args=(slug,))


session, _ = heading("exercises", [STEP], chooser)
canvas(session, [STEP], edits="exercise")

slug, seed = chosen(session.knobs)
st.markdown("This link opens the same exercise, with the same numbers, for anyone.")
st.code(
    address(session, CHAPTERS["exercises"], exercise=slug, seed=seed),
    language=None,
    width=READING_WIDTH,
)
link_to("playground", "Your own points are waiting")
