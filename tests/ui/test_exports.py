"""What is exported is what the step shows."""

import csv
import io
import shutil
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from svm_core import read_points
from svm_ui.course import STEPS
from svm_ui.drawing import standalone
from svm_ui.drawing.exports import exports
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.render import render
from svm_ui.page.share_menu import share_link
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Question
from svm_ui.state.patches import dataset_patch
from svm_ui.state.scene import Scene
from svm_ui.state.stored import link_patch
from tests.support import assert_compiles
from tests.ui.scenes import (
    COMPARISON,
    PLAYGROUND,
    VIEWS,
    WITHOUT_POINTS,
    new_app,
    page_showing,
    picture_of,
    question_for,
    report_of,
    scene_of,
)

SETTINGS = {
    "revealed": True,
    "film": 3,
    "form": "features",
    "machine": "0 2",
    "picks": {"deleted": [1, 14], "steps taken": 3},
}
SMALL = Scene.from_json(dataset_patch("blobs", 12) | {"kernel": "polynomial", "degree": 2})
WITHOUT_A_MACHINE = {
    "many_classes/one-against-the-rest",  # which has no machine for the pair in SETTINGS
    "many_classes/recap",
    *(view for view in VIEWS if view.endswith("/start") and view != "support_vectors/start"),
    *(
        f"margin/{slug}"
        for slug in (
            "score",
            "perceptrons",
            "why-wide",
            "distance",
            "canonical-scale",
            "primal",
            "quadratic-program",
        )
    ),
    *(
        f"duality/{slug}"
        for slug in ("lagrangian", "stationarity", "derivation", "dual", "sandwich")
    ),
    *WITHOUT_POINTS,
    "solver/pair",
    "kernels/the-trick",
    "kernels/infinite-features",
    "solver/smo",
}


def files_of(picture):
    offered, notes = exports(picture)
    return {each.label: each.make() for each in offered}, " ".join(notes)


def columns_of(content):
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    return dict(zip(header, np.reshape(rows, (-1, len(header))).T, strict=True))


def run(script):
    namespace = {}
    exec(script, namespace)
    return namespace


@pytest.mark.slow
@pytest.mark.parametrize("scene", [None, SMALL], ids=["example", "other points"])
@pytest.mark.parametrize("view", VIEWS)
def test_each_step_exports_the_machine_that_it_draws_or_says_why_not(view, scene, capsys):
    picture = picture_of(view, scene, "follow-up", **SETTINGS)
    files, notes = files_of(picture)
    columns = columns_of(files["CSV"])
    drawn = {
        trace["name"]: np.array([trace["x"], trace["y"]], dtype=float).T
        for trace in standalone.plot_figure(picture)["data"]
    }
    points = np.array([columns["x₁"], columns["x₂"]], dtype=float).T
    rings = [
        drawn[name]
        for name in ("support vectors", "your multipliers", "multipliers so far")
        if name in drawn
    ]
    assert bool(rings) == ("multiplier" in columns)
    if rings:
        np.testing.assert_allclose(
            points[columns["multiplier"].astype(float) > 0], rings[0], atol=1e-5
        )
    if scene is None:
        assert ("Python script" in files) == (view not in WITHOUT_A_MACHINE)
    if "Python script" not in files:
        assert list(files) == ["CSV"]
        assert picture.why_no_machine and "there is no script or LaTeX" in notes
        return
    script = run(files["Python script"])
    assert "The primal and the dual agree." in capsys.readouterr().out
    # The dual's value, from the script's own kernel and the CSV's multipliers, is the optimum.
    c = columns["multiplier"].astype(float) * columns["label"].astype(float)
    assert np.abs(c).sum() - c @ script["K"] @ c / 2 == pytest.approx(script["dual"], rel=1e-4)
    assert ("LaTeX" in files) == (len(points) <= 12) == ("room for 12" not in notes)


def test_the_bumps_export_a_gaussian_whatever_the_scenes_kernel():
    files, _ = files_of(picture_of("kernels/bumps", scene_of("three-points")))
    assert "np.exp" in files["Python script"]
    assert r"\exp" in files["LaTeX"]


