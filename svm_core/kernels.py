"""The kernels. A new one is a class here and an entry in `KERNELS`; the app builds its controls."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Array, Mask
from svm_core.errors import BadData
from svm_core.numerics import gaussian_sums, monomials
from svm_core.numerics.batches import batches, in_batches, on_grid
from svm_core.numerics.distances import dot_products, squared_distances
from svm_core.surds import as_stored

MAX_DEGREE = 50


@dataclass(frozen=True)
class Range:
    """How a slider sets a parameter. Without a step the slider is logarithmic."""

    label: str
    low: float
    high: float
    step: float | None = None
    is_rare: bool = False  # so its slider is folded away


def parameter(default: float, slider: Range) -> Any:
    return field(default=default, metadata={"slider": slider})


@dataclass(frozen=True)
class Kernel(ABC):
    """k(x, z) = φ(x)·φ(z). Only `gram` is required: the other methods add speed and precision."""

    name: ClassVar[str]
    advice: ClassVar[str] = "other kernel settings"  # what helps when float64 runs out

    def __post_init__(self) -> None:
        for name, value in self.parameters.items():
            if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
                raise BadData(f"The kernel's {name} must be a finite number, not {value!r}.")

    @property
    def parameters(self) -> dict[str, float]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.metadata}

    @property
    def always_valid(self) -> bool:
        """Is it positive semidefinite on any points?"""
        return False

    @property
    def formula(self) -> str:
        """In plain text, with each parameter in braces."""
        return "k(x, z)"

    @property
    def latex(self) -> str:
        """With each parameter after a $."""
        return r"k(\mathbf x,\mathbf z)"

    def code(self, dimensions: int) -> str:
        """Lines of numpy that make the Gram matrix K of the points X."""
        raise BadData("This kernel has no formula, so no script can hold it.")

    def check(self, X: Array, points: Array) -> None:
        """Refuse any row of X at which φ is undefined, or the kernel with one of the `points`."""
        return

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
        """The degree, if y(x), with a bias, ranges over all polynomials up to one."""
        return None

    def exact_rows(self, X: Array) -> Any:
        """A row of exact numbers for each point, such that a combination of the rows is 0 just
        when that combination of the φ(xₙ) is. None where there are no such rows."""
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
    advice = "standardised data"
    always_valid = True

    def code(self, dimensions: int) -> str:
        return "K = X @ X.T"

    def gram(self, A: Array, B: Array) -> Array:
        return dot_products(A, B)

    def feature_count(self, dimensions: int) -> float:
        return dimensions

    def features(self, X: Array) -> Array:
        return X

    def polynomial_degree(self) -> int:
        return 1

    def exact_rows(self, X: Array) -> Any:
        return as_stored(X)

    def origin(self, X: Array) -> Array:
        return np.array(np.sort(X, axis=0)[len(X) // 2])

    def project_on_grid(self, w: Array, xs: Array, ys: Array) -> Array:
        return np.asarray(np.add.outer(w[1] * ys, w[0] * xs))


@dataclass(frozen=True)
class Polynomial(Kernel):
    """k(x, z) = (scale x·z + constant)^degree, which is valid unless the constant is negative."""

    degree: int = parameter(3, Range("Degree", 1, 10, step=1))
    constant: float = parameter(1.0, Range("Constant", 0, 5, step=0.05, is_rare=True))
    scale: float = parameter(1.0, Range("Scale", 0.01, 10, is_rare=True))

    name = "polynomial"
    advice = "a lower degree, or standardised data"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.degree != int(self.degree) or not 1 <= self.degree <= MAX_DEGREE:
            raise BadData(
                f"The degree must be a whole number from 1 to {MAX_DEGREE}, not {self.degree}."
            )
        if self.scale <= 0:
            raise BadData(f"The polynomial kernel's scale must be positive, not {self.scale}.")
        object.__setattr__(self, "degree", int(self.degree))

    @property
    def always_valid(self) -> bool:
        return self.constant >= 0

    @property
    def formula(self) -> str:
        base = "{scale} " * (self.scale != 1) + "x·z" + " + {constant}" * (self.constant != 0)
        return f"({base})^{{degree}}"

    @property
    def latex(self) -> str:
        scaled = r"$scale\," * (self.scale != 1) + Linear.latex
        return "(" + scaled + "+$constant" * (self.constant != 0) + ")^{$degree}"

    def code(self, dimensions: int) -> str:
        return f"K = ({self.scale} * X @ X.T + {self.constant}) ** {self.degree}"

    def gram(self, A: Array, B: Array) -> Array:
        K = dot_products(A, B)
        for batch in batches(*K.shape):
            base = self.scale * K[batch] + self.constant
            K[batch] = base
            for _ in range(self.degree - 1):  # numpy's own power is many times slower
                K[batch] *= base
        return K

    def feature_count(self, dimensions: int) -> float:
        if self.constant < 0:
            return math.inf
        return math.comb(dimensions + self.degree - (self.constant == 0), self.degree)

    def weights(self, dimensions: int) -> Array:
        """Each monomial's factor in φ, by the multinomial theorem. With no constant, only those of
        the full degree are features."""
        ones = (monomials.factors(dimensions, self.degree) == 0).sum(axis=1)
        powers = np.power(self.constant, ones / 2) * np.power(self.scale, (self.degree - ones) / 2)
        return np.asarray(monomials.weights(dimensions, self.degree) * powers)

    def kept(self, dimensions: int) -> Mask:
        """Which monomials are features."""
        has_no_one = monomials.factors(dimensions, self.degree).all(axis=1)
        return np.asarray(has_no_one | (self.constant != 0))

    def features(self, X: Array) -> Array:
        if self.constant < 0:
            return super().features(X)
        Phi = monomials.evaluate(X, self.degree) * self.weights(X.shape[1])
        return Phi if self.constant else Phi[:, self.kept(X.shape[1])]

    def polynomial_degree(self) -> int | None:
        return self.degree if self.constant > 0 else None

    def exact_rows(self, X: Array) -> Any:
        if self.constant < 0:
            return None
        return monomials.evaluate(as_stored(X), self.degree)[:, self.kept(X.shape[1])]

    def coefficients(self, w: Array, dimensions: int) -> Array:
        """w·φ(x), as a coefficient for every monomial."""
        coefficients = self.weights(dimensions)
        coefficients[self.kept(dimensions)] *= w
        return coefficients

    def project_on_grid(self, w: Array, xs: Array, ys: Array) -> Array:
        return monomials.on_grid(self.coefficients(w, 2), self.degree, xs, ys)


@dataclass(frozen=True, init=False)
class Gaussian(Kernel):
    """k(x, z) = exp(−‖x − z‖² / (2σ²)) = exp(−γ‖x − z‖²)"""

    sigma: float = parameter(1.0, Range("Width σ", 0.01, 10))

    name = "gaussian"
    formula = "exp(−‖x − z‖² / (2 · {sigma}²))"
    latex = r"\exp\left(-\frac{\|\mathbf x-\mathbf z\|^2}{2\times $sigma^2}\right)"
    advice = "a narrower Gaussian"
    always_valid = True

    def __init__(self, sigma: float | None = None, *, gamma: float | None = None) -> None:
        if gamma is not None:
            if sigma is not None:
                raise BadData("Give the Gaussian either sigma or gamma, not both.")
            if isinstance(gamma, bool) or not isinstance(gamma, Real) or not 0 < gamma < math.inf:
                raise BadData(f"gamma (γ) must be a positive number, not {gamma!r}.")
            sigma = (2 * gamma) ** -0.5
        object.__setattr__(self, "sigma", 1.0 if sigma is None else sigma)
        self.__post_init__()
        if not 1e-150 < self.sigma < 1e150:
            raise BadData(f"sigma (σ) must be positive, from 1e-150 to 1e150, not {self.sigma}.")

    @property
    def gamma(self) -> float:
        return 1 / (2 * self.sigma**2)

    def code(self, dimensions: int) -> str:
        return f"K = np.exp(-((X[:, None] - X) ** 2).sum(axis=2) / (2 * {self.sigma} ** 2))"

    def gram(self, A: Array, B: Array) -> Array:
        return gaussian_sums.decay(squared_distances(A, B), self.gamma)

    def finest_detail(self) -> float:
        return self.sigma

    def sums_at(self, Z: Array, points: Array) -> Callable[[Array], Array]:
        return gaussian_sums.fastest(super().sums_at(Z, points), Z, points, self.sigma)

    def sums_on_grid(self, points: Array, c: Array, xs: Array, ys: Array) -> Array:
        return gaussian_sums.on_grid(points, c, xs, ys, self.gamma)


@dataclass(frozen=True)
class Neural(Kernel):
    """k(x, z) = 1 / (1 + exp(slope x·z + offset)), which is seldom a valid kernel."""

    slope: float = parameter(-1.0, Range("Slope", -3, 3, step=0.05))
    offset: float = parameter(1.0, Range("Offset", -3, 3, step=0.05))

    name = "neural"
    formula = "1 / (1 + exp({slope} x·z + {offset}))"
    latex = r"\frac{1}{1+\exp($slope\,\mathbf x\cdot\mathbf z+$offset)}"
    advice = "a steeper slope"

    def code(self, dimensions: int) -> str:
        return f"K = 0.5 - 0.5 * np.tanh(({self.slope} * X @ X.T + {self.offset}) / 2)"

    def gram(self, A: Array, B: Array) -> Array:
        exponent = np.minimum(A @ (self.slope * B.T) + self.offset, 700)
        return np.asarray(1 / (1 + np.exp(exponent)))

    def feature_count(self, dimensions: int) -> float:
        return 1 if self.slope == 0 else math.inf

    def features(self, X: Array) -> Array:
        return np.sqrt(self.gram(X, X[:1])) if self.slope == 0 else super().features(X)

    def polynomial_degree(self) -> int | None:
        return 0 if self.slope == 0 else None


@dataclass(frozen=True)
class Tanh(Kernel):
    """k(x, z) = tanh(slope x·z + offset), libsvm's sigmoid kernel. It is seldom valid."""

    slope: float = parameter(0.5, Range("Slope", -3, 3, step=0.05))
    offset: float = parameter(-1.0, Range("Offset", -3, 3, step=0.05))

    name = "tanh"
    formula = "tanh({slope} x·z + {offset})"
    latex = r"\tanh($slope\,\mathbf x\cdot\mathbf z+$offset)"
    advice = "a steeper slope"

    def code(self, dimensions: int) -> str:
        return f"K = np.tanh({self.slope} * X @ X.T + {self.offset})"

    def gram(self, A: Array, B: Array) -> Array:
        return np.asarray(np.tanh(A @ (self.slope * B.T) + self.offset))


KERNELS: dict[str, type[Kernel]] = {
    kind.name: kind for kind in (Linear, Polynomial, Gaussian, Neural, Tanh)
}
