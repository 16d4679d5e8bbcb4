"""What every page is made of: a heading with its menus, and the canvas."""

from collections.abc import Callable

import streamlit as st

from svm_ui.canvas.component import canvas
from svm_ui.course import CHAPTERS
from svm_ui.drawing.step import Chapter
from svm_ui.page import words
from svm_ui.page.data_menu import data_menu
from svm_ui.page.menus import notation_menu
from svm_ui.page.share_menu import share_menu
from svm_ui.page.upload import upload_button
from svm_ui.state.session import Session, listening


def heading(
    chapter: Chapter, title: str = "", own_menus: Callable[[Session], None] | None = None
) -> Session:
    session = listening()
    session.follow_link(st.query_params.to_dict(), chapter.by_slug)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title(words.unformatted(title or chapter.title), anchor=False, width="content")
        st.space("stretch")
        if own_menus:
            own_menus(session)
        else:
            data_menu(session)
            upload_button(session, chapter)
            share_menu(session, chapter)
        notation_menu(session)
    # Always present, so that the canvas keeps its place in the page.
    with st.empty():
        if session.link_error:
            words.refuse(session.link_error)
    return session


def lesson(name: str) -> None:
    canvas(heading(CHAPTERS[name]), CHAPTERS[name])
