"""Solutions for pictures: remembered, warm-started, and held to the app's time limit."""

import copy
import hashlib
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar, cast

import numpy as np
from cachetools import LRUCache, TTLCache
from numpy.typing import ArrayLike

from svm_core import (
    Comparison,
    Kernel,
    KernelFormula,
    ResourceLimit,
    Solution,
    SVMError,
    fit,
    repair,
)
from svm_core.arrays import Array
from svm_core.comparison import compare_again
from svm_core.repair import Repaired, is_clearly_valid, unrepaired
from svm_core.runs import Outcome, Side
from svm_core.theory.spoiling import SPOILERS, solve_overlapping, solve_spoilt
from svm_ui.state.messages import Pace
from svm_ui.state.scene import Scene

SECONDS = 10.0
SLICE_SECONDS = 0.15  # of long work, for each follow-up
TYPED_WORK = 40_000  # points, times the parts of a typed kernel; drawing that takes seconds
CACHED_POINTS = 300_000  # over all entries; a point costs about 100 bytes
CACHED_SECONDS = 600
LEAST_SIZE = 500  # what an entry counts for, however few its points

Value = TypeVar("Value")
Starts = LRUCache[Hashable, Solution]

# Keys are made from the whole problem, so an entry is of use only to one who has its points.
_cache: TTLCache[Hashable, tuple[object, int]] = TTLCache(
    CACHED_POINTS, CACHED_SECONDS, getsizeof=lambda entry: entry[1]
)
_lock = threading.Lock()


def fingerprint(*arrays: ArrayLike) -> bytes:
    digest = hashlib.sha256()
    for array in map(np.asarray, arrays):
        digest.update(repr(array.shape).encode() + array.tobytes())
    return digest.digest()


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


def usable(kernel: Kernel, X: Array, bias: bool = True, keep: bool = True) -> Kernel:
    """The kernel itself if it is valid on these points, or else its repair."""
    if isinstance(kernel, KernelFormula) and len(X) > (most := TYPED_WORK // len([*kernel.node])):
        raise ResourceLimit(
            f"A kernel with a formula this long can be drawn for at most {most:,} points. Shorten "
            "it, or use fewer points."
        )
    if is_clearly_valid(kernel, X, bias):
        return kernel
    key = ("repair", fingerprint(X), kernel, bias)
    repaired = remembered(key, _size(X, kernel), lambda: repair(kernel, X, bias=bias), keep)
    return repaired if repaired.eigenvalues[0] < 0 else kernel


def no_starts() -> Starts:
    return LRUCache(24)


@dataclass
class Solver:
    """The solving for one picture: how much of it to do now, and what is left for later."""

    scene: Scene
    pace: Pace = "settled"
    hidden: bool = False  # no answer will be shown
    starts: Starts = field(default_factory=no_starts)  # this connection's last answers, by purpose

    repaired: bool = False  # some machine has needed a repaired kernel
    progress: float | None = None  # while set, the browser asks for a follow-up
    idle_work: bool = False  # if set, the browser asks again at a pause, for the facts alone

    def solve(
        self,
        kernel: Kernel | None = None,
        C: float | None = None,
        X: Array | None = None,
        t: Array | None = None,
        purpose: Hashable = "scene",
        keep: bool = True,
    ) -> Solution:
        """The scene's own problem, but for whatever is given."""
        scene, keep = self.scene, keep and self.pace != "moving"
        points, labels = scene.inputs if X is None else X, scene.t if t is None else t
        chosen, cost = kernel or scene.kernel, scene.costs(C or scene.C, labels)

        def compute() -> Solution:
            valid = usable(chosen, points, scene.bias, keep)
            start = self.starts.get((purpose, chosen.name))
            return fit(points, labels, valid, cost, bias=scene.bias, seconds=SECONDS, start=start)

        key = ("fit", fingerprint(points, labels, cost), chosen, scene.bias)
        solution = remembered(key, _size(points, chosen), compute, keep)
        self.starts[purpose, chosen.name] = solution
        self.repaired |= isinstance(solution.kernel, Repaired)
        return solution

    def trial(
        self,
        kernel: Kernel | None = None,
        C: float | None = None,
        X: Array | None = None,
        t: Array | None = None,
        start: Solution | None = None,
    ) -> Solution:
        """One of many solves that are not worth remembering."""
        if start:
            self.starts["trial", start.kernel.name] = start
        return self.solve(kernel, C, X, t, "trial", keep=False)

    def gradually(
        self, key: Hashable, count: int, job: Callable[[int], Value], size: int = 0
    ) -> list[Value]:
        """The results so far of a long list of jobs. Each follow-up does some more."""
        if self.pace == "moving":
            return []
        scene = self.scene
        problem = fingerprint(scene.inputs, scene.t), scene.bias, scene.weights
        done: dict[int, Value] = remembered((key, problem), size, dict)
        until = time.perf_counter() + SLICE_SECONDS
        while self.pace == "follow-up" and len(done) < count and time.perf_counter() < until:
            turn = len(done)
            done[turn] = job(turn)
        if len(done) < count:
            self.progress = len(done) / count
        return [done[turn] for turn in range(len(done))]


def compared(optimum: Solution) -> Comparison:
    """cvxpy's primal and dual for the problem that `optimum` solves."""
    return _by_cvxpy("both", optimum, lambda: compare_again(optimum, SECONDS))


def already_compared(optimum: Solution) -> Comparison | None:
    with _lock:
        both, _ = _cache.get(_key("both", optimum), (None, 0))
    return both if isinstance(both, Comparison) else None


def spoilt(name: str, optimum: Solution) -> Outcome:
    return _by_cvxpy(name, optimum, lambda: solve_spoilt(SPOILERS[name], optimum, SECONDS))


def overlapping(side: Side, scene: Scene, witness: Array, spoiler: str) -> Outcome:
    X, t, kernel, bias = scene.inputs, scene.t, scene.kernel, scene.bias

    def compute() -> Outcome:
        valid = usable(kernel, X, bias)
        return solve_overlapping(side, X, t, valid, bias, witness, SECONDS, SPOILERS.get(spoiler))

    return remembered((side, spoiler, fingerprint(X, t), kernel, bias), len(X), compute)


def _key(purpose: str, optimum: Solution) -> Hashable:
    problem = fingerprint(optimum.X, optimum.t, optimum.C)
    return purpose, problem, unrepaired(optimum.kernel), optimum.bias


def _by_cvxpy(purpose: str, optimum: Solution, compute: Callable[[], Value]) -> Value:
    size = 3 * _size(optimum.X, unrepaired(optimum.kernel))
    return remembered(_key(purpose, optimum), size, compute)


def _size(X: Array, kernel: Kernel) -> int:
    return len(X) if kernel.always_valid else len(X) ** 2 // 20  # a repair keeps eigenvectors
