"""Mounting the canvas on a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from svm_ui.drawing.notation import chosen_notation
from svm_ui.drawing.payload import dumps, payload
from svm_ui.drawing.picture import Pace, Picture
from svm_ui.drawing.render import View, render, view_name
from svm_ui.server.assets import VERSION
from svm_ui.state.scene import Json, Scene
from svm_ui.state.session import CANVAS_KEY, Session

LOADER = f"""
const address = (name) => new URL("lab/assets/{VERSION}/" + name, location.href);
const load = (tag, properties) => new Promise((onload) =>
  document.head.append(Object.assign(document.createElement(tag), properties, {{ onload }})));

export default function (component) {{
  window.svmCanvas ??= Promise.all([
    load("script", {{ src: address("plotly.js") }}),
    load("link", {{ href: address("canvas.css"), rel: "stylesheet" }}),
    import(address("main.js")),
  ]);
  window.svmCanvas.then(([, , canvas]) => canvas.mount(component));
}}
"""


@dataclass(frozen=True)
class Step:
    """One idea: its picture, and its words. `formulas` take the picture's numbers at «name»."""

    view: View
    title: str = ""
    question: str = ""
    task: str = ""
    notice: str = ""
    formulas: Sequence[str] = ()

    @property
    def slug(self) -> str:
        return self.view.__name__.replace("_", "-")


@cache
def _component(runtime: int) -> ComponentRenderer:
    """Each Streamlit runtime has a registry of its own."""
    return st.components.v2.component("svm_canvas", js=LOADER, isolate_styles=False)


def current_step(session: Session, steps: Sequence[Step]) -> Step:
    by_slug = {step.slug: step for step in steps}
    return by_slug[session.knobs.choice("step", by_slug)]


def picture_of(
    session: Session, step: Step, edits: str = "scene", pace: Pace = "settled"
) -> Picture:
    scene = Scene.from_json(session.part(edits))
    return render(step.view, Picture(scene, session.knobs, pace=pace))


def canvas(
    session: Session, steps: Sequence[Step], edits: str = "scene", watch: bool = True
) -> None:
    """`watch` says that the rest of the page shows the scene, so must hear of each change."""
    say = chosen_notation(session.knobs).text
    data: Json = {
        "session": session.token,
        "revision": session.revision,
        "patches": session.pending,
        "edits": edits,
        "watch": watch,
        "steps": [
            {"slug": step.slug, "view": view_name(step.view), "title": say(step.title)}
            | {"question": say(step.question), "task": say(step.task)}
            for step in steps
        ],
    }
    if session.revision is None:
        data["state"] = session.heard
    if not session.has_socket:
        pace: Pace = "settled" if session.revision is None else "follow-up"
        data["picture"] = payload(picture_of(session, current_step(session, steps), edits, pace))
    mount = _component(id(st.runtime.get_instance()) if st.runtime.exists() else 0)
    mount(key=CANVAS_KEY, data=dumps(data), on_message_change=lambda: None)
