"""What every page is made of: a heading with its menus, the canvas, and the step's notes."""

from collections.abc import Callable, Sequence

import streamlit as st

from svm_ui.canvas.component import Step, canvas, current_step, picture_of
from svm_ui.drawing.notation import NOTATIONS
from svm_ui.page import words
from svm_ui.page.course import CHAPTERS
from svm_ui.page.data_menu import data_menu
from svm_ui.page.points_table import points_table
from svm_ui.page.share_menu import share_menu
from svm_ui.page.upload import upload_button
from svm_ui.state.session import Session, synchronised


def heading(
    name: str, steps: Sequence[Step], own_menus: Callable[[Session], None] | None = None
) -> tuple[Session, bool]:
    """Returns the session, and whether a menu that shows the scene is open."""
    session, showing = synchronised(), False
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title(CHAPTERS[name].title.replace(".", r"\."), anchor=False, width="content")
        st.space("stretch")
        if own_menus:
            own_menus(session)
        else:
            data_menu(session)
            upload_button(session)
            showing = points_table(session)
            showing |= share_menu(session, CHAPTERS[name], steps)
        _notation_menu(session)
    # Always present, so that the canvas keeps its place in the page.
    with st.empty():
        if session.link_error:
            words.refuse(f"{session.link_error} Your points are as they were.")
    return session, showing


def _notation_menu(session: Session) -> None:
    menu = st.popover("Notation", key="notation-menu", on_change="rerun")
    if menu.open:
        st.session_state["notation"] = session.knobs.choice("notation", NOTATIONS)
        menu.radio(
            "Letters, on every page",
            NOTATIONS,
            format_func=lambda name: NOTATIONS[name].title,
            key="notation",
            on_change=lambda: session.send(knobs={"notation": st.session_state["notation"]}),
        )


def lesson(name: str, steps: Sequence[Step]) -> None:
    session, _ = heading(name, steps)
    canvas(session, steps)
    step = current_step(session, steps)
    picture = picture_of(session, step)
    if step.notice and not session.knobs.flag("hide"):
        words.say(step.notice)
        words.formulas(picture, step.formulas)
    if picture.table:
        words.table(picture.table)
