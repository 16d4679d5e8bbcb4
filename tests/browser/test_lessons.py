"""The lessons' own gestures, and how every step looks."""

import numpy as np
from playwright.sync_api import expect

from svm_ui.exercises import EXERCISES


def test_the_learners_line_can_be_dragged_and_made_canonical(tab):
    before = tab.open("margin").fact("Your margin")
    handle = tab.traces()["One end of your line"][0]
    assert tab.drag(handle, handle + np.array([0, 0.12])).fact("Your margin") != before
    assert "boundary" not in tab.traces()
    assert "boundary" in tab.press("Reveal the best line").traces()
    assert (
        tab.press("The canonical scale").press("Make them touch").fact("Functional margin") == "1"
    )
    tab.go_to("2. The dual").press("The sandwich").press("Best line").press("Best multipliers")
    expect(tab.canvas).to_contain_text("They meet")


def test_dragging_the_hulls_together_makes_the_dual_unbounded(tab):
    traces = tab.open("duality?step=hulls").traces()
    assert tab.drag(traces["The hull of class +1"][0], (-1, -0.5)).fact("Dual") == "unbounded"
    expect(tab.press("Three points").press("My points").canvas).to_contain_text("exactly three")
    assert len(tab.press("Go back to the example").scene.t) == 3
    assert tab.press("The two hulls").fact("Dual") == "unbounded"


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
    expect(tab.canvas).to_contain_text("αᵢ = 0")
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
    assert tab.press("Back").fact("Dual value") == "0"
    expect(tab.press("Play").canvas).to_contain_text("Converged")
    assert tab.settle().fact("Dual value") == tab.fact("Best primal") == "0.4"


def test_a_third_class_can_be_placed(tab):
    tab.open("many-classes").press("My points").keyboard.press("3")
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
    for box in tab.canvas.get_by_role("textbox").all():
        box.fill("-1/2")
    for said, withheld in (
        ("is negative", "Hint"),
        ("Hint", "Worked"),
        ("Worked solution", "Right"),
    ):
        expect(tab.settle().press("Check").canvas).to_contain_text(said)
        expect(tab.canvas).not_to_contain_text(withheld)
    expect(tab.press("Put it in").press("Check").canvas).to_contain_text("The solver agrees")
    assert len(tab.go_to("Playground").traces()["class +1"]) == 16
