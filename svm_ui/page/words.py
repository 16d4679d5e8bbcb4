"""Text on the page: ours in the chosen notation, and the visitor's as it is."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from svm_core.numerals import alike
from svm_ui.drawing.notation import Notation, notation_named
from svm_ui.drawing.payload import SHORT_TABLE
from svm_ui.state.session import current

READING_WIDTH = 820


def notation() -> Notation:
    report = current().report
    return notation_named(report.question.notation if report else "")


def unformatted(text: str) -> str:
    """Markdown that shows this text as it is."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def as_code(name: str) -> str:
    """Markdown in which a visitor's name can become no link, picture or emoji."""
    return "`" + " ".join(name.replace("`", "'").split()) + "`"


def refuse(error: Exception | str) -> None:
    _message(":red[:material/error:]", str(error))


def ask(question: str) -> None:
    _message(":orange[:material/help:]", question)


def _message(icon: str, text: str) -> None:
    """Messages quote the visitor's files, so they are never read as Markdown."""
    with st.container(border=True, horizontal=True, wrap=False):
        st.markdown(icon, width="content")
        st.text(text, width="stretch")


def say(text: str) -> None:
    """Markdown, with the notation's marks in its prose and its $formulas$."""
    letters = notation()
    parts = text.split("$")
    worded = [letters.latex(part) if k % 2 else letters.text(part) for k, part in enumerate(parts)]
    st.markdown("$".join(worded), width=READING_WIDTH)


def fold(title: str) -> ExpanderContainer:
    """A folded section. Its `.open` says whether its content is worth computing."""
    return st.expander(title, key=title, on_change="rerun", width=READING_WIDTH)


def table(columns: Mapping[str, object]) -> None:
    frame = pd.DataFrame({notation().text(name): values for name, values in columns.items()})
    if len(frame) <= SHORT_TABLE:
        shown = {
            name: alike(cells.tolist(), 5) if cells.dtype == float else cells.astype(str).tolist()
            for name, cells in frame.items()
        }
        st.table(shown, hide_index=True, border="horizontal", width=READING_WIDTH)
        return
    formats = {
        name: st.column_config.NumberColumn(format="%.5g")
        for name in frame.select_dtypes(np.floating)
    }
    st.space("small")  # for its toolbar, which would cover the line above
    st.dataframe(frame, hide_index=True, column_config=formats, height=320, width=READING_WIDTH)
