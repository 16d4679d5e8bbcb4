"""The playground's tools for set problems: typed rows, a test point, your own w, and a test set."""

import json
from dataclasses import replace

import numpy as np
import pytest

from svm_core import read_points
from svm_core.files.reading.points import Selection
from svm_ui.drawing.exports import exports
from svm_ui.drawing.points_table import as_cell
from svm_ui.state import stored
from svm_ui.state.knobs import OF_POINTS, Knobs
from svm_ui.state.patches import dataset_patch, loaded_patch, scaling_patch
from svm_ui.state.scene import Scene
from svm_ui.state.typed_rows import KNOB, read_cell
from tests.support import ROOT
from tests.ui.scenes import COMPARISON, PLAYGROUND, SCENES, drawn, picture_of, plain, scene_of

THREE = dataset_patch("three-points")  # w = (2/5, 4/5) and b = −11/5


def told(name, scene=THREE, **knobs):
    knobs |= {OF_POINTS + key: text for key, text in knobs.items() if isinstance(text, str)}
    boxes = drawn(PLAYGROUND, Scene.from_json(scene), **knobs)["folded"]
    return plain(next(each for each in boxes if each["name"].endswith(name))["told"])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("(2, 3)", "score is 1, so it is classed as +1. Its distance from the boundary is 1.118."),
        ("1/2, 5/2", "lies on the boundary"),
        ("1,5; 1,5", "score is −2/5, so it is classed as −1"),
        ("1,5; 1,5", "would break its constraint in either class"),
        ("1", "two numbers"),
        ("1, x", "not known"),
    ],
)
def test_a_test_point(text, said):
    assert said in told("test point", **{"test point": text})


def test_a_test_point_is_in_the_axes_own_units_and_its_score_hides_with_the_solution():
    scaled = THREE | scaling_patch(Scene.from_json(THREE).points, True)
    assert "score is 1," in told("test point", scaled, **{"test point": "2, 3"})
    assert told("test point", asked={"hide": True}, **{"test point": "2, 3"}) == ""


@pytest.mark.parametrize(
    ("scene", "w", "b", "said"),
    [
        ({}, "2/5, 4/5", "-11/5", "Every constraint holds."),
        ({}, "0, 1", "-2", "Your objective is 1/2, and the optimum is 2/5."),
        ({}, "0, 1/2", "-1", "broken at points 1, 3. No point is misclassified. Your 1/‖w‖ is 2."),
        ({}, "0, 1/2", "-1", "The nearest point is 1 from your boundary."),
        (
            {"hard": False, "weight_plus": 3},
            "0, 0",
            "-1",
            "misclassifies point 3. Your objective is 6",
        ),
        ({"labels": [0, 1, 0], "x": [0, 1, 2], "y": [0] * 3}, "1, 0", "", "broken at points 1, 2."),
    ],
)
def test_your_own_w_and_b(scene, w, b, said):
    assert said in told("own b", THREE | scene, **{"own w": w, "own b": b})


def test_your_own_w_needs_one_weight_for_each_listed_feature():
    square = THREE | {"kernel": "polynomial", "degree": 2, "constant": 0}
    assert "in this order: x₁², √2 x₁x₂, x₂²." in told("own w", square, **{"own w": "1, 2"})
    assert "lists at most" in told("own w", THREE | {"kernel": "gaussian"}, **{"own w": "1, 2"})


