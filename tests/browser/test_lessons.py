"""The lessons' own gestures, and how every step looks."""

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_ui.exercises import EXERCISES


def test_the_learners_line_can_be_dragged_and_made_canonical(tab):
    before = tab.open("margin?step=beat-the-solver").fact("Your margin")
    handle = tab.traces()["One end of your line"][0]
    assert tab.drag(handle, handle + np.array([0, 0.12])).fact("Your margin") != before
    assert "boundary" not in tab.traces()
    assert "boundary" in tab.press("Reveal the best line").traces()
    assert (
        tab.press("Canonical scale").press("Use the canonical scale").fact("Functional margin")
        == "1"
    )
    tab.go_to("2. The dual").press("The gap").press("Best line").press("Best multipliers")
    expect(tab.canvas).to_contain_text("They meet")


def test_dragging_the_hulls_together_makes_the_dual_unbounded(tab):
    traces = tab.open("duality?step=hulls").traces()
    assert tab.drag(traces["The hull of class +1"][0], (-1, -0.5)).fact("Dual") == "unbounded"
    expect(tab.press("Zeros").press("My points").canvas).to_contain_text("exactly three")
    assert len(tab.press("Go back to the example").scene.t) == 3
    assert tab.press("Overlap").fact("Dual") == "unbounded"


def test_deleting_shows_the_old_boundary_and_costs_no_points(tab):
    tab.open("support-vectors?step=deleting")
    tab.click(tab.traces()["support vectors"][0])
    assert tab.fact("Largest change") != "0"
    assert "the boundary before" in tab.traces()
    assert tab.press("Delete all but the support vectors").fact("Largest change") == "0"
    assert len(tab.scene.t) == 30


def test_one_switch_changes_the_notation_everywhere(tab):
    tab.open("support-vectors?data=moons&n=10").press("Notation")
    with tab.changing():
        tab.page.get_by_text("ψ, yᵢ, αᵢ, γ").click()
    expect(tab.canvas.locator(".formulas")).to_contain_text("α")
    expect(tab.canvas.get_by_role("table")).to_contain_text("yᵢf(xᵢ)")
    expect(tab.page.locator(".katex").filter(has_text="ψ").first).to_be_visible()
    tab.keyboard.press("Escape")
    expect(
        tab.go_to("Playground").press("Gaussian").page.get_by_role("slider", name="γ")
    ).to_be_visible()


def test_a_click_on_the_map_loads_that_model(tab):
    tab.open("soft-margin?step=choosing&data=moons&n=40")
    area = tab.canvas.locator(".chart .nsewdrag").bounding_box()
    with tab.changing():
        tab.mouse.move(area["x"] + 10, area["y"] + 10)
        tab.mouse.click(area["x"] + 12, area["y"] + 12, delay=50)
    assert (tab.scene.kernel.sigma, tab.scene.C) == (0.15, 1000)


def test_smo_steps_goes_back_and_plays_to_the_optimum(tab):
    assert tab.open("solver?data=three-points").fact("Dual value") == "0"
    assert tab.press("Step").fact("Dual value") != "0"
    assert tab.press("Step back").fact("Dual value") == "0"
    expect(tab.press("Play").canvas).to_contain_text("Converged")
    assert tab.settle().fact("Dual value") == tab.fact("Best primal") == "0.4"


def test_a_third_class_can_be_placed(tab):
    tab.open("many-classes?step=one-against-one").press("My points").keyboard.press("3")
    assert tab.click((-3, 2.5)).fact("Binary machines") == "3"
    assert len(tab.press("A–C").traces()["left out"]) == 15


def test_an_exercise_gives_feedback_then_a_hint_then_the_solution_and_keeps_progress(tab):
    tab.open().click((3, 2.5)).open("exercises?exercise=mark-support-vectors&seed=4")
    exercise = EXERCISES["mark-support-vectors"](4)
    for point in exercise.wanted():
        tab.click(exercise.start.X[point])
    expect(tab.press("Check").canvas).to_contain_text("The solver agrees")
    tab.settle().page.reload()
    expect(tab.page.get_by_text(f"1 of {len(EXERCISES)} solved")).to_be_visible()

    tab.press("Choose an exercise")
    with tab.changing():
        tab.page.get_by_role("button", name="Solve three points by hand").click()
    for typed, said, withheld in (
        ("-1/2", "is negative", "Hint"),
        ("-1/3", "Hint", "Worked"),
        ("-1/4", "Worked solution", "Right"),
    ):
        for box in tab.canvas.get_by_role("textbox").all():
            box.fill(typed)
        expect(tab.settle().press("Check").canvas).to_contain_text(said)
        expect(tab.canvas).not_to_contain_text(withheld)
    expect(tab.press("Put it in").press("Check").canvas).to_contain_text("The solver agrees")
    assert len(tab.go_to("Playground").traces()["class +1"]) == 16


