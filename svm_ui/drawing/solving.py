"""Solutions for pictures: remembered, warm-started, and held to the app's time limit."""

import hashlib
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from cachetools import LRUCache
from numpy.typing import ArrayLike

from svm_core import (
    Comparison,
    Kernel,
    KernelFormula,
    ResourceLimit,
    Solution,
    repair,
)
from svm_core.arrays import Array
from svm_core.comparison import compare_again
from svm_core.errors import OutOfTime
from svm_core.fitting import Series
from svm_core.numerics.budget import Deadline
from svm_core.repair import Repaired, is_clearly_valid, unrepaired
from svm_core.runs import OUT_OF_TIME, NoAnswer, Outcome, Side
from svm_core.theory.spoiling import SPOILERS, solve_overlapping, solve_spoilt
from svm_ui.drawing.memory import recalled, remembered
from svm_ui.state.messages import Pace
from svm_ui.state.scene import Scene

SECONDS = 10.0  # of work, for all of one picture's machines
SLICE_SECONDS = 0.15  # of long work, for each follow-up
TYPED_WORK = 40_000  # points, times the parts of a typed kernel; drawing that takes seconds

Starts = LRUCache[Hashable, Solution]


def fingerprint(*arrays: ArrayLike) -> bytes:
    digest = hashlib.sha256()
    for array in map(np.asarray, arrays):
        digest.update(repr(array.shape).encode() + array.tobytes())
    return digest.digest()


def usable(kernel: Kernel, X: Array, bias: bool = True, keep: bool = True) -> Kernel:
    """The kernel itself if it is valid on these points, or else its repair."""
    if isinstance(kernel, KernelFormula) and len(X) > (most := TYPED_WORK // len([*kernel.node])):
        raise ResourceLimit(
            f"A kernel with a formula this long can be drawn for at most {most:,} points.",
            "Shorten it, or use fewer points.",
        )
    if is_clearly_valid(kernel, X, bias):
        return kernel
    key = ("repair", fingerprint(X), kernel, bias)
    repaired = remembered(key, lambda: repair(kernel, X, bias=bias), keep)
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

    deadline: Deadline = field(default_factory=lambda: Deadline(SECONDS))
    _series: Series = field(default_factory=Series)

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
            # Any change tries again, but a picture's follow-ups must not each spend its time anew.
            if keep and self.pace == "follow-up" and recalled(("late", key)):
                raise OutOfTime(SECONDS)
            valid = usable(chosen, points, scene.bias, keep)
            start = self.starts.get((purpose, chosen.name))
            try:
                fitter = self._series.fitter(valid, points, labels, scene.bias)
                return fitter.fit(cost, self.deadline.left, start)
            except OutOfTime:
                remembered(("late", key), lambda: True, keep, timed_out=bool)
                raise OutOfTime(SECONDS) from None

        key = ("fit", fingerprint(points, labels, cost), chosen, scene.bias)
        solution = remembered(key, compute, keep)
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

    def gradually[Value](self, key: object, count: int, job: Callable[[int], Value]) -> list[Value]:
        """The results so far of a long list of jobs. Each follow-up does one slice more, and
        everyone with the same scene shares the slices."""
        if self.pace == "moving":
            return []
        scene, done = self.scene, list[Value]()
        work = key, fingerprint(scene.inputs, scene.t), scene.bias, scene.weights
        while len(done) < count and (known := recalled((work, len(done)))):
            done += known[0]
        if len(done) < count and self.pace == "follow-up":
            compute = partial(self._slice, range(len(done), count), job)
            done += remembered((work, len(done)), compute, timed_out=lambda found: found[1])[0]
        if len(done) < count:
            self.progress = len(done) / count
        return done

    def _slice[Value](self, turns: range, job: Callable[[int], Value]) -> tuple[list[Value], bool]:
        """Some results, and whether the last ran out of time. Each has a picture's time."""
        results, until = [], time.thread_time() + SLICE_SECONDS
        for turn in turns:
            self.deadline = Deadline(SECONDS)
            results.append(job(turn))
            if time.thread_time() > until:
                break
        timed_out, self.deadline = self.deadline.left <= 0, Deadline(SECONDS)
        return results, timed_out


def compared(optimum: Solution) -> Comparison:
    """cvxpy's primal and dual for the problem that `optimum` solves."""
    return remembered(
        _key("both", optimum),
        lambda: compare_again(optimum, SECONDS),
        timed_out=lambda both: _is_late(both.primal.no_answer) or _is_late(both.dual.no_answer),
    )


def already_compared(optimum: Solution) -> Comparison | None:
    both: Comparison | None = recalled(_key("both", optimum))
    return both


def spoilt(name: str, optimum: Solution) -> Outcome:
    compute = partial(solve_spoilt, SPOILERS[name], optimum, SECONDS)
    return remembered(_key(name, optimum), compute, timed_out=_is_late)


def overlapping(side: Side, scene: Scene, witness: Array, spoiler: str) -> Outcome:
    X, t, kernel, bias = scene.inputs, scene.t, scene.kernel, scene.bias

    def compute() -> Outcome:
        valid = usable(kernel, X, bias)
        return solve_overlapping(side, X, t, valid, bias, witness, SECONDS, SPOILERS.get(spoiler))

    return remembered((side, spoiler, fingerprint(X, t), kernel, bias), compute, timed_out=_is_late)


def _key(purpose: str, optimum: Solution) -> object:
    problem = fingerprint(optimum.X, optimum.t, optimum.C)
    return purpose, problem, unrepaired(optimum.kernel), optimum.bias


def _is_late(outcome: Outcome | None) -> bool:
    return isinstance(outcome, NoAnswer) and outcome.status == OUT_OF_TIME
