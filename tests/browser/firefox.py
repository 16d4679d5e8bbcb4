"""An ordinary Firefox, driven by WebDriver BiDi. Playwright drives only its own build of it."""

import itertools
import json
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.server import free_port, wait_for

# Firefox's own traffic goes to a closed port on loopback.
PROXY = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "http_port": 9, "ssl_port": 9}


class FirefoxTab:
    def __init__(self, socket):
        self.socket, self.numbers, self.errors = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]
        size = {"width": 1366, "height": 768}
        self.send("browsingContext.setViewport", context=self.context, viewport=size)

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(timeout=60))).get("id") != number:
            if reply.get("params", {}).get("type") == "javascript":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def _perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def stroke(self, *pixels, button=0):
        """Press at the first pixel and let go at the last. One pixel makes a click."""
        first, *rest = ({"type": "pointerMove", "x": x, "y": y, "duration": 100} for x, y in pixels)
        down, up = ({"type": kind, "button": button} for kind in ("pointerDown", "pointerUp"))
        self._perform("pointer", [first, down, *rest, up])

    def type(self, keys):
        strokes = itertools.product(keys, ("keyDown", "keyUp"))
        self._perform("key", [{"type": kind, "value": key} for key, kind in strokes])


@contextmanager
def firefox(path, profile):
    (profile / "user.js").write_text(
        "".join(f'user_pref("network.proxy.{k}", {json.dumps(v)});\n' for k, v in PROXY.items())
    )
    port = free_port()
    command = [path, "--headless", "--profile", profile, f"--remote-debugging-port={port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(f"http://127.0.0.1:{port}/")
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()
