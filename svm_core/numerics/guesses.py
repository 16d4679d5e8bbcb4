"""Where refinement starts: which guesses are tried, in what order, and for how long."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Array
from svm_core.kernels import Kernel
from svm_core.numerics.problem import Problem
from svm_core.numerics.screening import MANY_FREE, rescreen, screen, screen_after
from svm_core.numerics.spaces import FeatureSpace, GramSpace
from svm_core.solution import Solution

FEW_POINTS = 150  # up to here, Newton's steps on the whole Gram matrix are quick enough
NEAR_CHANGE = 2  # C or σ may change by this factor and leave most points where they were
NEAR_PIVOTS = 100


class Guess(NamedTuple):
    a: Array
    b: float
    pivots: int  # that it is worth, before the next guess is tried


def from_start(problem: Problem, X: Array, kernel: Kernel, start: Solution) -> Iterator[Guess]:
    """From the answer to a similar problem."""
    a, is_near = _carried_over(start, X, problem), _is_near(start, problem, kernel)
    yield Guess(a, start.b, _worth(len(start.free), len(X)) * is_near)
    if is_near and len(start.free) > MANY_FREE:
        found = rescreen(problem, problem.candidate(a, start.b))
        yield Guess(found.a, found.b, NEAR_PIVOTS)


def afresh(
    problem: Problem,
    approximation: Callable[[], FeatureSpace | None],
    other_C: Solution | None,
    pivots: int,
) -> Iterator[Guess]:
    """By Newton's method where there are few features or few points, and otherwise by libsvm.
    Either may be helped by the answer to this very problem at another C."""
    space, n = problem.space, len(problem.t)
    if not isinstance(space, GramSpace) or n <= FEW_POINTS:
        found = screen(problem)
    elif features := approximation():
        easier = replace(problem, space=features)
        found = screen_after(easier, other_C.alpha, other_C.b) if other_C else screen(easier)
    else:
        from svm_core.numerics.libsvm import loose_answer  # scikit-learn is slow to import

        like = problem.candidate(other_C.alpha, other_C.b) if other_C else None
        found = loose_answer(problem, space, like)
        yield Guess(found.a, found.b, _worth(int(problem.free(found.a).sum()), n))
        found = rescreen(problem, found)
    yield Guess(found.a, found.b, pivots)


def _worth(free: int, n: int) -> int:
    """A pivot's cost grows with the cube of the free set; starting afresh costs more as n grows."""
    return int((44 + n / 10) / (1 + (free / MANY_FREE) ** 3))


def _is_near(start: Solution, problem: Problem, kernel: Kernel) -> bool:
    """A large change in σ moves most points on or off the margin. So does one in C, if it binds."""
    widths = start.kernel.finest_detail(), kernel.finest_detail()
    if max(widths) > NEAR_CHANGE * min(widths):
        return False
    old, new = float(np.max(start.C)), float(problem.C.max())
    return bool(start.alpha.max() < min(old, new) or 1 / NEAR_CHANGE < new / old < NEAR_CHANGE)


def _carried_over(start: Solution, X: Array, problem: Problem) -> Array:
    """The earlier multipliers, matched by position to points that have moved, come or gone."""
    is_capped = start.alpha == start.C
    growth = problem.C.max() / np.max(start.C) if is_capped.any() else 1
    a = np.where(is_capped, math.inf, growth * start.alpha)  # a capped one takes its new cap
    if len(X) < len(a) and X.shape[1] == start.X.shape[1]:
        same = np.append((start.X[: len(X)] == X).all(axis=1), False)
        gone = int(np.argmin(same))
        a = np.delete(a, np.s_[gone : gone + len(a) - len(X)])
    return np.asarray(np.minimum(np.concatenate([a, np.zeros(len(X))])[: len(X)], problem.C))
