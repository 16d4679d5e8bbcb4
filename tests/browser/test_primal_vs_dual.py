"""cvxpy's two values on screen, and the switches that part them."""

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_core import fit
from tests.browser.driver import BLOCK_LIVE_SOCKET


def values(tab):
    return [
        tab.page.get_by_test_id(side).locator("output").inner_text() for side in ("primal", "dual")
    ]


def flip(tab, name):
    with tab.changing():
        tab.page.get_by_role("switch", name=name).click()
    return values(tab)


def test_the_penguins_agree_until_any_line_is_dropped(tab):
    scene = tab.open("primal-vs-dual?data=penguins").scene
    optimum = fit(scene.X, scene.t, scene.kernel, scene.C).objective
    assert [*map(float, values(tab))] == pytest.approx([optimum, optimum])
    expect(tab.canvas).to_contain_text("They agree")

    broken = {}
    for name, side in {
        "Drop the ½": 0,
        "Drop b": 0,
        "Drop Σaₙtₙ = 0": 1,
        "Drop aₙ ≥ 0": 1,
        "Drop the cap C": 1,
    }.items():
        both = flip(tab, name)
        broken[name] = both[side]
        assert float(both[1 - side]) == pytest.approx(optimum)
        assert both[side] == "unbounded" or float(both[side]) > 1.05 * optimum
        expect(tab.canvas).to_contain_text("They disagree")
        expect(tab.canvas.locator(".switches :checked")).to_have_count(1)
        expect(tab.canvas.locator(".problem del")).to_have_count(1)
        expect(tab.canvas.locator(".problem .dropped")).to_have_count(1)
    assert float(broken["Drop b"]) == pytest.approx(float(broken["Drop Σaₙtₙ = 0"]))
    assert broken["Drop the cap C"] == "unbounded"
    flip(tab, "Drop the cap C")
    expect(tab.canvas).to_contain_text("They agree")


@pytest.mark.parametrize(
    ("width", "height", "query"),
    [(1366, 768, ""), (1280, 720, "&present=1"), (1920, 1080, "&present=1")],
)
def test_the_problems_are_typeset_and_in_view_with_the_plot(new_tab, width, height, query):
    tab = new_tab(width=width, height=height).open(f"primal-vs-dual?data=penguins&drop=bias{query}")
    expect(tab.canvas.locator(".statement .katex-html")).to_have_count(4)
    tab.page.evaluate("document.fonts.ready")
    for part in tab.canvas.locator(".plot, .problem, .notice").all():
        box = part.bounding_box()
        assert box["y"] + box["height"] <= height
    for statement in tab.canvas.locator(".statement").all():
        assert statement.evaluate("each => each.scrollWidth <= each.clientWidth")
    assert tab.canvas.locator("pre:visible").count() == (0 if query else 2)
    # A subscript is small only if the typesetter matches Streamlit's style sheet.
    size = "each => parseFloat(getComputedStyle(each).fontSize)"
    whole, subscript = (
        tab.canvas.locator(f".statement {each}").first for each in (".katex", ".msupsub .mtight")
    )
    assert subscript.evaluate(size) < 0.8 * whole.evaluate(size)


def test_overlapping_classes_get_cvxpys_words_beside_the_witness(tab):
    assert values(tab.open("primal-vs-dual?data=xor&kernel=linear")) == ["infeasible", "unbounded"]
    assert "in both hulls" in tab.traces()
    assert values(tab.press("Hide solution")) == ["…", "…"]


def test_a_switch_survives_a_drag_a_load_and_a_share_link(new_tab):
    tab = new_tab().open("primal-vs-dual")
    flip(tab, "Drop the cap C")
    expect(tab.canvas).to_contain_text("changes nothing here")
    with tab.changing():
        tab.page.get_by_role("button", name="Load an example where it matters").click()
    assert values(tab)[1] == "unbounded"
    assert len(tab.press("Undo").scene.t) == 30

    flip(tab, "Drop the ½")
    tab.drag(tab.scene.points[0], (0.6, 0), release=False)
    tab.page.wait_for_selector("[data-state=moving]")
    assert values(tab) == ["…", "…"]
    tab.mouse.up()
    primal, dual = map(float, values(tab.settle()))
    assert primal == pytest.approx(2 * dual)

    link = tab.share_link()
    assert "drop=half" in link
    expect(tab.page.get_by_text("Untick it")).to_be_visible()
    expect(tab.page.get_by_role("button", name="Python script")).to_have_count(0)
    assert values(new_tab().open(link)) == values(tab)
    expect(tab.open("primal-vs-dual?data=penguins").canvas).to_contain_text("They agree")


def test_the_controls_follow_the_learner_from_page_to_page(tab):
    tab.open("primal-vs-dual?data=moons").press("Soft").go_to("Playground")
    assert tab.canvas.locator(".problem:visible").count() == 0
    assert tab.canvas.locator(".panel .controls").first.is_visible()
    assert tab.canvas.locator(".plot").bounding_box()["width"] > 650
    assert tab.go_to("Primal vs dual").press("Hard").scene.hard


def test_the_charts_show_when_each_problem_is_the_smaller(tab):
    charts = tab.open("primal-vs-dual").page.locator(".svm-figure.js-plotly-plot")
    expect(charts).to_have_count(4, timeout=30_000)
    sizes_by_points, times, sizes_by_degree, _ = (
        np.array(chart.evaluate("each => each.data.map(({ y }) => y)")) for chart in charts.all()
    )
    assert (sizes_by_points[0] < sizes_by_points[1])[[0, -1]].tolist() == [False, True]
    assert (sizes_by_degree[0] < sizes_by_degree[1])[[0, -1]].tolist() == [True, False]
    assert (times > 0).all()


@pytest.mark.parametrize("blocked", [False, True], ids=["socket", "no socket"])
def test_the_playground_asks_cvxpy_once_the_learner_pauses(tab, blocked):
    if blocked:
        tab.page.add_init_script(BLOCK_LIVE_SOCKET)
    check = tab.canvas.locator("dt:has-text('Primal = dual') + dd")
    tab.open(f"?data=blobs&seed={7 + blocked}")
    expect(check).to_contain_text("in cvxpy")
    tab.drag(tab.scene.points[0], (3, 2), release=False).page.wait_for_timeout(900)
    if not blocked:
        expect(check).to_contain_text("at a pause")
    tab.mouse.up()
    frame = tab.settle().frame
    expect(check).to_contain_text("in cvxpy")
    assert tab.frame == frame
