"""Mounting the canvas, or another of our scripts, on a page."""

from functools import cache
from string import Template

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from svm_ui.course.path import neighbours
from svm_ui.drawing.charts import Chart
from svm_ui.drawing.marks import IN_THE_DARK, SYMBOLS
from svm_ui.drawing.notation import Notation
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.prediction import prediction_of
from svm_ui.drawing.render import render
from svm_ui.drawing.step import Chapter
from svm_ui.page.navigation import PAGES
from svm_ui.server.assets import VERSION
from svm_ui.state.knobs import Values
from svm_ui.state.patches import OPENING
from svm_ui.state.scene import Json
from svm_ui.state.session import CANVAS_KEY, Session

LOADER = Template("""
const address = (name) => new URL("lab/assets/$version/" + name, location.href);
const styles = (onload, onerror) => document.head.append(Object.assign(
  document.createElement("link"),
  { href: address("canvas.css"), rel: "stylesheet", onload, onerror }));

export default function (component) {
  const { parentElement } = component;
  const refuse = (text) => parentElement.replaceChildren(
    Object.assign(document.createElement("p"), { textContent: text, role: "alert" }));
  if (!CSS.supports("selector(&:has(a))")) return refuse("$too_old");
  Promise.all([import(address("$module.js")), window.svmStyles ??= new Promise(styles)])
    .then(([module]) => parentElement.isConnected && module.mount(component))
    .catch((error) => {
      refuse("$failed");
      throw error;
    });
}
""")
BROWSERS = "Safari or iOS 16.5, Chrome or Edge 112, or Firefox 121"
TOO_OLD = f"This browser is too old to draw the plot. It needs at least {BROWSERS}."
FAILED = f"The plot could not start. Reload the page. The browser must be at least {BROWSERS}."
COLOURS = {"dark": IN_THE_DARK, "symbols": SYMBOLS}


@cache
def _registered(module: str, runtime: int) -> ComponentRenderer:
    script = LOADER.substitute(version=VERSION, module=module, too_old=TOO_OLD, failed=FAILED)
    return st.components.v2.component(f"svm_{module}", js=script, isolate_styles=False)


def _component(module: str) -> ComponentRenderer:
    """Each Streamlit runtime has a registry of its own."""
    return _registered(module, id(st.runtime.get_instance()) if st.runtime.exists() else 0)


def figure(key: str, chart: Chart, notation: Notation | None = None) -> None:
    """A chart in the page's text, below the canvas."""
    data = dumps({"chart": chart, "dark": IN_THE_DARK})
    _component("figure")(key=key, data=notation.text(data) if notation else data)


def mount(module: str, key: str, data: Json) -> None:
    """Run one of our scripts. It may report what it shows, and ask to go to another page."""
    answer = _component(module)(
        key=key,
        data=dumps(data | {"colours": COLOURS}),
        on_report_change=lambda: None,
        on_go_change=lambda: None,
    )
    if page := PAGES.get(str(answer.get("go"))):
        st.switch_page(page.file)


def copyable(key: str, text: str, what: str, is_shown: bool = True) -> None:
    """Text with a Copy button that works on plain HTTP, and on a touch screen."""
    data = {"text": text, "what": what, "isShown": is_shown, "colours": COLOURS}
    _component("copyable")(key=key, data=dumps(data))


def canvas(
    session: Session, chapter: Chapter, desk: str = "", values: Values | None = None
) -> None:
    """The browser asks the socket for its pictures. Where that is blocked, this page draws them.

    A page may name the `desk` that it shows, and add `values` to the knobs of every question.
    """
    steps = [
        {"slug": step.slug, "view": step.view, "titles": step.titles, "example": step.example}
        | {"predicts": prediction_of(step.section) is not None}
        | neighbours(step)
        for step in chapter.steps
    ]
    main = chapter.main or chapter.steps[0].slug
    page = {"name": chapter.name, "kind": chapter.kind, "steps": steps, "main": main}
    may_be_alone = chapter.kind in ("playground", "lesson") and not session.link_error
    data: Json = {
        "page": page | {"opening": OPENING, "desk": desk, "values": values or {}},
        "onlyPlot": may_be_alone and st.query_params.get("only") == "plot",
        "linkError": session.link_error,
        "session": session.token,
        "orders": session.pending,
        "watch": session.watching,
    }
    report = session.report
    if report and not report.has_socket and (step := chapter.step_at(report.question.view)):
        data["reply"] = render(step, report.question).reply(report.question)
    mount("main", CANVAS_KEY, data)
