"""Links and scene files. The examples in tests/stored must open, whole, in every release."""

import base64
import math
import zlib
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import orjson
import pytest

from svm_core import BadData, Gaussian, Polynomial
from svm_ui.course import COURSE
from svm_ui.state import stored
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Choices
from svm_ui.state.patches import dataset_patch, scaling_patch
from svm_ui.state.scene import ASPECT, Scene, points_patch
from tests.support import ROOT

EXAMPLES = ROOT / "tests/stored"
VERSION_1 = {
    "x": [39.1, 46.5, 50, 38.25],
    "y": [18.7, 17.9, 15.2, -0.001],
    "labels": [0, 1, 2, 0],
    "axes": ["Bill length (mm)", "Größe <b>"],
    "classes": ["Adelie", "=Chinstrap", "Gentoo"],
    "credit": "Made up.",
    "view": [30, 60, -5, 25],
    "scaling": [43, 13, 5, 5],
    "kernel": "gaussian",
    "sigma": 0.75,
    "degree": 4,
    "slope": -0.5,
    "offset": 2,
    "hard": False,
    "C": 12.5,
}


def patch_of(link):
    return stored.link_patch(dict(parse_qsl(urlsplit(link).query)))


def opened(name):
    """The stored file and the stored link, each as its patch."""
    link = (EXAMPLES / f"{name}.link").read_text().strip()
    return stored.from_file((EXAMPLES / f"{name}.json").read_bytes()), patch_of(link)


def test_version_1_opens_whole():
    file, link = opened("version-1")
    assert file.scene == link.scene == Scene().to_json() | VERSION_1 | {"home": VERSION_1["view"]}
    assert (link.step, link.choices["notation"], link.choices["hide"]) == ("bias", "common", False)


def test_version_2_opens_whole():
    for patch in opened("version-2"):
        assert patch.scene == Scene().to_json() | VERSION_1 | {"home": [20, 80, -15, 30]}
        assert patch.values == {"height": "saddle", "revealed": True, "noise": 0.05}
        assert patch.picks == {"deleted": [3, 1], "steps taken": 4}
        assert patch.places == {"probe": (41.5, 12.25)}
    assert (patch.step, patch.choices["notation"], patch.choices["hide"]) == ("lift", "psi", True)


@pytest.mark.parametrize("link", (EXAMPLES / "released-steps.txt").read_text().split())
def test_every_released_step_still_has_its_address(link):
    (chapter,) = (each for each in COURSE if urlsplit(link).path == f"/{each.path}")
    assert patch_of(link).step in chapter.by_slug


def test_a_share_link_leaves_nothing_of_a_used_tab_but_a_readable_one_keeps_the_notation():
    shared, readable = patch_of(f"?scene={TOKEN}"), patch_of("?data=moons")
    assert shared.change == readable.change == "open"
    assert shared.scene.keys() == readable.scene.keys() == Scene().to_json().keys()
    assert shared.choices.keys() == Choices.__annotations__.keys()
    assert (readable.choices["hide"], "notation" in readable.choices) == (False, False)


@pytest.mark.parametrize(
    "knobs", [[], {"values": {"a": []}}, {"picks": {"a": ["x"]}}, {"places": {"a": [1]}}]
)
def test_damaged_knobs_are_refused(knobs):
    with pytest.raises(BadData, match="knobs"):
        stored.from_file(
            orjson.dumps({"format": stored.FORMAT, "version": 2, **VERSION_1, "knobs": knobs})
        )


def placed(count, decimals):
    random = np.random.default_rng(0)
    return Scene.from_json(
        points_patch(
            random.uniform(-4, 4, (count, 2)).round(decimals), random.integers(2, size=count)
        )
    )


def test_a_link_holds_1000_hand_placed_points_and_past_its_limit_offers_the_file():
    assert (
        stored.from_token(stored.to_token(placed(1000, 2), Knobs())).scene
        == placed(1000, 2).to_json()
    )
    with pytest.raises(BadData, match="scene file"):
        stored.to_token(placed(1000, 15), Knobs())
    assert (
        stored.from_file(stored.to_file(placed(10_000, 15), Knobs())).scene
        == placed(10_000, 15).to_json()
    )


def test_readable_links():
    scene = Scene.from_json(patch_of("?data=moons&n=60&kernel=gaussian&sigma=0.5&C=10").scene)
    assert (len(scene.t), scene.kernel, scene.C) == (60, Gaussian(0.5), 10)
    scene = Scene.from_json(patch_of("?data=Overlap&kernel=Polynomial&degree=4&C=inf").scene)
    assert (scene.kernel, scene.C) == (Polynomial(4), math.inf)
    assert patch_of("?utm_source=slides") is None


TOKEN = stored.to_token(placed(20, 2), Knobs())
BOMB = base64.urlsafe_b64encode(zlib.compress(b" " * 5_000_000)).decode()


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (f"scene={TOKEN[:-9]}", "cut short"),
        ("scene=é", "damaged"),
        (f"scene={BOMB}", "1 MB"),
        ("scene=" + "A" * 9000, "longer"),
        ("data=mons", "moons"),
        ("data=moons&n=1e9", "10,000"),
        ("kernel=rbf", "gaussian"),
        ("sigma=-1", "σ"),
        ("degree=2.5", "whole"),
        ("degree=40", "at most"),
        ("C=0", "C must"),
        ("C=lots", "number"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_link_names_the_cause(query, cause):
    with pytest.raises(BadData, match=cause):
        patch_of("?" + query)


@pytest.mark.parametrize("field", [*VERSION_1, "home", "format", "version"])
@pytest.mark.parametrize("value", [{}, [[1]], ["x", None], [1e300] * 4, -1e300])
def test_a_file_with_any_field_spoiled_is_refused_or_still_valid(field, value):
    content = orjson.dumps({"format": stored.FORMAT, "version": 1, **VERSION_1, field: value})
    if field in ("slope", "offset") and value == -1e300:
        assert stored.from_file(content).scene[field] == value
    else:
        with pytest.raises(BadData):
            stored.from_file(content)


@pytest.mark.parametrize(
    "points", [[[5, 5]], [[2020, 5e4], [2021, 5e4]], [[1e-9, 0], [0, 2e-9]], [[1e15, 0], [1e15, 1]]]
)
@pytest.mark.parametrize("standardise", [False, True])
def test_a_fitted_view_holds_the_points(points, standardise):
    points = np.array(points, dtype=float)
    scene = Scene.from_json(
        points_patch(points, np.zeros(len(points), int)) | scaling_patch(points, standardise)
    )
    assert ((points > scene.view[::2]) & (points < scene.view[1::2])).all()


def test_real_data_is_solved_standardised_and_drawn_at_equal_aspect():
    scene = Scene.from_json(dataset_patch("penguins"))
    np.testing.assert_allclose(
        [scene.X.mean(axis=0), scene.X.std(axis=0)], [[0, 0], [1, 1]], atol=1e-12
    )
    left, right, bottom, top = scene.box
    assert (right - left) / (top - bottom) == pytest.approx(ASPECT)
