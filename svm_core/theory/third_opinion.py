"""The same problem, given to scikit-learn, with its answer in our terms and why it may differ."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from svm_core.agreement import relative_difference, with_matching_b
from svm_core.arrays import Array, Cost
from svm_core.numerics.batches import in_batches
from svm_core.numerics.libsvm import QuietSVC, settings_for
from svm_core.numerics.problem import violations
from svm_core.solution import Solution

MAX_ITERATIONS = 50_000
MAX_POINTS = 3000
STOPPING_TOLERANCE = 1e-5  # SVC's `tol`, on the KKT conditions
SAME_WITHIN = 1e-3  # in y(x), as a share of |y(x)| where that exceeds 1

Cause = Literal["iterations", "free b", "float32", "tolerance"]


@dataclass(frozen=True)
class Opinion:
    alpha: Array  # |dual_coef_|, as dual_coef_ holds aₙtₙ
    b: float  # intercept_
    y: Array  # decision_function at the data
    C: Cost
    converged: bool
    difference: float  # the largest, from the certified y(xₙ)
    cause: Cause | None  # None if it is the same machine
    kkt_error: float  # the most by which any t·y(x) contradicts its multiplier


def third_opinion(ours: Solution) -> Opinion | None:
    """None if there are too many points or no bias, or if scikit-learn fails on them."""
    if len(ours.t) > MAX_POINTS or not ours.bias:
        return None
    kernel, X, t = ours.kernel, ours.X, ours.t
    if (settings := settings_for(kernel)) is None:
        settings, X = {"kernel": "precomputed"}, kernel.gram(X, X)
    # SVC has no hard margin, but a C above every multiplier gives the same machine.
    C = 100 * float(ours.alpha.max()) if ours.is_hard else ours.C
    try:
        model = QuietSVC(C=1, max_iter=MAX_ITERATIONS, tol=STOPPING_TOLERANCE, **settings)
        model.fit(X, t, sample_weight=np.full(len(t), C))  # which multiplies C, point by point
    except ValueError:
        return None
    alpha = np.zeros(len(X))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    b, y, converged = float(model.intercept_[0]), model.decision_function(X), model.fit_status_ == 0
    kkt_error = _kkt_error(alpha, t * y, C)

    cause: Cause | None
    if relative_difference(ours.y, y) <= SAME_WITHIN:
        cause = None
    elif not converged:
        cause = "iterations"
    elif relative_difference(ours.y, with_matching_b(ours.y, y, ours)) <= SAME_WITHIN:
        cause = "free b"
    elif kkt_error > 2 * _kkt_error(alpha, t * (_sums_in_float32(ours, alpha) + b), C):
        cause = "float32"  # its answer suits the rounded kernel clearly better than the true one
    else:
        cause = "tolerance"
    return Opinion(alpha, b, y, C, converged, float(np.abs(y - ours.y).max()), cause, kkt_error)


def _kkt_error(alpha: Array, ty: Array, C: Cost) -> float:
    return float(violations(alpha, ty, C).max(initial=0))


def _sums_in_float32(ours: Solution, alpha: Array) -> Array:
    """Σ aₘtₘk(xₘ, xₙ), with the kernel's values rounded as libsvm rounds them while it trains."""
    points, c = ours.X[alpha > 0], (alpha * ours.t)[alpha > 0]
    with np.errstate(all="ignore"):
        return in_batches(
            lambda part: ours.kernel.gram(part, points).astype(np.float32) @ c, ours.X, len(c)
        )
