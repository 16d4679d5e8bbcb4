"""The menu of pages, and links between them."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from svm_ui.course import COURSE, DERIVATION, HOMEWORK, SET_PROBLEM, SYLLABUS

# A named icon would be fetched from another host.
ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
SECTIONS = {"playground": "", "lesson": "Lessons", "exercises": "Practice", "homework": "Practice"}
PAGES = {
    chapter.name: chapter for chapter in [SYLLABUS, *COURSE, DERIVATION, HOMEWORK, SET_PROBLEM]
}


def navigation() -> dict[str, list[StreamlitPage]]:
    sections: dict[str, list[StreamlitPage]] = {name: [] for name in SECTIONS.values()}
    for chapter in PAGES.values():
        path = chapter.path or None
        page = st.Page(chapter.file, title=chapter.title, url_path=path, default=chapter.is_first)
        sections[SECTIONS[chapter.kind]].append(page)
    return sections


def link_to(name: str, label: str) -> None:
    st.page_link(PAGES[name].file, label=label, icon=":material/arrow_forward:")
