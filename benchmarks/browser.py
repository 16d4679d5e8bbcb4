"""From an input to the painted picture, in Chromium, beside an ordinary Streamlit app."""

import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.report import heading, row, times
from svm_ui.course import COURSE
from svm_ui.state.scene import MAX_POINTS
from tests.browser.driver import Tab, chromium
from tests.server import Server
from tests.ui.scenes import picture_of

SIZES = (100, 300, 1000, 10_000)
MOONS = "?data=moons&noise=0.4&seed=7&kernel=gaussian&sigma=0.5&C=1&n="
ORDINARY = "?n="
ROOM = 12  # for the clicks, below the most that a scene holds


def ordinary_app():
    return Server("--runner.postScriptGC=false", script="benchmarks/ordinary_app.py")


def timed_tab(browser, url):
    tab = Tab(browser, url)
    tab.page.set_default_timeout(120_000)
    tab.page.add_init_script(path=Path(__file__).with_name("timing.js"))
    return tab


def ordinary_edit(browser, url, size):
    tab = timed_tab(browser, url)
    tab.page.goto(f"{url}{ORDINARY}{size}")
    tab.page.wait_for_selector(".gtitle")
    result = tab.page.evaluate("count => timing.ordinary(count)", 15 if size < 10_000 else 3)
    tab.context.close()
    return float(np.median(result))


def drag(tab, frames, point=None):
    x, y = tab.pixel(
        min(tab.traces()["support vectors"], key=np.linalg.norm) if point is None else point
    )
    tab.mouse.move(x, y)
    tab.mouse.down()
    tab.mouse.move(x + 6, y + 6)
    result = tab.page.evaluate("given => timing.drag(...given)", [frames, x, y])
    tab.mouse.up()
    return result


def scrub(tab, slider, frames):
    slider.dispatch_event("pointerdown")
    result = slider.evaluate("(slider, count) => timing.scrub(count, slider)", frames)
    slider.dispatch_event("pointerup")
    tab.settle()
    return result


def clicks(tab):
    for x in np.linspace(-3, 3, 12):
        place = tab.pixel((x, 2.4))
        tab.page.evaluate("timing.arm()")
        tab.mouse.click(*place)
        yield tab.page.evaluate("measured")
        tab.settle()


def kernel_changes(tab):
    for turn in range(9):
        tab.click((turn / 3 - 1, -2.4))  # so that no answer is remembered
        name = ("Linear", "Polynomial", "Gaussian")[turn % 3]
        yield tab.page.get_by_role("button", name=name, exact=True).evaluate("b => timing.press(b)")
        tab.settle()


def playground(browser, url, baselines):
    heading(
        "The playground, in ms",
        "Input",
        "Points",
        "Median",
        "95th percentile",
        "Ordinary app",
        "Speed-up",
    )
    for size in SIZES:
        frames = 120 if size < 10_000 else 45
        for name, measure in {
            "Drag a support vector": lambda tab, n=frames: drag(tab, n),
            "Scrub σ": lambda tab, n=frames: scrub(
                tab, tab.page.get_by_role("slider", name="σ"), n
            ),
            "Scrub C": lambda tab, n=frames: scrub(
                tab, tab.page.get_by_role("slider", name="Cost"), n
            ),
            "Click": clicks,
            "Change kernel": kernel_changes,
        }.items():
            tab = timed_tab(browser, url).open(f"{MOONS}{min(size, MAX_POINTS - ROOM)}")
            tab.page.wait_for_timeout(800)
            median, slow = np.percentile(list(measure(tab)), [50, 95]).tolist()
            row(name, size, median, slow, baselines[size], times(baselines[size] / median))
            tab.context.close()


def comparison(browser, url):
    heading(
        "Primal vs dual, in ms", "Points", "Drag: median", "95th percentile", "Release to values"
    )
    for size in (30, *SIZES[:-1]):
        tab = timed_tab(browser, url).open(f"primal-vs-dual{MOONS}{size}")
        tab.page.wait_for_timeout(3000)
        frames = drag(tab, 120)
        released = time.perf_counter()
        tab.settle()
        waited = 1000 * (time.perf_counter() - released)
        row(size, *np.percentile(frames, [50, 95]).tolist(), waited)
        tab.context.close()


