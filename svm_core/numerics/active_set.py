"""The active-set method on the dual: from any multipliers to the KKT equations, solved to rounding.

Each multiplier is at 0, at C, or free. The free ones are solved for so that their points lie on
the margin. One that reaches a bound on the way is fixed there, and a fixed one whose point is on
the wrong side of the margin is freed. So zeros are exact and need no threshold.

See Nocedal and Wright, Numerical Optimization (2006), section 16.5, and Scheinberg, "An efficient
implementation of an active set method for SVMs", JMLR 7 (2006).
"""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import lapack

from svm_core.arrays import Array, Indices, Mask
from svm_core.numerics.exchange import exchange
from svm_core.numerics.problem import Candidate, NotConverged, Problem, violations
from svm_core.numerics.spaces import NEGLIGIBLE_ERROR, GramSpace

WORKING_SET = 150  # fixed multipliers that take part in one round, besides the free ones
KKT_TOLERANCE = 1e-12  # on t·y(x), on top of its rounding error
BOUND_TOLERANCE = 1e-7  # a multiplier this near a bound, relatively, is tried on the bound
RELATIVE_ROUNDING = 1e-14  # a difference this small beside its terms is rounding alone
SAFE_SHIFT = 1e3  # Σ aₙtₙ is mended on one multiplier only if it has this many times the room

# Against cycling: a round is degenerate if no violation exceeds the first of these. After so many
# such rounds the tolerance doubles with each one, and after the last the method gives up.
DEGENERATE_VIOLATION = 1e-6
ROUNDS_BEFORE_RELAXING = 10
MAX_DEGENERATE_ROUNDS = 40


@dataclass
class Pivots:
    """How many more steps refinement may take."""

    left: int

    def spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise NotConverged


def refine(problem: Problem, a: Array, b: float, pivots: int) -> Candidate:
    budget = Pivots(pivots)
    near = problem.candidate(_balanced(problem, a), b)
    if isinstance(problem.space, GramSpace) and not _is_optimal(problem, near):
        near = exchange(problem, near) or near
    best = _iterate(problem, near, budget)
    a = best.a.copy()
    size = np.abs(problem.space.net(a * problem.t)).max() or a.max()  # copies may cancel
    a[a < max(BOUND_TOLERANCE * size, RELATIVE_ROUNDING * a.max())] = 0
    a = np.where(problem.C - a < BOUND_TOLERANCE * np.minimum(size, problem.C), problem.C, a)
    free = np.flatnonzero(problem.free(best.a))
    error = problem.space.forward_error(best.w, best.a * problem.t, free)
    if np.array_equal(a, best.a) and error.max() < NEGLIGIBLE_ERROR:
        return best
    with suppress(NotConverged):  # this also sums w afresh, free of the rounding of long moves
        best = _iterate(problem, problem.candidate(_balanced(problem, a), best.b), budget)
    # A tied point may have come back on rounding alone, with a multiplier that moves nothing.
    idle = best.a * problem.space.squared_norms() < KKT_TOLERANCE / 10
    idle &= best.a < RELATIVE_ROUNDING * best.a.max()
    a = np.where(idle, 0, best.a)
    return replace(best, a=a, w=problem.space.advance(best.w, np.zeros(len(a)), a * problem.t))


def _balanced(problem: Problem, a: Array) -> Array:
    """Multipliers near `a` that lie in the box and, if there is a bias, have Σ aₙtₙ = 0."""
    a = np.clip(a, 0, problem.C)
    excess, size = problem.imbalance(a)
    if abs(excess) <= RELATIVE_ROUNDING * size:
        return a
    heavy = problem.t * excess > 0
    room = np.where(heavy, a, np.minimum(a, problem.C - a)) * problem.free(a)
    if room.sum() > abs(excess):
        return np.asarray(a - problem.t * excess * room / room.sum())
    smallest_first = np.flatnonzero(heavy)[np.argsort(a[heavy], kind="stable")]
    a[smallest_first] = np.clip(np.cumsum(a[smallest_first]) - abs(excess), 0, a[smallest_first])
    return a


def _tolerance(problem: Problem, found: Candidate) -> Array:
    return KKT_TOLERANCE + 2 * found.rounding_error(problem.space)


def _is_optimal(problem: Problem, found: Candidate) -> bool:
    excess = violations(found.a, problem.t * found.y, problem.C) - _tolerance(problem, found)
    return bool(excess.max() <= 0)


