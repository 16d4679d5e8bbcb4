"""What the plot draws is true, and can be read."""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from svm_ui.drawing import labels
from svm_ui.drawing.machine import TINTS
from svm_ui.state.messages import PlotSize
from svm_ui.state.patches import OPENING, dataset_patch
from svm_ui.state.scene import Scene, points_patch
from tests.ui.scenes import PLAYGROUND, drawn, picture_of, random_scene, scene_of, traces_of

SIZES = [PlotSize(632), PlotSize(232, 0.72, 0.92), PlotSize(1100, 1.5, 1.55)]


def path_of(trace):
    return np.array([trace["x"], trace["y"]], dtype=float).T


def covers(trace, places):
    """By the count of the outline's edges that a ray to the right crosses."""
    path = path_of(trace)
    (x0, y0), (x1, y1), (x, y) = path[:-1].T, path[1:].T, places.T[..., None]
    with np.errstate(all="ignore"):
        return (((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))).sum(
            axis=1
        ) % 2 == 1


@pytest.mark.parametrize(
    "patch",
    [
        OPENING,
        dataset_patch("square"),
        dataset_patch("moons"),
        dataset_patch("xor-corners"),
        {"x": [-1.5, 1.5, 0.3], "y": [-1, -1, 1.5], "labels": [1, 1, 0]},
    ],
    ids=["opening", "upright", "moons", "xor", "level"],
)
def test_the_street_and_each_tint_cover_just_their_values_of_y(patch):
    scene = Scene.from_json(patch)
    traces = traces_of(drawn(PLAYGROUND, scene))
    places = np.random.default_rng(0).uniform(scene.view[::2], scene.view[1::2], (400, 2))
    y = picture_of(PLAYGROUND, scene).machine.solution.decision(places)
    depths = {"street": 1 - np.abs(y), "region +1": y, "region −1": -y}
    depths |= {f"y beyond {sign * level}": sign * y - level for level in TINTS for sign in (1, -1)}
    for name, depth in depths.items():
        inside = covers(traces[name], places) if name in traces else np.zeros(len(y), bool)
        assert (inside == (depth > 0))[np.abs(depth) > 0.02].all(), name


@pytest.mark.parametrize("size", SIZES)
def test_no_ring_in_the_opening_scene_touches_a_second_point(size):
    rings = traces_of(drawn(PLAYGROUND))["support vectors"]
    second = np.sort(cdist(path_of(rings), Scene.from_json(OPENING).points))[:, 1] * size.width / 8
    assert (second > (np.array(rings["marker"]["size"]) + 11) / 2 * size.marks + 2).all()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", ["blobs", "overlap", "spirals", "penguins", "square"])
def test_numbers_touch_no_ring_and_no_other_number(name, size):
    scene = Scene.from_json(dataset_patch(name))
    picture = drawn(PLAYGROUND, scene, multipliers=True, asked={"size": size})
    traces = traces_of(picture)
    per_unit = size.width * np.array([1, 0.75]) / np.subtract(scene.view[1::2], scene.view[::2])
    numbers, rings = traces["multipliers"], traces["support vectors"]
    halves = [
        labels.FONT * size.text * np.array([0.25 * len(text), 0.4]) for text in numbers["text"]
    ]
    boxes = list(zip(path_of(numbers) * per_unit, halves, strict=True))
    for centre, half in boxes:
        away = np.hypot(*np.maximum(np.abs(path_of(rings) * per_unit - centre) - half, 0).T)
        assert (away > np.array(rings["marker"]["size"]) / 2 * size.marks).all()
    assert all((np.abs(p - q) > a + b).any() for (p, a), (q, b) in combinations(boxes, 2))
    assert len(boxes) >= min(len(rings["x"]), 6)
    assert len(boxes) == len(rings["x"]) or "left out" in picture["footnote"]


def test_in_a_crowd_the_marks_are_no_larger_than_the_points():
    traces = traces_of(drawn(PLAYGROUND, Scene.from_json(dataset_patch("overlap", 1000))))
    point = traces["class +1"]["marker"]["size"]
    assert max(traces["support vectors"]["marker"]["size"]) < 1.4 * point
    assert traces["misclassified"]["marker"]["size"] <= point / 2
    assert "inside the margin" not in traces


def test_the_playground_gives_the_textbooks_numbers():
    picture = drawn(PLAYGROUND, scene_of("three-points"), multipliers=True)
    facts = {label: value.replace("\u00a0", " ") for label, value in picture["facts"].items()}
    assert (
        facts.items()
        >= {
            "Weights w": "(2/5, 4/5)",
            "Bias b": "−11/5",
            "Boundary": "2/5 x₁ + 4/5 x₂ − 11/5 = 0",
            "Margin, 1/‖w‖": "1.118",
            "Street's width, 2/‖w‖": "2.236",
        }.items()
    )
    traces = traces_of(picture)
    assert traces["multipliers"]["text"] == ["2/5", "2/5"]
    np.testing.assert_allclose(np.diff(path_of(traces["w"])[:2], axis=0), [[0.4, 0.8]], atol=1e-4)
    assert (
        drawn(PLAYGROUND, Scene.from_json(dataset_patch("xor-corners")))["facts"]["Boundary"]
        == "−x₁x₂ =\u00a00"
    )
    assert "Boundary" not in drawn(PLAYGROUND, Scene.from_json(dataset_patch("moons")))["facts"]


@pytest.mark.slow
def test_the_boundarys_equation_as_printed_gives_each_points_score():
    names = {"x₁²": "*x*x", "x₂²": "*z*z", "x₁": "*x", "x₂": "*z", "−": "-", "×10": "*10**"}
    far = Scene.from_json(points_patch(scene_of("blobs").points + 1e6, scene_of("blobs").labels))
    assert "Boundary" not in drawn(PLAYGROUND, far)["facts"]
    printed = 0
    for scene in [Scene.from_json(dataset_patch("xor")), *map(random_scene, range(300))]:
        picture = picture_of(PLAYGROUND, scene)
        for equation in (value for label, value in picture.facts if label.startswith("Boundary")):
            formula = re.sub(
                "|".join(names), lambda name: names[name[0]], re.sub(r"\s|=\s0$", "", equation)
            )
            formula = re.sub(
                r"(^|[-+])\*", r"\1", formula.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
            )
            y = eval(formula, dict(zip("xz", scene.X.T, strict=True)))
            np.testing.assert_allclose(y, picture.machine.solution.y, rtol=0.011, atol=0.011)
            printed += 1
    assert printed > 25
