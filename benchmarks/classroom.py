"""A class on one machine: 59 visitors speaking the app's two protocols, and one real browser.

Ten drag without pause, and the rest edit once a second. Half are on lesson pages. The others are
on the playground, and ask for cvxpy's check at each pause.
Give the length in seconds, up to 600.
"""

import asyncio
import multiprocessing
import sys
import time
from collections import defaultdict

import numpy as np
import orjson
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.browser import MOONS, timed_tab
from benchmarks.report import heading, row
from svm_ui.drawing.payload import dumps
from svm_ui.state.scene import OPENING, dataset_patch
from tests.browser.driver import Server, chromium

VISITORS, DRAGGING = 59, 10
PAGES = ["", "support-vectors", "", "duality"]
WARM_UP, FRAME, PAUSE = 10, 1 / 60, 0.6


class Visitor:
    def __init__(self, number, host, results):
        self.number, self.host, self.results = number, host, results
        self.random = np.random.default_rng(number)
        self.scene = OPENING | dataset_patch("moons", 100, 0.3, number) | {"hard": False}
        self.revision, self.data, self.first_run = 0, None, asyncio.Event()

    async def open(self, page):
        message = BackMsg()
        message.rerun_script.page_name = PAGES[self.number % len(PAGES)]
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
        return self.number < DRAGGING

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

    async def visit(self, until):
        await asyncio.sleep(self.random.uniform(0, WARM_UP / 2))
        options = {"origin": f"http://{self.host}", "proxy": None, "compression": None}
        async with (
            connect(
                f"ws://{self.host}/_stcore/stream", subprotocols=["streamlit"], **options
            ) as page,
            connect(f"ws://{self.host}/lab/live", **options) as live,
        ):
            listening = asyncio.create_task(self.listen(page))
            await self.open(page)
            due = time.monotonic()
            while due < until:
                await self.edit(live, "moving" if self.dragging else "settled", due)
                due = max(due + FRAME, time.monotonic()) if self.dragging else due + 1
                await asyncio.sleep(due - time.monotonic())
            if listening.done():
                self.results["errors"].append(repr(listening.exception()))
            listening.cancel()


def simulate(host, seconds):
    results = defaultdict(list, {"counting from": time.monotonic() + WARM_UP})

    async def everyone():
        visits = (
            Visitor(n, host, results).visit(results["counting from"] + seconds)
            for n in range(VISITORS)
        )
        ends = await asyncio.wait_for(asyncio.gather(*visits, return_exceptions=True), seconds + 90)
        results["errors"] += [repr(end) for end in ends if end]

    asyncio.run(everyone())
    return dict(results)


def main():
    seconds = min(int(sys.argv[1]) if sys.argv[1:] else 600, 600)
    with Server() as server, multiprocessing.Pool(1) as pool, chromium() as browser:
        tab, process = (
            timed_tab(browser, server.url).open(f"{MOONS}100"),
            psutil.Process(server.process.pid),
        )
        simulated = pool.apply_async(simulate, (f"127.0.0.1:{server.port}", seconds))
        time.sleep(WARM_UP)
        real, memory, place = [], [], tab.pixel(tab.scene.points[0])
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            tab.page.evaluate("timing.arm()")
            tab.mouse.click(*place)
            real.append(tab.page.evaluate("measured"))
            memory.append(process.memory_info().rss / 2**20)
            time.sleep(1)
        results = simulated.get(120) | {"Clicks in the real browser": real}
        errors = results["errors"] + tab.errors + ["a traceback"] * ("Traceback" in server.output())
    heading(f"A class of 60, for {seconds} s, in ms", "What", "Count", "Median", "95th percentile")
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
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
