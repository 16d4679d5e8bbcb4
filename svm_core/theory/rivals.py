"""Two other ways to choose a line: the perceptron, and logistic regression."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import entr, expit

from svm_core.arrays import Array
from svm_core.certificate import TOLERANCE
from svm_core.errors import PrecisionLimit
from svm_core.theory.duality import feasible
from svm_core.theory.margin import Line

MOST_CORRECTIONS = 1000


class _Centred:
    """The points at mean 0 and spread 1. A line there is one vector v = (w, b)."""

    def __init__(self, X: Array, t: Array) -> None:
        self.mean, self.spread = X.mean(axis=0), float(X.std(axis=0).max()) or 1
        # Row n times v is tₙy(xₙ).
        self.signed = t[:, None] * np.column_stack([(X - self.mean) / self.spread, np.ones(len(t))])

    def line(self, v: Array) -> Line:
        """The same line, in the points' own units."""
        w = v[:2] / self.spread
        return Line(w, float(v[2] - w @ self.mean))


def perceptrons(X: Array, t: Array, count: int, seed: int) -> list[Line]:
    """Rosenblatt's rule from random starts. Those that have not finished in time are left out.

    While some point is on the wrong side, add tₙxₙ to w and tₙ to b.
    """
    centred, random = _Centred(X, t), np.random.default_rng(seed)
    weights = random.normal(0, 3, (count, 3))
    urgency = 1 + random.random((count, len(t)))  # each corrects its mistakes in its own order
    busy = np.arange(count)
    for _ in range(MOST_CORRECTIONS):
        is_wrong = weights[busy] @ centred.signed.T <= 0
        worst, is_busy = (is_wrong * urgency[busy]).argmax(axis=1), is_wrong.any(axis=1)
        busy = busy[is_busy]
        if len(busy) == 0:
            break
        weights[busy] += centred.signed[worst[is_busy]]
    return [centred.line(each) for each in np.delete(weights, busy, axis=0)]


def shaken(X: Array, radius: float, copies: int) -> Array:
    """Copies of all the points, each moved to a random place within `radius` of its own."""
    share, turn = np.random.default_rng(0).random((2, copies, len(X)))
    directions = np.stack([np.cos(2 * np.pi * turn), np.sin(2 * np.pi * turn)], axis=-1)
    return np.asarray(X + radius * np.sqrt(share)[..., None] * directions)


def log_loss(ty: Array) -> Array:
    """ln(1 + exp(−t·y))"""
    return np.asarray(np.logaddexp(0, -ty))


def logistic_regression(X: Array, t: Array, C: float) -> Line:
    """Minimise ½‖w‖² + C Σ ln(1 + exp(−tₙy(xₙ))), and certify it by its own duality gap."""
    centred = _Centred(X, t)
    signed = centred.signed
    ridge = np.array([1, 1, 0]) / (C * centred.spread**2)  # the objective is divided by C

    def value(v: Array) -> float:
        return float(ridge @ v**2 / 2 + log_loss(signed @ v).sum())

    def slope(v: Array) -> Array:
        return np.asarray(ridge * v - expit(-signed @ v) @ signed)

    def curvature(v: Array) -> Array:
        p = expit(-signed @ v)
        return np.asarray(np.diag(ridge) + (signed.T * p * (1 - p)) @ signed)

    found = minimize(value, np.zeros(3), jac=slope, hess=curvature, method="trust-exact", tol=1e-12)
    p = feasible(expit(-signed @ found.x), t)  # the multipliers, as shares of C
    lower = (entr(p) + entr(1 - p)).sum() - np.sum((p @ signed[:, :2]) ** 2) / (2 * ridge[0])
    if not found.fun - lower <= TOLERANCE * found.fun:
        raise PrecisionLimit("Logistic regression could not be solved exactly.", "Try a smaller C.")
    return centred.line(found.x)
