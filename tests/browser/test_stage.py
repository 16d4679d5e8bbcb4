"""Every step is in view, on a laptop, a projector and a phone; and its parts are linked."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from svm_ui.course import COURSE, STEPS
from svm_ui.drawing.marks import SYMBOLS
from svm_ui.drawing.picture import Layout
from svm_ui.state import stored
from svm_ui.state.knobs import Knobs
from svm_ui.state.patches import dataset_patch
from svm_ui.state.scene import Scene
from tests.browser.driver import PHONE
from tests.tools import AXE
from tests.ui.scenes import LEFT_OVER

# What a designer would object to, in words.
BLEMISHES = """root => {
    const all = (selector, within = root) => [...within.querySelectorAll(selector)];
    const box = (each) => each.getBoundingClientRect();
    const shown = (selector, within) => all(selector, within).filter((each) => box(each).height);
    const meet = (a, b) => Math.min(a.right, b.right) > Math.max(a.left, b.left) + 1
        && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 1;
    const found = [];
    for (const graph of shown(".plot .graph")) {
        for (const title of shown(".xtitle, .ytitle", graph)) {
            if (box(title).bottom > box(graph).bottom) found.push(`${title.textContent} is cut`);
            if (shown(".ytick text", graph).some((tick) => meet(box(tick), box(title))))
                found.push(`${title.textContent} is over a tick`);
        }
        if (shown(".xtick text", graph).some((tick) => box(tick).right > box(graph).right + 1))
            found.push("a tick is cut");
        const [badge] = shown(".plot.narrow .badge"), [area] = all(".nsewdrag", graph);
        if (badge && meet(box(badge), box(area))) found.push("the badge is over the points");
    }
    for (const group of shown(".controls .segments")) {
        const tops = shown("button", group).map((each) => box(each).top);
        if (tops.length > 2 && tops.at(-1) > tops.at(-2)) found.push(`${group.ariaLabel} wraps`);
    }
    return found;
}"""


def each_step(tab, query=""):
    for chapter in COURSE:
        tab.open(chapter.path + query)
        for step, button in zip(
            chapter.steps, tab.canvas.locator(".steps button").all() or [None], strict=False
        ):
            if button:
                button.click()
            tab.settle()
            yield step


def boxes(tab, selector):
    """The left, top, right and bottom of each such element that is shown."""
    script = """all => all.map(each => each.getBoundingClientRect())
        .map(({ left, top, right, bottom }) => [left, top, right, bottom])"""
    found = np.reshape(tab.canvas.locator(selector).evaluate_all(script), (-1, 4))
    return found[found[:, 3] > found[:, 1]]


def area(box):
    return np.prod(box[2:] - box[:2])


def test_on_a_laptop_the_picture_the_words_and_the_formulas_are_in_view_together(tab):
    for step in each_step(tab):
        for answer in tab.canvas.locator(".predict button").all()[:1]:
            answer.click()
            expect(tab.settle().canvas.locator(".try")).to_be_visible()
        assert (
            boxes(
                tab, ".plot, .chart, .formulas, .panel > .prose, .board .controls, .desk, .facts"
            )[:, 3].max()
            <= 768
        ), step.view
        assert tab.canvas.evaluate(BLEMISHES) == [], step.view
        assert (
            tab.page.locator(".katex-error, .stage .maths:empty").count() == 0
            or step.chapter.kind != "lesson"
        )
        if step.layout == Layout.CHART:
            continue
        (plot,), charts = boxes(tab, ".plot"), boxes(tab, ".chart")
        assert boxes(tab, ".panel")[0, 0] >= max([plot[2], *charts[:, 2]])
        if step.layout in (Layout.CHART_FIRST, Layout.WIDE_CHART, Layout.SHOWPIECE):
            assert area(charts[0]) > 2 * area(plot), step.view
        elif step.layout == Layout.EQUALS:
            assert area(charts[0]) == pytest.approx(area(plot), rel=0.15), step.view


def test_presenting_shows_the_formulas_large_and_in_view(new_tab):
    tab = new_tab(width=1280, height=720)
    for step in each_step(tab, "?present=1"):
        assert boxes(tab, ".plot, .chart, .formulas, .facts")[:, 3].max() <= 720, step.view
        assert tab.canvas.evaluate(BLEMISHES) == [], step.view
        formulas = tab.canvas.locator(":is(.formulas > p, .step) .katex:visible")
        sizes = formulas.evaluate_all(
            "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
        )
        assert min(sizes, default=99) >= 26
        assert bool(sizes) == any(
            block.kind in ("formulas", "working") for block in step.section.blocks
        )


def test_on_a_phone_what_a_drag_changes_fits_on_one_screen(new_tab):
    tab = new_tab(**PHONE)
    for step in each_step(tab):
        assert (boxes(tab, ".steps [aria-pressed=true]")[:, 2] <= 390).all(), step.view
        watched = boxes(
            tab, ".plot, .chart, .formulas:not(:has(.line)), .board > .controls, .facts"
        )
        assert watched[:, 3].max() - watched[:, 1].min() <= 780 - 60, step.view
        assert boxes(tab, ".formulas .maths")[:, 2].max(initial=0) <= 390, step.view
        assert tab.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390, (
            step.view
        )
        assert not re.search(LEFT_OVER, tab.page.inner_text("body")), step.view
        assert tab.canvas.evaluate(BLEMISHES) == [], step.view


@pytest.mark.skipif(not AXE.exists(), reason="no axe-core: run python -m tests.tools, with npm")
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_the_canvas(new_tab, theme):
    tab = new_tab(color_scheme=theme)
    tab.page.add_init_script(path=AXE)
    for step in each_step(tab):
        assert tab.canvas.get_attribute("data-theme") == theme
        found = tab.canvas.evaluate("async root => (await axe.run(root)).violations")
        serious = [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
        assert serious == [], step.view


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_the_first_screen_says_what_this_is_and_offers_the_course(new_tab, screen):
    page = new_tab(**screen).open().page
    start = page.get_by_role("link", name="Start the course")
    for part in (
        page.get_by_role("heading", name="SVM Lab"),
        page.get_by_text("separates two classes"),
        start,
    ):
        expect(part).to_be_in_viewport(ratio=1)
    if not screen:
        lessons, practice = (
            page.get_by_role("button", name=name).bounding_box() for name in ("Lessons", "Practice")
        )
        assert lessons["x"] < practice["x"]
    start.click()
    page.get_by_role("link", name="Start lesson 1").click()
    expect(page.get_by_role("heading", name="How can a program learn")).to_be_visible()


def test_a_formulas_numbers_move_during_a_drag_and_the_plot_holds_still(tab):
    formulas = tab.open("support-vectors?step=prediction").canvas.locator(".formulas .katex-html")
    before, place = formulas.all_inner_texts(), tab.pixel((0, 0))
    tab.drag(tab.traces()["The test point"][0], (-2, 2), release=False)
    expect(tab.canvas.locator("dt:has-text('Predicted') + dd")).to_have_text("−1")
    assert tab.canvas.get_attribute("data-state") != "settled"
    during = formulas.all_inner_texts()
    assert (during[0] == before[0], during[-1] == before[-1]) == (True, False)
    tab.mouse.up()
    assert tab.settle().pixel((0, 0)) == place


def test_picking_and_dragging_points_moves_neither_the_plot_nor_the_learners_line(tab):
    line, place = tab.open("duality?step=sandwich").traces()["your line"], tab.pixel((3, 2))
    for point in tab.scene.points[:3]:
        tab.click(point)
    tab.drag(tab.scene.points[5], (0.3, -2.2))
    np.testing.assert_allclose(tab.traces()["your line"], line, atol=1e-4)
    assert tab.pixel((3, 2)) == place
    assert boxes(tab, ".board .controls")[0, 3] <= 768


def test_a_symbol_inside_a_fraction_can_be_pointed_at(tab):
    for symbol in (
        tab.open("margin?step=canonical-scale")
        .canvas.locator(".formulas .katex-html [data-symbol]")
        .all()
    ):
        symbol.hover()
        assert tab.canvas.get_attribute("data-lit") == symbol.get_attribute("data-symbol")


def test_a_symbol_has_one_colour_and_pointing_at_it_lights_it_everywhere(tab):
    tab.open("duality?step=dual")
    in_prose, in_formula = (
        tab.canvas.locator(f"{part} .katex-html [data-symbol=a]").first
        for part in (".prose", ".formulas")
    )
    colour = "rgb({}, {}, {})".format(*bytes.fromhex(SYMBOLS["a"][1:]))
    size = "chart => chart.data.find(({ symbol }) => symbol === 'a').marker.size"
    glow, chart = tab.canvas.locator(".glow"), tab.canvas.locator(".chart")

    def is_lit(each):
        return not re.search(
            r"[/,] 0\)", each.evaluate("each => getComputedStyle(each).backgroundColor")
        )

    for each in (in_prose, in_formula):
        expect(each).to_have_css("color", colour)
        assert not is_lit(each)
    in_prose.hover()
    x, y = np.subtract(tab.pixel(tab.traces()["your multipliers"][0]), boxes(tab, ".plot")[0, :2])
    assert (
        glow.evaluate(
            "(c, at) => c.getContext('2d').getImageData(...at, 1, 1).data[3]", [x + 10, y]
        )
        > 0
    )
    assert is_lit(in_formula) and chart.evaluate(size) > 14
    tab.mouse.move(*tab.pixel(tab.traces()["w"][:2].mean(axis=0)))
    assert is_lit(tab.canvas.locator(".prose .katex-html [data-symbol=w]").first)
    assert not is_lit(in_formula) and chart.evaluate(size) == 14
    tab.mouse.move(5, 400)
    expect(glow).to_be_hidden()


def test_a_term_opens_its_glossary_entry_in_place(tab):
    expect(
        tab.open("margin?step=distance").press("margin").canvas.get_by_role("note")
    ).to_contain_text("half the width")
    expect(tab.press("margin").canvas.get_by_role("note")).to_have_count(0)


def test_a_step_shows_only_the_tools_that_it_needs(tab):
    def tools():
        return set(tab.canvas.locator(".toolbar button:visible").all_inner_texts())

    assert tab.open("duality?step=three-points") and not tools() & {"+1", "Erase", "Brush", "Clear"}
    assert (
        tab.click((3, 2)).click(tab.scene.points[0], button="right").scene.to_json()
        == STEPS["duality/three-points"].example
    )
    assert tab.open("soft-margin?step=slack") and {"+1", "Erase"} <= tools() - {"Brush"}


def test_the_view_pans_and_zooms_round_the_learners_line(tab):
    tab.open("margin?step=beat-the-solver").drag(tab.traces()["One end of your line"][0], (1, -2))
    ends, margin = tab.traces()["One end of your line"], tab.fact("Your margin")
    tab.press("Zoom out").press("Zoom out").drag((5, 4), (3, 3))
    np.testing.assert_allclose(tab.scene.view, (-7, 11, -5.75, 7.75), atol=0.06)
    np.testing.assert_allclose(tab.traces()["One end of your line"], ends, atol=1e-4)
    assert tab.fact("Your margin") == margin
    assert tab.press("Undo").scene.view == (-9, 9, -6.75, 6.75)


def test_a_drag_on_empty_space_pans_but_a_hurried_click_adds_and_zoom_leaves_the_grid(tab):
    tab.open().drag((3, -2.5), (3.06, -2.5)).drag((-3, 2.5), (-2, 2.5))
    assert (len(tab.scene.t), round(tab.scene.view[0])) == (31, -5)
    tab.press("Snap").press("Zoom out").press("Zoom out").press("Zoom out")
    assert tab.click((6.4, 5.6)).scene.points[-1].tolist() == [6.5, 5.5]


def test_a_long_table_opens_in_full(tab):
    rows = tab.open("support-vectors?step=kkt").canvas.locator("tbody tr")
    expect(rows).to_have_count(12)
    tab.press("Show all 30 rows")
    expect(rows).to_have_count(30)


LONG_NAMES = {
    "classes": ["Women with a normal mammogram in both years of screening", "MALIGNANT WOMEN"],
    "x": [1e5, 3e5, 2e5],
    "y": [-1250000, -1250500, -1251000],
    "view": [0, 4e5, -1251500, -1249500],
}


def long_names():
    scene = Scene.from_json(dataset_patch("three-points") | LONG_NAMES)
    return "?scene=" + stored.to_token(scene, Knobs())


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_long_ticks_and_a_badge_cover_nothing(new_tab, screen):
    tab = new_tab(**screen)
    for link in (long_names(), "?data=xor&kernel=linear&C=inf"):
        assert tab.open(link).canvas.evaluate(BLEMISHES) == []
    expect(tab.canvas.locator(".badge")).to_be_visible()


def test_an_exported_figure_holds_long_names_whole(tab, tmp_path):
    tab.open(long_names()).share_link()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="HTML", exact=True).click()
    download.value.save_as(tmp_path / "figure.html")
    tab.page.goto((tmp_path / "figure.html").as_uri())
    expect(tab.page.locator(".legend")).to_contain_text("screening")
    paper = tab.page.locator(".main-svg").first.bounding_box()
    for words in tab.page.locator(".legendtext, .annotation-text, .ytitle, .ytick").all():
        box = words.bounding_box()
        assert paper["x"] <= box["x"] <= paper["x"] + paper["width"] - box["width"]


def test_on_a_phone_a_tables_toolbar_covers_nothing(new_tab):
    page = new_tab(**PHONE).open("primal-vs-dual").page
    page.get_by_text("conditions, point by point").click()
    (table := page.get_by_test_id("stDataFrame").first).hover()
    toolbar = table.get_by_test_id("stElementToolbarButtonContainer").bounding_box()
    above = (each.bounding_box() for each in page.locator(".stMarkdown:visible").all())
    ends = [box["y"] + box["height"] for box in above if box["y"] < toolbar["y"]]
    assert max(ends) <= toolbar["y"] + 1


def test_a_formula_breaks_only_outside_its_brackets(new_tab):
    tab = new_tab(**PHONE).open("soft-margin?step=soft-dual")
    (terms := tab.canvas.locator(".formulas .whole > .whole")).first.wait_for()
    pieces = terms.all_text_contents()
    assert len(pieces) > 10
    assert [each for each in pieces if each.count("(") != each.count(")")] == []
