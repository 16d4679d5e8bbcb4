"""A first visit, a long solve, a full server, and stopping it."""

import signal
import socket
import sys
import time
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import Request

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from svm_ui.drawing.payload import dumps
from svm_ui.state.patches import OPENING, dataset_patch
from tests.browser.driver import CANVAS
from tests.server import DIRECT, Server

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and file limits")
HUGE = "?data=moons&n=10000&noise=0.3&kernel=gaussian&sigma=0.1&C="
INK = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
    .data.filter((value, n) => n % 4 === 3 && value).length"""


def without_plotly(tab, path=""):
    """The tab at its first picture, and the requests for plotly, which are held back."""
    held = []
    tab.page.route("**/plotly.js", lambda route: held.append(route))
    tab.page.goto(tab.url + path)
    tab.page.wait_for_selector(f"{CANVAS}[data-state=painted]")
    while not held:
        tab.page.wait_for_timeout(20)
    return held


def test_the_first_picture_needs_no_plotly_and_few_bytes(tab):
    held = without_plotly(tab)
    sizes = "performance.getEntriesByType('resource').map((each) => each.transferSize)"
    assert 500_000 < sum(tab.page.evaluate(sizes)) < 1_700_000  # with the fonts that follow it
    assert min(tab.canvas.locator(f".plot .{n}").evaluate(INK) for n in ("axes", "overlay")) > 5000
    with tab.page.expect_request("**/plotly.js"):
        held[0].abort()  # a line that fails once is tried again
    tab.canvas.locator(".plot").click(position={"x": 300, "y": 400})
    expect(tab.canvas.locator("#svm-summary")).to_contain_text("31 points")
    held[1].continue_()
    assert sum(len(tab.settle().traces()[f"class {t}"]) for t in ("+1", "−1")) == 31
    expect(tab.canvas.locator(".plot .axes")).to_be_hidden()


def test_a_chart_is_drawn_when_plotly_comes(tab):
    held = without_plotly(tab, "soft-margin?step=along-c")
    expect(tab.canvas.get_by_role("progressbar")).to_be_visible()
    held[0].continue_()
    expect(tab.settle().canvas.locator(".chart .scatterlayer .trace").first).to_be_attached()
    expect(tab.canvas.get_by_role("progressbar")).to_be_hidden()


def test_a_long_solve_shows_its_progress_from_a_link_and_after_a_change(tab):
    badge, progress = tab.canvas.locator(".badge"), "s of at most 10"
    tab.page.goto(f"{tab.url}{HUGE}997")
    expect(badge).to_contain_text(progress, timeout=15_000)
    expect(badge).to_be_visible()
    tab.open("?data=moons&n=10000&noise=0.3&kernel=gaussian&sigma=1&C=996")
    tab.canvas.get_by_role("textbox", name="σ").fill("0.1")
    tab.keyboard.press("Enter")
    expect(badge).to_contain_text(progress, timeout=15_000)
    expect(tab.press("Linear").canvas.locator(".badge")).to_be_hidden()


def limited(soft, hard):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def live(server, **options):
    host = f"127.0.0.1:{server.port}"
    return connect(f"ws://{host}/lab/live", origin=f"http://{host}", proxy=None, **options)


def page(server):
    with DIRECT.open(Request(server.url, headers={"Accept": "text/html"})) as response:
        return response.status


@on_unix
def test_the_limit_on_files_is_raised_and_past_it_newcomers_are_told():
    with Server(prepare=limited(60, 160)) as server:
        with ExitStack() as stack:
            sockets = [stack.enter_context(live(server)) for _ in range(65)]
            assert page(server) == 200
            with pytest.raises(InvalidStatus):
                sockets += [stack.enter_context(live(server)) for _ in range(95)]
            with pytest.raises(HTTPError, match="503") as refusal:
                page(server)
            assert "SVM Lab is full" in refusal.value.read().decode()
            sockets[0].send(dumps({"id": 1, "view": "playground/playground", "scene": OPENING}))
            assert "picture" in sockets[0].recv(20)
        time.sleep(0.3)
        assert page(server) == 200
        assert "Traceback" not in server.output()


@on_unix
def test_ctrl_c_stops_everything_though_a_visitor_has_stopped_reading():
    scene = dataset_patch("overlap", 10_000)
    with Server() as server, socket.socket() as line:
        workers = psutil.Process(server.process.pid).children()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.connect(("127.0.0.1", server.port))
        with live(server, sock=line, max_queue=1, max_size=None, close_timeout=0) as deaf:
            for number in range(1, 25):
                deaf.send(dumps({"id": number, "view": "playground/playground", "scene": scene}))
                time.sleep(0.1)
            server.process.send_signal(signal.SIGINT)
            server.process.wait(15)
        _, alive = psutil.wait_procs(workers, 5)
        assert len(workers) == 2
        assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)
        assert "Traceback" not in server.output()
