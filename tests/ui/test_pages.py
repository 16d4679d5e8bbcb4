"""Every page, and every step's picture, survives every scene."""

import re
import runpy
from unittest import mock

import numpy as np
import orjson
import pytest
from streamlit.testing.v1 import AppTest

import svm_ui.views  # noqa: F401
from svm_ui.drawing.notation import NOTATIONS
from svm_ui.drawing.payload import dumps, payload
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.render import VIEWS, render
from svm_ui.exercises import EXERCISES
from svm_ui.page.course import COURSE
from svm_ui.state.knobs import Knobs
from svm_ui.state.scene import Scene, dataset_patch, points_patch, scaling_patch
from svm_ui.state.session import Session
from svm_ui.views.exercises import patch_for, posed, typed_number
from tests.support import ROOT

SCENES = {
    "empty": {},
    "empty, neural": {"kernel": "neural"},
    "one class": {"x": [0, 1], "y": [0, 1], "labels": [1, 1]},
    "twins": {"x": [0, 0], "y": [0, 0], "labels": [0, 1]},
    "soft twins": {"x": [0, 0], "y": [0, 0], "labels": [0, 1], "hard": False},
    "not separable": dataset_patch("xor") | {"kernel": "linear"},
    "w = 0": dataset_patch("xor-corners") | {"kernel": "linear", "hard": False},
    "beyond float64": dataset_patch("overlap", 60)
    | {"kernel": "gaussian", "sigma": 10, "hard": True},
    "neural": dataset_patch("moons", 40) | {"kernel": "neural", "hard": False},
    "1,000 points": dataset_patch("moons", 1000, 0.4) | {"hard": False},
    "off the screen": dataset_patch("blobs") | {"view": [100, 104, 100, 103]},
    **{
        name: dataset_patch(name)
        for name in ("blobs", "three-points", "square", "line", "penguins-all")
    },
}


def scene_of(name):
    return Scene.from_json(Scene().to_json() | SCENES[name])


def drawn(view, scene, pace="settled", **knobs):
    return orjson.loads(
        dumps(payload(render(VIEWS[view], Picture(scene, Knobs(knobs), pace=pace))))
    )


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("view", [view for view in VIEWS if "exercise" not in view])
def test_each_step_draws_the_points_and_says_something(view, name):
    scene = scene_of(name)
    for pace in ("moving", "follow-up"):
        picture = drawn(view, scene, pace, **{"place.step": 2})
        points = sum(len(trace["x"]) for trace in picture["plot"]["data"] if "meta" in trace)
        assert points == len(scene.t)
        assert picture["facts"] or picture["notices"]
        assert not re.search(r"@[wtaynmσ]|\bnan\b", dumps(picture))


@pytest.mark.parametrize("view", VIEWS)
def test_knobs_of_the_wrong_kind_fall_back_on_defaults(view):
    class Anything(dict):
        def get(self, name):
            return None if name in ("hide", "posed") else value

    for value in (-1e308, 1e308, "text", [10**9, -1, "x"], [0.5, 1e300], {}, True):  # noqa: B007
        picture = render(VIEWS[view], Picture(scene_of("blobs"), Knobs(Anything())))
        assert payload(picture)["summary"].startswith("Plot of")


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
    picture = drawn("playground.playground", scene_of(name))
    assert picture["notices"][0]["title"] == title
    assert "boundary" not in [trace["name"] for trace in picture["plot"]["data"]]


def test_the_learner_is_told_what_is_not_unique():
    def titles(name):
        return [
            notice["title"] for notice in drawn("playground.playground", scene_of(name))["notices"]
        ]

    assert titles("square") == ["Other multipliers are optimal too"]
    assert "b is not unique" in titles("w = 0")
    assert titles("blobs") == []


def test_rings_grow_with_the_multiplier_and_violators_differ_from_errors():
    scene = Scene.from_json(dataset_patch("overlap"))
    solution = Picture(scene, Knobs({})).solve()
    traces = {each["name"]: each for each in drawn("playground.playground", scene)["plot"]["data"]}
    sizes = np.array(traces["support vectors"]["marker"]["size"])[
        np.argsort(solution.alpha[solution.support])
    ]
    assert sizes[0] < sizes[-1]
    assert (np.diff(sizes) >= 0).all()
    assert len(traces["misclassified"]["x"]) == len(solution.errors) > 0
    assert len(traces["inside the margin"]["x"]) == (solution.slack > 0).sum() - len(
        solution.errors
    )


@pytest.mark.parametrize("slug", EXERCISES)
def test_each_worked_answer_passes_once_it_is_on_the_canvas(slug):
    for seed in range(5):
        patch = orjson.loads(
            dumps(patch_for(Picture(Scene(), Knobs({})), posed(slug, seed).worked()[0]))
        )
        scene = Scene.from_json(patch["exercise"])
        knobs = patch["knobs"] | {"exercise": slug, "seed": seed, "posed": f"{slug} {seed}"}
        check = drawn("exercises.exercise", scene, **knobs)["controls"][-1]["options"][0]["patch"]
        picture = drawn("exercises.exercise", scene, **knobs | check["knobs"])
        assert picture["notices"][-1]["title"] == "Right"
        assert picture["patch"] == {"knobs": {f"solved {slug}": True}}


