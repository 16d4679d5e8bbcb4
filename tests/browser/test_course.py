"""The way through the course: the syllabus, Next and Back, predictions, and the printed page."""

import re

import pytest
from playwright.sync_api import expect

from svm_ui.course.path import PATH
from tests.browser.driver import BLOCK_LIVE_SOCKET
from tests.tools import AXE
from tests.ui.scenes import LEFT_OVER


def arrives(tab, view):
    tab.page.wait_for_selector(f"[data-view='{view}'][data-state=settled]")
    return tab


def syllabus(tab):
    tab.page.goto(tab.url + "course")
    return tab.page.locator(".syllabus")


def test_next_leads_through_every_step_and_exercise_in_order_and_back_to_the_syllabus(tab):
    syllabus(tab).get_by_role("link", name="Start lesson 1").click()
    for step in PATH:
        canvas = arrives(tab, step.view).canvas
        for answer in canvas.locator(".predict button").all()[-1:]:
            answer.click()
            expect(canvas.locator(".predict")).to_be_focused()
            expect(canvas.locator(".try")).to_be_in_viewport(ratio=1)
        assert tab.page.url == tab.url + step.chapter.path
        assert canvas.locator(".notice, .katex-error, .stage .maths:empty").count() == 0, step.view
        assert not re.search(LEFT_OVER, canvas.inner_text()), step.view
        expect(tab.page.get_by_test_id("next-step")).to_be_in_viewport(ratio=1)
        tab.page.get_by_test_id("next-step").click()
    lessons = sum(step.chapter.kind == "lesson" for step in PATH)
    expect(tab.page.locator(".onward")).to_contain_text(f"{lessons} of {lessons} steps visited")


def test_back_and_a_clicker_cross_from_page_to_page(tab):
    tab.open("duality?step=start&present=1").keyboard.press("PageUp")
    arrives(tab, "exercises/canonical-scale").keyboard.press("PageDown")
    assert arrives(tab, "duality/start").canvas.evaluate("root => root.matches('.presenting')")
    tab.keyboard.press("Escape")
    tab.settle().page.get_by_test_id("previous-step").dblclick()
    tab.page.wait_for_selector("[data-view^='exercises/'][data-state=settled]")
    tab.page.go_back()
    arrives(tab, "duality/start")


def test_next_works_without_the_live_socket(tab):
    tab.page.add_init_script(BLOCK_LIVE_SOCKET)
    tab.open("solver?step=smo").page.get_by_test_id("next-step").click()
    arrives(tab, "solver/recap").press("Exercise: Take SMO's first step")
    arrives(tab, "exercises/first-step").page.get_by_test_id("next-step").click()
    arrives(tab, "many_classes/start")


def test_on_a_phone_next_follows_the_picture_and_leads_to_the_top_of_the_next_step(new_tab):
    tab = new_tab(width=390, height=780, has_touch=True, is_mobile=True).open("margin?step=score")
    tab.page.get_by_test_id("next-step").tap()
    expect(arrives(tab, "margin/perceptrons").canvas.locator("h2")).to_be_in_viewport(ratio=1)


def test_the_syllabus_shows_progress_from_any_tab_and_goes_on_from_the_last_step(new_tab):
    first = new_tab()
    page = syllabus(first)
    expect(page).to_contain_text("0 of 10 steps visited")
    second = new_tab(beside=first).open("margin").press("Distance")
    expect(page).to_contain_text("2 of 10 steps visited")
    expect(page.locator("a.done")).to_have_text(["Start (visited)", "Distance (visited)"])
    page.get_by_role("link", name="Continue: 1. The margin, Distance").click()
    arrives(first, "margin/distance")
    address = syllabus(second).get_by_role("link", name="Count the votes").get_attribute("href")
    arrives(second.open(address), "exercises/count-the-votes")


def test_an_answer_to_a_prediction_is_kept_until_reset(tab):
    expect(tab.open("margin?step=score").canvas.locator(".try")).to_have_count(0)
    expect(tab.press("It turns").canvas.locator(".predict")).to_contain_text("Not quite")
    tab.page.reload()
    expect(tab.settle().canvas.locator(".try")).to_be_visible()
    verdict = tab.press("Reset").press("It slides against the arrow").canvas.locator(".predict")
    expect(verdict).to_contain_text("Right")


@pytest.mark.parametrize(
    ("path", "view"), [("solver", "solver/smo"), ("duality", "duality/derivation")]
)
def test_a_link_with_points_and_no_step_opens_where_it_did_when_released(tab, path, view):
    assert len(arrives(tab.open(f"{path}?data=moons&n=12"), view).scene.t) == 12


def test_the_derivation_is_in_the_chosen_notation_and_prints_black_on_two_sides(new_tab):
    tab = new_tab(color_scheme="dark").open("margin?notation=psi")
    tab.press("Lessons").page.get_by_role("menuitem", name="The whole derivation").click()
    sheet = tab.page.locator(".sheet")
    expect(sheet.locator(".katex-html").filter(has_text="ψ").first).to_be_visible()
    sheet.get_by_role("button", name="w, yᵢ, αᵢ, γ").click()
    expect(sheet.locator(".katex-html").filter(has_text="ψ")).to_have_count(0)
    assert sheet.locator(".katex-error, .maths:empty").count() == 0
    tab.page.evaluate("""() => addEventListener("beforeprint", () => {
        window.printed = [getComputedStyle(document.querySelector(".paper .line")).color,
            getComputedStyle(document.body).backgroundColor];
    })""")
    pdf = tab.page.pdf(format="A4", margin=dict.fromkeys(("top", "bottom", "left", "right"), "1cm"))
    assert tab.page.evaluate("printed") == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2
    expect(sheet).to_be_visible()
    expect(tab.go_to("3. Support vectors").canvas.locator(".formulas")).to_contain_text("α")


@pytest.mark.skipif(not AXE.exists(), reason="no axe-core: run python -m tests.tools, with npm")
@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("path", ["course", "derivation"])
def test_the_pages_without_a_canvas_fit_a_phone_and_pass_axe(new_tab, path, theme):
    tab = new_tab(width=390, height=780, color_scheme=theme)
    tab.page.add_init_script(path=AXE)
    tab.page.goto(tab.url + path)
    root = tab.page.locator(".reading")
    root.locator(".katex").first.wait_for()
    found = root.evaluate("async root => (await axe.run(root)).violations")
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
    assert tab.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