def test_loading_changes_no_number_and_a_test_set_gets_the_training_sets_scaling():
    X = np.random.default_rng(0).normal(size=(40, 2)) * [1000, 1] + [5000, 0]
    found = Selection(X, (X[:, 1] > 0) * 1, ("a", "b"), ["p", "q"], {})
    moved = replace(found, X=X + np.array([0, 1]))
    loaded = Scene().to_json() | loaded_patch(found, moved)
    np.testing.assert_array_equal(Scene.from_json(loaded).inputs, X)
    (offer,) = drawn(PLAYGROUND, Scene.from_json(loaded))["notices"]
    accept, decline = (each["patch"] for each in offer["buttons"])
    assert drawn(PLAYGROUND, Scene.from_json(loaded), **decline["values"])["notices"] == []
    scaled = Scene.from_json(loaded | accept["scene"])
    np.testing.assert_allclose(scaled.test_inputs, (moved.X - X.mean(axis=0)) / X.std(axis=0))
    picture = picture_of(PLAYGROUND, scaled)
    wrong = (picture.machine.solution.predict(scaled.test_inputs) != scaled.test_t).sum()
    assert dict(picture.facts)["Test errors"].startswith(f"{wrong} of 40")
    assert wrong > 5


def test_a_data_set_puts_back_what_was_set_for_another_problem():
    for name in ("no bias, weighted", "on a number line", "tanh, with a test set"):
        after = Scene.from_json(scene_of(name).to_json() | dataset_patch("xor"))
        assert (
            drawn(PLAYGROUND, after)["facts"]
            == drawn(PLAYGROUND, Scene.from_json(dataset_patch("xor")))["facts"]
        )


RARE = [
    "no bias, weighted",
    "on a number line",
    "typed map",
    "typed kernel",
    "tanh, with a test set",
]


@pytest.mark.parametrize("name", RARE)
def test_links_the_csv_and_cvxpy_cover_the_rarer_problems(name):
    scene = scene_of(name)
    assert stored.from_token(stored.to_token(scene, Knobs())).scene == scene.to_json()
    assert drawn(COMPARISON, scene)["notices"][0]["title"] == "They agree"
    (csv, *_), _ = exports(picture_of(PLAYGROUND, scene))
    np.testing.assert_array_equal(read_points(csv.make()).X, scene.inputs)


def test_a_stored_scene_with_every_rare_setting_opens_whole():
    content = (ROOT / "tests/stored/version-2-rare.json").read_bytes()
    saved = json.loads(content)
    scene = stored.from_file(content).scene
    assert {key: saved[key] for key in scene} == scene
    assert dict(picture_of(PLAYGROUND, Scene.from_json(scene)).facts)["Bias @b"] == "fixed at 0"


def test_readable_links_name_the_rarer_settings():
    query = {"kernel": "tanh", "slope": "2", "bias": "0", "weight_minus": "3", "constant": "0"}
    wanted = {"kernel": "tanh", "tanh_slope": 2, "bias": False, "weight_minus": 3, "constant": 0}
    assert stored.link_patch(query).scene == wanted
    assert stored.link_patch({"map": "x1^2"}).scene == {"kernel": "map", "map": "x1^2"}


@pytest.mark.parametrize("name", RARE[:4])
def test_a_lesson_uses_the_usual_machine_and_says_so(name):
    view = "support_vectors/kkt"
    assert "Unlike the scene that you brought" in drawn(view, scene_of(name))["footnote"]
    scene = picture_of(view, scene_of(name)).scene
    assert (scene.bias, scene.weights, scene.dimensions) == (True, (1, 1), 2)
    assert scene.kernel_name in ("linear", "polynomial")


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ({"kernel": "map", "map": "x1 x2"}, 1),
        ({"kernel": "formula", "formula": "(x·z)^2"}, 3),
        ({"kernel": "polynomial", "constant": 0}, 3),
        ({"kernel": "formula", "formula": "exp(−|x − z|)"}, 0),
        ({"kernel": "map", "map": "x1, x2, x1 x2, 1"}, 0),
    ],
)
def test_feature_space_is_drawn_up_to_three_dimensions(settings, names):
    picture = drawn(PLAYGROUND, Scene.from_json(dataset_patch("xor-corners") | settings))
    assert (picture["layout"], bool(picture["chart"])) == (
        ("equals", True) if names else ("scene", False)
    )
    assert not names or (picture["chart"]["angles"] is not None) == (names == 3)