def _iterate(problem: Problem, found: Candidate, budget: Pivots) -> Candidate:
    """Alternate between checking all the points and pivoting among those near the margin."""
    space, t = problem.space, problem.t
    degenerate_rounds = 0
    while degenerate_rounds <= MAX_DEGENERATE_ROUNDS and np.isfinite(found.y).all():
        a = found.a
        relaxation = 2 ** max(0, degenerate_rounds - ROUNDS_BEFORE_RELAXING)
        tolerance = _tolerance(problem, found) * relaxation
        excess = violations(a, t * found.y, problem.C) - tolerance
        if excess.max() <= 0:
            return found
        degenerate_rounds += bool(excess.max() < DEGENERATE_VIOLATION)
        priority = np.where(problem.free(a), np.inf, excess)
        size = int(problem.free(a).sum()) + WORKING_SET
        rows = np.sort(np.argpartition(-priority, min(size, len(a) - 1))[:size])
        local = Problem(space.subset(rows), t[rows], problem.C[rows], problem.deadline)
        a, change = a.copy(), np.zeros(len(a))
        a[rows], change[rows], shift = _pivot(
            local, a[rows], found.y[rows], problem.imbalance(a)[0], tolerance[rows], budget
        )
        a = np.where(a > (1 - RELATIVE_ROUNDING) * problem.C, problem.C, a)
        found = problem.moved(found, a, change, shift)
    raise NotConverged


def _pivot(
    problem: Problem, a: Array, y: Array, imbalance: float, tolerance: Array, budget: Pivots
) -> tuple[Array, Array, float]:
    """Optimise these multipliers. Returns them, the change in a∘t, and the change in b."""
    space, t, C = problem.space, problem.t, problem.C
    shortest_first = np.argsort(space.squared_norms(), kind="stable")
    free: Mask = problem.free(a)
    change, shift = np.zeros(len(a)), 0.0
    for _ in range(10 * WORKING_SET):
        budget.spend()
        problem.deadline.check()
        if not free.any():
            excess = violations(a, t * y, C)
            if not problem.bias and (excess <= tolerance).all():  # with no b, none need be free
                break
            free[np.argmax(excess)] = True
        rows = shortest_first[free[shortest_first]]
        direction, full_step = _direction(problem, rows, (t - y)[rows], tolerance[rows])

        rate = direction * t[rows]
        room = np.where(rate > 0, C[rows] - a[rows], a[rows]) / np.abs(rate)
        room[rate == 0] = np.inf
        blocking = int(np.argmin(room))
        length = min(full_step, room[blocking])
        if not np.isfinite(length):
            raise NotConverged
        step = np.zeros(len(a))
        step[rows] = length * direction
        if imbalance and min(a[rows[0]], C[rows[0]] - a[rows[0]]) > SAFE_SHIFT * abs(imbalance):
            step[rows[0]] -= imbalance
            imbalance = 0
        a = np.minimum(np.maximum(a + step * t, 0), C)
        change += step
        y = y + space.values(space.combine(step))
        if length < full_step:
            a[rows[blocking]] = C[rows[blocking]] if rate[blocking] > 0 else 0
            free[rows[blocking]] = False
            continue

        correction = (t[rows[0]] - y[rows[0]]) * problem.bias
        y, shift = y + correction, shift + correction
        excess = np.where(free, -np.inf, violations(a, t * y, C) - tolerance)
        worst = int(np.argmax(excess))
        if excess[worst] <= 0:
            break
        free[worst] = True
    return a, change, shift


def _direction(
    problem: Problem, rows: Indices, error: Array, tolerance: Array
) -> tuple[Array, float]:
    """A change in the free points' a∘t, and how far it is worth following.

    That is Newton's step, to be taken once, if it can put them all on the margin. Otherwise it is
    a direction that leaves w alone, along which the dual rises without end. With a bias the change
    must sum to 0, so the first point is an anchor that makes up for all the others.
    """
    anchors = int(problem.bias)
    if len(rows) == anchors:
        return np.zeros(1), 1.0
    R, order = problem.space.factor_offsets(rows)
    rank = len(R)
    slope = (error[anchors:] - anchors * error[0])[order]
    move, full_step = np.zeros(len(order)), 1.0
    half = _back_substitute(R, slope[:rank], transposed=True)
    inconsistent = slope[rank:] - half @ R[:, rank:]
    inconsistent[np.abs(inconsistent) <= tolerance[anchors:][order[rank:]] / 2] = 0
    if inconsistent.any():
        move[rank:], half, full_step = inconsistent, -R[:, rank:] @ inconsistent, np.inf
    move[:rank] = _back_substitute(R, half, transposed=False)
    direction = np.full(len(rows), -move.sum())
    direction[order + anchors] = move
    return direction, full_step


def _back_substitute(R: Array, right: Array, transposed: bool) -> Array:
    return lapack.dtrtrs(R[:, : len(R)], right, trans=int(transposed))[0] if len(R) else right
