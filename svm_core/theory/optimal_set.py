"""Judging multipliers where several choices of them are optimal.

Every optimal choice gives the same w and has Σ aₙtₙ = 0, and the choices differ only on the
margin. Those conditions are linear, so a linear program says whether a box holds such a choice.
"""

from collections.abc import Collection

import numpy as np
from scipy.linalg import orth
from scipy.optimize import linprog

from svm_core.arrays import Array, Indices
from svm_core.features import Features
from svm_core.numerics.copies import first_copies
from svm_core.solution import Solution

RANK_TOLERANCE = 1e-11
NOT_ZERO = 1e-5  # of the largest multiplier: well above the linear program's own tolerance


def has_optimum_between(solution: Solution, low: Array, high: Array) -> bool:
    """Is there an optimal a with lowₙ ≤ aₙ ≤ highₙ for every n?"""
    a, t = solution.alpha, solution.t
    low, high = np.maximum(low, 0), np.minimum(high, solution.C)
    fits = (low <= a) & (a <= high)
    if solution.alpha_unique or fits.all():
        return bool(fits.all())
    on_margin = (solution.ty == 1) | ((a > 0) & (a < solution.C))
    if not fits[~on_margin].all() or (low > high).any():
        return False

    Phi = Features(solution.kernel, solution.X[on_margin], solution.bias).Phi
    sizes = np.abs(Phi).max(axis=0)
    columns = np.column_stack(
        [Phi[:, sizes > 0] / sizes[sizes > 0], np.full(len(Phi), solution.bias)]
    )
    kept = orth(t[on_margin, None] * columns, RANK_TOLERANCE).T
    a, low, high = (each[on_margin] / a.max() for each in (a, low, high))
    found = linprog(0 * a, A_eq=kept, b_eq=kept @ a, bounds=np.column_stack([low, high]))
    return bool(found.success)


def places(solution: Solution) -> Indices:
    """For each point, the first point that stands in the same place."""
    first = first_copies(solution.X)
    return np.arange(len(solution.t)) if first is None else first


def can_be_support(solution: Solution, points: Collection[int]) -> bool:
    """Is there an optimal a whose support vectors stand just where these points do?

    Points in one place count as one, since nobody can tell them apart on a plot.
    """
    a, place = solution.alpha, places(solution)
    chosen, low = np.isin(place, place[list(points)]), np.zeros(len(a))
    for each in np.unique(place[chosen]):
        # If any point there can have a multiplier, the one with the least t·y(x) can.
        n = min(np.flatnonzero(place == each), key=lambda n: (solution.ty[n], -a[n]))
        low[n] = min(NOT_ZERO * a.max(), a[n] or np.inf)
    return has_optimum_between(solution, low, np.where(chosen, np.inf, 0))
