"""Other browsers, and trouble that must be seen while presenting."""

import pytest
from playwright.sync_api import expect

from svm_ui.state.scene import Scene
from tests.browser.driver import CANVAS, PIXEL, STORE
from tests.browser.firefox import firefox
from tests.server import Server
from tests.tools import find_firefox

AS_SAFARI_16 = """
delete CanvasRenderingContext2D.prototype.reset;
for (const name of ["popover", "showPopover"]) delete HTMLElement.prototype[name];
const { matches } = Element.prototype;
Element.prototype.matches = function (selector) {
  return matches.call(this, selector.replace(":popover-open", ":unknown"));
};"""
IS_ON_TOP = """element => {
    const { x, y, width } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + 12));
}"""
GRAPH = f"document.querySelector('{CANVAS} .graph')"
WHEN_SETTLED = f"""new Promise((done) => setInterval(
    () => document.querySelector("{CANVAS}[data-state=settled]") && done(), 100))"""


def test_the_gestures_work_without_what_safari_16_lacks(tab):
    tab.page.add_init_script(AS_SAFARI_16)
    count = len(tab.open("?data=three-points").scene.t)
    assert len(tab.click((3, 0.5)).scene.t) == count + 1
    tab.drag((3, 0.5), (3, 2))
    assert tab.scene.points[-1] == pytest.approx((3, 2), abs=0.03)
    assert "boundary" in tab.traces()
    assert tab.click((1, 1)).scene.labels[0] == 0
    assert len(tab.click((3, 2), button="right").scene.t) == count
    tab.keyboard.press("z")
    assert len(tab.settle().scene.t) == count + 1
    assert tab.enter("Cost C, exact value", "1/2").scene.C == 0.5
    assert tab.press("Present").canvas.evaluate(IS_ON_TOP)
    tab.keyboard.press("Escape")
    tab.open("duality?step=derivation").canvas.locator(".formulas .katex").first.wait_for()


@pytest.mark.skipif(not find_firefox(), reason="no Firefox: run python -m tests.tools")
def test_the_gestures_work_in_firefox(server, tmp_path):
    def settled():
        """The points and their labels, once their picture is drawn."""
        tab.evaluate(WHEN_SETTLED)
        scene = Scene.from_json(tab.evaluate(STORE + ".then(({ store }) => store.now.scene)"))
        return scene.points.round(1).tolist(), scene.labels.tolist()

    def at(*point):
        return tab.evaluate(f"({PIXEL})({GRAPH}, {list(point)}).map(Math.round)")

    with firefox(find_firefox(), tmp_path) as tab:
        tab.open(server.url + "?data=three-points")
        points, labels = settled()
        tab.stroke(at(3, 0.5))
        assert settled() == ([*points, [3, 0.5]], [*labels, 0])
        tab.stroke(at(3, 0.5), at(3, 2))
        assert settled() == ([*points, [3, 2]], [*labels, 0])
        assert "boundary" in tab.evaluate(f"{GRAPH}.data.map(({{ name }}) => name)")
        tab.stroke(at(1, 1))
        assert settled()[1] == [0, *labels[1:], 0]
        tab.stroke(at(3, 2), button=2)
        assert settled()[0] == points
        tab.type("zzp")
        assert settled() == ([*points, [3, 2]], [*labels, 0])
        assert tab.evaluate(f"({IS_ON_TOP})(document.querySelector('.presenting'))")
        tab.open(server.url + "duality?step=derivation")
        settled()
        assert tab.evaluate("document.querySelectorAll('.formulas .katex').length") > 0
        assert tab.errors == []


def test_a_browser_that_is_too_old_is_told_so(tab):
    tab.page.add_init_script("CSS.supports = (text) => !text.includes('&')")
    tab.page.goto(tab.url)
    expect(tab.page.get_by_role("alert")).to_contain_text("too old", timeout=15_000)


@pytest.mark.parametrize("name", ["store.js", "canvas.css"])
def test_a_canvas_that_cannot_start_says_so(tab, name):
    tab.page.route(f"**/{name}", lambda route: route.abort())
    tab.page.goto(tab.url)
    expect(tab.page.get_by_role("alert")).to_contain_text("could not start", timeout=15_000)
    tab.errors.clear()


def test_a_bad_link_is_seen_while_presenting(tab):
    tab.open("?present=1").open("?data=nonesuch")
    alert = tab.canvas.get_by_role("alert").filter(has_text="Your points are as they were")
    assert alert.evaluate(IS_ON_TOP)
    alert.get_by_role("button", name="Close").click()
    expect(tab.canvas.get_by_text("Your points are as they were")).to_be_hidden()


def test_a_lost_connection_is_seen_while_presenting(new_tab):
    server = Server()
    with server:
        tab = new_tab(server.url).open("?present=1")
        alert = tab.canvas.get_by_text("The connection to the server is lost")
        expect(alert).to_be_hidden()
    expect(alert).to_be_visible()
    with server:
        expect(alert).to_be_hidden(timeout=15_000)