def lesson_drags(browser, url, baseline):
    """A point is dragged on each step's own example, with its formulas and its chart following."""
    medians, slowest = {}, {}
    for chapter in (each for each in COURSE if each.kind == "lesson"):
        for step in chapter.steps:
            if not step.example["x"] or picture_of(step.view).snap:
                continue  # a point that snaps to a grid does not move in every frame
            tab = timed_tab(browser, url).open(f"{chapter.path}?step={step.slug}")
            tab.page.wait_for_timeout(800)
            frames = drag(
                tab,
                60,
                min(
                    tab.traces()["class 1" if "class 1" in tab.traces() else "class +1"],
                    key=np.linalg.norm,
                ),
            )
            medians[step.view], slowest[step.view] = np.percentile(frames, [50, 95]).tolist()
            tab.context.close()
    heading("A drag on each lesson's step, in ms", "Step", "Median", "95th percentile", "Speed-up")
    for slug, median in medians.items():
        row(slug, median, slowest[slug], times(baseline / median))


def animations(browser, url):
    heading("Playing an animation", "Step", "Points", "Pictures a second")
    for query in ("step=parabola", "step=lift", "step=lift&data=rings&n=1000&C=10"):
        tab = timed_tab(browser, url).open(f"kernels?{query}")
        tab.page.wait_for_timeout(800)
        tab.page.get_by_role("button", name="Play", exact=True).click()
        first, started = tab.frame, time.perf_counter()
        tab.settle()
        row(query, len(tab.scene.t), (tab.frame - first) / (time.perf_counter() - started))
        tab.context.close()


def controls(tab):
    """The time of each button and slider of the step on screen, to its first new picture."""
    panel = tab.canvas.locator(".stage")
    for slider in panel.locator("input[type=range]:visible").all():
        if slider.get_attribute("max") != "0":
            yield slider.get_attribute("aria-label"), float(np.median(scrub(tab, slider, 5)))
    for label in panel.locator("button:visible:enabled:not(.term, .film *)").all_inner_texts():
        button = panel.get_by_role("button", name=label, exact=True)
        if (
            not label.startswith(("Play", "Exercise:"))
            and button.count() == 1
            and button.is_enabled()
        ):
            before = tab.state["scene"]
            yield label, button.evaluate("b => timing.press(b)")
            undo = tab.canvas.get_by_role("button", name="Undo")
            if tab.settle().state["scene"] != before and undo.is_enabled():
                tab.press("Undo")


def every_control(browser, url, baselines):
    heading(
        "Every control on every page, in ms",
        "Scene",
        "Controls",
        "Median",
        "Ordinary app",
        "Slower than that",
    )
    for scene, query, baseline in (
        ("default", "", baselines[100]),
        ("1,000 points", "?data=blobs&n=1000&C=1", baselines[1000]),
    ):
        measured = {}
        for chapter in COURSE:
            tab = timed_tab(browser, url).open(chapter.path + query)
            for step in tab.canvas.locator(".steps button").all() or [None]:
                place = step.inner_text() if step else chapter.title
                if step:
                    measured[f"{place}: opening"] = step.evaluate("b => timing.press(b)")
                tab.settle().page.wait_for_timeout(500)
                measured |= {f"{place}: {name}": ms for name, ms in controls(tab)}
            tab.context.close()
        slower = [f"{name} ({ms:.0f})" for name, ms in measured.items() if ms >= baseline]
        row(
            scene,
            len(measured),
            float(np.median(list(measured.values()))),
            baseline,
            "; ".join(slower) or "none",
        )


def main():
    parts = sys.argv[1:] or ["playground", "comparison", "lessons", "controls"]
    with Server() as ours, ordinary_app() as ordinary, chromium() as browser:
        baselines = {size: ordinary_edit(browser, ordinary.url, size) for size in SIZES}
        if "playground" in parts:
            playground(browser, ours.url, baselines)
        if "comparison" in parts:
            comparison(browser, ours.url)
        if "lessons" in parts:
            lesson_drags(browser, ours.url, baselines[100])
            animations(browser, ours.url)
        if "controls" in parts:
            every_control(browser, ours.url, baselines)


if __name__ == "__main__":
    main()
