"""Feature maps written out: lifts into three dimensions, monomials, and the Gaussian's series."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln, xlogy

from svm_core.arrays import Array, Indices
from svm_core.kernels import Gaussian, Kernel, Linear
from svm_core.numerals import SUPERSCRIPTS, alike
from svm_core.numerics import monomials
from svm_core.solution import Solution

SHORT_LIST = 6  # features: those of a conic
EQUATION_ERROR = 0.01  # the most that rounding an equation may change y(x) at any point

LIFTS: dict[str, Callable[[Array, Array], list[Array]]] = {
    "parabola": lambda x1, x2: [x1, x1**2],
    "bowl": lambda x1, x2: [x1, x2, x1**2 + x2**2],
    "saddle": lambda x1, x2: [x1, x2, x1 * x2],
}


def lift(X: Array, name: str) -> Array:
    """φ(x) for each row of X."""
    return np.column_stack(LIFTS[name](X[:, 0], X[:, 1]))


@dataclass(frozen=True)
class Bowl(Kernel):
    """k(x, z) = x·z + ‖x‖²‖z‖², which is the dot product of the bowl's features."""

    name = "bowl"
    formula = "x·z + ‖x‖²‖z‖²"
    latex = r"\mathbf x\cdot\mathbf z+\|\mathbf x\|^2\|\mathbf z\|^2"
    code = "X @ X.T + np.outer((X**2).sum(axis=1), (X**2).sum(axis=1))"
    advice = "standardised data"
    always_valid = True

    def gram(self, A: Array, B: Array) -> Array:
        return np.asarray(A @ B.T + np.outer((A**2).sum(axis=1), (B**2).sum(axis=1)))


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


def _monomial(factors: Indices) -> str:
    powers = Counter(factors.tolist())
    return "".join(
        name + (str(powers[i]).translate(SUPERSCRIPTS) if powers[i] > 1 else "")
        for i, name in ((1, "x₁"), (2, "x₂"))
        if powers[i]
    )


def feature_names(degree: int) -> list[str]:
    """The polynomial kernel's features in the plane, such as √2 x₁x₂, in `features`' order."""
    return [
        (f"√{weight**2:.0f} " if weight > 1 else "") + (_monomial(row) or "1")
        for row, weight in zip(
            monomials.factors(2, degree), monomials.weights(2, degree), strict=True
        )
    ]


def boundary_equation(solution: Solution) -> str | None:
    """y(x) = 0 written out, if it is a line or a conic that a few digits describe truly."""
    degree = solution.kernel.polynomial_degree()
    if solution.flat or degree is None or solution.kernel.feature_count(2) > SHORT_LIST:
        return None
    w = np.append(0, solution.w) if isinstance(solution.kernel, Linear) else solution.w
    coefficients = w * monomials.weights(2, degree)
    coefficients[0] += solution.b
    terms = monomials.evaluate(solution.X, degree)
    sizes = np.abs(coefficients * terms).max(axis=0)
    coefficients[sizes < 1e-11 * sizes.max()] = 0  # mere rounding
    size = min(1, np.abs(solution.y).max())
    for digits in range(4, 7):
        rounded = [float(f"{each:.{digits}g}") for each in coefficients]
        if np.allclose(
            terms @ rounded, solution.y, rtol=EQUATION_ERROR, atol=EQUATION_ERROR * size
        ):
            break
    else:
        return None
    factors, texts = monomials.factors(2, degree), alike(np.abs(coefficients).tolist(), digits)
    written = []
    for k in sorted(np.flatnonzero(coefficients), key=lambda k: -np.count_nonzero(factors[k])):
        name = _monomial(factors[k])
        term = name if name and texts[k] == "1" else f"{texts[k]}\u00a0{name}".strip()
        written.append(("−" if coefficients[k] < 0 else "+", term))
    (sign, first), *rest = written
    return " ".join([sign.strip("+") + first, *map("\u00a0".join, rest), "=\u00a00"])


def gaussian_series(kernel: Gaussian, x: Array, z: Array, degree: int) -> Array:
    """The partial sums, up to each degree, of exp(−(‖x‖² + ‖z‖²)/(2σ²)) Σⱼ (x·z/σ²)ʲ / j!."""
    j, ratio = np.arange(degree + 1), float(x @ z) / kernel.sigma**2
    logs = xlogy(j, abs(ratio)) - gammaln(j + 1) - kernel.gamma * (x @ x + z @ z)
    return np.asarray(np.cumsum(np.sign(ratio) ** j * np.exp(logs)))
