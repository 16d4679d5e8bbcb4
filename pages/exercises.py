"""Exercises, done on the canvas and checked by the solver."""

import streamlit as st

from svm_ui.canvas.component import canvas, copyable
from svm_ui.exercises import EXERCISES
from svm_ui.exercises.view import PAGE, seed_in
from svm_ui.page.frame import heading
from svm_ui.page.navigation import link_to
from svm_ui.page.share_menu import address
from svm_ui.page.words import READING_WIDTH
from svm_ui.state.messages import Patch
from svm_ui.state.session import Session


def chooser(session: Session) -> None:
    session.watching = True
    solved = set(session.report.solved if session.report else ()) & set(EXERCISES)
    count = f"{len(solved)} of {len(EXERCISES)} solved" if session.report else "…"
    st.markdown(count, width="content")
    menu = st.popover("Choose an exercise", key="exercise-menu", on_change="rerun")
    if not menu.open:
        return

    def choose(slug: str) -> None:
        session.send(Patch(step=slug))
        st.session_state["exercise-menu"] = False

    with menu.container(gap=None):
        for slug, kind in EXERCISES.items():
            icon = ":material/check_circle:" if slug in solved else ":material/circle:"
            label = f"Lesson {kind.lesson}: {kind.title}" + " (solved)" * (slug in solved)
            st.button(label, icon=icon, type="tertiary", on_click=choose, args=(slug,))


session = heading(PAGE, own_menus=chooser)
canvas(session, PAGE)

if (report := session.report) and (step := PAGE.step_at(report.question.view)):
    st.markdown("This link opens the same exercise, with the same numbers, for anyone.")
    link = address(report, PAGE, exercise=step.slug, seed=seed_in(report.question.knobs))
    with st.container(width=READING_WIDTH):
        copyable("exercise link", link, "the link")
link_to("playground", "Back to your own points")
