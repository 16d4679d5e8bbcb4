"""A seeded random walk through the app. Run as a module, it takes a count of steps and a seed."""

import random
import sys
from collections import Counter
from functools import partial
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

from svm_core import SVMError, fit
from svm_core.datasets import DATASETS
from svm_ui.course import COURSE
from svm_ui.drawing.solving import usable
from tests.browser.driver import Tab, chromium
from tests.server import Server
from tests.support import ROOT

PRESSABLE = ":is(button:enabled:not([aria-disabled=true]), summary, [role=switch]):visible"
TEXTS = ["2", "-1/3", "0", "", "1e400", "1, 2", "x1, x2^2", "x·z", "<b>$@w", "sqrt(-1)"]
ROOM = ["Close and show the answers", "Reveal the solution", "New question", "End the room"]
IS_ON_PLOT = "([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest('.plot'))"


class Walker:
    def __init__(self, tab, seed):
        self.tab, self.random = tab, random.Random(seed)

    def place(self):
        """A pixel on the plot: on a point or a handle, half the time."""
        plot = self.tab.canvas.locator(".plot:visible, .chart:visible").first
        plot.scroll_into_view_if_needed()
        marks = [
            point
            for name, path in self.tab.traces().items()
            if name.startswith(("class", "The "))
            for point in path
        ]
        box = plot.bounding_box()
        anywhere = [
            box[start] + box[size] * self.random.uniform(0.12, 0.88)
            for start, size in (("x", "width"), ("y", "height"))
        ]
        if marks and self.random.random() < 0.5:
            x, y = self.tab.pixel(self.random.choice(marks))
            if 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]:
                return x, y
        return anywhere

    def click(self):
        for place in [self.place() for _ in range(self.random.choice([1, 1, 3]))]:
            self.tab.mouse.click(*place)

    def delete(self):
        self.tab.mouse.click(*self.place(), button="right")

    def drag(self):
        start, end = self.place(), self.place()
        self.tab.mouse.move(*start)
        self.tab.mouse.down()
        self.tab.mouse.move(*end, steps=4)
        self.tab.mouse.up()

    def button(self):
        buttons = self.tab.canvas.locator(PRESSABLE)
        chosen = buttons.nth(self.random.randrange(buttons.count()))
        text = chosen.inner_text()
        if text not in ("Present", "Play", "Hide solution", "Ask the room", "Forget everything"):
            chosen.click()
        if text in ("Next", "Back") or text.startswith("Exercise:"):
            self.tab.page.wait_for_timeout(600)  # it may be another page

    def scrub(self):
        if sliders := self.tab.canvas.locator("input[type=range]:visible").all():
            slider = self.random.choice(sliders)
            width = slider.bounding_box()["width"]
            start, end = ({"x": width * self.random.uniform(0.05, 0.95), "y": 10} for _ in range(2))
            slider.drag_to(slider, source_position=start, target_position=end, force=True)

    def key(self):
        self.tab.canvas.locator(".plot").evaluate("plot => plot.focus()")
        for key in self.random.choices(
            ["n", "ArrowUp", "Enter", "f", "Delete", "k", "z", "y", "1", "2"], k=3
        ):
            self.tab.keyboard.press(key)

    def type(self):
        if boxes := self.tab.canvas.locator("input[type=text]:visible").all():
            self.random.choice(boxes).fill(self.random.choice(TEXTS))
            self.tab.keyboard.press(self.random.choice(["Enter", "Tab"]))

    def menu(self):
        """Open one, and click it away on the plot, which must change no point."""
        menus = self.tab.page.get_by_test_id("stPopoverButton").all()
        before, place = self.tab.state["scene"], self.place()
        if menus:
            self.tab.open_menu(menu := self.random.choice(menus))
            if self.tab.page.evaluate(IS_ON_PLOT, list(place)):
                self.tab.mouse.click(*place)
            else:
                self.tab.keyboard.press("Escape")
            expect(menu).to_have_attribute("aria-expanded", "false")
            assert self.tab.settle().state["scene"] == before

    def homework(self):
        link = self.random.choice(sorted((ROOT / "tests/stored").glob("homework-*.link")))
        self.tab.open("homework?" + urlsplit(link.read_text(encoding="utf-8").strip()).query)
        self.tab.enter("Your name", self.random.choice(["Ada", "Kim"]))

    def reading(self):
        """A page with no canvas, and back."""
        self.tab.page.goto(self.tab.url + self.random.choice(["derivation", "set-problem"]))
        self.tab.page.get_by_role("heading", level=1).wait_for()
        assert self.tab.page.get_by_test_id("stException").count() == 0
        self.tab.page.go_back()

    def room(self):
        """Ask about whatever is on screen. It is either refused, or goes on to its solution."""
        page, button = self.tab.page, partial(self.tab.page.get_by_role, "button", exact=True)
        if not button(name="Ask the room").is_visible():
            return
        button(name="Ask the room").click()
        button(name=self.random.choice(["Draw the best line", "Pick the support vectors"])).click()
        button(name="Open the question").click()
        page.locator("dialog :is(.count, [role=alert]):visible").first.wait_for()
        opened = page.locator("dialog .count").is_visible()
        for name in [*ROOM * opened, "Back to the scene"]:
            page.wait_for_timeout(900)  # or it counts as a double click
            button(name=name).click()

    def page(self):
        self.tab.go_to(self.random.choice(COURSE).title)

    def link(self):
        self.tab.open(
            f"{self.random.choice(COURSE).path}?data={self.random.choice(list(DATASETS))}"
        )

    def reload(self):
        self.tab.page.reload()

    def back(self):
        self.tab.page.go_back()
        if not self.tab.page.url.startswith(self.tab.url):
            self.tab.page.go_forward()
        self.tab.page.wait_for_timeout(600)

    def is_in_lesson(self):
        return self.tab.page.url.removeprefix(self.tab.url) not in ("", "primal-vs-dual")

    def check(self):
        """No traceback, the points drawn are the scene's, and so are the playground's rings."""
        if self.tab.page.url.endswith("/course"):
            self.tab.page.get_by_test_id("continue").click()
        tab = self.tab.settle()
        assert tab.errors == tab.page.get_by_test_id("stException").all_inner_texts() == []
        path = tab.page.url.removeprefix(tab.url)
        scene, traces = tab.scene, tab.traces()
        if path.startswith("homework") and not scene.t.size:
            return
        drawn = np.vstack(
            [points for name, points in traces.items() if name.startswith(("class ", "left out"))]
        )
        slack = 1e-5 * max(scene.view[1] - scene.view[0], scene.view[3] - scene.view[2])
        points = scene.points if self.is_in_lesson() else scene.plotted
        np.testing.assert_allclose(np.sort(drawn, axis=0), np.sort(points, axis=0), atol=slack)
        if path == "" or (path == "primal-vs-dual" and not tab.state["values"].get("drop")):
            try:
                X, costs = scene.inputs, scene.costs(scene.C, scene.t)
                kernel = usable(scene.kernel, X, scene.bias)
                rings = points[fit(X, scene.t, kernel, costs, bias=scene.bias).support]
            except SVMError:
                assert "boundary" not in traces
            else:
                np.testing.assert_allclose(traces["support vectors"], rings, atol=slack)


