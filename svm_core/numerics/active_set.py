"""Exact refinement: from nearly optimal multipliers to the KKT equations, solved to rounding.

Each multiplier is at 0, at C, or free. The free ones are solved for so that their points lie on
the margin. One that reaches a bound on the way is fixed there, and a fixed one whose point is on
the wrong side of the margin is freed. So zeros are exact and need no threshold.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from scipy.linalg import lapack

from svm_core.arrays import Array, Indices, Mask
from svm_core.numerics.problem import Candidate, Problem, Unsettled

NEIGHBOURS = 150  # fixed points that take part in one round, besides the free ones
TOLERANCE = 1e-12  # on t·y(x), on top of its rounding error
SUSPECT = 1e-7  # a multiplier this close to a bound is put there, and must earn its way back


@dataclass
class Pivots:
    """How many more steps refinement may take."""

    left: int

    def spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise Unsettled


def refine(problem: Problem, a: Array, b: float, pivots: int) -> Candidate:
    budget = Pivots(pivots)
    best = _settle(problem, _balanced(problem, a), b, budget)
    a = best.a.copy()
    a[a < SUSPECT * a.max()] = 0
    a[a > (1 - SUSPECT) * problem.C] = problem.C
    sway = problem.space.sway(best.w, best.a * problem.t, np.flatnonzero(problem.free(best.a)))
    if np.array_equal(a, best.a) and sway.max() < 1e-9:
        return best
    with suppress(Unsettled):  # this also sums w afresh, free of the rounding of long moves
        best = _settle(problem, _balanced(problem, a), best.b, budget)
    # A tied point may have come back on rounding alone, with a multiplier that moves nothing.
    idle = (best.a * problem.space.lengths() < TOLERANCE / 10) & (best.a < 1e-14 * best.a.max())
    a = np.where(idle, 0, best.a)
    return replace(best, a=a, w=problem.space.advance(best.w, np.zeros(len(a)), a * problem.t))


def violations(problem: Problem, a: Array, y: Array) -> Array:
    """How far each point is on the side of the margin that its multiplier forbids."""
    shortfall = 1 - problem.t * y
    return np.maximum(
        np.where(a < problem.C, shortfall, -np.inf), np.where(a > 0, -shortfall, -np.inf)
    )


def _balanced(problem: Problem, a: Array) -> Array:
    """Multipliers near `a` that lie in the box and have Σ aₙtₙ = 0."""
    a = np.clip(a, 0, problem.C)
    excess = float(a @ problem.t)
    if abs(excess) <= 1e-14 * a.sum():
        return a
    heavy = problem.t * excess > 0
    room = np.where(heavy, a, np.minimum(a, problem.C - a)) * problem.free(a)
    if room.sum() > abs(excess):
        return np.asarray(a - problem.t * excess * room / room.sum())
    smallest_first = np.flatnonzero(heavy)[np.argsort(a[heavy], kind="stable")]
    a[smallest_first] = np.clip(np.cumsum(a[smallest_first]) - abs(excess), 0, a[smallest_first])
    return a


def _settle(problem: Problem, a: Array, b: float, budget: Pivots) -> Candidate:
    """Alternate between checking all the points and pivoting among those near the margin."""
    space, t = problem.space, problem.t
    w = space.combine(a * t)
    close_calls = 0
    for round_ in count():
        found = Candidate(a, w, b, space.values(w) + b)
        if close_calls > 40 or not np.isfinite(found.y).all():
            break
        # The tolerance grows so that points tied within rounding cannot trade places for ever.
        tolerance = (TOLERANCE + 2 * found.noise(space)) * 2 ** max(0, close_calls - 10)
        excess = violations(problem, a, found.y) - tolerance
        if excess.max() <= 0 and round_ > 0:
            return found
        close_calls += bool(excess.max() < 1e-6)
        urgency = np.where(problem.free(a), np.inf, excess)
        size = int(problem.free(a).sum()) + NEIGHBOURS
        rows = np.sort(np.argpartition(-urgency, min(size, len(a) - 1))[:size])
        local = Problem(space.subset(rows), t[rows], problem.C, problem.deadline)
        a, change = a.copy(), np.zeros(len(a))
        a[rows], change[rows], shift = _pivot(
            local, a[rows], found.y[rows], float(a @ t), tolerance[rows], budget
        )
        a[a > (1 - 1e-14) * problem.C] = problem.C
        w, b = space.advance(w, change, a * t), b + shift
    raise Unsettled


def _pivot(
    problem: Problem, a: Array, y: Array, imbalance: float, tolerance: Array, budget: Pivots
) -> tuple[Array, Array, float]:
    """Optimise these multipliers. Returns them, the change in a∘t, and the change in b."""
    space, t, C = problem.space, problem.t, problem.C
    shortest_first = np.argsort(space.lengths(), kind="stable")
    free: Mask = problem.free(a)
    change, shift = np.zeros(len(a)), 0.0
    for _ in range(10 * NEIGHBOURS):
        budget.spend()
        problem.deadline.check()
        if not free.any():
            free[np.argmax(violations(problem, a, y))] = True
        rows = shortest_first[free[shortest_first]]
        direction, reach = _direction(problem, rows, (t - y)[rows], tolerance[rows])

        rate = direction * t[rows]
        room = np.where(rate > 0, C - a[rows], a[rows]) / np.abs(rate)
        room[rate == 0] = np.inf
        blocker = int(np.argmin(room))
        length = min(reach, room[blocker])
        if not np.isfinite(length):
            raise Unsettled
        step = np.zeros(len(a))
        step[rows] = length * direction
        if imbalance and min(a[rows[0]], C - a[rows[0]]) > 1e3 * abs(imbalance):
            step[rows[0]] -= imbalance
            imbalance = 0
        a = np.minimum(np.maximum(a + step * t, 0), C)
        change += step
        y = y + space.values(space.combine(step))
        if length < reach:
            a[rows[blocker]] = C if rate[blocker] > 0 else 0
            free[rows[blocker]] = False
            continue

        correction = t[rows[0]] - y[rows[0]]
        y, shift = y + correction, shift + correction
        excess = np.where(free, -np.inf, violations(problem, a, y) - tolerance)
        worst = int(np.argmax(excess))
        if excess[worst] <= 0:
            break
        free[worst] = True
    return a, change, shift


def _direction(
    problem: Problem, rows: Indices, error: Array, tolerance: Array
) -> tuple[Array, float]:
    """A change in the free points' a∘t that sums to 0, and how far it is worth following.

    That is Newton's step, to be taken once, if it can put them all on the margin. Otherwise it is
    a direction that leaves w alone, along which the dual rises without end.
    """
    if len(rows) == 1:
        return np.zeros(1), 1.0
    R, order = problem.space.edges(rows)
    rank = len(R)
    slope = (error[1:] - error[0])[order]
    move, reach = np.zeros(len(order)), 1.0
    half = _back_substitute(R, slope[:rank], transposed=True)
    unreachable = slope[rank:] - half @ R[:, rank:]
    unreachable[np.abs(unreachable) <= tolerance[1:][order[rank:]] / 2] = 0
    if unreachable.any():
        move[rank:], half, reach = unreachable, -R[:, rank:] @ unreachable, np.inf
    move[:rank] = _back_substitute(R, half, transposed=False)
    direction = np.empty(len(rows))
    direction[0], direction[order + 1] = -move.sum(), move
    return direction, reach


def _back_substitute(R: Array, right: Array, transposed: bool) -> Array:
    return lapack.dtrtrs(R[:, : len(R)], right, trans=int(transposed))[0] if len(R) else right
