"""Each lesson's Markdown and Python fit together, and each step suits its own example."""

import re
from dataclasses import replace

import pytest

from svm_core.runs import MAX_POINTS
from svm_core.solution import ALL_POINTS_UP_TO
from svm_ui.course import COURSE, STEPS
from svm_ui.drawing import marks, markup
from svm_ui.drawing.markup import Kind
from svm_ui.drawing.notation import NOTATIONS
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.picture import Layout, Tool
from svm_ui.drawing.render import render
from svm_ui.drawing.standalone import plot_figure
from svm_ui.state.scene import OPENING, Scene, dataset_patch
from tests.ui.scenes import (
    COMPARISON,
    LEFT_OVER,
    LESSONS,
    SCENES,
    VIEWS,
    drawn,
    picture_of,
    question_for,
    scene_of,
)

# Settings under which the cases arise that no scene brings about by itself.
SETTINGS = [
    {"revealed": True, "stage": "stationarity"},
    {
        "stage": "substitution",
        "places": {"start": (-3, 2.9), "end": (3, 2.9)},
        "picks": {"sandwich": []},
    },
    {"stage": "dual", "picks": {"deleted": list(range(0, 30, 2)), "steps taken": 1e9}},
]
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
    "stopped": (scene_of("line"), {"picks": {"steps taken": 1e9}}),
}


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
        assert any(block.blanks <= set(each.numbers) for each in shown), block


def test_a_number_that_a_step_fails_to_supply_is_an_error():
    step = STEPS["support_vectors/forces"]

    def forgetful(picture, knobs, solver):
        step.draw(picture, knobs, solver)
        del picture.numbers["half"]

    with pytest.raises(KeyError, match="half"):
        render(replace(step, draw=forgetful), question_for(step.view))


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("view", LESSONS)
def test_each_step_opens_on_an_example_that_suits_it(view, notation):
    picture = drawn(view, pace="follow-up", asked={"notation": notation})
    assert (picture["notices"], picture["footnote"]) == ([], "")
    assert (picture["chart"] is None) == (picture["layout"] == Layout.SCENE)
    assert picture["words"]["question"]
    assert 'class="try"' in "".join(picture["words"]["prose"])
    assert "?" not in "".join(picture["words"]["formulas"])
    assert not re.search(LEFT_OVER + "|:::", dumps(picture))
    assert notation == "bishop" or not re.search("[ₙₘσ]", dumps(picture))


def test_the_examples_do_what_their_steps_say():
    assert (picture_of("duality/three-points").machine.solution.alpha > 0.1).all()
    crushed, softened = (
        picture_of(
            "soft_margin/slack", Scene.from_json(STEPS["soft_margin/slack"].example | margin)
        ).machine.solution
        for margin in ({}, {"hard": False})
    )
    assert softened.margin > 2.5 * crushed.margin
    wide, narrow = (
        picture_of(
            "soft_margin/held-out",
            Scene.from_json(STEPS["soft_margin/held-out"].example | {"sigma": sigma}),
        ).numbers
        for sigma in (1, 0.2)
    )
    assert (narrow["errors"] < wide["errors"], narrow["missed"] > wide["missed"]) == (True, True)


@pytest.mark.parametrize("view", [view for view in VIEWS if Tool.HIDE in STEPS[view].tools])
def test_hiding_the_solution_leaves_the_formulas_without_their_numbers(view):
    picture = drawn(view, asked={"hide": True})
    assert (picture["facts"], picture["chart"], picture["table"]) == ({}, None, None)
    assert len(picture["words"]["formulas"]) == len(drawn(view)["words"]["formulas"])
    assert not re.search(r"\d\.\d", "".join(picture["words"]["formulas"]))


@pytest.mark.parametrize("view", VIEWS)
def test_a_symbol_is_drawn_in_its_own_colour_and_nothing_else_is(view):
    picture = picture_of(view, multipliers=True, revealed=True)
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
    assert "(0.128, 0.192, 0.32)" in formulas(None)


def test_every_function_has_its_section_and_every_glossary_entry_is_used():
    for chapter in COURSE:
        assert [step.slug for step in chapter.steps] == list(chapter.by_slug)
    sources = "".join(block.source for step in STEPS.values() for block in step.section.blocks)
    entries = {section.slug for section in markup.read("glossary").sections}
    assert set(re.findall(r"glossary\.md#([\w-]+)", sources)) == entries


def test_the_comparison_states_its_true_limits():
    (below,) = (block for block in STEPS[COMPARISON].section.blocks if block.kind == Kind.BELOW)
    assert f"at most {ALL_POINTS_UP_TO}." in below.source
    assert f"up to {MAX_POINTS:,} points" in below.source


@pytest.mark.parametrize("view", [*LESSONS, "playground/playground"])
def test_zooming_and_panning_change_no_answer_snap_or_search(view):
    def answers(scene):
        picture = drawn(view, scene, "follow-up", places={"probe": (1, 1)})
        while picture["progress"] is not None:
            picture = drawn(view, scene, "follow-up", places={"probe": (1, 1)})
        chart = picture["chart"] if view != "kernels/bumps" else None  # that surface is the view
        kept = [picture[key] for key in ("facts", "words", "grid", "handles", "table")]
        return re.sub(
            r"-?\d+\.\d+(e-?\d+)?",
            lambda number: f"{float(number[0]) + 1:.6f}",
            dumps([kept, chart]),
        )

    scene = Scene.from_json(STEPS[view].example)
    assert answers(replace(scene, view=tuple(3.375 * edge + 2 for edge in scene.view))) == answers(
        scene
    )
