"""Every page, and every step's picture, survives every scene."""

import re
from dataclasses import replace

import numpy as np
import pytest

from svm_core import fit
from svm_ui.course import COURSE, STEPS
from svm_ui.drawing.notation import NOTATIONS
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.render import render
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch, Question
from svm_ui.state.patches import OPENING, dataset_patch
from svm_ui.state.scene import Scene
from svm_ui.state.session import Session
from tests.ui.scenes import (
    BOOKENDS,
    COMPARISON,
    LEFT_OVER,
    LESSONS,
    PLAYGROUND,
    SCENES,
    VIEWS,
    WITHOUT_POINTS,
    drawn,
    new_app,
    page_showing,
    question_for,
    random_scene,
    report_of,
    scene_of,
    traces_of,
)


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("view", VIEWS)
def test_each_step_draws_the_points_and_says_something(view, name):
    scene = scene_of(name)
    for pace in ("moving", "follow-up"):
        picture = drawn(view, scene, pace, picks={"steps taken": 2}, film=3, shake=1)
        points = sum(len(trace["x"]) for trace in picture["plot"]["data"] if "meta" in trace)
        assert points == len(scene.t)
        assert picture["facts"] or picture["notices"] or picture["chart"] or view in BOOKENDS
        assert not re.search(LEFT_OVER, dumps(picture))


@pytest.mark.slow
@pytest.mark.parametrize("view", [*VIEWS, "exercises/by-hand"])
def test_knobs_of_the_wrong_kind_or_size_fall_back_on_defaults(view):
    class Anything(dict):
        def __init__(self, value):
            self.value = value

        def get(self, *_):
            return self.value

    for value in (-1e308, 1e308, "text", True):
        for pick, place in (([10**9, -1], (0.5, 1e300)), (1e308, (0, 0))):
            places = dict.fromkeys(("start", "end", "probe"), place)
            question = Question(view, OPENING, Knobs(Anything(value), Anything(pick), places))
            reply = render(STEPS[view], question).reply(question)
            assert reply["picture"]["summary"].startswith("Plot of")


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("empty", "No points yet"),
        ("one class", "Only one class"),
        ("twins", "Not separable"),
        ("not separable", "Not separable"),
        ("beyond float64", "Beyond float64's precision"),
        ("w = 0", "No boundary: w = 0"),
    ],
)
def test_a_dead_end_says_why_and_draws_no_boundary(name, title):
    picture = drawn(PLAYGROUND, scene_of(name))
    assert picture["notices"][0]["title"] == title
    assert "boundary" not in traces_of(picture)


@pytest.mark.parametrize("view", [view for view in LESSONS if view not in WITHOUT_POINTS])
def test_a_lessons_dead_end_leads_back_to_its_example(view):
    (notice,) = drawn(view, scene_of("empty"))["notices"]
    assert notice["buttons"][-1]["patch"]["change"] == "restore"


def test_the_learner_is_told_what_is_not_unique():
    def titles(name):
        return [notice["title"] for notice in drawn(PLAYGROUND, scene_of(name))["notices"]]

    assert titles("square") == ["Other multipliers are optimal too"]
    assert "b is not unique" in titles("w = 0")
    assert titles("blobs") == []


def test_rings_grow_with_the_multiplier_and_violators_differ_from_errors():
    scene = Scene.from_json(dataset_patch("overlap"))
    solution, traces = (
        fit(scene.X, scene.t, scene.kernel, scene.C),
        traces_of(drawn(PLAYGROUND, scene)),
    )
    sizes = np.array(traces["support vectors"]["marker"]["size"])
    sizes = sizes[np.argsort(solution.alpha[solution.support])]
    assert sizes[0] < sizes[-1]
    assert (np.diff(sizes) >= 0).all()
    assert len(traces["misclassified"]["x"]) == len(solution.errors) > 0
    assert len(traces["inside the margin"]["x"]) == (solution.slack > 0).sum() - len(
        solution.errors
    )


