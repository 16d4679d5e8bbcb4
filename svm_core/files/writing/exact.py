"""A solution in fractions and roots, where those satisfy the KKT conditions exactly."""

import math
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from svm_core.custom_kernels import FeatureMap, KernelFormula
from svm_core.kernels import Kernel, Linear, Polynomial
from svm_core.numerics import monomials
from svm_core.solution import Solution
from svm_core.surds import Inexact, Surd, as_typed

LARGEST_DENOMINATOR = 1_000_000
MOST_FEATURES = 10  # that are worth writing out

_as_typed = np.frompyfunc(as_typed, 1, 1)


@dataclass(frozen=True)
class Numbers:
    """What a worked solution prints. The arrays hold surds, or else floats."""

    X: Any
    C: Any  # None if the margin is hard
    Phi: Any  # None if the features are not written out, and then so is w
    K: Any
    alpha: Any
    w: Any
    b: Any
    ty: Any
    norm_squared: Any
    objective: Any


def _lists_features(solution: Solution) -> bool:
    is_plain = isinstance(solution.kernel, Linear | Polynomial | FeatureMap)
    return is_plain and solution.kernel.feature_count(solution.X.shape[1]) <= MOST_FEATURES


def in_decimals(solution: Solution) -> Numbers:
    X, kernel, is_listed = solution.X, solution.kernel, _lists_features(solution)
    return Numbers(
        X=X,
        C=None if solution.is_hard else np.full(len(X), solution.C),
        Phi=kernel.features(X) if is_listed else None,
        K=kernel.gram(X, X),
        alpha=solution.alpha,
        w=solution.w if is_listed else None,
        b=solution.b,
        ty=solution.ty,
        norm_squared=solution.certificate.norm_squared * (not solution.flat),
        objective=solution.objective,
    )


def exact(solution: Solution) -> Numbers | None:
    """Coordinates and settings count as the decimals, fractions or roots that they print as."""
    with suppress(Inexact):
        return _verified(solution)
    return None


def _verified(solution: Solution) -> Numbers:
    def guess(value: float) -> Surd:
        return Surd.of(Fraction(value).limit_denominator(LARGEST_DENOMINATOR))

    X, t = _as_typed(solution.X), solution.t.astype(int).astype(object)
    K = _gram(solution.kernel, X)
    a, capped = np.array([guess(value) for value in solution.alpha]), solution.alpha == solution.C
    C = None if solution.is_hard else _as_typed(np.full(len(t), solution.C))
    if C is not None:
        a[capped] = C[capped]
    f = K @ (a * t)
    b = guess(solution.b)
    if solution.bias and len(solution.free):
        b = t[solution.free[0]] - f[solution.free[0]]
    ty = t * (f + b)
    is_feasible = (a @ t == 0 or not solution.bias) and all(a >= 0) and (C is None or all(a <= C))
    if not (is_feasible and all((a == 0) | (ty <= 1)) and all(capped | (ty >= 1))):
        raise Inexact
    Phi = _features(solution.kernel, X) if _lists_features(solution) else None
    w, norm_squared = None if Phi is None else (a * t) @ Phi, (a * t) @ f
    return Numbers(X, C, Phi, K, a, w, b, ty, norm_squared, a.sum() - norm_squared / 2)


def _gram(kernel: Kernel, X: Any) -> Any:
    if isinstance(kernel, Polynomial):
        return (X @ X.T * as_typed(kernel.scale) + as_typed(kernel.constant)) ** kernel.degree
    if isinstance(kernel, KernelFormula):
        return kernel.exact_gram(X)
    Phi = _features(kernel, X)
    return Phi @ Phi.T


def _features(kernel: Kernel, X: Any) -> Any:
    if isinstance(kernel, Linear):
        return X
    if isinstance(kernel, FeatureMap):
        return kernel.exact_features(X)
    if not isinstance(kernel, Polynomial):
        raise Inexact
    degree, dimensions = kernel.degree, X.shape[1]
    scale, constant = as_typed(kernel.scale), as_typed(kernel.constant)
    weights = [
        (math.prod((scale if k else constant for k in row), start=Surd.of(round(root**2)))).sqrt()
        for row, root in zip(
            monomials.factors(dimensions, degree),
            monomials.weights(dimensions, degree),
            strict=True,
        )
    ]
    return (monomials.evaluate(X, degree) * np.array(weights))[:, kernel.kept(dimensions)]
