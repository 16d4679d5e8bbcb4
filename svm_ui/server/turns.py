"""Which of a worker's jobs runs now. Threads that share the interpreter only slow each other down,
so they take turns, changing over at the solver's checkpoints.

The job that is due first runs. An edit is due when it arrives, and other work a little later, so
it gives way to edits but never starves. Long jobs fall due again in turn, and share what is left.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from time import perf_counter

from svm_core.numerics.budget import MAX_GRAM_POINTS
from svm_ui.drawing.board import Answer
from svm_ui.state.messages import Pace

# All in seconds.
PATIENCE: dict[Pace, float] = {"settled": 0, "moving": 0.5, "follow-up": 0.7, "idle": 4}
UNPROVEN_PATIENCE = 0.9  # more, for a visitor who is new, or whose last change was not quick
QUICK = 0.1
SLICE = 0.015
MAX_LEAD = 3  # a long job is never due later than this from now
AT_ONCE = 0.002
PAGE_SECONDS = 0.01  # a usual run

ROOM = 2 * MAX_GRAM_POINTS**2  # for the Gram matrices of the jobs that have begun
SMALL = 500  # points; such a job may always begin


class Superseded(Exception):
    """A newer request has made this one pointless."""


class Job:
    def __init__(self, pace: Pace, points: int, last_seconds: float | None) -> None:
        self.size = min(points, MAX_GRAM_POINTS) ** 2 * (points > SMALL)
        self.due = perf_counter() + PATIENCE[pace]
        self.allowance = 0.0  # for so long it is not interrupted, and may itself interrupt
        self.is_change = pace in ("settled", "moving")
        if self.is_change:
            if last_seconds is None or last_seconds > QUICK:
                self.due += UNPROVEN_PATIENCE
            else:
                self.allowance = min(QUICK, SLICE + 3 * last_seconds)
        self.since = 0.0  # its turn began
        self.worked = 0.0  # in its earlier turns
        self.is_outdated = False
        self.woken = threading.Event()

    def stop(self) -> None:
        self.is_outdated = True
        self.woken.set()

    def stop_if_outdated(self) -> None:
        if self.is_outdated:
            raise Superseded


class Turns:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: set[Job] = set()
        self._running: set[Job] = set()
        self._begun: set[Job] = set()

    @contextmanager
    def taking(self, job: Job) -> Iterator[None]:
        try:
            self._wait_for_turn(job)
            yield
        finally:
            with self._lock:
                for jobs in (self._waiting, self._running, self._begun):
                    jobs.discard(job)
                self._choose()

    def checkpoint(self, job: Job) -> None:
        job.stop_if_outdated()
        if not self._waiting and len(self._running) == 1:
            return
        ran = perf_counter() - job.since
        if ran >= job.allowance and (ran >= SLICE or len(self._running) > 1):
            self._wait_for_turn(job)

    def aside(self, job: Job, answer: Answer) -> bytes | None:
        """Let others run until the board has answered, unless it does so at once."""
        with suppress(TimeoutError):
            return answer.result(AT_ONCE)
        with self._lock:
            self._end_turn(job)
            self._choose()
        answer.add_done_callback(lambda _: job.woken.set())
        self._sleep(job, answer.done)
        self._wait_for_turn(job)
        return answer.result()

    def time_in_turn(self, job: Job) -> float | None:
        """None if it has yet to begin."""
        with self._lock:
            if job not in self._begun:
                return None
            return job.worked + (perf_counter() - job.since) * (job in self._running)

    def _wait_for_turn(self, job: Job) -> None:
        def has_turn() -> bool:
            with self._lock:
                self._choose()
                return job in self._running

        with self._lock:
            self._end_turn(job)
            self._waiting.add(job)
        self._sleep(job, has_turn)
        job.stop_if_outdated()

    def _sleep(self, job: Job, is_over: Callable[[], bool]) -> None:
        while not is_over():
            job.stop_if_outdated()
            # A quick job looks again soon, in case the one ahead of it overruns with no checkpoint.
            soon = SLICE if job.due < perf_counter() else QUICK
            job.woken.wait(soon if job.allowance and job in self._waiting else None)
            job.woken.clear()

    def _end_turn(self, job: Job) -> None:
        if job in self._running:
            self._running.remove(job)
            now = perf_counter()
            ran = now - job.since
            job.worked, job.allowance = job.worked + ran, max(0, job.allowance - ran)
            if not job.allowance:  # a little over its share, so that no backlog builds up
                others = len(self._waiting) + len(self._running)
                due = max(job.due, now + PATIENCE["moving"]) + 1.5 * others * min(ran, QUICK)
                job.due = min(due, max(job.due, now + MAX_LEAD))

    def _choose(self) -> None:
        now = perf_counter()
        if any(now - job.since < job.allowance for job in self._running):
            return
        room = ROOM - sum(job.size for job in self._begun)
        ready = (job for job in self._waiting if job in self._begun or job.size <= room)
        job = min(ready, key=lambda job: job.due, default=None)
        if job and (job.allowance or not self._running):
            self._waiting.remove(job)
            self._running.add(job)
            self._begun.add(job)
            job.since = now
            job.woken.set()


_pages = Turns()


def page_turn() -> AbstractContextManager[None]:
    """For a run of a Streamlit page. Sixty at once would starve the thread that serves sockets."""
    return _pages.taking(Job("settled", 0, PAGE_SECONDS))
