"""Mounting the canvas on a page."""

from functools import cache
from string import Template

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from svm_ui.drawing.charts import Chart
from svm_ui.drawing.marks import IN_THE_DARK, SYMBOLS
from svm_ui.drawing.notation import NOTATIONS
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.render import render
from svm_ui.drawing.step import Chapter
from svm_ui.server.assets import VERSION
from svm_ui.state.scene import OPENING, Json
from svm_ui.state.session import CANVAS_KEY, Session

LOADER = Template("""
const address = (name) => new URL("lab/assets/$version/" + name, location.href);
const load = (tag, properties) => new Promise((onload) =>
  document.head.append(Object.assign(document.createElement(tag), properties, { onload })));

export default function (component) {
  window.svmCanvas ??= Promise.all([
    load("script", { src: address("plotly.js") }),
    load("link", { href: address("canvas.css"), rel: "stylesheet" }),
  ]);
  Promise.all([import(address("$module.js")), window.svmCanvas])
    .then(([module]) => module.mount(component));
}
""")


@cache
def _registered(module: str, runtime: int) -> ComponentRenderer:
    script = LOADER.substitute(version=VERSION, module=module)
    return st.components.v2.component(f"svm_{module}", js=script, isolate_styles=False)


def _component(module: str) -> ComponentRenderer:
    """Each Streamlit runtime has a registry of its own."""
    return _registered(module, id(st.runtime.get_instance()) if st.runtime.exists() else 0)


def figure(key: str, chart: Chart) -> None:
    """A chart in the page's text, below the canvas."""
    _component("figure")(key=key, data=dumps({"chart": chart, "dark": IN_THE_DARK}))


def canvas(session: Session, chapter: Chapter) -> None:
    """The browser asks the socket for its pictures. Where that is blocked, this page draws them."""
    steps = [
        {
            "slug": step.slug,
            "view": step.view,
            "titles": {name: each.text(step.section.title) for name, each in NOTATIONS.items()},
            "example": step.example,
        }
        for step in chapter.steps
    ]
    data: Json = {
        "page": {"name": chapter.name, "kind": chapter.kind, "steps": steps, "opening": OPENING},
        "colours": {"dark": IN_THE_DARK, "symbols": SYMBOLS},
        "session": session.token,
        "orders": session.pending,
        "watch": session.watching,
    }
    report = session.report
    if report and not report.has_socket and (step := chapter.step_at(report.question.view)):
        data["reply"] = render(step, report.question).reply(report.question)
    _component("main")(key=CANVAS_KEY, data=dumps(data), on_report_change=lambda: None)
