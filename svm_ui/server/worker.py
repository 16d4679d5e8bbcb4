"""A process that draws pictures for the server. It ends when the server's pipe to it closes."""

import itertools
import logging
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import msgspec

from svm_core import BadData, compare
from svm_core.numerics.budget import checkpoint, quiet_arithmetic
from svm_ui.course import STEPS
from svm_ui.drawing import memory
from svm_ui.drawing.board import Answer, Keep
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.render import render
from svm_ui.drawing.solving import SECONDS, Starts, no_starts
from svm_ui.server import wire
from svm_ui.server.turns import Job, Superseded, Turns
from svm_ui.server.upkeep import settle_in
from svm_ui.state.messages import Question
from svm_ui.state.patches import OPENING
from svm_ui.state.scene import Scene

NOTE_SECONDS = 0.5
MAX_THREADS = 400  # more than there are connections

_log = logging.getLogger(__name__)


def parsed(text: str) -> Question | None:
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(text, type=Question)
    return None


def answer(question: Question, starts: Starts) -> str:
    """The reply to one request: its picture, or the reason that there is none."""
    try:
        return dumps(render(STEPS[question.view], question, starts).reply(question))
    except Superseded:
        raise
    except BadData as error:
        return dumps({"id": question.id, "error": str(error)})
    except Exception:
        _log.exception("A picture could not be drawn")
        return dumps({"id": question.id, "error": "This could not be drawn. Undo the last change."})


class Line:
    """The pipe to the server, and through it to the board."""

    def __init__(self) -> None:
        self._out = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # whatever a library prints must stay out of the pipe
        self._lock = threading.Lock()
        self._tickets = itertools.count()
        self.asked: dict[int, Answer] = {}

    def send(self, message: wire.Message) -> None:
        with self._lock, suppress(OSError):  # the server has gone, and we are about to
            self._out.write(message.framed())
            self._out.flush()

    def ask(self, key: bytes, visitor: str, claims: bool) -> Answer:
        ticket = next(self._tickets)
        self.asked[ticket] = answer = Answer()
        self.send(wire.Ask(ticket, key, visitor, claims))
        return answer

    def finish(self, key: bytes, result: bytes | None, keep: Keep) -> None:
        self.send(wire.Finish(key, result, keep))


class Worker:
    def __init__(self, line: Line) -> None:
        self.line, self.turns = line, Turns()
        self.threads = ThreadPoolExecutor(MAX_THREADS)
        self.jobs: dict[int, Job] = {}
        self.starts: dict[str, Starts] = {}

    def hear(self, message: wire.Message) -> None:
        match message:
            case wire.Draw():
                self._begin(message)
            case wire.Cancel(number) if job := self.jobs.get(number):
                job.stop()
            case wire.Forget(visitor):
                self.starts.pop(visitor, None)
            case wire.Told(ticket, result):
                self.line.asked.pop(ticket).set_result(result)

    def _begin(self, order: wire.Draw) -> None:
        question = parsed(order.question)
        if question is None or question.view not in STEPS:
            reply = dumps({"id": question and question.id, "error": "The request is malformed."})
            self.line.send(wire.Drawn(order.job, reply, None))
            return
        xs = question.scene.get("x")
        points = len(xs) if isinstance(xs, list) else 0
        self.jobs[order.job] = job = Job(question.pace, points, order.last_seconds)
        self.starts.setdefault(order.visitor, no_starts())
        self.threads.submit(self._draw, order, question, job)

    def _draw(self, order: wire.Draw, question: Question, job: Job) -> None:
        started = time.thread_time()
        checkpoint.set(partial(self.turns.checkpoint, job))
        memory.waiting.set(partial(self.turns.aside, job))
        memory.visitor.set(order.visitor)
        starts = no_starts()  # a copy, as this visitor's last job may not have stopped yet
        with suppress(Superseded), self.turns.taking(job):
            starts.update(self.starts.get(order.visitor, {}))
            reply = answer(question, starts)
            if order.visitor in self.starts:
                self.starts[order.visitor] = starts
            seconds = time.thread_time() - started if job.is_change else None
            self.line.send(wire.Drawn(order.job, reply, seconds))
        del self.jobs[order.job]

    def keep_telling(self) -> None:
        """Send a note about each change whose picture is taking long."""
        while True:
            earlier = self.jobs.copy()
            time.sleep(NOTE_SECONDS)
            for number, job in earlier.items():
                if job.is_change and number in self.jobs:
                    self.line.send(wire.Note(number, _progress(self.turns.time_in_turn(job))))


def _progress(seconds: float | None) -> str:
    """A reply with the id 0, which no question has."""
    if seconds is None:
        return dumps({"id": 0, "doing": "Waiting for the server, which is busy…", "share": 0})
    so_far = f" {seconds:.0f} s of at most {SECONDS:g}" * (0.5 < seconds < SECONDS)
    return dumps({"id": 0, "doing": "Solving…" + so_far, "share": min(seconds / SECONDS, 1)})


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to act on
    memory.board = line = Line()
    worker, scene, read = Worker(line), Scene.from_json(OPENING), sys.stdin.buffer.read
    with quiet_arithmetic():
        compare(scene.X, scene.t, scene.kernel)  # pay for the first solve before anyone waits on it
        settle_in()
        threading.Thread(target=worker.keep_telling, daemon=True).start()
        line.send(wire.Ready())
        while (size := int.from_bytes(read(wire.HEADER))) and len(body := read(size)) == size:
            worker.hear(wire.to_worker.decode(body))
        os._exit(0)  # without waiting for any solve


if __name__ == "__main__":
    main()
