"""The socket that answers a scene with its picture, without waiting for a rerun of the page."""

import asyncio
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import get_args

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

import svm_ui.views  # noqa: F401  (registers the views)
from svm_core import BadData
from svm_core.numerics.budget import checkpoint
from svm_ui.drawing.payload import dumps, payload
from svm_ui.drawing.picture import Pace, Picture
from svm_ui.drawing.render import VIEWS, render
from svm_ui.drawing.solving import Solver
from svm_ui.state.knobs import Knobs
from svm_ui.state.scene import Scene

MAX_MESSAGE = 1_000_000  # characters
MAX_CONNECTIONS = 300
CHARACTERS_PER_SECOND = 20e6  # the pace at which one connection is read
TURN_SECONDS = 0.04
TOO_BIG, TRY_LATER, UNSUPPORTED = 1009, 1013, 1003

_workers = ThreadPoolExecutor(16, "picture")
_log = logging.getLogger(__name__)


class Superseded(Exception):
    """A newer request has made this one pointless."""


def answer(text: str, solver: Solver) -> str:
    """The reply to one request: its picture, or the reason that there is none."""
    number = None
    try:
        request = orjson.loads(text)
        number = int(request["id"])
        draw, pace, knobs = VIEWS[request["view"]], request["pace"], dict(request["knobs"])
        if pace not in get_args(Pace):
            raise ValueError
        picture = Picture(Scene.from_json(request["scene"]), Knobs(knobs), solver, pace)
    except (ValueError, KeyError, TypeError) as error:
        reason = str(error) if isinstance(error, BadData) else "The request is malformed."
        return dumps({"id": number, "error": reason})
    try:
        return dumps({"id": number, "picture": payload(render(draw, picture))})
    except Superseded:
        return ""
    except Exception:
        _log.exception("A picture could not be drawn")
        return dumps({"id": number, "error": "This could not be drawn. Undo the last change."})


class Live:
    """Requests take turns, as threads that share the interpreter only slow each other down. One
    that overruns its turn carries on beside the others, so a huge scene holds nobody up."""

    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.connections = 0

    async def serve(self, socket: WebSocket) -> None:
        if self.connections >= MAX_CONNECTIONS:
            await socket.close(TRY_LATER)
            return
        self.connections += 1
        newest: asyncio.Queue[str] = asyncio.Queue(1)
        outdated = threading.Event()
        replying = asyncio.create_task(self._reply(socket, newest, outdated))
        try:
            await socket.accept()
            while (message := await socket.receive())["type"] == "websocket.receive":
                text = message.get("text")
                if text is None or len(text) > MAX_MESSAGE:
                    await socket.close(UNSUPPORTED if text is None else TOO_BIG)
                    break
                if newest.full():
                    newest.get_nowait()
                newest.put_nowait(text)
                outdated.set()
                await asyncio.sleep(0.004 + len(text) / CHARACTERS_PER_SECOND)
        finally:
            self.connections -= 1
            outdated.set()
            replying.cancel()

    async def _reply(
        self, socket: WebSocket, newest: asyncio.Queue[str], outdated: threading.Event
    ) -> None:
        solver = Solver()

        def stop_if_outdated() -> None:
            if outdated.is_set():
                raise Superseded

        def work(text: str) -> str:
            checkpoint.set(stop_if_outdated)
            return answer(text, solver)

        with suppress(WebSocketDisconnect, RuntimeError):  # the visitor has gone
            while True:
                text = await newest.get()
                outdated.clear()
                async with self.turn:
                    job = asyncio.get_running_loop().run_in_executor(_workers, work, text)
                    await asyncio.wait([job], timeout=TURN_SECONDS)
                if reply := await job:
                    await socket.send_text(reply)
