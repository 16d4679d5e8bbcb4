"""The comparison's picture, and labels that name what really ran."""

import inspect
import re

import cvxpy as cp
import pytest

from svm_core import dual
from svm_core.theory.spoiling import SPOILERS
from svm_ui.drawing import problems
from svm_ui.drawing.payload import dumps
from svm_ui.state.patches import dataset_patch
from svm_ui.state.scene import Scene
from tests.ui.scenes import (
    COMPARISON,
    LEFT_OVER,
    PLAYGROUND,
    SCENES,
    VIEWS,
    drawn,
    page_showing,
    question_for,
    random_scene,
    scene_of,
)

pytestmark = pytest.mark.usefixtures("nothing_remembered")


def compared(patch, **knobs):
    return drawn(COMPARISON, Scene.from_json(patch), "follow-up", **knobs)


def values(picture):
    return [card["value"] for card in picture["cards"]]


def traces(picture):
    return {trace["name"] for trace in picture["plot"]["data"] if trace["x"]}


def test_each_switch_strikes_one_place_in_the_source():
    for side, parts in problems.PARTS.items():
        source = inspect.getsource(problems.FUNCTIONS[side])
        for name, part in parts.items():
            assert (SPOILERS[name].side, source.count(part.source)) == (side, 1)


@pytest.mark.parametrize(
    ("drop", "name"),
    [
        ("half", "w = 0"),
        ("bias", "square"),
        ("balance", "square"),
        ("sign", "square"),
        ("cap", "blobs"),
        *((drop, "not separable") for drop in SPOILERS),
    ],
)
def test_a_switch_that_changes_nothing_offers_a_scene_where_it_matters(drop, name):
    scene = scene_of(name).to_json()
    (notice,) = (n for n in compared(scene, drop=drop)["notices"] if "nothing here" in n["title"])
    after = compared(scene | notice["buttons"][0]["patch"]["scene"], drop=drop)
    assert after["notices"][0]["title"] == "They disagree"
    assert len(set(values(after))) == 2


@pytest.mark.slow
@pytest.mark.parametrize("drop", SPOILERS)
def test_every_switch_says_something_on_every_scene(drop):
    scenes = [scene_of(name) for name in SCENES if name != "1,000 points"]
    titles = []
    for scene in [*scenes, *map(random_scene, range(40))]:
        picture = drawn(COMPARISON, scene, "follow-up", drop=drop)
        assert not re.search(LEFT_OVER, dumps(picture))
        titles.append(picture["notices"][0]["title"])
    assert "They agree" not in titles
    assert titles.count("They disagree") >= 3


def test_an_unbounded_dual_draws_no_machine_of_its_own():
    picture = compared(dataset_patch("overlap"), drop="cap")
    assert values(picture)[1] == "unbounded"
    assert traces(picture) == {"correct boundary", "class +1", "class −1"}


def test_too_many_points_for_a_switch_are_refused_by_name():
    notice = compared(dataset_patch("blobs", 1001), drop="bias")["notices"][0]
    assert "at most 1,000" in notice["text"]


def test_a_wrong_dual_shows_on_the_page_and_in_the_playground(monkeypatch):
    right = dual.dual_problem
    monkeypatch.setattr(dual, "dual_problem", lambda K, *rest: right(2 * K, *rest))
    picture = compared(dataset_patch("three-points"))
    assert values(picture) == ["0.4", "0.2"]
    assert "dual fell short" in picture["notices"][0]["text"]
    assert {"boundary", "primal's boundary"} <= traces(picture)
    assert "dual's boundary" not in traces(picture)
    facts = dict(drawn(PLAYGROUND, scene_of("three-points"), "idle")["facts"])
    assert facts["Primal = dual"] == "cvxpy fell short"


def test_the_playground_claims_agreement_only_after_the_pause():
    def check(pace):
        picture = drawn(PLAYGROUND, scene_of("blobs"), pace)
        return dict(picture["facts"])["Primal = dual"].startswith("yes"), picture["idleWork"]

    paces = ("settled", "follow-up", "idle", "settled", "moving")
    assert [check(pace) for pace in paces] == [
        (False, True),
        (False, True),
        (True, False),
        (True, False),
        (False, True),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("view", VIEWS)
def test_no_drag_calls_cvxpy_and_no_lesson_names_it(monkeypatch, view):
    monkeypatch.setattr(cp, "Problem", None)
    for name in ("blobs", "not separable"):
        assert drawn(view, scene_of(name), "moving", drop="half")["summary"]
        if view not in (COMPARISON, PLAYGROUND):
            assert "cvxpy" not in dumps(drawn(view, scene_of(name), "follow-up"))


def test_hiding_the_solution_hides_the_values():
    picture = compared(dataset_patch("blobs"), asked={"hide": True}, drop="half")
    assert values(picture) == ["…", "…"]
    assert "1.02" not in dumps([picture[key] for key in ("cards", "notices", "summary")])


def page_with(patch, **asked):
    scene = Scene.from_json(Scene().to_json() | patch)
    return page_showing(question_for(COMPARISON, scene, asked=asked))


def test_the_page_says_why_scikit_learn_differs_and_which_to_trust():
    patch = dataset_patch("overlap") | {"kernel": "gaussian", "hard": True}
    text = " ".join(each.value for each in page_with(patch).markdown)
    assert "float32" in text
    assert "Trust the certified answer" in text
    assert "float32" not in " ".join(each.value for each in page_with(patch, hide=True).markdown)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["blobs", "w = 0", "neural", "line", "1,000 points"])
def test_the_folded_tables_open(name):
    app = page_with(SCENES[name])
    assert len(app.table) + len(app.dataframe) == 0
    for title in [section.label for section in app.expander]:
        app.session_state[title] = True
    app.run()
    assert not app.exception
    assert len(app.table) + len(app.dataframe) == 4
