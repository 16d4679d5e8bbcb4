"""Taking work away: a link, the scene, the figure, the multipliers, a script, a worked solution."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import urlencode

import streamlit as st

from svm_core import BadData, Solution, SVMError
from svm_core.files.writing import latex, script
from svm_core.files.writing.table import points_csv
from svm_ui.canvas.component import Step, current_step, picture_of
from svm_ui.drawing import problems, standalone
from svm_ui.drawing.controls import kernel_latex
from svm_ui.drawing.payload import class_names
from svm_ui.drawing.picture import Picture
from svm_ui.page.course import Chapter
from svm_ui.state import stored
from svm_ui.state.session import Session


def address(session: Session, chapter: Chapter, **query: object) -> str:
    return f"{session.home}{chapter.path}?{urlencode(query)}"


def share_menu(session: Session, chapter: Chapter, steps: Sequence[Step]) -> bool:
    menu = st.popover("Share", key="share-menu", on_change="rerun")
    if not menu.open:
        return False
    step, scene = current_step(session, steps), session.scene
    picture = picture_of(session, step, pace="follow-up")
    with menu.container(width=400):
        try:
            query = {"step": step.slug} if len(steps) > 1 else {}
            query |= {
                "notation": session.knobs.text("notation"),
                "hide": "1" * session.knobs.flag("hide"),
                problems.KNOB: problems.dropped(picture) if picture.problems else "",
            }
            link = address(
                session,
                chapter,
                **{k: v for k, v in query.items() if v},
                scene=stored.to_token(scene),
            )
            st.markdown("This link holds the whole scene. Nothing is stored on the server.")
            st.code(link, language=None)
        except BadData as error:
            st.info(str(error))
        _download("Scene file", "svm-scene.json", lambda: stored.to_file(scene))
        _figure_buttons(session, picture)
        if picture.problems and problems.dropped(picture):
            st.markdown("To save the solution, first untick the box that breaks the problem.")
        else:
            _solution_buttons(Picture(scene, session.knobs))
    return True


def _download(label: str, name: str, make: Callable[[], bytes | str], why_not: str = "") -> None:
    st.download_button(
        label, make, name, on_click="ignore", disabled=bool(why_not), help=why_not or None
    )


def _figure_buttons(session: Session, picture: Picture) -> None:
    st.markdown("**The figure**")
    with st.container(horizontal=True, gap="xsmall"):
        for kind, scale in (("png", 3), ("svg", 1)):
            if st.button(kind.upper()):
                figure = standalone.figure(picture)
                session.send(download={"figure": figure, "format": kind, "scale": scale})
        _download("HTML", "svm-figure.html", lambda: standalone.html(picture))


def _solution_buttons(picture: Picture) -> None:
    scene = picture.scene
    solution: Solution | None = None
    with suppress(SVMError):
        solution = picture.solve()
    classes = class_names(scene, many=False)
    axes = [name + ", standardised" * (scene.scaling is not None) for name in scene.axes]
    st.markdown("**The solution**")
    with st.container(horizontal=True, gap="xsmall"):
        names = [name[3:] for name in classes]
        _download(
            "CSV",
            "svm-points.csv",
            lambda: points_csv(scene.points, scene.t, scene.axes, names, solution),
        )
        if solution is None:
            return
        solved, formula = solution, kernel_latex(picture, scene.kernel)
        _download(
            "Python script",
            "svm_primal_dual.py",
            lambda: script.python_script(solved, axes, classes),
            f"For up to {script.MAX_POINTS:,} points." * (len(scene.t) > script.MAX_POINTS),
        )
        _download(
            "LaTeX",
            "svm-worked.tex",
            lambda: latex.worked_solution(solved, axes, classes, formula, picture.notation.latex),
            f"For up to {latex.MAX_POINTS} points." * (len(scene.t) > latex.MAX_POINTS),
        )
