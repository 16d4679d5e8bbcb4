"""A first guess at the multipliers, by Newton's method on the primal with a Huber hinge loss.

That loss is quadratic in a zone around the hinge's corner, so the primal is smooth, with
aₙ = clip(centreₙ + (1 − tₙyₙ)/ρ, 0, C), and a few Newton steps move thousands of points at once.
It starts with a wide zone, which narrows until the points in it are nearly the free support
vectors. Each stage is centred on the last one's multipliers, as in an augmented Lagrangian method.

See Chapelle, "Training a support vector machine in the primal", Neural Computation 19 (2007).
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from svm_core.arrays import Array, Mask
from svm_core.numerics.nystrom import Approximation
from svm_core.numerics.problem import Candidate, Problem

FIRST_SAMPLE = 300
SAMPLE_GROWTH = 4
NARROWING = 3  # ρ is divided by this at each stage
MAX_STAGES = 45

# When to stop narrowing. A width is that of the quadratic zone, measured in t·y(x).
SAMPLE_WIDTH = 0.1  # on a sample: at this width,
SAMPLE_IN_ZONE = 80  # or with this few points in the zone
MIN_WIDTH = 1e-7  # on all the points: at this width,
STABLE_WIDTH = 0.01  # or below this one
STABLE_SHARE = 0.4  # if a stage changes less than about this share of the zone
MANY_FREE = 150  # points, past which their Cholesky factor is most of the work
OTHER_C_WIDTH = 0.05  # the width to begin at, from the answer at another C
WARM_WIDTH = 0.01  # the width to begin at, from multipliers that are nearly right
NEAR = 1.5  # and the t·y(x) past which a point is then left out

NEWTON_STEPS = 40
NEWTON_TOLERANCE = 0.25  # on the share of the zone that a step changes, and on its length less 1
LINE_SEARCH_STEPS = 60
LINE_SEARCH_TOLERANCE = 1e-4  # relative, on the step's length


def screen(problem: Problem) -> Candidate:
    """Only a guess's a and b are of use: its w may belong to an approximate space."""
    space, n = problem.space, len(problem.t)
    sizes = [n]
    while isinstance(space, Approximation) and sizes[0] > FIRST_SAMPLE:
        sizes.insert(0, max(sizes[0] // SAMPLE_GROWTH, FIRST_SAMPLE // 2))
    shuffled = np.random.default_rng(0).permutation(n)
    rho = max(float(np.median(space.squared_norms())), 1 / float(problem.C.max()))
    w, b = space.combine(np.zeros(n)), 0.0
    for size in sizes:
        rows, weight = np.sort(shuffled[:size]), n / size
        part = space.subset(rows)
        sample = Problem(part, problem.t[rows], problem.C[rows] * weight, problem.deadline)
        guess = Candidate(np.zeros(size), w, b, part.values(w) + b)
        guess, rho = _narrow(sample, guess, rho / weight, last=size == n)
        w, b, rho = guess.w, guess.b, rho * weight
    return guess


def screen_after(problem: Problem, a: Array, b: float) -> Candidate:
    """The same guess, from the answer at another C, whose w is nearly right though its a is not."""
    guess = replace(problem.candidate(a, b), a=np.zeros(len(a)))
    return _narrow(problem, guess, OTHER_C_WIDTH / float(problem.C.max()))[0]


def rescreen(problem: Problem, near: Candidate) -> Candidate:
    """The same guess, from multipliers that are nearly right. Far points are left out."""
    if not near.a.any():
        return near
    t, a = problem.t, np.zeros(len(problem.t))
    rows = np.flatnonzero((near.a > 0) | (t * near.y < NEAR))
    rows = rows if 2 * len(rows) < len(t) else np.arange(len(t))
    part = Problem(problem.space.subset(rows), t[rows], problem.C[rows], problem.deadline)
    rho = WARM_WIDTH / float(np.quantile(near.a[near.a > 0], 0.75))
    guess, _ = _narrow(part, part.candidate(near.a[rows], near.b), rho)
    a[rows] = guess.a
    return replace(guess, a=a)


def _narrow(
    problem: Problem, guess: Candidate, rho: float, last: bool = True
) -> tuple[Candidate, float]:
    """The guess once the zone is narrow enough, and the ρ that it took."""
    with suppress(np.linalg.LinAlgError):
        for stage in range(MAX_STAGES):
            before = problem.free(guess.a)
            guess = _minimise(problem, guess, rho, centre=guess.a * last)
            zone, width = problem.free(guess.a), rho * guess.a.max()
            is_stable = stage and (zone != before).sum() <= _few_changes(int(zone.sum()))
            if last and (width < MIN_WIDTH or (width < STABLE_WIDTH and is_stable)):
                break
            if not last and (zone.sum() <= SAMPLE_IN_ZONE or width < SAMPLE_WIDTH):
                break
            rho /= NARROWING
    return guess, rho


def _few_changes(in_zone: int) -> float:
    """So many are left to the pivots, each of which costs a whole Newton step in a large zone."""
    return 3 + STABLE_SHARE * in_zone / (1 + (in_zone / MANY_FREE) ** 2)


def _minimise(problem: Problem, guess: Candidate, rho: float, centre: Array) -> Candidate:
    """Newton's method on the smoothed primal. The first step keeps the last zone's points."""
    space, t, C = problem.space, problem.t, problem.C
    w, b, y = guess.w, guess.b, guess.y
    goal = 1 + rho * centre
    a = guess.a if guess.a.any() else np.clip((goal - t * y) / rho, 0, C)
    for _ in range(NEWTON_STEPS):
        problem.deadline.check()
        zone: Mask = problem.free(a)
        capped = np.where(a == C, C * t, 0)
        dw, db = space.newton_step(np.flatnonzero(zone), rho, capped, w, t * goal - y)
        dy = space.values(dw)
        slope, curvature = space.dot(dw, w, y - b), space.dot(dw, dw, dy)
        dy += db
        length = line_search(slope, curvature, (goal - t * y) / rho, -t * dy / rho, C, rho)
        w, b, y = w + length * dw, b + length * db, y + length * dy
        a = np.clip((goal - t * y) / rho, 0, C)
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
