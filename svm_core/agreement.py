"""When two answers count as the same, and when one counts as optimal."""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Array, Cost
from svm_core.certificate import TOLERANCE
from svm_core.runs import Run
from svm_core.solution import Solution

# The objective is nearly level at its optimum, so y(x) has fewer right digits than the value.
Y_TOLERANCE = 1e-4
LEVEL = 1e-11  # a slope this small, as a share of the total cost, is only rounding


@dataclass(frozen=True)
class Difference:
    value: float  # relative to the first answer's
    y: float  # the largest at any point
    relative_y: float  # the same, as a share of |y(xₙ)| where that exceeds 1

    @property
    def in_tolerances(self) -> float:
        """The answers count as the same if this is at most 1."""
        return max(self.value / TOLERANCE, self.relative_y / Y_TOLERANCE)


def difference(first: Run | Solution, second: Run | Solution, problem: Solution) -> Difference:
    """Where the optimum leaves b a choice, the part that b makes of it does not count."""
    size = abs(first.objective) or abs(second.objective) or 1
    value = abs(first.objective - second.objective) / size
    y = with_matching_b(first.y, second.y, problem)
    return Difference(value, float(np.abs(y - first.y).max()), relative_difference(first.y, y))


def relative_difference(y: Array, other: Array) -> float:
    """The largest difference, as a share of |y| where that exceeds 1."""
    return float((np.abs(other - y) / np.maximum(1, np.abs(y))).max())


def with_matching_b(y: Array, other: Array, problem: Solution) -> Array:
    """`other`, less any shift from `y` that is only another choice among optimal biases."""
    if not problem.bias:
        return other
    low, high = optimal_shifts(y, problem.t, 1 if problem.is_hard else problem.C)
    if high - low > Y_TOLERANCE and low - Y_TOLERANCE <= 0 <= high + Y_TOLERANCE:
        return other - float(np.clip(np.median(other - y), low, high))
    return other


def shortfall(run: Run, optimum: Solution) -> Difference:
    return difference(optimum, run, optimum)


def optimal_shifts(y: Array, t: Array, C: Cost = 1) -> tuple[float, float]:
    """The least and the greatest change in b that minimise Σ Cₙ max(0, 1 − tₙyₙ).

    Its slope starts at minus the costs of class +1, and rises by Cₙ as each point meets its margin.
    """
    costs, order = np.full(len(t), C), np.argsort(t - y)
    slopes = (np.cumsum(costs[order]) - costs[t > 0].sum()) / costs.sum()
    low, high = (t - y)[order[np.searchsorted(slopes, [-LEVEL, LEVEL]).clip(max=len(t) - 1)]]
    return float(low), float(high)


def is_balanced(a: Array, t: Array) -> bool:
    """Σ aₙtₙ = 0"""
    return bool(abs(a @ t) <= TOLERANCE * np.abs(a).sum())


def is_complementary(a: Array, ty: Array, value: float, low: float, high: Cost) -> bool:
    """Is each multiplier in its box, at `high` inside the margin, and at `low` beyond it?

    What these conditions miss by, summed over the points, is the duality gap.
    """
    rounding = TOLERANCE * np.abs(a).max()
    if a.min() < low - rounding or (a > high + rounding).any():
        return False
    inside, beyond = ty < 1 - Y_TOLERANCE, ty > 1 + Y_TOLERANCE
    gap = (high - a)[inside] @ (1 - ty[inside]) + (a[beyond] - low) @ (ty[beyond] - 1)
    return math.isfinite(gap) and bool(gap <= TOLERANCE * abs(value))
