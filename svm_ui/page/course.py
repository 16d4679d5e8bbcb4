"""The pages, in the order in which they are taught."""

from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

# A named icon would be fetched from another host.
ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Chapter:
    name: str
    title: str
    lesson: bool = False

    @property
    def file(self) -> str:
        return f"pages/{self.name}.py"

    @property
    def path(self) -> str:
        return "" if self is COURSE[0] else self.name.replace("_", "-")


COURSE = [
    Chapter("playground", "Playground"),
    Chapter("primal_vs_dual", "Primal vs dual"),
    Chapter("margin", "1. The margin", lesson=True),
    Chapter("duality", "2. The dual", lesson=True),
    Chapter("support_vectors", "3. Support vectors", lesson=True),
    Chapter("kernels", "4. Kernels", lesson=True),
    Chapter("soft_margin", "5. Soft margin", lesson=True),
    Chapter("solver", "6. Inside a solver", lesson=True),
    Chapter("many_classes", "7. Many classes", lesson=True),
    Chapter("exercises", "Exercises"),
]
CHAPTERS = {chapter.name: chapter for chapter in COURSE}


def navigation() -> dict[str, list[StreamlitPage]]:
    sections: dict[str, list[StreamlitPage]] = {"": [], "Lessons": []}
    for chapter in COURSE:
        path, first = chapter.path or None, not chapter.path
        page = st.Page(chapter.file, title=chapter.title, url_path=path, default=first)
        sections["Lessons" if chapter.lesson else ""].append(page)
    return sections


def link_to(name: str, lead: str = "Next") -> None:
    chapter = CHAPTERS[name]
    st.page_link(chapter.file, label=f"{lead}: {chapter.title}", icon=":material/arrow_forward:")
