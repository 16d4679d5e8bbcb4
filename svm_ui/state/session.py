"""Streamlit's copy of what a visitor has on screen.

The browser owns the state, so that it outlives a reload or a restart. Widgets never write to it:
they send patches, which the browser applies to whatever it holds by then, so a widget cannot undo
a click that is still on its way.
"""

import secrets
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
import streamlit as st

from svm_core import BadData
from svm_ui.drawing import memory
from svm_ui.state.messages import Download, Order, Patch, Report
from svm_ui.state.scene import Json, Scene
from svm_ui.state.stored import check_step, link_patch

CANVAS_KEY = "canvas"


@dataclass
class Session:
    report: Report | None = None  # the browser's latest
    pending: list[Order] = field(default_factory=list)  # not yet obeyed
    sent: int = 0
    awaited: int = 0  # the order whose report a menu is waiting for
    watching: bool = False  # this run of the page shows the scene, so must hear of each change
    token: str = field(default_factory=lambda: secrets.token_hex(8))
    query: Json = field(default_factory=dict)
    link_error: str = ""

    def send(
        self, patch: Patch | None = None, from_link: bool = False, download: Download | None = None
    ) -> None:
        self.sent += 1
        self.pending.append(Order(self.sent, patch, from_link, download))

    def ask_for_report(self) -> None:
        self.send()
        self.awaited = self.sent

    @property
    def fresh_report(self) -> Report | None:
        return None if any(order.id == self.awaited for order in self.pending) else self.report

    def scene_after_orders(self, report: Report) -> Scene:
        scene = report.question.scene
        for order in self.pending:
            scene = scene | (order.patch.scene if order.patch else {})
        return Scene.from_json(scene)

    def listen(self, text: str) -> None:
        """Take in the browser's latest report. A malformed one changes nothing."""
        with suppress(msgspec.DecodeError, BadData, OverflowError, RecursionError):
            report = msgspec.json.decode(text, type=Report)
            Scene.from_json(report.question.scene)
            self.report = report
            if report.session == self.token:
                self.pending = [order for order in self.pending if order.id > report.obeyed]

    def follow_link(self, query: Json, steps: Collection[str]) -> None:
        if query == self.query:
            return
        self.query, self.link_error = query, ""
        try:
            if patch := link_patch(query):
                check_step(patch.step, steps)
                self.send(patch, from_link=True)
        except BadData as error:
            self.link_error = f"{error} Your points are as they were."


def current() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    return session


def listening() -> Session:
    session = current()
    session.watching = False
    memory.visitor.set(session.token)
    session.listen(str(st.session_state.get(CANVAS_KEY, {}).get("report")))
    return session
