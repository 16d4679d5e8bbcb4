"""From an address to the first picture, in a browser that has never been here."""

import numpy as np

from benchmarks.browser import MOONS, ORDINARY, ordinary_app, timed_tab
from benchmarks.report import heading, row
from svm_ui.state.patches import OPENING
from tests.browser.driver import chromium
from tests.phones import Lecturer
from tests.server import Server

LINES = {"4 Mbit/s": (40, 5e5), "loopback": (0, -1)}  # ms of latency, and bytes a second


def visit(browser, address, latency, speed):
    """The time to the picture, the KB that arrived before it, and the time to plotly's drawing."""
    tab, arrivals = timed_tab(browser, address), []
    device = tab.context.new_cdp_session(tab.page)
    device.send("Network.enable")
    speeds = {"downloadThroughput": speed, "uploadThroughput": speed}
    device.send("Network.emulateNetworkConditions", {"offline": False, "latency": latency} | speeds)
    device.on("Network.requestWillBeSent", lambda e: arrivals.append((e["timestamp"], 0)))
    device.on(
        "Network.dataReceived", lambda e: arrivals.append((e["timestamp"], e["encodedDataLength"]))
    )
    tab.page.goto(address, wait_until="commit")
    tab.page.wait_for_function(f"firsts.{'picture' if '/room/' in address else 'plotly'}")
    firsts = tab.page.evaluate("firsts")
    tab.context.close()
    shown = arrivals[0][0] + firsts["picture"] / 1000
    before = sum(size for when, size in arrivals if when <= shown)
    return firsts["picture"], before / 1000, firsts.get("plotly", np.nan)


def main():
    heading("A first visit, in ms", "Line", "Page", "First picture", "KB by then", "Plotly's")
    with Server() as ours, ordinary_app() as ordinary, chromium() as browser:
        lecturer = Lecturer(ours.url)
        lecturer.ask("line", OPENING)
        pages = {
            "The ordinary app": f"{ordinary.url}{ORDINARY}100",
            "The playground": f"{ours.url}{MOONS}100",
            "A lesson": f"{ours.url}support-vectors",
            "The room": f"{ours.url}room/{lecturer.code}",
        }
        for line, limits in LINES.items():
            for page, address in pages.items():
                visits = [visit(browser, address, *limits) for _ in range(3)]
                cells = np.median(visits, axis=0).tolist()
                row(line, page, *("–" if np.isnan(cell) else cell for cell in cells))


if __name__ == "__main__":
    main()
