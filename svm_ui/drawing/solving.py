"""Solutions for pictures: remembered, warm-started, and held to the app's time limit."""

import copy
import hashlib
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar, cast

from cachetools import LRUCache, TTLCache

from svm_core import Comparison, Kernel, Solution, SVMError, fit, repair
from svm_core.arrays import Array
from svm_core.comparison import compare_again
from svm_core.repair import unrepaired
from svm_core.runs import Outcome, Side
from svm_core.theory.spoiling import SPOILERS, solve_overlapping, solve_spoilt

SECONDS = 10.0
CACHED_POINTS = 300_000  # over all entries; a point costs about 100 bytes
CACHED_SECONDS = 600
LEAST_SIZE = 500  # what an entry counts for, however few its points

Value = TypeVar("Value")

# Keys are made from the whole problem, so an entry is of use only to one who has its points.
_cache: TTLCache[Hashable, tuple[object, int]] = TTLCache(
    CACHED_POINTS, CACHED_SECONDS, getsizeof=lambda entry: entry[1]
)
_lock = threading.Lock()


def fingerprint(X: Array, t: Array) -> bytes:
    return hashlib.sha256(X.tobytes() + t.tobytes()).digest()


def remembered(key: Hashable, size: int, compute: Callable[[], Value], keep: bool = True) -> Value:
    """`compute()`, or what it returned or raised when last called under this key."""
    with _lock:
        value, _ = _cache.get(key, (None, 0))
    if value is None:
        try:
            value = compute()
        except SVMError as error:
            value = copy.copy(error)  # without its traceback, which would keep the solve's arrays
        if keep:
            with _lock:
                _cache[key] = value, min(max(size, LEAST_SIZE), CACHED_POINTS)
    if isinstance(value, SVMError):
        raise copy.copy(value)
    return cast(Value, value)


def usable(kernel: Kernel, X: Array, keep: bool = True) -> Kernel:
    """The kernel itself if it is valid on these points, or else its repair."""
    if kernel.always_valid:
        return kernel
    key = ("repair", fingerprint(X, X[:0]), kernel)
    repaired = remembered(key, _size(X, kernel), lambda: repair(kernel, X), keep)
    return repaired if repaired.eigenvalues[0] < 0 else kernel


@dataclass
class Solver:
    """One connection's solver. Each purpose starts from its own last answer."""

    last: LRUCache[Hashable, Solution] = field(default_factory=lambda: LRUCache(24))

    def solve(
        self, X: Array, t: Array, kernel: Kernel, C: float, purpose: Hashable, keep: bool
    ) -> Solution:
        def compute() -> Solution:
            start = self.last.get(purpose)
            return fit(X, t, usable(kernel, X, keep), C, seconds=SECONDS, start=start)

        key = ("fit", fingerprint(X, t), kernel, C)
        self.last[purpose] = solution = remembered(key, _size(X, kernel), compute, keep)
        return solution


def compared(optimum: Solution) -> Comparison:
    """cvxpy's primal and dual for the problem that `optimum` solves."""
    return _by_cvxpy("both", optimum, lambda: compare_again(optimum, SECONDS))


def already_compared(optimum: Solution) -> Comparison | None:
    with _lock:
        both, _ = _cache.get(_key("both", optimum), (None, 0))
    return both if isinstance(both, Comparison) else None


def spoilt(name: str, optimum: Solution) -> Outcome:
    return _by_cvxpy(name, optimum, lambda: solve_spoilt(SPOILERS[name], optimum, SECONDS))


def overlapping(
    side: Side, X: Array, t: Array, kernel: Kernel, witness: Array, spoiler: str
) -> Outcome:
    def compute() -> Outcome:
        valid = usable(kernel, X)
        return solve_overlapping(side, X, t, valid, witness, SECONDS, SPOILERS.get(spoiler))

    return remembered((side, spoiler, fingerprint(X, t), kernel), len(X), compute)


def _key(purpose: str, optimum: Solution) -> Hashable:
    return purpose, fingerprint(optimum.X, optimum.t), unrepaired(optimum.kernel), optimum.C


def _by_cvxpy(purpose: str, optimum: Solution, compute: Callable[[], Value]) -> Value:
    size = 3 * _size(optimum.X, unrepaired(optimum.kernel))
    return remembered(_key(purpose, optimum), size, compute)


def _size(X: Array, kernel: Kernel) -> int:
    return len(X) if kernel.always_valid else len(X) ** 2 // 20  # a repair keeps eigenvectors