@pytest.mark.slow
@pytest.mark.parametrize("chapter", COURSE, ids=lambda each: each.name)
def test_each_page_runs_on_each_scene_in_each_notation(chapter):
    app = new_app().switch_page(chapter.file).run()
    for turn, name in enumerate(SCENES):
        view, notation = chapter.steps[turn % len(chapter.steps)].view, list(NOTATIONS)[turn % 3]
        for menu in ("share-menu", "notation-menu"):
            app.session_state[menu] = True
        page_showing(question_for(view, scene_of(name), asked={"notation": notation}), app)
        assert not app.exception, name
        assert chapter.title.lower() in app.title[0].value.replace("\\", "").lower()
        assert not any(re.search(LEFT_OVER, text.value) for text in app.markdown)
        copyable = [str(each.proto) for each in app.get("bidi_component")]
        assert any("http://127.0.0.1/" in each for each in copyable) or app.info


def test_a_widgets_change_does_not_undo_a_click_that_crossed_it():
    session = Session()
    session.send(Patch(scene={"kernel": "gaussian"}))
    report = replace(report_of(question_for(PLAYGROUND, scene_of("twins"))), session=session.token)
    session.listen(dumps(report))
    scene = session.scene_after_orders(session.report)
    assert (len(scene.t), scene.kernel_name) == (2, "gaussian")
    session.listen(dumps(replace(report, obeyed=1)))
    session.listen("{damaged")
    assert (session.pending, len(session.report.question.scene["x"])) == ([], 2)


def test_a_menu_shows_nothing_from_before_it_was_opened():
    session = Session(report_of(question_for(PLAYGROUND)))
    session.ask_for_report()
    assert session.fresh_report is None
    session.listen(
        dumps(replace(report_of(question_for(COMPARISON)), session=session.token, obeyed=1))
    )
    assert session.fresh_report.question.view == COMPARISON


@pytest.mark.parametrize(
    "view",
    [
        "solver/smo",
        "soft_margin/leave-one-out",
        "many_classes/one-against-one",
        "support_vectors/deleting",
    ],
)
def test_a_repaired_kernel_is_labelled_wherever_it_is_drawn(view):
    assert drawn(view, scene_of("neural"))["badge"].startswith("Repaired kernel")


def test_a_step_that_needs_a_line_says_so():
    view = "margin/beat-the-solver"
    assert "Linear kernel and a hard margin" in drawn(view, scene_of("neural"))["footnote"]
    assert drawn(view)["footnote"] == ""
    assert drawn(view, scene_of("blobs"))["footnote"].startswith("The text describes the step's")
    assert "standardised units" in drawn(view, scene_of("penguins-all"))["footnote"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(60), 231])
def test_no_step_fails_on_a_random_scene(seed):
    for view in VIEWS:
        picture = drawn(
            view, random_scene(seed), picks={"steps taken": 1}, multipliers=True, film=3
        )
        assert not re.search(LEFT_OVER, dumps(picture)), view


def test_most_random_scenes_with_two_classes_get_a_machine():
    scenes = [scene for scene in map(random_scene, range(60)) if len(set(scene.t)) == 2]
    assert np.mean([bool(drawn(PLAYGROUND, scene)["facts"]) for scene in scenes]) > 0.6


@pytest.mark.parametrize(("name", "C", "levels"), [("overlap", 1, {0, 1}), ("blobs", 100, {0})])
def test_the_box_is_drawn_with_a_lid_only_at_c(name, C, levels):
    scene = Scene.from_json(dataset_patch(name) | {"hard": False, "C": C})
    traces = drawn("soft_margin/hinge-and-box", scene)["chart"]["data"]
    (allowed,) = (trace for trace in traces if trace["name"] == "allowed")
    assert {y for x, y in zip(allowed["x"], allowed["y"], strict=True) if x != 1} == levels
