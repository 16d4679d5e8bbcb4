"""A real browser, and a tab in it. Benchmarks use these too."""

from contextlib import contextmanager

import numpy as np
from playwright.sync_api import expect, sync_playwright

from svm_ui.course import COURSE, HOMEWORK
from svm_ui.page.navigation import SECTIONS
from svm_ui.state.scene import Scene
from tests.tools import find_chromium

INSECURE_HOST = "classroom.test"  # loopback, under a name that the browser does not trust
QUIET = [
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--enable-unsafe-swiftshader",
]
PHONE = {"width": 390, "height": 780, "has_touch": True, "is_mobile": True}
CANVAS = "[data-testid=svm-canvas]"
BLOCK_LIVE_SOCKET = """const Real = WebSocket;
window.WebSocket = new Proxy(Real, {construct: (_, [url, ...rest]) =>
    String(url).includes("lab/live") ? {} : new Real(url, ...rest)});"""
STORE = """import(performance.getEntriesByType("resource").find(({ name }) =>
    /lab.assets.+main.js/.test(name)).name)"""
PIXEL = """(graph, [x, y]) => {
    const {left, top} = graph.getBoundingClientRect();
    const {xaxis, yaxis} = graph._fullLayout;
    return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
}"""


@contextmanager
def chromium():
    """A browser, or None where none is installed."""
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        yield path and playwright.chromium.launch(executable_path=path, args=QUIET)


class Tab:
    def __init__(self, browser, url, width=1366, height=768, beside=None, **options):
        """`beside` is another tab of the same browser. Without it, this is a new visitor."""
        self.url, viewport = url, {"width": width, "height": height}
        self.context = (
            beside.context if beside else browser.new_context(viewport=viewport, **options)
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(15_000)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.canvas, self.mouse, self.keyboard = (
            self.page.locator(CANVAS),
            self.page.mouse,
            self.page.keyboard,
        )

    def open(self, path=""):
        self.page.goto(self.url + path)
        return self.settle()

    def settle(self):
        self.page.wait_for_selector(f"{CANVAS}[data-state=settled]")
        return self

    @contextmanager
    def changing(self):
        """Wait, after the block, for the picture of a change that comes by way of Streamlit."""
        before = self.frame
        yield
        self.page.wait_for_selector(f"{CANVAS}[data-state=settled]:not([data-frame='{before}'])")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def open_menu(self, button):
        """Wait for the run that fills it, which would open it again if it were closed."""
        button.click()
        expect(button).to_have_attribute("aria-expanded", "true")
        self.page.wait_for_timeout(600)
        self.page.wait_for_selector("[data-test-script-state=notRunning]")

    def unfold(self):
        self.canvas.locator(".fold summary").click()
        return self

    def tick(self, name):
        self.canvas.get_by_role("switch", name=name, exact=True).click()
        return self.settle()

    def enter(self, name, text):
        """Type into a box of the canvas, and press Enter."""
        self.canvas.get_by_label(name, exact=True).fill(text)
        self.keyboard.press("Enter")
        return self.settle()

    def menu(self, title):
        return self.page.get_by_role("dialog").get_by_role("combobox", name=title)

    def choose(self, title, option):
        """In a menu of the open dialog."""
        self.menu(title).click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.page.wait_for_timeout(400)
        return self

    def go_to(self, title):
        (chapter,) = (each for each in [*COURSE, HOMEWORK] if each.title == title)
        if in_menu := SECTIONS[chapter.kind]:
            self.page.get_by_role("button", name=in_menu).click()
        self.page.get_by_role("menuitem" if in_menu else "link", name=title, exact=True).click()
        self.page.get_by_role("heading", name=title, level=1).wait_for()
        self.page.wait_for_timeout(300)
        return self.settle()

    @property
    def frame(self):
        return int(self.canvas.get_attribute("data-frame"))

    @property
    def state(self):
        """The scene and the knobs on screen, from the canvas's own store."""
        return self.page.evaluate(STORE + ".then(({ store }) => store.now)")

    @property
    def scene(self):
        return Scene.from_json(self.state["scene"])

    def share_link(self):
        link = self.press("Share").page.get_by_role("region", name="the link").inner_text()
        return link.removeprefix(self.url)

    def traces(self):
        """What plotly has drawn, as a path for each trace's name."""
        script = "graph => graph.data.map(({name, x, y}) => [name, x, y])"
        drawn = self.canvas.locator(".graph").evaluate(script)
        return {name: np.array([x, y], dtype=float).T for name, x, y in drawn}

    def fact(self, label):
        return self.canvas.locator(f"dt:has-text('{label}') + dd").first.inner_text()

    def pixel(self, point):
        """Where plotly itself puts a point on the screen."""
        return self.canvas.locator(".graph").evaluate(PIXEL, [float(value) for value in point])

    def click(self, point, **options):
        self.mouse.click(*self.pixel(point), **options)
        return self.settle()

    def drag(self, start, end, release=True):
        self.mouse.move(*self.pixel(start))
        self.mouse.down()
        self.mouse.move(*self.pixel(end), steps=8)
        if release:
            self.mouse.up()
            self.settle()
        return self
