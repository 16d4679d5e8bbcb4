"""Every button under a dead end is pressed, and must give a solved picture."""

import pytest

from svm_core.datasets import DATASETS
from svm_ui.course import STEPS
from svm_ui.drawing.machine import NO_BOUNDARY
from svm_ui.drawing.markup import Kind
from svm_ui.drawing.render import render
from svm_ui.state.patches import OPENING, dataset_patch
from svm_ui.state.scene import Scene
from tests.ui.scenes import COMPARISON, LESSONS, PLAYGROUND, SCENES, picture_of, question_for

HARD_MACHINES = [
    {"kernel": "linear"},
    {"kernel": "linear", "bias": False},
    {"kernel": "polynomial", "degree": 2},
    {"kernel": "polynomial", "degree": 10},
    {"kernel": "gaussian", "sigma": 1},
    {"kernel": "gaussian", "sigma": 10},
    {"kernel": "neural"},
    {"kernel": "map", "map": "x1, 1/"},
]


def dead_end(view, scene):
    """Its notice, once every way out has been tried."""
    question = question_for(view, Scene.from_json(scene), "follow-up")
    while True:
        frame = render(STEPS[view], question)
        end = next((each for each in frame.picture.notices if each.kind == Kind.DEAD_END), None)
        if end is None or frame.progress is None:
            return end


def press_every_way_out(view, scene):
    scene = OPENING | scene
    if (end := dead_end(view, scene)) is None:
        return []
    assert end.buttons
    for button in end.buttons:
        patch = button.patch
        after = STEPS[view].example if patch.change == "restore" else scene | patch.scene
        picture = picture_of(view, Scene.from_json(after))
        assert Kind.DEAD_END not in [notice.kind for notice in picture.notices], button.label
        assert picture.badge != NO_BOUNDARY or patch.change == "restore", button.label
    return [button.label for button in end.buttons]


@pytest.mark.slow
@pytest.mark.parametrize("name", DATASETS)
def test_on_every_data_set(name):
    scenes = [dataset_patch(name) | machine | {"hard": True} for machine in HARD_MACHINES]
    pressed = [label for scene in scenes for label in press_every_way_out(PLAYGROUND, scene)]
    assert pressed


@pytest.mark.slow
@pytest.mark.parametrize("view", [PLAYGROUND, COMPARISON, *LESSONS])
def test_in_every_step(view):
    for name in ("empty", "one class", "twins", "not separable", "beyond float64", "mistyped"):
        press_every_way_out(view, Scene().to_json() | SCENES[name])


@pytest.mark.slow
@pytest.mark.parametrize(("size", "kernel"), [(300, "linear"), (3000, "gaussian")])
def test_many_overlapping_points_are_offered_a_soft_margin_and_no_gaussian(size, kernel):
    scene = dataset_patch("overlap", size) | {"kernel": kernel, "hard": True}
    labels = press_every_way_out(PLAYGROUND, scene)
    assert "Use a soft margin" in labels
    assert not {"Use the Gaussian kernel", "Use a wider Gaussian"} & set(labels)


def test_the_degree_is_raised_as_far_as_it_takes():
    scene = dataset_patch("rings") | {"kernel": "polynomial", "degree": 1}
    assert "Raise the degree to 2" in press_every_way_out(PLAYGROUND, scene)
    scene = dataset_patch("moons", noise=0.1) | {"kernel": "polynomial", "degree": 1}
    assert "Raise the degree to 3" in press_every_way_out(PLAYGROUND, scene)


def test_points_too_close_for_their_cost_are_offered_a_larger_one():
    scene = {"x": [0, 1e-7, 3e-7], "y": [0, 0, 0], "labels": [0, 1, 1], "hard": False, "C": 1e-3}
    labels = press_every_way_out(PLAYGROUND, scene)
    assert [label for label in labels if " C" in label] == ["Use a larger C, 1×10⁶"]


@pytest.mark.parametrize(("name", "is_advised"), [("soft twins", False), ("w = 0", True)])
def test_a_richer_kernel_is_advised_only_where_one_could_help(name, is_advised):
    picture = picture_of(PLAYGROUND, Scene.from_json(OPENING | SCENES[name]))
    assert any("richer kernel" in notice.text for notice in picture.notices) == is_advised