def test_overlapping_hulls_export_no_solution():
    files, notes = files_of(picture_of("duality/hulls", Scene.from_json(dataset_patch("iris"))))
    assert (list(files), "multiplier" in columns_of(files["CSV"])) == (["CSV"], False)
    assert "overlap" in notes


def test_deleted_points_are_left_out():
    files, notes = files_of(
        picture_of("support_vectors/deleting", scene_of("three-points"), picks={"deleted": [0]})
    )
    assert "fitted to 2 of the points" in notes
    assert read_points(files["CSV"]).X.tolist() == [[2, 0], [2, 3]]
    assert r"\left(\frac{2}{9},\ \frac{2}{9}\right)" in files["LaTeX"]


def test_many_classes_export_every_class():
    files, notes = files_of(picture_of("many_classes/one-against-one", scene_of("penguins-all")))
    columns = columns_of(files["CSV"])
    classes = set(zip(columns["label"], columns["class name"], strict=True))
    assert classes == {("A", "Adelie"), ("B", "Chinstrap"), ("C", "Gentoo")}
    assert "Choose one" in notes
    assert len(read_points(files["CSV"], positive="Gentoo").t) == 342


@pytest.mark.parametrize(
    ("view", "options", "cause"),
    [(PLAYGROUND, {"asked": {"hide": True}}, "hidden"), (COMPARISON, {"drop": "cap"}, "Untick")],
)
def test_a_hidden_or_broken_solution_is_not_exported(view, options, cause):
    files, notes = files_of(picture_of(view, **options))
    assert (list(files), "multiplier" in columns_of(files["CSV"])) == (["CSV"], False)
    assert cause in notes


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no TeX engine")
def test_the_lifts_worked_solution_has_three_coordinates_and_compiles(tmp_path):
    files, _ = files_of(
        picture_of(
            "kernels/lift", Scene.from_json(dataset_patch("xor-corners")), height="saddle", film=3
        )
    )
    assert "x_{3} & 1 & 1 & -1 & -1" in files["LaTeX"]
    assert_compiles(files["LaTeX"], tmp_path)


@pytest.mark.parametrize("view", VIEWS)
def test_a_share_link_gives_the_same_picture(view):
    places = {"start": (0.5, -2), "end": (0, 2), "probe": (1, -2)}
    knobs = {"height": "saddle", "a1": 0.3, "noise": 0.1, "turn": 20, "split": 3, **SETTINGS}
    question = question_for(view, pace="moving", places=places, asked={"notation": "psi"}, **knobs)
    patch = link_patch(
        dict(parse_qsl(urlsplit(share_link(report_of(question), STEPS[view])).query))
    )
    chapter = STEPS[view].chapter
    step = chapter.by_slug.get(patch.step, chapter.steps[0])
    notation, hide = patch.choices["notation"], patch.choices["hide"]
    again = Question(
        step.view,
        patch.scene,
        Knobs(patch.values, patch.picks, patch.places),
        notation,
        hide,
        pace="moving",
    )
    assert dumps(render(step, again).reply(again)) == dumps(
        render(STEPS[view], question).reply(question)
    )


@pytest.mark.parametrize(
    ("view", "is_chart"),
    [("kernels/gram-matrix", True), ("kernels/lift", True), ("support_vectors/forces", False)],
)
def test_share_offers_the_steps_large_picture_first(view, is_chart):
    app = new_app().switch_page(STEPS[view].chapter.file).run()
    app.session_state["share-menu"] = True
    assert page_showing(question_for(view), app).radio[0].value == is_chart


def test_the_bowls_kernel_is_exported_as_that_kernel(capsys):
    scene = Scene.from_json(dataset_patch("rings", 12))
    files, _ = files_of(picture_of("kernels/dot-products", scene, form="kernel"))
    assert "np.outer" in files["Python script"] and r"\|\mathbf z\|^2" in files["LaTeX"]
    run(files["Python script"])
    assert "The primal and the dual agree." in capsys.readouterr().out