def test_answers_may_be_typed_as_fractions():
    assert [typed_number(text) for text in ("−2/5", " 0,25", "1 / 4", "1/0", "two", "")] == [
        -0.4,
        0.25,
        0.25,
        None,
        None,
        None,
    ]


def steps_of(chapter):
    with mock.patch("svm_ui.page.frame.lesson") as lesson, mock.patch("svm_ui.page.course.link_to"):
        runpy.run_path(str(ROOT / chapter.file))
    return lesson.call_args.args[1]


@pytest.mark.parametrize(
    "chapter", [each for each in COURSE if each.lesson], ids=lambda each: each.name
)
def test_every_blank_in_a_formula_is_filled_for_some_scene(chapter):
    for step in steps_of(chapter):
        scenes = [
            scene_of("blobs"),
            scene_of("three-points"),
            Scene.from_json(dataset_patch("overlap")),
        ]
        filled = set().union(
            *(render(step.view, Picture(scene, Knobs({}))).numbers for scene in scenes)
        )
        assert set(re.findall("«(.+?)»", "".join(step.formulas))) <= filled


@pytest.mark.parametrize("chapter", COURSE, ids=lambda each: each.name)
def test_each_page_runs_on_each_scene_in_each_notation(chapter):
    app = (
        AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).run().switch_page(chapter.file)
    )
    for turn, name in enumerate(SCENES):
        app.session_state["session"] = session = Session()
        session.send(scene=scene_of(name).to_json(), knobs={"notation": list(NOTATIONS)[turn % 3]})
        for menu in ("share-menu", "table-menu"):
            app.session_state[menu] = True
        app.run()
        assert not app.exception, name
        assert app.title[0].value.replace("\\", "") == chapter.title
        assert not any(re.search(r"@\w|«", text.value) for text in app.markdown)


def test_a_widgets_change_does_not_undo_a_click_that_crossed_it():
    session = Session()
    session.send(scene={"kernel": "gaussian"})
    state = session.heard | {"scene": scene_of("twins").to_json()}
    message = {
        "state": state,
        "revision": "1",
        "socket": True,
        "home": "/",
        "session": session.token,
    }
    session.listen(dumps(message | {"applied": 0}))
    assert (len(session.scene.t), session.scene.kernel_name) == (2, "gaussian")
    session.listen(dumps(message | {"applied": 1}))
    session.listen("{damaged")
    assert (session.pending, len(session.scene.t)) == ([], 2)


@pytest.mark.parametrize(
    "view",
    [
        "solver.smo",
        "soft_margin.held_out",
        "many_classes.one_against_one",
        "support_vectors.deleting",
    ],
)
def test_a_repaired_kernel_is_labelled_wherever_it_is_drawn(view):
    assert drawn(view, scene_of("neural"))["badge"].startswith("Repaired kernel")


def test_a_step_that_needs_a_line_says_so():
    assert (
        "Linear kernel and a hard margin"
        in drawn("margin.beat_the_solver", scene_of("neural"))["footnote"]
    )
    assert drawn("margin.beat_the_solver", scene_of("blobs"))["footnote"] == ""


def random_scene(seed):
    """A few points, often tied, at any scale and with any setting that the controls allow."""
    random = np.random.default_rng(seed)
    count = int(random.choice([1, 2, 3, 3, 4, 6, 14]))
    points = random.integers(-2, 3, (count, 2)) + random.choice([0, 1]) * random.random((count, 2))
    points = points * random.choice([1, 1, 1, 1e-6, 1e5]) + random.choice([0, 0, 0, 1e6])
    settings = {
        "kernel": random.choice(["linear", "polynomial", "gaussian", "neural"]),
        "sigma": random.choice([0.01, 1, 1e6]),
        "degree": random.choice([1, 2, 10]),
        "slope": random.choice([-3, 0, 0.05]),
        "C": random.choice([1e-6, 1, 1e9]),
        "hard": random.choice([True, False]),
    }
    return Scene.from_json(
        points_patch(points, random.integers(random.choice([2, 2, 4]), size=count))
        | scaling_patch(points, random.random() < 0.2)
        | {name: value.item() for name, value in settings.items()}
    )


@pytest.mark.parametrize("seed", [*range(60), 231])
def test_no_step_fails_on_a_random_scene(seed):
    for view in VIEWS:
        picture = drawn(view, random_scene(seed), **{"place.step": 1})
        assert not re.search(r"\bnan\b", dumps(picture)), view


def test_most_random_scenes_with_two_classes_get_a_machine():
    scenes = [scene for scene in map(random_scene, range(60)) if len(set(scene.t)) == 2]
    solved = [bool(drawn("playground.playground", scene)["facts"]) for scene in scenes]
    assert np.mean(solved) > 0.6


@pytest.mark.parametrize(("name", "C", "levels"), [("overlap", 1, {0, 1}), ("blobs", 100, {0})])
def test_the_box_is_drawn_with_a_lid_only_at_c(name, C, levels):
    scene = Scene.from_json(dataset_patch(name) | {"hard": False, "C": C})
    traces = drawn("soft_margin.hinge_and_box", scene)["chart"]["data"]
    (allowed,) = (trace for trace in traces if trace["name"] == "allowed")
    assert {y for x, y in zip(allowed["x"], allowed["y"], strict=True) if x != 1} == levels
