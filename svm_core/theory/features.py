"""Feature maps written out: lifts into three dimensions, monomials, and the Gaussian's series."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

import numpy as np
from scipy.special import gammaln, xlogy

from svm_core.arrays import Array, Indices
from svm_core.custom_kernels import FeatureMap
from svm_core.formulas.printing import as_text
from svm_core.kernels import Gaussian, Kernel, Linear, Polynomial
from svm_core.numerals import SUBSCRIPTS, SUPERSCRIPTS, alike, decimal, is_simple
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
    advice = "standardised data"
    always_valid = True

    def code(self, dimensions: int) -> str:
        return "K = X @ X.T + np.outer((X**2).sum(axis=1), (X**2).sum(axis=1))"

    def gram(self, A: Array, B: Array) -> Array:
        return np.asarray(A @ B.T + np.outer((A**2).sum(axis=1), (B**2).sum(axis=1)))


def plane_section(w: Array, b: float, low: Array, high: Array) -> Array:
    """The corners, in order, of the polygon in which the plane w·x + b = 0 cuts a box in 3-D."""
    corners = np.where((np.arange(8)[:, None] >> np.arange(3)) & 1, high, low)
    y = corners @ w + b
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
    return cast(Array, cuts[np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))])


def _monomial(factors: Indices, dimensions: int) -> str:
    powers = Counter(factors.tolist())
    return "".join(
        name + (str(powers[i]).translate(SUPERSCRIPTS) if powers[i] > 1 else "")
        for i, name in enumerate(_numbered("x", dimensions), 1)
        if powers[i]
    )


def _numbered(letter: str, count: int) -> list[str]:
    return [letter + str(k + 1).translate(SUBSCRIPTS) * (count > 1) for k in range(count)]


def feature_names(kernel: Kernel, dimensions: int) -> list[str] | None:
    """Such as √2 x₁x₂, in `features`' order. None if the features have no formulas."""
    if isinstance(kernel, Linear):
        return _numbered("x", dimensions)
    if isinstance(kernel, FeatureMap):
        return [as_text(node) for node in kernel.nodes] or None
    if not (isinstance(kernel, Polynomial) and kernel.always_valid):
        return None
    kept, names = kernel.kept(dimensions), []
    factors = monomials.factors(dimensions, kernel.degree)[kept]
    for row, weight in zip(factors, kernel.weights(dimensions)[kept], strict=True):
        is_root = is_simple(weight**2) and not is_simple(weight)
        size = "√" + decimal(weight**2, 11) if is_root and weight > 1 else decimal(weight)
        monomial = _monomial(row, dimensions)
        names.append(monomial if monomial and weight == 1 else f"{size} {monomial}".strip())
    return names


def _terms(solution: Solution) -> tuple[Array, Array, list[str]] | None:
    """y(x) as coefficients, the terms' values at the points, and their names, in printing order."""
    kernel, X, w, dimensions = solution.kernel, solution.X, solution.w, solution.X.shape[1]
    if isinstance(kernel, Polynomial):
        factors, coefficients = (
            monomials.factors(dimensions, kernel.degree),
            kernel.coefficients(w, dimensions),
        )
        coefficients[0] += solution.b
        order = np.argsort(-np.count_nonzero(factors, axis=1), kind="stable")
        names = [_monomial(row, dimensions) for row in factors[order]]
        return coefficients[order], monomials.evaluate(X, kernel.degree)[:, order], names
    if not isinstance(kernel, Linear | FeatureMap):
        return None
    names = _numbered("x" if isinstance(kernel, Linear) else "φ", len(w))
    terms = np.column_stack([kernel.features(X), np.ones(len(X))])
    return np.append(w, solution.b), terms, [*names, ""]


def boundary_equation(solution: Solution) -> str | None:
    """y(x) = 0 written out, if it has few terms, and a few digits describe it truly."""
    is_short = solution.kernel.feature_count(solution.X.shape[1]) <= SHORT_LIST
    if solution.flat or not is_short or not (found := _terms(solution)):
        return None
    coefficients, terms, names = found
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
    texts = alike(np.abs(coefficients).tolist(), digits)
    written = []
    for k in np.flatnonzero(coefficients):
        name = names[k]
        term = name if name and texts[k] == "1" else f"{texts[k]}\u00a0{name}".strip()
        written.append(("−" if coefficients[k] < 0 else "+", term))
    (sign, first), *rest = written
    return " ".join([sign.strip("+") + first, *map("\u00a0".join, rest), "=\u00a00"])


def gaussian_series(kernel: Gaussian, x: Array, z: Array, degree: int) -> Array:
    """The partial sums, up to each degree, of exp(−(‖x‖² + ‖z‖²)/(2σ²)) Σⱼ (x·z/σ²)ʲ / j!."""
    j, ratio = np.arange(degree + 1), float(x @ z) / kernel.sigma**2
    logs = xlogy(j, abs(ratio)) - gammaln(j + 1) - kernel.gamma * (x @ x + z @ z)
    return np.asarray(np.cumsum(np.sign(ratio) ** j * np.exp(logs)))
