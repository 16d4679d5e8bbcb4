"""Feature maps written out: lifts into three dimensions, monomials, and the Gaussian's series."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from scipy.special import gammaln, xlogy

from svm_core.arrays import Array
from svm_core.kernels import Gaussian
from svm_core.numerals import SUPERSCRIPTS
from svm_core.numerics import monomials
from svm_core.solution import Solution

HEIGHTS: dict[str, Callable[[Array], Array]] = {
    "x₁² + x₂²": lambda X: X[..., 0] ** 2 + X[..., 1] ** 2,
    "x₁x₂": lambda X: X[..., 0] * X[..., 1],
}


def lift(X: Array, height: str) -> Array:
    """φ(x) = (x₁, x₂, height)"""
    return np.column_stack([X, HEIGHTS[height](X)])


def plane_section(solution: Solution, low: Array, high: Array) -> Array:
    """The corners, in order, of the polygon in which the plane y = 0 cuts a box in 3-D."""
    corners = np.where((np.arange(8)[:, None] >> np.arange(3)) & 1, high, low)
    y = solution.decision(corners)
    cuts = np.array(
        [
            corners[i] + (corners[j] - corners[i]) * y[i] / (y[i] - y[j])
            for i in range(8)
            for j in (i | 1, i | 2, i | 4)
            if (y[i] > 0) != (y[j] > 0)
        ]
    ).reshape(-1, 3)
    if len(cuts) == 0:
        return cuts
    spokes = (cuts - cuts.mean(axis=0)) / (high - low)
    flat = spokes @ np.linalg.svd(spokes)[2][:2].T
    return cuts[np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))]


def feature_names(degree: int) -> list[str]:
    """The polynomial kernel's features in the plane, such as √2 x₁x₂, in `features`' order."""
    names = []
    for row, weight in zip(monomials.factors(2, degree), monomials.weights(2, degree), strict=True):
        powers = Counter(row.tolist())
        product = "".join(
            name + (str(powers[i]).translate(SUPERSCRIPTS) if powers[i] > 1 else "")
            for i, name in ((1, "x₁"), (2, "x₂"))
            if powers[i]
        )
        names.append((f"√{weight**2:.0f} " if weight > 1 else "") + (product or "1"))
    return names


def gaussian_series(kernel: Gaussian, x: Array, z: Array, degree: int) -> Array:
    """The partial sums, up to each degree, of exp(−(‖x‖² + ‖z‖²)/(2σ²)) Σⱼ (x·z/σ²)ʲ / j!."""
    j, ratio = np.arange(degree + 1), float(x @ z) / kernel.sigma**2
    logs = xlogy(j, abs(ratio)) - gammaln(j + 1) - kernel.gamma * (x @ x + z @ z)
    return np.asarray(np.cumsum(np.sign(ratio) ** j * np.exp(logs)))
