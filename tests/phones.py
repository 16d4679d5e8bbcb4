"""The two sides of a room, without a browser. Benchmarks use these too."""

import json
import secrets
import urllib.error
import urllib.request
from urllib.parse import urlencode

from svm_ui.drawing.payload import dumps
from tests.server import DIRECT


class Caller:
    def __init__(self, url, code=0):
        self.url, self.code, self.token, self.heard = url, code, secrets.token_hex(16), ""

    def call(self, action, body=None, **query):
        """The reply, with its status. All that it has ever been sent is kept in `heard`."""
        address = f"{self.url}room/{self.code}/{action}?{urlencode({'home': self.url} | query)}"
        data = body if body is None or isinstance(body, bytes) else dumps(body).encode()
        request = urllib.request.Request(address, data, {"X-Room-Token": self.token})
        try:
            response = DIRECT.open(request, timeout=60)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            if response.status == 307:
                self.code = response.headers["Location"].split("/")[1]
                return self.call(action, body, **query)
            text = response.read().decode()
        self.heard += text
        return json.loads(text) | {"status": response.status}


class Lecturer(Caller):
    def __init__(self, url):
        super().__init__(url)
        self.code = self.call("open", {})["code"]

    def ask(self, kind, scene, view="playground/playground", **form):
        reply = self.call("ask", {"kind": kind, "screen": {"view": view, "scene": scene}, **form})
        self.poll = reply.get("shown", {}).get("id")
        return reply

    def move(self, phase, **more):
        return self.call("move", {"poll": self.poll, "phase": phase, **more})


class Phone(Caller):
    def look(self):
        reply = self.call("phone")
        self.poll = (reply.get("shown") or {}).get("id")
        return reply

    def answer(self, **answer):
        return self.call("answer", {"poll": self.poll, "answer": answer})


def phones_in(url, code, count):
    phones = [Phone(url, code) for _ in range(count)]
    for phone in phones:
        phone.look()
    return phones
