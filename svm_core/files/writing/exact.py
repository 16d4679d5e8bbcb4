"""A solution in fractions, where fractions satisfy the KKT conditions exactly."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from svm_core.kernels import Linear, Polynomial
from svm_core.solution import Solution

LARGEST_DENOMINATOR = 1_000_000


@dataclass(frozen=True)
class Exact:
    K: list[list[Fraction]]
    alpha: list[Fraction]
    b: Fraction
    objective: Fraction
    w: list[Fraction] | None  # for the linear kernel


def exact(solution: Solution) -> Exact | None:
    """Coordinates and C count as the decimals that they print as."""
    kernel = solution.kernel
    if not isinstance(kernel, Linear | Polynomial):
        return None

    def guess(value: float) -> Fraction:
        return Fraction(value).limit_denominator(LARGEST_DENOMINATOR)

    X = np.array([[Fraction(repr(value)) for value in point] for point in solution.X.tolist()])
    t = solution.t.astype(int).astype(object)
    C = Fraction(repr(solution.C)) if math.isfinite(solution.C) else math.inf
    a = np.array([guess(value) for value in solution.alpha.tolist()])
    K = kernel.gram(X, X)
    f = K @ (a * t)
    b = t[solution.free[0]] - f[solution.free[0]] if len(solution.free) else guess(solution.b)
    ty = t * (f + b)
    feasible = a @ t == 0 and all(a >= 0) and all(a <= C)
    if not (feasible and all((a == 0) | (ty <= 1)) and all((a == C) | (ty >= 1))):
        return None
    w = list((a * t) @ X) if isinstance(kernel, Linear) else None
    return Exact(K.tolist(), a.tolist(), b, a.sum() - (a * t) @ f / 2, w)
