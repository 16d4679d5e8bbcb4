"""Taking work away: a link, the scene, the figure, the multipliers, a script, a worked solution."""

import html
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

from svm_core import BadData, SVMError
from svm_ui.canvas.component import copyable
from svm_ui.drawing import standalone
from svm_ui.drawing.exports import exports
from svm_ui.drawing.picture import Layout, Picture, Tool
from svm_ui.drawing.posing import scene_on_screen
from svm_ui.drawing.render import render
from svm_ui.drawing.step import Chapter, Step
from svm_ui.page.menus import opened
from svm_ui.page.setting import set_from
from svm_ui.page.words import refuse
from svm_ui.state import stored
from svm_ui.state.messages import Download, Report
from svm_ui.state.scene import Json, Scene
from svm_ui.state.session import Session

CHART_IS_LARGE = (Layout.CHART, Layout.CHART_FIRST, Layout.WIDE_CHART, Layout.SHOWPIECE)


def address(report: Report, chapter: Chapter, **query: object) -> str:
    return f"{report.home}{chapter.path}?{urlencode(query)}"


def share_link(report: Report, step: Step) -> str:
    question = report.question
    query = {
        "step": step.slug * (len(step.chapter.steps) > 1),
        "notation": question.notation,
        "hide": "1" * (question.hide and Tool.HIDE in step.tools),
        stored.DROP: question.knobs.text(stored.DROP) * (step.layout == Layout.PROBLEMS),
        "scene": stored.to_token(Scene.from_json(question.scene), question.knobs),
    }
    return address(report, step.chapter, **{name: value for name, value in query.items() if value})


def embed_snippet(link: str) -> str:
    """`embed` is Streamlit's own word, which keeps its menus from showing while the page loads."""
    source = html.escape(link.replace("?", "?only=plot&embed=true&", 1))
    return (
        f'<iframe src="{source}" width="760" height="520" style="border: 0; max-width: 100%" '
        'title="A live support vector machine"></iframe>'
    )


def share_menu(session: Session, chapter: Chapter) -> None:
    if not (found := opened(session, "Share", "share-menu")):
        return
    menu, report = found
    if not (step := chapter.step_at(report.question.view)):
        return
    question = replace(report.question, pace="follow-up")
    with menu.container(width=400):
        try:
            link = share_link(report, step)
            st.markdown("This link holds the points and every setting. The server stores nothing.")
            copyable("share link", link, "the link")
            st.markdown("This HTML puts the live plot in a page of your own.")
            copyable("embed snippet", embed_snippet(link), "the embed snippet")
        except BadData as error:
            st.info(str(error))
        scene = Scene.from_json(question.scene)
        picture = render(step, question).picture
        with st.container(horizontal=True, gap="xsmall"):
            _download("Scene file", "svm-scene.json", lambda: stored.to_file(scene, question.knobs))
            wants_problem = st.button("Make a problem from this scene")
        if wants_problem:
            try:
                set_from(scene_on_screen(step, question), question.notation)
            except SVMError as error:
                refuse(error)
        _figure_buttons(session, picture)
        _solution_buttons(picture)


def _download(label: str, name: str, make: Callable[[], bytes | str]) -> None:
    st.download_button(label, make, name, on_click="ignore")


def _figure_buttons(session: Session, picture: Picture) -> None:
    chart = picture.chart
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**The figure**", width="content")
        names, wants_chart = (
            {False: "The points", True: "The chart"},
            picture.layout in CHART_IS_LARGE,
        )
        if chart and picture.layout != Layout.CHART:
            wants_chart = st.radio(
                "Which figure",
                names,
                int(wants_chart),
                names.__getitem__,
                horizontal=True,
                label_visibility="collapsed",
            )

    def figure() -> Json:
        if chart and wants_chart:
            return standalone.chart_figure(chart, picture.notation)
        return standalone.plot_figure(picture)

    with st.container(horizontal=True, gap="xsmall"):
        for kind, scale in (("png", 3), ("svg", 1)):
            if st.button(kind.upper()):
                session.send(download=Download(figure(), kind, scale))
        _download("HTML", "svm-figure.html", lambda: standalone.html(figure()))


def _solution_buttons(picture: Picture) -> None:
    offered, notes = exports(picture)
    st.markdown("**The solution**")
    with st.container(horizontal=True, gap="xsmall"):
        for each in offered:
            _download(each.label, each.file_name, each.make)
    if notes:
        st.markdown(" ".join(notes))
