"""A guess at which points matter, so that cvxpy needs to see only those.

Rounding off the hinge loss's corner makes the primal smooth, with aₙ = clip((1 − tₙyₙ)/ρ, 0, C),
and a few Newton steps then move thousands of points at once. The guess starts on a sample with a
wide corner; the sample grows and the corner narrows until few points are left in doubt.
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from svm_core.arrays import Array, Mask
from svm_core.numerics.problem import Candidate, Problem
from svm_core.numerics.sketch import sketch
from svm_core.numerics.spaces import GramSpace

FIRST_SAMPLE = 300
GROWTH = 4
FEW_IN_DOUBT = 80
NARROWING = 5
NARROWEST = 1e-7  # the corner's depth in t·y(x), at which the guess is as good as it gets
SAMPLE_DEPTH = 0.1  # deep enough to stop at, on a sample
SETTLED = 0.2  # a corner that narrowing shrinks by less than this share is nearly the free set
LOOSE = 0.1  # Newton stops when a full step changes less than this share of the corner
NEWTON_STEPS = 40


def screen(problem: Problem) -> Candidate:
    """Only the guess's a, b and y are of use: its w may belong to a sketch of the space."""
    space, n = problem.space, len(problem.t)
    sizes = [n]
    if isinstance(space, GramSpace):
        while sizes[0] > FIRST_SAMPLE:
            sizes.insert(0, max(sizes[0] // GROWTH, FIRST_SAMPLE // 2))
        space = sketch(space, problem.deadline) or space
    shuffled = np.random.default_rng(0).permutation(n)
    rho = max(float(np.median(space.lengths())), 1 / problem.C)
    w, b = space.combine(np.zeros(n)), 0.0
    for size in sizes:
        rows, weight = np.sort(shuffled[:size]), n / size
        part = space if size == n else space.subset(rows)
        sample = Problem(part, problem.t[rows], problem.C * weight, problem.deadline)
        held = rows if isinstance(space, GramSpace) else np.arange(len(w))
        guess = Candidate(np.zeros(size), w[held], b, part.values(w[held]) + b)
        with suppress(np.linalg.LinAlgError):
            for narrower, used in _narrowing(sample, guess, rho / weight, last=size == n):
                guess, rho = narrower, used * weight
        w[held], b = guess.w, guess.b
    return guess


def rescreen(problem: Problem, a: Array, b: float) -> Candidate:
    """The same guess, from the answer to a similar problem."""
    w = problem.space.combine(a * problem.t)
    guess = Candidate(a, w, b, problem.space.values(w) + b)
    with suppress(np.linalg.LinAlgError):
        for narrower, _ in _narrowing(problem, guess, 0.005 / a.max(), last=True):
            guess = narrower
    return guess


def _narrowing(
    problem: Problem, guess: Candidate, rho: float, last: bool
) -> Iterator[tuple[Candidate, float]]:
    in_doubt = -1
    for _ in range(30):
        guess = _minimise(problem, guess, rho)
        yield guess, rho
        before, in_doubt = in_doubt, int(problem.free(guess.a).sum())
        depth = rho * guess.a.max()
        if last:
            if depth < NARROWEST or (
                depth < 0.01 and abs(before - in_doubt) <= SETTLED * in_doubt + 3
            ):
                return
        elif in_doubt <= FEW_IN_DOUBT or depth < SAMPLE_DEPTH:
            return
        rho /= NARROWING


def _minimise(problem: Problem, guess: Candidate, rho: float) -> Candidate:
    """Newton's method on the smoothed primal. The first step keeps the last corner's points."""
    space, t, C = problem.space, problem.t, problem.C
    w, b, y = guess.w, guess.b, guess.y
    a = guess.a if guess.a.any() else np.clip((1 - t * y) / rho, 0, C)
    for _ in range(NEWTON_STEPS):
        problem.deadline.check()
        corner: Mask = problem.free(a)
        capped = np.where(a == C, C * t, 0)
        dw, db = space.newton_step(np.flatnonzero(corner), rho, capped, w, t - y)
        dy = space.values(dw)
        slope, curvature = space.dot(dw, w, y - b), space.dot(dw, dw, dy)
        dy += db
        length = line_search(slope, curvature, (1 - t * y) / rho, -t * dy / rho, C, rho)
        w, b, y = w + length * dw, b + length * db, y + length * dy
        a = np.clip((1 - t * y) / rho, 0, C)
        if (
            np.count_nonzero(problem.free(a) != corner) <= 1 + LOOSE * corner.sum()
            and abs(length - 1) < 0.1
        ):
            break
    return Candidate(a, w, b, y)


def line_search(
    slope: float, curvature: float, start: Array, rate: Array, C: float, weight: float
) -> float:
    """The s ≥ 0 at which slope + s·curvature + weight · rate·clip(start + s·rate, 0, C) is 0."""
    low, high, s = 0.0, np.inf, 1.0
    for _ in range(60):
        unclipped = start + s * rate
        a = np.minimum(np.maximum(unclipped, 0), C)
        value = slope + s * curvature + weight * float(rate @ a)
        moving = rate[a == unclipped]
        rise = curvature + weight * float(moving @ moving)
        low, high = (s, high) if value < 0 else (low, s)
        newton = s - value / rise if rise > 0 else np.nan
        if value == 0 or abs(newton - s) <= 1e-4 * s:
            return newton if value else s
        s = newton if low < newton < high else min((low + high) / 2, 4 * s)
    return s
