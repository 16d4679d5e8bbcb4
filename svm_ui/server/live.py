"""The socket that answers a scene with its picture, without waiting for a rerun of the page."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from svm_core import BadData
from svm_core.numerics.budget import checkpoint
from svm_ui.course import STEPS
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.render import render
from svm_ui.drawing.solving import Starts, no_starts
from svm_ui.state.messages import Question

MAX_MESSAGE = 1_000_000  # characters
MAX_CONNECTIONS = 300
CHARACTERS_PER_SECOND = 20e6  # the pace at which one connection is read
TURN_SECONDS = 0.04
TOO_BIG, TRY_LATER, UNSUPPORTED = 1009, 1013, 1003

_workers = ThreadPoolExecutor(16, "picture")
_idle_worker = ThreadPoolExecutor(1, "idle")
_log = logging.getLogger(__name__)


class Superseded(Exception):
    """A newer request has made this one pointless."""


@dataclass
class Request:
    question: Question | None  # None if it could not be read
    outdated: threading.Event = field(default_factory=threading.Event)

    def stop_if_outdated(self) -> None:
        if self.outdated.is_set():
            raise Superseded


def parsed(text: str) -> Question | None:
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(text, type=Question)
    return None


def answer(question: Question | None, starts: Starts, check: Callable[[], None]) -> str:
    """The reply to one request: its picture, or the reason that there is none."""
    if question is None or question.view not in STEPS:
        return dumps({"id": question and question.id, "error": "The request is malformed."})
    try:
        checkpoint.set(check)
        if question.pace == "idle":
            check()
        return dumps(render(STEPS[question.view], question, starts).reply(question))
    except Superseded:
        return ""
    except BadData as error:
        return dumps({"id": question.id, "error": str(error)})
    except Exception:
        _log.exception("A picture could not be drawn")
        return dumps({"id": question.id, "error": "This could not be drawn. Undo the last change."})


class Live:
    """Requests take turns, as threads that share the interpreter only slow each other down. One
    that overruns its turn carries on beside the others, so a huge scene holds nobody up. Idle work
    takes no turn: it runs one job at a time, and pauses while any other request is unanswered."""

    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.connections = 0
        self.unanswered = 0
        self.quiet = threading.Event()
        self.quiet.set()

    async def serve(self, socket: WebSocket) -> None:
        if self.connections >= MAX_CONNECTIONS:
            await socket.close(TRY_LATER)
            return
        self.connections += 1
        newest: asyncio.Queue[Request] = asyncio.Queue(1)
        request = Request(None)
        replying = asyncio.create_task(self._reply_in_turn(socket, newest))
        idling: asyncio.Task[None] | None = None
        try:
            await socket.accept()
            while (message := await socket.receive())["type"] == "websocket.receive":
                text = message.get("text")
                if text is None or len(text) > MAX_MESSAGE:
                    await socket.close(UNSUPPORTED if text is None else TOO_BIG)
                    break
                request.outdated.set()
                if idling:
                    idling.cancel()
                if newest.full():
                    newest.get_nowait()
                request = Request(parsed(text))
                if request.question and request.question.pace == "idle":
                    idling = asyncio.create_task(self._reply_when_quiet(socket, request))
                else:
                    newest.put_nowait(request)
                await asyncio.sleep(0.004 + len(text) / CHARACTERS_PER_SECOND)
        finally:
            self.connections -= 1
            request.outdated.set()
            replying.cancel()
            if idling:
                idling.cancel()

    async def _reply_in_turn(self, socket: WebSocket, newest: asyncio.Queue[Request]) -> None:
        starts = no_starts()
        while True:
            request = await newest.get()
            with self._busy():
                async with self.turn:
                    job = asyncio.get_running_loop().run_in_executor(
                        _workers, answer, request.question, starts, request.stop_if_outdated
                    )
                    await asyncio.wait([job], timeout=TURN_SECONDS)
                reply = await job
            await _send(socket, reply)

    async def _reply_when_quiet(self, socket: WebSocket, request: Request) -> None:
        def give_way() -> None:
            while not self.quiet.wait(TURN_SECONDS):
                request.stop_if_outdated()
            request.stop_if_outdated()

        reply = await asyncio.get_running_loop().run_in_executor(
            _idle_worker, answer, request.question, no_starts(), give_way
        )
        await _send(socket, reply)

    @contextmanager
    def _busy(self) -> Iterator[None]:
        self.unanswered += 1
        self.quiet.clear()
        try:
            yield
        finally:
            self.unanswered -= 1
            if self.unanswered == 0:
                self.quiet.set()


async def _send(socket: WebSocket, reply: str) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the visitor has gone
        if reply:
            await socket.send_text(reply)
