"""The Lagrangian, the lower bounds that multipliers give, and the dual's geometry."""

import math

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from svm_core.arrays import Array, Indices
from svm_core.kernels import Kernel
from svm_core.theory.margin import Line


def surpluses(line: Line, X: Array, t: Array) -> Array:
    """tₙy(xₙ) − 1, which is negative where the constraint is broken."""
    return t * line(X) - 1


def lagrangian(line: Line, X: Array, t: Array, a: Array) -> float:
    """L = ½‖w‖² − Σ aₙ(tₙy(xₙ) − 1)"""
    return line.norm**2 / 2 - float(a @ surpluses(line, X, t))


def lagrangian_slopes(line: Line, X: Array, t: Array, a: Array) -> tuple[Array, float]:
    """∂L/∂w = w − Σ aₙtₙxₙ, and ∂L/∂b = −Σ aₙtₙ"""
    return line.w - (a * t) @ X, -float(a @ t)


def dual_value(kernel: Kernel, X: Array, t: Array, a: Array) -> float:
    """Σ aₙ − ½ ΣΣ aₙaₘtₙtₘ k(xₙ, xₘ)"""
    used = np.flatnonzero(a)
    if len(used) == 0:
        return 0.0
    points, c = X[used] - kernel.origin(X), (a * t)[used]
    return float(a.sum() - c @ kernel.sums_at(points, points)(c) / 2)


def feasible(a: Array, t: Array) -> Array:
    """The multipliers with the heavier class scaled down, so that Σ aₙtₙ = 0."""
    totals = np.where(t > 0, a[t > 0].sum(), a[t < 0].sum())
    return np.asarray(a * totals.min() / np.where(totals > 0, totals, 1))


def landscape(
    kernel: Kernel, X: Array, t: Array, C: float, low: float, high: float
) -> tuple[Indices, Array, Array]:
    """The dual of three points, over the multipliers of the two that share a class.

    Σ aₙtₙ = 0 makes the third their sum. Returns the two points, the values that each of their
    multipliers takes, and the objective, with NaN where the third would pass C.
    """
    pair = np.flatnonzero(t == np.sign(t.sum()))
    axis = np.linspace(low, high, 61)
    a = np.empty((len(axis), len(axis), 3))
    a[..., pair[0]], a[..., pair[1]] = np.meshgrid(axis, axis)
    a[..., 3 - pair.sum()] = total = a[..., pair].sum(axis=-1)
    K = kernel.gram(X - kernel.origin(X), X - kernel.origin(X))
    values = a.sum(axis=-1) - np.einsum("...n,nm,...m", a * t, K, a * t) / 2
    return pair, axis, np.where(total <= C * (1 + 1e-9), values, math.nan)


def hull(X: Array) -> Array:
    """The convex hull's corners, in order and closed. Points in a row give a segment."""
    try:
        corners = X[ConvexHull(X - X[0]).vertices]
    except QhullError:
        corners = X[np.lexsort(X.T)[[0, -1]]]
    return np.vstack([corners, corners[:1]])


def hull_points(X: Array, t: Array, a: Array) -> Array:
    """Each class's average under the weights 2aₙ/Σa: the +1 class's, then the −1 class's."""
    weights = 2 * a / a.sum()
    return np.array([weights[t == label] @ X[t == label] for label in (1, -1)])
