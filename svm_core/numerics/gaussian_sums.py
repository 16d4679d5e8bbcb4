"""Sums of Gaussians in the plane, as matrix products: the kernel factors over the two axes.

Off a grid, each Gaussian is written as an integral and summed by the trapezoidal rule. See
Trefethen and Weideman, "The exponentially convergent trapezoidal rule", SIAM Review 56 (2014).
"""

from collections.abc import Callable
from functools import cache
from typing import cast

import numpy as np

from svm_core.arrays import Array
from svm_core.numerics.batches import batches

MIN_EXPONENT = -300.0  # exp of this counts as 0, since subnormal numbers are very slow

# exp(−(x − z)²/(2σ²)) is the integral over g of exp(−(x − g)²/σ²) exp(−(z − g)²/σ²), up to a
# constant. With this step and reach, in units of σ, the trapezoid rule is exact to float64.
STEP, REACH = 0.359375, 4.5
MAX_NODES = 400
MIN_POINTS = 200  # with fewer, direct sums are always quicker
EXP_IN_MULTIPLICATIONS = 60  # what one exponential costs


def decay(squares: Array, rate: float) -> Array:
    """exp(−rate · squares), overwriting `squares`."""
    for batch in batches(*squares.shape):
        part = squares[batch]
        part *= -rate
        if part.size == 0 or part.min() > MIN_EXPONENT:
            np.exp(part, out=part)
        else:
            kept = part > MIN_EXPONENT
            np.exp(np.maximum(part, MIN_EXPONENT, out=part), out=part)
            part *= kept
    return squares


def _table(a: Array, b: Array, rate: float) -> Array:
    differences = np.subtract.outer(a, b)
    return decay(np.square(differences, out=differences), rate)


def on_grid(points: Array, c: Array, xs: Array, ys: Array, gamma: float) -> Array:
    rows = _table(ys, points[:, 1], gamma)
    rows *= c
    return cast(Array, rows @ _table(xs, points[:, 0], gamma).T)


def fastest(
    direct: Callable[[Array], Array], Z: Array, points: Array, sigma: float
) -> Callable[[Array], Array]:
    """The same map as `direct`, through the trapezoid rule whenever that takes less work."""
    if Z.shape[1] != 2 or min(len(Z), len(points)) < MIN_POINTS:
        return direct
    low, high = np.array([[axis.min(), axis.max()] for axis in points.T]).T
    counts = np.ceil(((high - low) / sigma + 2 * REACH) / STEP) + 1
    if counts.max() > MAX_NODES:
        return direct
    product_cost = (len(Z) + len(points)) * (
        counts.prod() + EXP_IN_MULTIPLICATIONS * counts.sum() / 2
    )

    def tables(X: Array) -> list[Array]:
        scaled = (X - (low + high) / 2) / sigma
        return [
            _table(axis, STEP * (np.arange(count) - (count - 1) / 2), 1)
            for axis, count in zip(scaled.T, counts, strict=True)
        ]

    @cache
    def both_tables() -> list[Array]:
        sources = tables(points)
        return sources + (sources if Z is points else tables(Z))

    def sums(c: Array) -> Array:
        used = np.flatnonzero(c)
        if len(used) * len(Z) * EXP_IN_MULTIPLICATIONS < product_cost:
            return direct(c)
        U, V, U_at, V_at = both_tables()
        on_nodes = (U[used].T * c[used]) @ V[used] * (2 * STEP**2 / np.pi)
        return np.asarray(np.einsum("ij,ij->i", U_at @ on_nodes, V_at))

    return sums
