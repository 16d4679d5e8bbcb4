"""Menus that show what is on the canvas."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from svm_ui.drawing.notation import NOTATIONS
from svm_ui.state.messages import Patch, Report
from svm_ui.state.session import Session


def opened(session: Session, label: str, key: str) -> tuple[DeltaGenerator, Report] | None:
    """The menu, once it is open and the browser has said what it shows now."""
    menu = st.popover(label, key=key, on_change=session.ask_for_report)
    if not menu.open:
        return None
    session.watching = True
    if session.fresh_report is None:
        menu.markdown("…")
        return None
    return menu, session.fresh_report


def notation_menu(session: Session) -> None:
    if not (found := opened(session, "Notation", "notation-menu")):
        return
    menu, report = found
    if not session.pending:
        name = report.question.notation
        st.session_state["notation"] = name if name in NOTATIONS else next(iter(NOTATIONS))
    menu.radio(
        "Letters, on every page",
        NOTATIONS,
        format_func=lambda name: NOTATIONS[name].title,
        key="notation",
        on_change=lambda: session.send(Patch(choices={"notation": st.session_state["notation"]})),
    )
