"""A class on one machine: visitors who speak the app's two protocols, and one real browser.

One in six drags without pause, and the rest edit once a second. Half are on lesson pages. The
others are on the playground, and ask for cvxpy's check at each pause.
"""

import argparse
import asyncio
import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager

import numpy as np
import orjson
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.browser import MOONS, timed_tab
from benchmarks.report import heading, row
from svm_ui.drawing.payload import dumps
from svm_ui.server.live import MAX_CONNECTIONS
from svm_ui.state.patches import OPENING, dataset_patch
from tests.browser.driver import chromium
from tests.server import Server
from tests.support import ROOT

EARLIER = "8115fd5"  # the release to compare with, by its own copy of this benchmark
PAGES = ["", "support-vectors", "", "duality"]
WARM_UP, FRAME, PAUSE = 10, 1 / 60, 0.6


class Visitor:
    def __init__(self, number, host, results):
        self.number, self.host, self.results = number, host, results
        self.link = PAGES[number % len(PAGES)], ""
        self.random = np.random.default_rng(number)
        self.scene = OPENING | dataset_patch("moons", 100, 0.3, number) | {"hard": False}
        self.revision, self.data, self.first_run = 0, None, asyncio.Event()

    async def open(self, page):
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = self.link
        await page.send(message.SerializeToString())
        await self.first_run.wait()

    async def listen(self, page):
        async for frame in page:
            message = ForwardMsg.FromString(frame)
            element = message.delta.new_element
            if element.HasField("exception"):
                self.results["errors"].append(element.exception.message)
            if element.HasField("bidi_component"):
                self.data = orjson.loads(orjson.loads(element.bidi_component.json))
            if message.HasField("script_finished") and message.script_finished == 0:
                self.first_run.set()

    @property
    def dragging(self):
        return self.number % 24 in (0, 7, 14, 21)  # one on each of the pages

    def record(self, kind, since):
        if since and since > self.results["counting from"]:
            self.results[kind].append(1000 * (time.monotonic() - since))

    async def edit(self, live, pace, since):
        scene = self.scene
        self.revision += 1
        point, reach = (0, 0.03) if self.dragging else (int(self.random.integers(100)), 0.3)
        for axis in "xy":
            scene[axis][point] = round(
                float(np.clip(scene[axis][point] + self.random.normal(0, reach), -3, 3)), 2
            )
        page = self.data["page"]
        request = {"id": self.revision, "view": f"{page['name']}/{page['main']}", "pace": pace}
        request["scene"] = scene
        await live.send(dumps(request))
        while (reply := orjson.loads(await live.recv()))["id"] != self.revision:
            if "picture" in reply:
                self.record("Checks by cvxpy, finished", since)
        self.record("Drag frames" if self.dragging else "Edits", since)
        drawn = [
            x for trace in reply["picture"]["plot"]["data"] if "meta" in trace for x in trace["x"]
        ]
        if sorted(drawn) != sorted(scene["x"]):
            self.results["errors"].append("a picture of other points")
        if reply["idleWork"] and not self.dragging:
            await asyncio.sleep(since + PAUSE - time.monotonic())
            await live.send(dumps(request | {"id": 0, "pace": "idle"}))
            self.record("Checks by cvxpy, asked for", since)

    @asynccontextmanager
    async def arrived(self):
        """The live socket, once the page has run."""
        options = {"origin": f"http://{self.host}", "proxy": None, "compression": None}
        options |= {"max_size": None, "open_timeout": 60}
        async with (
            connect(
                f"ws://{self.host}/_stcore/stream", subprotocols=["streamlit"], **options
            ) as page,
            connect(f"ws://{self.host}/lab/live", **options) as live,
        ):
            listening = asyncio.create_task(self.listen(page))
            await self.open(page)
            yield live
            if listening.done():
                self.results["errors"].append(repr(listening.exception()))
            listening.cancel()

    async def visit(self, until):
        await asyncio.sleep(self.random.uniform(0, WARM_UP / 2))
        async with self.arrived() as live:
            due = time.monotonic()
            while due < until:
                await self.edit(live, "moving" if self.dragging else "settled", due)
                due = max(due + FRAME, time.monotonic()) if self.dragging else due + 1
                await asyncio.sleep(due - time.monotonic())


def simulate(host, seconds, visitors):
    results = defaultdict(list, {"counting from": time.monotonic() + WARM_UP})

    async def everyone():
        visits = (
            Visitor(n, host, results).visit(results["counting from"] + seconds)
            for n in range(visitors - 1)
        )
        ends = await asyncio.wait_for(asyncio.gather(*visits, return_exceptions=True), seconds + 90)
        results["errors"] += [repr(end) for end in ends if end]

    asyncio.run(everyone())
    return dict(results)


def megabytes(process):
    """What the server and its workers hold, with shared libraries counted once where known."""
    sizes = (each.memory_full_info() for each in (process, *process.children()))
    return sum(getattr(size, "pss", size.rss) for size in sizes) / 2**20


def earlier_release(seconds):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", EARLIER], cwd=ROOT, capture_output=True)
        if archive.returncode:
            print("\nThe earlier release is not in this copy's history.")
            return
        subprocess.run(["tar", "-xC", folder], input=archive.stdout, check=True)
        print(f"\nCommit {EARLIER}:", flush=True)
        subprocess.run([sys.executable, "-m", "benchmarks.classroom", str(seconds)], cwd=folder)


def a_class(visitors, seconds):
    with Server() as server, multiprocessing.Pool(1) as pool, chromium() as browser:
        tab, process = (
            timed_tab(browser, server.url).open(f"{MOONS}100"),
            psutil.Process(server.process.pid),
        )
        simulated = pool.apply_async(simulate, (f"127.0.0.1:{server.port}", seconds, visitors))
        time.sleep(WARM_UP)
        real, memory, place = [], [], tab.pixel(tab.scene.points[0])
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            tab.page.evaluate("timing.arm()")
            tab.mouse.click(*place)
            real.append(tab.page.evaluate("measured"))
            memory.append(megabytes(process))
            time.sleep(1)
        results = simulated.get(120) | {"Clicks in the real browser": real}
        errors = results["errors"] + tab.errors + ["a traceback"] * ("Traceback" in server.output())
    heading(
        f"A class of {visitors}, for {seconds} s, in ms",
        "What",
        "Count",
        "Median",
        "95th percentile",
    )
    for kind in (
        "Edits",
        "Drag frames",
        "Clicks in the real browser",
    ):
        row(kind, len(results[kind]), *np.percentile(results[kind], [50, 95]).tolist())
    print(
        "\nThe server's memory in MB, by tenths of the run:",
        *(round(np.mean(part)) for part in np.array_split(memory, 10)),
    )
    asked, finished = (
        len(results.get(f"Checks by cvxpy, {k}", [])) for k in ("asked for", "finished")
    )
    print(f"Checks by cvxpy that finished before the next edit: {finished:,} of {asked:,}")
    print("Errors:", len(errors), *set(errors))
    return errors


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "seconds", type=int, nargs="?", default=60, help="for each class, up to 600"
    )
    parser.add_argument("--visitors", type=int, nargs="+", default=[60, 120])
    parser.add_argument("--alone", action="store_true", help="leave out the earlier release")
    options = parser.parse_args()
    seconds = min(options.seconds, 600)
    if not options.alone:
        earlier_release(seconds)
    errors = [a_class(min(visitors, MAX_CONNECTIONS), seconds) for visitors in options.visitors]
    sys.exit(any(errors))


if __name__ == "__main__":
    main()
