"""Scenes of every kind, and ways to draw a step's picture of one."""

import html
import re

import numpy as np
import orjson
from streamlit.testing.v1 import AppTest

from svm_ui.course import STEPS
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.picture import Layout
from svm_ui.drawing.render import render
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Question, Report
from svm_ui.state.patches import dataset_patch, scaling_patch
from svm_ui.state.scene import Scene, points_patch
from svm_ui.state.session import Session
from tests.support import ROOT

PLAYGROUND, COMPARISON = "playground/playground", "primal_vs_dual/primal-and-dual"
LESSONS = [view for view, step in STEPS.items() if step.chapter.kind == "lesson"]
BOOKENDS = [view for view in LESSONS if STEPS[view].slug in ("start", "recap")]
WITHOUT_POINTS = [view for view in LESSONS if STEPS[view].layout == Layout.CHART]
VIEWS = [PLAYGROUND, COMPARISON, *LESSONS]
LEFT_OVER = r"@[wbtaξyσnm]|«|\bnan\b"  # a mark, a blank or a number that went wrong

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
    "no bias, weighted": dataset_patch("overlap", 12) | {"bias": False, "weight_plus": 5},
    "on a number line": dataset_patch("line") | {"dimensions": 1, "constant": 2, "scale": 0.5},
    "typed map": dataset_patch("rings", 12) | {"kernel": "map"},
    "typed kernel": dataset_patch("xor-corners")
    | {"kernel": "formula", "formula": "|x1 z1| − |x−z|^3", "hard": False},
    "mistyped": dataset_patch("rings", 12) | {"kernel": "map", "map": "x1, <b>$"},
    "tanh, with a test set": dataset_patch("moons", 20)
    | {"kernel": "tanh", "hard": False, "test_x": [0, 1], "test_y": [1, 1], "test_labels": [0, 1]},
    "off the screen": dataset_patch("blobs") | {"view": [100, 104, 100, 103]},
    **{
        name: dataset_patch(name)
        for name in ("blobs", "three-points", "square", "line", "penguins-all")
    },
}


def scene_of(name):
    return Scene.from_json(Scene().to_json() | SCENES[name])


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


def question_for(view, scene=None, pace="settled", picks=None, places=None, asked=None, **values):
    """With no scene, it asks for the step's own example."""
    scene = scene.to_json() if scene else STEPS[view].example
    return Question(view, scene, Knobs(values, picks or {}, places or {}), pace=pace, **asked or {})


def picture_of(view, *args, **options):
    return render(STEPS[view], question_for(view, *args, **options)).picture


def plain(text):
    return html.unescape(re.sub("<.*?>", "", text))


def drawn(view, *args, **options):
    """What the browser is sent, with the facts and the notices as plain text."""
    question = question_for(view, *args, **options)
    reply = orjson.loads(dumps(render(STEPS[view], question).reply(question)))
    picture = reply.pop("picture") | reply
    picture["facts"] = {plain(label): plain(value) for label, value in picture["facts"]}
    for notice in picture["notices"]:
        notice |= {key: plain(notice[key]) for key in ("title", "text")}
    return picture


def traces_of(picture):
    return {trace["name"]: trace for trace in picture["plot"]["data"] if trace["x"]}


def report_of(question):
    return Report(question, "", 0, [], has_socket=True, home="http://127.0.0.1/")


def new_app():
    return AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).run()


def page_showing(question, app=None):
    """The Streamlit page, once the browser has reported this question."""
    app = app or new_app()
    app.session_state["session"] = Session(report_of(question))
    return app.switch_page(STEPS[question.view].chapter.file).run()


def answered(view, option=0):
    """The knob that answers this step's prediction."""
    return {f"guess {STEPS[view].slug}": option}
