"""Which problem is cheaper? cvxpy is timed on both, as the points grow and as the degree grows."""

import math
import time
from dataclasses import dataclass

import numpy as np

from svm_core import dual, primal
from svm_core.arrays import Array
from svm_core.backends import backends, solve_with
from svm_core.kernels import Polynomial
from svm_core.numerics.budget import Deadline, quiet_arithmetic
from svm_core.runs import Side, variable_count

DIMENSIONS = 6
POINT_COUNTS, FIXED_DEGREE = (10, 20, 40, 80, 160, 320, 640), 2
DEGREES, FIXED_POINTS = (1, 2, 3, 4, 5, 6, 7), 60
REPEATS, REPEAT_SECONDS = 3, 0.1  # the quickest run counts; a slow one is not repeated


@dataclass(frozen=True)
class Cost:
    variables: int
    seconds: float
    objective: float


def separable_points(count: int) -> tuple[Array, Array]:
    """Two clouds that a plane separates, so that the hard margin exists at every degree."""
    t = np.resize([1.0, -1.0], count)
    X = np.random.default_rng(0).uniform(-0.5, 0.5, (count, DIMENSIONS))
    X[:, 0] = t * (np.abs(X[:, 0]) + 0.1)
    return X, t


def cost_of(side: Side, points: int, degree: int) -> Cost:
    """The hard margin, from the points to cvxpy's answer, with every feature written out."""
    (X, t), kernel, times = separable_points(points), Polynomial(degree), list[float]()
    with quiet_arithmetic():
        while len(times) < REPEATS and sum(times) < REPEAT_SECONDS:
            started, clock = time.perf_counter(), time.thread_time()
            if side == "primal":
                stated = primal.primal_problem(kernel.features(X), t, math.inf)
            else:
                stated = dual.dual_problem(kernel.gram(X, X), t, math.inf)
            solve_with(backends(side, points)[0], stated, Deadline(math.inf))
            # Other visitors' work is left out, where the thread's clock is fine enough to tell.
            times.append(time.thread_time() - clock or time.perf_counter() - started)
    return Cost(variable_count(stated), min(times), float(stated.value))


def as_points_grow(side: Side) -> list[Cost]:
    return [cost_of(side, points, FIXED_DEGREE) for points in POINT_COUNTS]


def as_degree_grows(side: Side) -> list[Cost]:
    return [cost_of(side, FIXED_POINTS, degree) for degree in DEGREES]
