"""The time, memory and threads that one solve may use."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from svm_core.errors import ResourceLimit

MAX_ON_MARGIN = 4000  # where the whole Gram matrix is not kept, theirs is the only square one


# Called now and then during a solve. It may wait, to pause it, or raise, to stop it.
checkpoint: ContextVar[Callable[[], None]] = ContextVar("checkpoint", default=lambda: None)


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.started = time.perf_counter()

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.started

    def check(self) -> None:
        before = time.perf_counter()
        checkpoint.get()()
        self.started += time.perf_counter() - before  # waiting for others is not this solve's time
        if self.elapsed > self.seconds:
            raise ResourceLimit(
                f"No certified answer within {self.seconds:g} seconds. "
                "Use fewer points, a smaller C or a smoother kernel."
            )


def check_margin_size(count: int) -> None:
    if count > MAX_ON_MARGIN:
        raise ResourceLimit(
            f"More than {MAX_ON_MARGIN:,} points crowd the margin: the kernel is memorising them. "
            "Use a wider Gaussian or fewer points."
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
