"""Sixty visitors open something heavy at one moment, while one more makes light edits."""

import asyncio
import multiprocessing
import sys
import time
from collections import defaultdict

import numpy as np
import orjson
import psutil
from websockets.sync.client import connect

from benchmarks.classroom import Visitor, megabytes
from benchmarks.report import heading, row
from svm_ui.drawing.markup import Kind
from svm_ui.drawing.payload import dumps
from svm_ui.server.upkeep import TRIM_SECONDS
from svm_ui.state.patches import OPENING, dataset_patch
from tests.server import Server

CROWD, MAX_SECONDS = 60, 120
MOONS = "data=moons&n=3000&noise=0.3&kernel=gaussian&C=1"
SCENES = {  # a page and its query, in which {} stands for the visitor's own number
    "3,000 moons, σ = 0.2": ("", MOONS + "&sigma=0.2"),
    "… each with other points": ("", MOONS + "&sigma=0.2&seed={}"),
    "… and σ = 0.05": ("", MOONS + "&sigma=0.05&seed={}"),
    "The small multiples": ("kernels", "step=stiff-to-memorising&data=moons&C=10"),
    "… each with other points ": ("kernels", "step=stiff-to-memorising&data=moons&C=10&seed={}"),
    "The cross-validation map": ("soft-margin", "step=choosing&data=moons&C=1"),
    "… each with other points  ": ("soft-margin", "step=choosing&data=moons&C=1&seed={}"),
}


async def finished_picture(number, host, page, query, results):
    started, visitor = time.monotonic(), Visitor(number, host, results)
    visitor.link = page, query.format(number + 1)
    async with visitor.arrived() as live:
        patch, chapter = visitor.data["orders"][0]["patch"], visitor.data["page"]
        view = f"{chapter['name']}/{patch['step'] or chapter['main']}"
        request = {"id": 1, "view": view, "scene": OPENING | patch["scene"]}
        while True:
            await live.send(dumps(request))
            while (reply := orjson.loads(await live.recv()))["id"] == 0:
                pass
            results["errors"] += [
                n["title"] for n in reply["picture"]["notices"] if n["kind"] == Kind.DEAD_END
            ]
            if reply["progress"] is None:
                return time.monotonic() - started
            request["pace"] = "follow-up"


def crowd(host, link, size):
    results = defaultdict(list)

    async def everyone():
        visits = (finished_picture(number, host, *link, results) for number in range(size))
        return await asyncio.wait_for(asyncio.gather(*visits), MAX_SECONDS)

    return asyncio.run(everyone()), results["errors"]


def light_edits(host, is_over):
    scene, times = OPENING | dataset_patch("moons", 100, 0.3) | {"hard": False}, []
    with connect(f"ws://{host}/lab/live", origin=f"http://{host}", proxy=None) as live:
        while len(times) < 20 or not is_over():
            scene["x"][0], started = np.sin(time.time()), time.perf_counter()
            live.send(dumps({"id": 1, "view": "playground/playground", "scene": scene}))
            while orjson.loads(live.recv(MAX_SECONDS))["id"] == 0:
                pass
            times.append(1000 * (time.perf_counter() - started))
            time.sleep(0.05)
    return np.percentile(times, [50, 95, 100]).tolist()


def main():
    heading(
        "Sixty at once",
        *("They open", "Half have it, in s", "All have it", "Light edits: median, in ms"),
        *("95th percentile", "Slowest", "MB afterwards"),
    )
    with Server() as server, multiprocessing.Pool(1) as pool:
        host, process = f"127.0.0.1:{server.port}", psutil.Process(server.process.pid)
        pool.apply(crowd, (host, ("", "data=blobs"), 1))  # Streamlit's first run is slow
        row("Nothing", "–", "–", *light_edits(host, lambda: True), megabytes(process))
        errors = []
        for title, link in SCENES.items():
            arriving = pool.apply_async(crowd, (host, link, CROWD))
            edits = light_edits(host, arriving.ready)
            seconds, faults = arriving.get()
            time.sleep(TRIM_SECONDS + 1)
            row(title.strip(), float(np.median(seconds)), max(seconds), *edits, megabytes(process))
            errors += faults
        errors += ["a traceback"] * ("Traceback" in server.output())
    print("Errors:", len(errors), *set(errors))
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
