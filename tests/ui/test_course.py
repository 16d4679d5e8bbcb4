"""Each lesson's Markdown and Python fit together, and each step suits its own example."""

import re
from dataclasses import replace

import numpy as np
import pytest

from svm_core.runs import MAX_POINTS
from svm_core.solution import ALL_POINTS_UP_TO
from svm_ui.course import COURSE, STEPS, path
from svm_ui.course.derivation import sheets
from svm_ui.drawing import marks, markup
from svm_ui.drawing.markup import Kind
from svm_ui.drawing.notation import NOTATIONS, standing_formulas
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.picture import Layout, Tool
from svm_ui.drawing.prediction import prediction_in
from svm_ui.drawing.render import render
from svm_ui.drawing.standalone import plot_figure
from svm_ui.exercises import EXERCISES
from svm_ui.state.patches import OPENING, dataset_patch
from svm_ui.state.scene import Scene
from tests.ui.scenes import (
    BOOKENDS,
    COMPARISON,
    LEFT_OVER,
    LESSONS,
    SCENES,
    VIEWS,
    answered,
    drawn,
    picture_of,
    plain,
    question_for,
    scene_of,
)

PATH_VIEWS = [step.view for step in path.PATH]
STANDING = set(standing_formulas(NOTATIONS["bishop"], True))
# Settings under which the cases arise that no scene brings about by itself.
SETTINGS = [
    {"revealed": True, "form": "features", "nu": True, "roc": True, "w1": 0, "w2": 0},
    {"height": "saddle"},
    {"form": "kernel", "places": {"start": (-3, 2.9), "end": (3, 2.9)}, "picks": {"sandwich": []}},
    {"picks": {"deleted": list(range(0, 30, 2)), "steps taken": 1e9}},
]
THIN = {"x": [-3, -1, 1, 3] * 2, "y": [1e-3] * 4 + [-1e-3] * 4, "labels": [0] * 4 + [1] * 4}
RARE = {
    "meet": (
        scene_of("square"),
        {
            "places": {"start": (0, 0), "end": (0, 1)},
            "picks": {"sandwich": [0, 2], "share 0": 1, "share 2": 1},
        },
    ),
    "only_b": (
        Scene.from_json(
            {"x": [-1, -9, 1, 12], "y": [0] * 4, "labels": [1, 1, 0, 0], "hard": False, "C": 0.05}
        ),
        {"picks": {"deleted": [3]}},
    ),
    "too_many": (Scene.from_json(dataset_patch("blobs", 1001)), {}),
    "short": (Scene.from_json(OPENING | {"sigma": 0.3}), {"picks": {"pair": [0, 1]}}),
    "stopped": (
        Scene.from_json(SCENES["line"] | {"x": [14, 15, 11, 12, 16]}),
        {"picks": {"steps taken": 1e9}},
    ),
    "none_found": (Scene.from_json(THIN | {"y": np.add(THIN["x"], THIN["y"]).tolist()}), {}),
    "usable": (
        Scene.from_json(
            {
                "x": [1, 3],
                "y": [0, 0],
                "labels": [0, 1],
                "kernel": "neural",
                "slope": -0.5,
                "offset": 1,
            }
        ),
        {},
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("view", VIEWS)
def test_every_block_is_shown_with_its_numbers_on_some_scene(view):
    blocks = STEPS[view].section.blocks
    wanted = {block.case for block in blocks} - {""}
    tries = [(scene_of(name), {}) for name in SCENES if name != "1,000 points"]
    tries += [(None, settings) for settings in SETTINGS] + [
        RARE[case] for case in wanted & set(RARE)
    ]
    pictures = [picture_of(view, scene, **settings) for scene, settings in tries]
    assert set().union(*(picture.cases for picture in pictures)) == wanted
    for block in blocks:
        shown = [each for each in pictures if not block.case or block.case in each.cases]
        assert any(block.blanks - STANDING <= set(each.numbers) for each in shown), block
    assert not any(STANDING & set(each.numbers) for each in pictures)


def test_a_number_that_a_step_fails_to_supply_is_an_error():
    step = STEPS["support_vectors/forces"]

    def forgetful(picture, knobs, solver):
        step.draw(picture, knobs, solver)
        del picture.numbers["half"]

    with pytest.raises(KeyError, match="half"):
        render(replace(step, draw=forgetful), question_for(step.view))


@pytest.mark.slow
@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("view", LESSONS)
def test_each_step_opens_on_an_example_that_suits_it(view, notation):
    picture = drawn(view, pace="follow-up", asked={"notation": notation}, **answered(view))
    assert (picture["notices"], picture["footnote"].partition("Data: ")[0]) == ([], "")
    assert (picture["chart"] is None) == (picture["layout"] in (Layout.SCENE, Layout.WORKING))
    assert picture["words"]["question"]
    assert ('class="try"' in "".join(picture["words"]["prose"])) == (view not in BOOKENDS)
    assert "?" not in "".join(picture["words"]["formulas"])
    assert not re.search(LEFT_OVER + "|:::", dumps(picture))
    assert notation == "bishop" or not re.search("[ₙₘσ]", dumps(picture))


@pytest.mark.parametrize("view", [view for view in LESSONS if view not in BOOKENDS])
def test_each_step_asks_for_a_prediction_before_it_gives_the_answer(view):
    (block,) = STEPS[view].section.blocks_of(Kind.PREDICT)
    prediction = prediction_in(block.source, STEPS[view].slug)
    before = "".join(drawn(view)["words"]["prose"])
    assert before.count("data-patch") == len(prediction.options) > 1
    assert 'class="try"' not in before
    after = [
        "".join(drawn(view, **answered(view, k))["words"]["prose"])
        for k in range(len(prediction.options))
    ]
    assert ["predict right" in each for each in after].count(True) == 1
    assert not any("data-patch" in each for each in after)


@pytest.mark.parametrize("view", LESSONS)
def test_each_step_is_neither_a_riddle_nor_an_essay(view):
    prose = plain(" ".join(drawn(view, **answered(view))["words"]["prose"]))
    assert 90 <= len(prose.split()) <= 250


def test_each_lesson_opens_with_its_questions_and_ends_with_its_exercises():
    assert set(PATH_VIEWS) == {
        view for view, step in STEPS.items() if step.chapter.kind in ("lesson", "exercises")
    }
    for lesson in path.LESSONS:
        first, *_, recap = lesson.steps
        assert (first.slug, recap.slug) == ("start", "recap")
        assert first.section.blocks_of(Kind.AIMS)
        buttons = drawn(recap.view)["controls"][0]["options"]
        own = [
            f"exercises/{slug}" for slug, kind in EXERCISES.items() if kind.lesson == lesson.number
        ]
        assert [button["patch"]["visit"] for button in buttons] == own != []
        assert PATH_VIEWS[PATH_VIEWS.index(recap.view) + 1 :][: len(own)] == own


@pytest.mark.parametrize(
    "term",
    [
        "hyperplane",
        "Lagrange multiplier",
        "quadratic program",
        "radial basis function",
        "Mercer's theorem",
        "overfitting",
        "KKT conditions",
        "kernel trick",
        "hinge loss",
    ],
)
def test_the_words_of_the_exam_are_defined_in_bold(term):
    sources = " ".join(block.source for view in LESSONS for block in STEPS[view].section.blocks)
    assert f"**{term}**" in " ".join(sources.split())


@pytest.mark.parametrize("view", [view for view in LESSONS if STEPS[view].chapter.number <= 3])
def test_the_first_three_lessons_have_no_features_no_kernel_and_one_metaphor(view):
    words = dumps(drawn(view, **answered(view))["words"])
    assert not re.search(r"\\phi|φ|\bk\(|price", words)


def test_with_a_kernel_the_formulas_of_lesson_3_show_it():
    formulas = "".join(drawn("support_vectors/prediction", scene_of("line"))["words"]["formulas"])
    assert r"k(\mathbf x_{m},\mathbf x)" in formulas


@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_printable_derivation_has_every_line_of_the_lessons_and_no_live_number(notation):
    sheet = sheets()[notation]["html"]
    for view in ("margin/primal", "duality/derivation", "soft_margin/soft-dual"):
        for line in drawn(view, asked={"notation": notation})["words"]["formulas"]:
            assert line.partition('<div class="worth">')[0].removesuffix("</div>") in sheet
    assert not re.search(LEFT_OVER + '|class="worth"', sheet)
    assert (r"\alpha" in sheet) == (notation != "bishop")


@pytest.mark.parametrize("view", [view for view in VIEWS if Tool.HIDE in STEPS[view].tools])
def test_hiding_the_solution_leaves_the_formulas_without_their_numbers(view):
    picture = drawn(view, asked={"hide": True})
    assert (picture["facts"], picture["chart"], picture["table"]) == ({}, None, None)
    assert len(picture["words"]["formulas"]) == len(drawn(view)["words"]["formulas"])
    assert not re.search(r"\d\.\d", "".join(picture["words"]["formulas"]))


@pytest.mark.parametrize("view", VIEWS)
def test_a_symbol_is_drawn_in_its_own_colour_and_nothing_else_is(view):
    picture = picture_of(view, multipliers=True, revealed=True, film=3)
    owners = {colour: symbol for symbol, colour in marks.SYMBOLS.items() if colour != marks.INK}
    for trace in plot_figure(picture)["data"] + (picture.chart.data if picture.chart else []):
        style = trace.get("marker") or trace.get("textfont") or trace.get("line") or {}
        symbol = trace.get("symbol") if trace.get("symbol") in owners.values() else None
        assert owners.get(style.get("color", "")[:7]) == symbol, trace["name"]


def test_marks_become_symbols_terms_formulas_and_numbers():
    source = "A <b>[margin](glossary.md#margin) of «m», with @aₙ and $@w^{«m»}$."
    (text,) = markup.filled_html(
        source, NOTATIONS["psi"], lambda _, latex: r"\pi" if latex else "<3"
    )
    assert text.startswith('<p>A &lt;b&gt;<button type="button" class="term" data-entry="&lt;p&gt;')
    assert 'margin</button> of &lt;3, with <var data-symbol="a">α</var>ᵢ and ' in text
    assert r'data-latex="{\htmlData{symbol=w}{\boldsymbol \psi}}^{\pi}"' in text
    with pytest.raises(KeyError, match="nothing"):
        markup.filled_html("[term](glossary.md#nothing)", NOTATIONS["psi"], None)


def test_a_step_writes_fractions_only_if_all_its_numbers_are_such():
    def formulas(name):
        return "".join(drawn("duality/three-points", name and scene_of(name))["words"]["formulas"])

    assert r"(\tfrac{2}{5}, 0, \tfrac{2}{5})" in formulas("three-points")
    assert "(0.16, 0.34, 0.5)" in formulas(None)


def test_every_function_has_its_section_and_every_glossary_entry_is_used():
    for chapter in COURSE:
        assert {step.slug for step in chapter.steps} == set(chapter.by_slug)
    sources = "".join(block.source for step in STEPS.values() for block in step.section.blocks)
    entries = {section.slug for section in markup.read("glossary").sections}
    assert set(re.findall(r"glossary\.md#([\w-]+)", sources)) == entries


def test_the_comparison_states_its_true_limits():
    (below,) = (block for block in STEPS[COMPARISON].section.blocks if block.kind == Kind.BELOW)
    assert f"at most {ALL_POINTS_UP_TO}." in below.source
    assert f"up to {MAX_POINTS:,} points" in below.source


@pytest.mark.slow
@pytest.mark.parametrize("view", [*LESSONS, "playground/playground"])
def test_zooming_and_panning_change_no_answer_snap_or_search(view):
    def answers(scene):
        picture = drawn(view, scene, "follow-up", places={"probe": (1, 1)})
        while picture["progress"] is not None:
            picture = drawn(view, scene, "follow-up", places={"probe": (1, 1)})
        kept = [picture[key] for key in ("facts", "words", "grid", "handles", "table")]
        return re.sub(
            r"-?\d+\.\d+(e-?\d+)?",
            lambda number: f"{float(number[0]) + 1:.6f}",
            dumps([kept, picture["chart"]]),
        )

    scene = Scene.from_json(STEPS[view].example)
    assert answers(replace(scene, view=tuple(3.375 * edge + 2 for edge in scene.view))) == answers(
        scene
    )
