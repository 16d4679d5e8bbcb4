"""A first guess at the multipliers, by Newton's method on the primal with a Huber hinge loss.

That loss is quadratic in a zone around the hinge's corner, so the primal is smooth, with
aₙ = clip((1 − tₙyₙ)/ρ, 0, C), and a few Newton steps move thousands of points at once. This is a
continuation method: it starts on a sample with a wide zone, then the sample grows and the zone
narrows until the points in it are nearly the free support vectors.

See Chapelle, "Training a support vector machine in the primal", Neural Computation 19 (2007).
"""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from svm_core.arrays import Array, Mask
from svm_core.numerics.nystrom import approximate
from svm_core.numerics.problem import Candidate, Problem
from svm_core.numerics.spaces import GramSpace

FIRST_SAMPLE = 300
SAMPLE_GROWTH = 4
NARROWING = 5  # ρ is divided by this at each stage
MAX_STAGES = 30

# When to stop narrowing. A width is that of the quadratic zone, measured in t·y(x).
SAMPLE_WIDTH = 0.1  # on a sample: at this width,
SAMPLE_IN_ZONE = 80  # or with this few points in the zone
MIN_WIDTH = 1e-7  # on all the points: at this width,
STABLE_WIDTH = 0.01  # or below this one
STABLE_SHARE = 0.2  # if a stage changes the zone's count of points by less than this share
WARM_WIDTH = 0.005  # the width to begin at, from the answer to a similar problem

NEWTON_STEPS = 40
NEWTON_TOLERANCE = 0.1  # on the share of the zone that a step changes, and on its length less 1
LINE_SEARCH_STEPS = 60
LINE_SEARCH_TOLERANCE = 1e-4  # relative, on the step's length


def screen(problem: Problem) -> Candidate:
    """Only the guess's a, b and y are of use: its w may belong to an approximate space."""
    space, n = problem.space, len(problem.t)
    sizes = [n]
    if isinstance(space, GramSpace):
        while sizes[0] > FIRST_SAMPLE:
            sizes.insert(0, max(sizes[0] // SAMPLE_GROWTH, FIRST_SAMPLE // 2))
        space = approximate(space, problem.deadline) or space
    shuffled = np.random.default_rng(0).permutation(n)
    rho = max(float(np.median(space.squared_norms())), 1 / float(problem.C.max()))
    w, b = space.combine(np.zeros(n)), 0.0
    for size in sizes:
        rows, weight = np.sort(shuffled[:size]), n / size
        part = space if size == n else space.subset(rows)
        sample = Problem(part, problem.t[rows], problem.C[rows] * weight, problem.deadline)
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
        for narrower, _ in _narrowing(problem, guess, WARM_WIDTH / a.max(), last=True):
            guess = narrower
    return guess


def _narrowing(
    problem: Problem, guess: Candidate, rho: float, last: bool
) -> Iterator[tuple[Candidate, float]]:
    in_zone = -1
    for _ in range(MAX_STAGES):
        guess = _minimise(problem, guess, rho)
        yield guess, rho
        before, in_zone = in_zone, int(problem.free(guess.a).sum())
        width = rho * guess.a.max()
        if last:
            if width < MIN_WIDTH or (
                width < STABLE_WIDTH and abs(before - in_zone) <= STABLE_SHARE * in_zone + 3
            ):
                return
        elif in_zone <= SAMPLE_IN_ZONE or width < SAMPLE_WIDTH:
            return
        rho /= NARROWING


def _minimise(problem: Problem, guess: Candidate, rho: float) -> Candidate:
    """Newton's method on the smoothed primal. The first step keeps the last zone's points."""
    space, t, C = problem.space, problem.t, problem.C
    w, b, y = guess.w, guess.b, guess.y
    a = guess.a if guess.a.any() else np.clip((1 - t * y) / rho, 0, C)
    for _ in range(NEWTON_STEPS):
        problem.deadline.check()
        zone: Mask = problem.free(a)
        capped = np.where(a == C, C * t, 0)
        dw, db = space.newton_step(np.flatnonzero(zone), rho, capped, w, t - y)
        dy = space.values(dw)
        slope, curvature = space.dot(dw, w, y - b), space.dot(dw, dw, dy)
        dy += db
        length = line_search(slope, curvature, (1 - t * y) / rho, -t * dy / rho, C, rho)
        w, b, y = w + length * dw, b + length * db, y + length * dy
        a = np.clip((1 - t * y) / rho, 0, C)
        if (
            np.count_nonzero(problem.free(a) != zone) <= 1 + NEWTON_TOLERANCE * zone.sum()
            and abs(length - 1) < NEWTON_TOLERANCE
        ):
            break
    return Candidate(a, w, b, y)


def line_search(
    slope: float, curvature: float, start: Array, rate: Array, C: Array, weight: float
) -> float:
    """The s ≥ 0 at which slope + s·curvature + weight · rate·clip(start + s·rate, 0, C) is 0."""
    low, high, s = 0.0, np.inf, 1.0
    for _ in range(LINE_SEARCH_STEPS):
        unclipped = start + s * rate
        a = np.minimum(np.maximum(unclipped, 0), C)
        value = slope + s * curvature + weight * float(rate @ a)
        moving = rate[a == unclipped]
        rise = curvature + weight * float(moving @ moving)
        low, high = (s, high) if value < 0 else (low, s)
        newton = s - value / rise if rise > 0 else np.nan
        if value == 0 or abs(newton - s) <= LINE_SEARCH_TOLERANCE * s:
            return newton if value else s
        s = newton if low < newton < high else min((low + high) / 2, 4 * s)
    return s
