"""The time, memory and threads that one solve may use."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from svm_core.errors import OutOfTime, ResourceLimit

MAX_GRAM_POINTS = 6000  # in any one Gram matrix, which then takes 288 MB


# Called now and then during a solve. It may wait, to pause it, or raise, to stop it.
checkpoint: ContextVar[Callable[[], None]] = ContextVar("checkpoint", default=lambda: None)


class Deadline:
    """Only this thread's own work counts against it, and no time spent waiting for a core."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.started = time.perf_counter()
        self.ends = time.thread_time() + seconds

    @property
    def elapsed(self) -> float:
        """By the clock, less any pauses. On Windows a thread's own time is too coarse to show."""
        return time.perf_counter() - self.started

    @property
    def left(self) -> float:
        return self.ends - time.thread_time()

    def check(self) -> None:
        before = time.perf_counter()
        checkpoint.get()()
        self.started += time.perf_counter() - before
        if self.left <= 0:
            raise OutOfTime(self.seconds)


def check_margin_size(count: int) -> None:
    if count > MAX_GRAM_POINTS:
        raise ResourceLimit(
            f"More than {MAX_GRAM_POINTS:,} points crowd the margin: the kernel is memorising "
            "them.",
            "Use a wider Gaussian or fewer points.",
        )


_controller = cache(ThreadpoolController)
_lock = threading.Lock()
_limit = ExitStack()
_users = 0


@contextmanager
def quiet_arithmetic() -> Iterator[None]:
    """One BLAS thread, and no numpy warnings: the certificate catches what they would report.

    numpy and scipy each bring a thread pool, and on small matrices the two only get in each
    other's way. The limit is process-wide, so the last caller to leave lifts it.
    """
    global _users
    with _lock:
        if _users == 0:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        with _lock:
            _users -= 1
            if _users == 0:
                _limit.close()
