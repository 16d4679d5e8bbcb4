"""Make the README's recording and screenshots from the real app: `make recording`."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from tests.browser.driver import Tab, chromium
from tests.browser.test_room import ask, press
from tests.phones import phones_in
from tests.server import Server

HERE = Path(__file__).parent
POINTER = """
const dot = document.createElement("div");
dot.style.cssText = `position: fixed; z-index: 99999999; width: 34px; height: 34px; margin: -17px;
    border-radius: 50%; background: #8a3fc455; pointer-events: none`;
document.body.append(dot);
addEventListener("pointermove", ({clientX, clientY}) =>
    Object.assign(dot.style, {left: clientX + "px", top: clientY + "px"}), true);
"""


def drag(tab):
    tab.open("?data=moons&n=60&sigma=0.9&C=30").page.evaluate(POINTER)
    start = min(tab.traces()["support vectors"], key=lambda point: np.hypot(*(point - (0.8, -0.5))))
    tab.mouse.move(*tab.pixel(start))
    tab.mouse.down()
    for angle in np.linspace(0, 2 * np.pi, 44)[1:]:
        tab.mouse.move(
            *tab.pixel(start + np.array([0.9 * np.sin(angle), 0.8 * np.cos(angle) - 0.8]))
        )
        tab.page.wait_for_timeout(60)
        yield (
            Image.open(io.BytesIO(tab.page.screenshot()))
            .convert("RGB")
            .resize((960, 540), Image.LANCZOS)
        )
    tab.mouse.up()


def room(tab):
    """Forty simulated phones each draw a line that roughly separates the classes."""
    address = ask(tab.open("?present=1"), "Draw the best line")
    random = np.random.default_rng(0)
    for phone in phones_in(tab.url, address.rpartition("/")[2], 40):
        phone.answer(ends=[[random.normal(-0.6, 0.6), 2], [random.normal(0.9, 0.4), -2]])
    press(tab, "Close and show the answers")
    press(tab, "Reveal the solution")
    tab.page.wait_for_timeout(2000)
    tab.page.screenshot(path=HERE / "room.png")


with Server() as server, chromium() as browser:
    frames = list(drag(Tab(browser, server.url)))
    # One palette for all the frames keeps the file small.
    strip = Image.fromarray(np.vstack(frames)).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=200)
    first, *rest = (strip.crop((0, top, 960, top + 540)) for top in range(0, strip.height, 540))
    first.save(HERE / "drag.gif", save_all=True, append_images=rest, duration=70, loop=0)
    tab = Tab(browser, server.url).open("kernels?step=lift")
    tab.press("It would grow").canvas.get_by_role("slider", name="animation").fill("3")
    tab.page.wait_for_timeout(2000)
    tab.page.screenshot(path=HERE / "lesson.png")
    room(Tab(browser, server.url))
