"""The worker processes: starting them as they are needed, and choosing one for each picture."""

import asyncio
import itertools
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import joblib
import psutil

from svm_ui.drawing import memory
from svm_ui.drawing.board import Answer, Keep
from svm_ui.drawing.payload import dumps
from svm_ui.server import wire

AT_FIRST = 2
BYTES_FOR_EACH = 2**30  # of the machine's memory
LARGE = 20_000  # characters in a question: about a thousand points
# A worker has one core, and glibc can give back only the memory of its first arena in full.
SETTINGS = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
LOST = dumps({"id": None, "error": "The server lost this picture. Change anything to try again."})

_log = logging.getLogger(__name__)


def most_workers() -> int:
    """One for each core, and one more that is kept free of large scenes."""
    if (given := os.environ.get("SVM_LAB_WORKERS", "")).isdecimal():
        return max(int(given), 1)
    cores = int(joblib.cpu_count())  # which heeds a container's share
    return max(min(cores + 1, psutil.virtual_memory().total // BYTES_FOR_EACH), 1)


@dataclass(eq=False)
class Visitor:
    """One connection. It has at most one job, and `hear` takes what is to be sent to it."""

    name: str
    hear: Callable[[str], None]
    worker: Worker | None = None  # its last, which has its last answers to start from
    job: int = 0
    is_large: bool = False
    last_seconds: float | None = None


@dataclass(eq=False)
class Worker:
    jobs: dict[int, Visitor] = field(default_factory=dict)
    claims: set[bytes] = field(default_factory=set)  # on the board
    pipe: asyncio.StreamWriter | None = None  # while it is ready
    settled: asyncio.Event = field(default_factory=asyncio.Event)  # it is ready, or has ended

    def send(self, message: wire.Message) -> None:
        if self.pipe and not self.pipe.is_closing():
            self.pipe.write(message.framed())

    async def run(self) -> None:
        paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "svm_ui.server.worker"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=SETTINGS | os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
            process_group=None if sys.platform == "win32" else 0,  # out of the reach of Ctrl-C
            limit=2**22,
        )
        assert process.stdout
        try:
            while True:
                size = int.from_bytes(await process.stdout.readexactly(wire.HEADER))
                message = wire.from_worker.decode(await process.stdout.readexactly(size))
                if isinstance(message, wire.Ready):
                    self.pipe = process.stdin
                    self.settled.set()
                self._hear(message)
        except asyncio.IncompleteReadError:
            _log.warning("A worker ended with status %s.", await process.wait())
        finally:
            self.pipe = None
            for visitor in self.jobs.values():
                visitor.hear(LOST)
            for key in self.claims:
                memory.board.finish(key, None, Keep.NOBODY)
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    def _hear(self, message: wire.Message) -> None:
        match message:
            case wire.Drawn(job, reply, seconds) if visitor := self.jobs.pop(job, None):
                visitor.last_seconds = visitor.last_seconds if seconds is None else seconds
                visitor.hear(reply)
            case wire.Note(job, text) if visitor := self.jobs.get(job):
                visitor.hear(text)
            case wire.Ask(_, key, name, claims):
                soon = asyncio.get_running_loop().call_soon_threadsafe  # a page's thread may answer
                answer = memory.board.ask(key, name, claims)
                answer.add_done_callback(lambda _: soon(self._tell, message, answer))
            case wire.Finish(key, result, keep):
                self.claims.remove(key)
                memory.board.finish(key, result, keep)

    def _tell(self, asked: wire.Ask, answer: Answer) -> None:
        if asked.claims and answer.result() is None:
            if self.pipe:
                self.claims.add(asked.key)
            else:
                memory.board.finish(asked.key, None, Keep.NOBODY)
        self.send(wire.Told(asked.ticket, answer.result()))


class Pool:
    def __init__(self) -> None:
        self.most = most_workers()
        self.workers: dict[Worker, asyncio.Task[None]] = {}
        self._numbers = itertools.count(1)

    async def start(self) -> list[Worker]:
        """Those that are ready, once any is."""
        while len(self.workers) < min(AT_FIRST, self.most):
            self._add()
        if not any(worker.pipe for worker in self.workers):
            for worker in list(self.workers):
                await worker.settled.wait()
        return [worker for worker in self.workers if worker.pipe]

    async def stop(self) -> None:
        for task in (tasks := list(self.workers.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _add(self) -> None:
        def ended(task: asyncio.Task[None]) -> None:
            del self.workers[worker]
            worker.settled.set()
            if not task.cancelled() and (error := task.exception()):
                _log.error("A worker failed: %r", error)

        worker = Worker()
        self.workers[worker] = asyncio.create_task(worker.run())
        self.workers[worker].add_done_callback(ended)

    async def draw(self, visitor: Visitor, question: str) -> None:
        """Ask for this picture, in place of the visitor's last one."""
        self._cancel(visitor)
        if not (ready := await self.start()):
            visitor.hear(LOST)
            return
        visitor.job, visitor.is_large = next(self._numbers), len(question) > LARGE
        visitor.worker = worker = self._choose(visitor, ready)
        worker.jobs[visitor.job] = visitor
        worker.send(wire.Draw(visitor.job, visitor.name, question, visitor.last_seconds))
        with suppress(ConnectionError):
            if worker.pipe:
                await worker.pipe.drain()

    def _choose(self, visitor: Visitor, ready: list[Worker]) -> Worker:
        """One step of a large solve can hold a worker for a second, so small scenes keep apart."""
        if visitor.is_large:
            suited = ready[1:] or ready
        else:
            suited = [w for w in ready if not any(v.is_large for v in w.jobs.values())] or ready
        best = min(suited, key=lambda worker: len(worker.jobs) - 1.5 * (worker is visitor.worker))
        is_starting = len(ready) < len(self.workers)
        is_short = len(suited) < self.most - 1 and all(worker.jobs for worker in suited)
        if is_short and not is_starting and len(self.workers) < self.most:
            self._add()
        return best

    def _cancel(self, visitor: Visitor) -> None:
        if visitor.worker and visitor.worker.jobs.pop(visitor.job, None):
            visitor.worker.send(wire.Cancel(visitor.job))

    def forget(self, visitor: Visitor) -> None:
        self._cancel(visitor)
        for worker in self.workers:
            worker.send(wire.Forget(visitor.name))
