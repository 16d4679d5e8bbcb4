"""Many pivots at once: from nearly right multipliers, exchange every violator in each round.

A round puts the free points on the margin with one Cholesky factor, whatever the box says. Then it
fixes each multiplier that has left the box, and frees each one whose point is on the wrong side.
This ends in two or three rounds where the free points' features are far from dependent. Elsewhere
it can diverge, so it gives up as soon as the violators stop becoming fewer.

See Hintermüller, Ito and Kunisch, "The primal-dual active set strategy as a semismooth Newton
method", SIAM Journal on Optimization 13 (2002).
"""

import numpy as np
from scipy.linalg import lapack

from svm_core.arrays import Array, Indices
from svm_core.numerics.problem import Candidate, Problem, violations

FEW = 20
RIDGE = 1e-12  # relative; it keeps the equations definite where two free points are copies
TOLERANCE = 1e-12  # on t·y(x), on top of its rounding error


def exchange(problem: Problem, near: Candidate) -> Candidate | None:
    """Multipliers that meet the KKT conditions, or None."""
    space, t, C = problem.space, problem.t, problem.C
    found, free = near, problem.free(near.a)
    fewest = FEW + int(free.sum())  # more violators than this show that the start was not near
    while free.any():
        problem.deadline.check()
        rows = np.flatnonzero(free)
        if (step := _onto_margin(problem, rows, found)) is None:
            return None
        change = np.zeros(len(t))
        change[rows], shift = step
        a = found.a + change * t
        found = problem.moved(found, a, change, shift)
        leaving = free & ((a <= 0) | (a >= C))
        tolerance = TOLERANCE + 2 * found.rounding_error(space)
        entering = ~free & (violations(a, t * found.y, C) > tolerance)
        count = int((leaving | entering).sum())
        if count == 0:
            return found
        if count >= fewest:
            return None
        free, fewest = (free & ~leaving) | entering, count
        if leaving.any():
            boxed = np.clip(a, 0, C)
            found = problem.moved(found, boxed, (boxed - a) * t, 0)
    return None


def _onto_margin(problem: Problem, rows: Indices, now: Candidate) -> tuple[Array, float] | None:
    """The changes in these points' aₙtₙ and in b that give each y(xₙ) = tₙ, and Σ aₙtₙ = 0."""
    K = problem.space.gram(rows)
    ridge = RIDGE * K.diagonal()
    K.flat[:: len(K) + 1] += ridge
    sides = np.column_stack([(problem.t - now.y)[rows], np.ones(len(rows))])
    factor, solved, failed = lapack.dposv(K.T, sides, lower=True, overwrite_a=True)
    if failed:
        return None
    solved += lapack.dpotrs(factor, ridge[:, None] * solved, lower=True)[0]  # undoes the ridge
    for_error, for_b = solved.T
    imbalance, _ = problem.imbalance(now.a)
    shift = float((for_error.sum() + imbalance) / for_b.sum()) if problem.bias else 0.0
    return for_error - shift * for_b, shift