def test_the_canonical_slider_reaches_exactly_1(tab):
    tab.open("margin?step=canonical-scale").page.get_by_role("slider", name="Scale").focus()
    seen = []
    for _ in range(8):
        tab.keyboard.press("ArrowRight")
        seen.append(tab.settle().fact("Functional margin"))
    assert seen[-3:] == ["0.9", "1", "1.1"]


def test_a_test_point_can_be_typed_and_then_dragged(tab):
    boxes = tab.open("support-vectors?step=prediction").canvas.get_by_role(
        "textbox", name="Test point"
    )
    boxes.first.click(click_count=3)
    for key in [*"-2.5", "Tab", "1"]:
        tab.keyboard.press(key)
    assert tab.settle().traces()["The test point"].tolist() == [[-2.5, 1]]
    assert tab.fact("Predicted class") == "−1"
    boxes.last.fill("")
    tab.drag((-2.5, 1), (3, -2))
    assert [round(float(box.input_value())) for box in boxes.all()] == [3, -2]


def chart_traces(tab):
    script = "chart => chart.data.filter(({ x }) => x.length).map(({ name }) => name)"
    return set(tab.canvas.locator(".chart").evaluate(script))


def test_the_lift_plays_through_many_frames_and_leaves_the_boundary_on_the_plot(tab):
    before = tab.open("kernels?step=lift").frame
    assert ("surface" in chart_traces(tab), "boundary" in tab.traces()) == (True, False)
    tab.page.get_by_role("button", name="Play", exact=True).click()
    expect(tab.canvas.locator(".caption")).to_contain_text("boundary", timeout=15_000)
    assert {"the SVM's plane", "its cut", "the boundary"} <= chart_traces(tab.settle())
    assert (tab.state["values"]["film"], tab.frame - before > 20) == (3, True)
    tab.page.get_by_role("button", name="1. Rise").click()
    assert "the SVM's plane" not in chart_traces(tab.settle())
    assert tab.state["values"]["film"] == 1


def test_another_gesture_stops_the_lift_and_is_one_step_of_undo(tab):
    tab.open("kernels?step=lift").page.get_by_role("button", name="Play", exact=True).click()
    expect(tab.page.get_by_role("button", name="Pause")).to_be_visible()
    assert len(tab.click((0, 0.1)).scene.t) == 101
    assert 0 <= tab.state["values"]["film"] < 3
    assert len(tab.press("Undo").scene.t) == 100
    expect(tab.page.get_by_role("button", name="Play", exact=True)).to_be_visible()


@pytest.mark.parametrize("query", ["", "&present=1"])
def test_the_predictions_bars_stand_apart(tab, query):
    tab.open(f"support-vectors?step=prediction&data=square{query}")
    script = "all => all.map(bar => bar.getBoundingClientRect()).map(box => [box.left, box.right])"
    edges = np.array(sorted(tab.canvas.locator(".chart .bars path").evaluate_all(script)))
    assert len(edges) == 6
    assert (edges[1:, 0] > edges[:-1, 1]).all()


@pytest.mark.parametrize("slug", ["lift", "bumps"])
def test_a_3_d_view_is_painted_while_it_turns_and_drawn_by_plotly_on_release(tab, slug):
    chart = tab.open(f"kernels?step={slug}").canvas.locator(".chart")
    before, box = chart.evaluate("chart => JSON.stringify(chart.data)"), chart.bounding_box()
    tab.mouse.move(box["x"] + 200, box["y"] + 200)
    tab.mouse.down()
    tab.mouse.move(box["x"] + 300, box["y"] + 175, steps=4)
    expect(tab.canvas.locator(".painting")).to_be_visible()
    tab.mouse.up()
    expect(tab.settle().canvas.locator(".painting")).to_be_hidden()
    assert tab.state["values"]["turn"] == 20
    assert chart.evaluate("chart => JSON.stringify(chart.data)") != before