def test_a_worked_solution_falls_back_on_decimals_and_says_which():
    def worked(scene):
        return "".join(drawn(PLAYGROUND, Scene.from_json(scene), worked=True)["words"]["worked"])

    assert "are exact" in worked(THREE)
    assert "rounded to five digits" in worked(THREE | {"kernel": "gaussian"})
    assert worked(dataset_patch("blobs", 13)) == ""
    assert (
        drawn(PLAYGROUND, Scene.from_json(THREE), worked=True, asked={"hide": True})["words"][
            "worked"
        ]
        == []
    )


def test_every_cell_reads_back_as_the_number_that_it_shows():
    values = [
        0.1,
        -1 / 3,
        2**0.5 / 2,
        1e-9,
        123456789012345.0,
        *np.random.default_rng(0).normal(size=200),
    ]
    for value in map(float, values):
        assert read_cell(as_cell(value), 0, Scene()) == pytest.approx(value, rel=5e-16)
    assert [as_cell(each) for each in values[:3]] == ["0.1", "−1/3", "√2/2"]


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "[",
        '{"edits": [{"cells": ["1"], "point": 99}]}',
        '{"new": [{"cells": ["1e99", "x", "?", "4"]}]}',
    ],
)
@pytest.mark.parametrize("name", ["empty", "on a number line", "1,000 points"])
def test_no_draft_of_the_table_breaks_a_picture_or_changes_a_point(name, typed):
    picture = drawn(PLAYGROUND, scene_of(name), table=True, **{KNOB: typed})
    assert len(picture["pointsTable"]["rows"]) == min(len(scene_of(name).t), 50)
    assert not picture["patch"] or picture["patch"]["scene"]["x"] == SCENES[name].get("x", [])


def test_lesson_5_searches_the_learners_own_grid_in_either_notation():
    def grid(notation, **knobs):
        chart = drawn("soft_margin/choosing", asked={"notation": notation}, **knobs)["chart"]
        return [chart["layout"][axis]["ticktext"] for axis in ("xaxis", "yaxis")]

    assert grid("bishop", costs="2^3, 1/2", sigmas="1, 3") == [["1", "3"], ["0.5", "8"]]
    assert grid("common", costs="1", gammas="1, 3") == [["3", "1"], ["1"]]
    assert grid("common", costs="1", sigmas="1/2, 1") == [["2", "0.5"], ["1"]]
    assert grid("bishop", costs="1, …, 5") == grid("bishop")
    assert "Write out" in told("costs", search=True, costs="1, …, 5")


def test_a_kernel_that_is_valid_only_with_a_bias_is_named_when_b_is_dropped():
    scene = Scene.from_json(THREE | {"kernel": "formula", "formula": "x·z − 1"})
    for part in ("bias", "balance"):
        assert (
            "valid here only with a bias"
            in drawn(COMPARISON, scene, drop=part)["notices"][0]["text"]
        )
    tanh = Scene.from_json(THREE | {"kernel": "tanh"})
    assert drawn(PLAYGROUND, tanh)["notices"][0]["title"] == "Not separable"


def test_a_long_typed_kernel_on_many_points_is_refused_before_any_work():
    long = {"kernel": "formula", "formula": "+".join(["exp(-|x-z|)"] * 24)}
    (notice,) = drawn(PLAYGROUND, Scene.from_json(SCENES["1,000 points"] | long))["notices"]
    assert "at most 239 points" in notice["text"]


def test_an_unfinished_row_says_that_it_holds_up_the_rows_below_it():
    def faults(*rows):
        typed = json.dumps({"new": [{"cells": cells} for cells in rows]})
        table = drawn(PLAYGROUND, Scene.from_json(THREE), table=True, **{KNOB: typed})[
            "pointsTable"
        ]
        return [each["text"] for each in table["faults"]]

    assert faults(["1"]) == []
    (fault,) = faults(["1"], ["2", "2"])
    assert fault.startswith("Row 4: A coordinate is missing.")
    assert fault.endswith("The rows below it are waiting.")