WEIGHTS = {
    "click": 15,
    "delete": 5,
    "drag": 15,
    "button": 35,
    "scrub": 10,
    "key": 8,
    "type": 6,
    "menu": 2,
    "homework": 1,
    "reading": 1,
    "room": 1,
    "page": 6,
    "link": 2,
    "reload": 2,
    "back": 2,
}
ONLY_LOOKING = ("page", "reload", "back", "menu", "homework", "reading", "room")


def playground(tab):
    """The playground's scene, as this tab has stored it."""
    return tab.page.evaluate(
        "JSON.parse(sessionStorage.getItem('svm-lab/desk/playground'))?.now.scene"
    )


def walk(tab, steps, seed):
    walker, taken = Walker(tab.open(), seed), Counter()
    for step in range(steps):
        (move,) = walker.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        before, was_in_lesson = playground(tab), walker.is_in_lesson()
        try:
            getattr(walker, move)()
            walker.check()
            may_change = move == "link" or not (was_in_lesson or move in ONLY_LOOKING)
            assert may_change or playground(tab) == before
        except Exception as error:
            error.add_note(
                f"Step {step} of seed {seed}: {move}, on {tab.page.url}, with {tab.state}"
            )
            raise
        taken[move] += 1
    return taken


if __name__ == "__main__":
    steps, seed = map(int, sys.argv[1:] or (3000, 0))
    with Server() as server, chromium() as browser:
        try:
            print(dict(walk(Tab(browser, server.url), steps, seed)))
        finally:
            print(server.output())
    sys.exit("Traceback" in server.output())
