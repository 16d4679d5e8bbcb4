"""The kernels. A new one is a class here and an entry in `KERNELS`; the app builds its controls."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from svm_core.arrays import Array
from svm_core.errors import BadData
from svm_core.numerics import gaussian_sums, monomials
from svm_core.numerics.batches import in_batches, on_grid

MAX_DEGREE = 50


def parameter(default: float, label: str, low: float, high: float, step: float | None) -> Any:
    """A kernel's parameter, with its slider's range. Without a step the slider is logarithmic."""
    return field(default=default, metadata={"label": label, "low": low, "high": high, "step": step})


@dataclass(frozen=True)
class Kernel(ABC):
    """k(x, z) = φ(x)·φ(z). Only `gram` is required: the other methods add speed and precision."""

    name: ClassVar[str]
    formula: ClassVar[str]  # plain text, with each parameter in braces
    latex: ClassVar[str]  # with each parameter after a $
    code: ClassVar[str]  # numpy for the Gram matrix of X, with each parameter in braces
    advice: ClassVar[str] = "other kernel settings"  # what helps when float64 runs out
    always_valid: ClassVar[bool] = False  # positive semidefinite on any points?

    def __post_init__(self) -> None:
        for name, value in self.parameters.items():
            if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
                raise BadData(f"The kernel's {name} must be a finite number, not {value!r}.")

    @property
    def parameters(self) -> dict[str, float]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.metadata}

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        """The Gram matrix, len(A) × len(B)."""
        return self.gram(np.atleast_2d(np.asarray(A, float)), np.atleast_2d(np.asarray(B, float)))

    @abstractmethod
    def gram(self, A: Array, B: Array) -> Array: ...

    def feature_count(self, dimensions: int) -> float:
        """How many features φ has. Where that is finite, `features` gives them."""
        return math.inf

    def features(self, X: Array) -> Array:
        raise BadData(f"The {self.name} kernel has no finite list of features.")

    def polynomial_degree(self) -> int | None:
        """The degree, if y(x) ranges over all polynomials up to one."""
        return None

    def origin(self, X: Array) -> Array:
        """A point to measure from, where moving the origin leaves the machine as it is."""
        return np.zeros(X.shape[1])

    def finest_detail(self) -> float:
        """The size of the smallest shape that the boundary can draw around a single point."""
        return math.inf

    def sums_at(self, Z: Array, points: Array) -> Callable[[Array], Array]:
        """The map from coefficients c to Σₘ cₘ k(pointsₘ, z), for each z in Z."""

        def sums(c: Array) -> Array:
            used = np.flatnonzero(c)
            return in_batches(lambda part: self.gram(part, points[used]) @ c[used], Z, len(used))

        return sums

    def sums_on_grid(self, points: Array, c: Array, xs: Array, ys: Array) -> Array:
        return on_grid(lambda Z: self.sums_at(Z, points)(c), xs, ys)

    def project(self, w: Array, Z: Array) -> Array:
        """w·φ(z) for each z in Z."""
        return in_batches(lambda part: self.features(part) @ w, Z, len(w))

    def project_on_grid(self, w: Array, xs: Array, ys: Array) -> Array:
        return on_grid(lambda Z: self.project(w, Z), xs, ys)


@dataclass(frozen=True)
class Linear(Kernel):
    """k(x, z) = x·z"""

    name = "linear"
    formula = "x·z"
    latex = r"\mathbf x\cdot\mathbf z"
    code = "X @ X.T"
    advice = "standardised data"
    always_valid = True

    def gram(self, A: Array, B: Array) -> Array:
        return A @ B.T

    def feature_count(self, dimensions: int) -> float:
        return dimensions

    def features(self, X: Array) -> Array:
        return X

    def polynomial_degree(self) -> int:
        return 1

    def origin(self, X: Array) -> Array:
        return np.array(np.sort(X, axis=0)[len(X) // 2])

    def project_on_grid(self, w: Array, xs: Array, ys: Array) -> Array:
        return np.asarray(np.add.outer(w[1] * ys, w[0] * xs))


@dataclass(frozen=True)
class Polynomial(Kernel):
    """k(x, z) = (x·z + 1)^degree"""

    degree: int = parameter(3, "Degree", 1, 10, step=1)

    name = "polynomial"
    formula = "(x·z + 1)^{degree}"
    latex = r"(\mathbf x\cdot\mathbf z+1)^{$degree}"
    code = "(X @ X.T + 1) ** {degree}"
    advice = "a lower degree, or standardised data"
    always_valid = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.degree != int(self.degree) or not 1 <= self.degree <= MAX_DEGREE:
            raise BadData(
                f"The degree must be a whole number from 1 to {MAX_DEGREE}, not {self.degree}."
            )
        object.__setattr__(self, "degree", int(self.degree))

    def gram(self, A: Array, B: Array) -> Array:
        return (A @ B.T + 1) ** self.degree

    def feature_count(self, dimensions: int) -> float:
        return math.comb(dimensions + self.degree, self.degree)

    def features(self, X: Array) -> Array:
        return monomials.evaluate(X, self.degree) * monomials.weights(X.shape[1], self.degree)

    def polynomial_degree(self) -> int:
        return self.degree

    def project_on_grid(self, w: Array, xs: Array, ys: Array) -> Array:
        return monomials.on_grid(w * monomials.weights(2, self.degree), self.degree, xs, ys)


@dataclass(frozen=True)
class Gaussian(Kernel):
    """k(x, z) = exp(−‖x − z‖² / (2σ²))"""

    sigma: float = parameter(1.0, "Width σ", 0.01, 10, step=None)

    name = "gaussian"
    formula = "exp(−‖x − z‖² / (2 · {sigma}²))"
    latex = r"\exp\left(-\frac{\|\mathbf x-\mathbf z\|^2}{2\times $sigma^2}\right)"
    code = "np.exp(-((X[:, None] - X) ** 2).sum(axis=2) / (2 * {sigma} ** 2))"
    advice = "a narrower Gaussian"
    always_valid = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1e-150 < self.sigma < 1e150:
            raise BadData(f"sigma (σ) must be positive, from 1e-150 to 1e150, not {self.sigma}.")

    @property
    def gamma(self) -> float:
        return 1 / (2 * self.sigma**2)

    def gram(self, A: Array, B: Array) -> Array:
        return gaussian_sums.decay(cdist(A, B, "sqeuclidean"), self.gamma)

    def finest_detail(self) -> float:
        return self.sigma

    def sums_at(self, Z: Array, points: Array) -> Callable[[Array], Array]:
        return gaussian_sums.fastest(super().sums_at(Z, points), Z, points, self.sigma)

    def sums_on_grid(self, points: Array, c: Array, xs: Array, ys: Array) -> Array:
        return gaussian_sums.on_grid(points, c, xs, ys, self.gamma)


@dataclass(frozen=True)
class Neural(Kernel):
    """k(x, z) = 1 / (1 + exp(slope x·z + offset)), which is seldom a valid kernel."""

    slope: float = parameter(-1.0, "Slope", -3, 3, step=0.05)
    offset: float = parameter(1.0, "Offset", -3, 3, step=0.05)

    name = "neural"
    formula = "1 / (1 + exp({slope} x·z + {offset}))"
    latex = r"\frac{1}{1+\exp($slope\,\mathbf x\cdot\mathbf z+$offset)}"
    code = "0.5 - 0.5 * np.tanh(({slope} * X @ X.T + {offset}) / 2)"
    advice = "a steeper slope"

    def gram(self, A: Array, B: Array) -> Array:
        exponent = np.minimum(A @ (self.slope * B.T) + self.offset, 700)
        return np.asarray(1 / (1 + np.exp(exponent)))

    def feature_count(self, dimensions: int) -> float:
        return 1 if self.slope == 0 else math.inf

    def features(self, X: Array) -> Array:
        return np.sqrt(self.gram(X, X[:1])) if self.slope == 0 else super().features(X)

    def polynomial_degree(self) -> int | None:
        return 0 if self.slope == 0 else None


KERNELS: dict[str, type[Kernel]] = {
    kind.name: kind for kind in (Linear, Polynomial, Gaussian, Neural)
}
