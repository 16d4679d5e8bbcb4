"""A certified answer, and the decision function that it defines."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Array, Indices
from svm_core.errors import BadData
from svm_core.kernels import Kernel
from svm_core.numerics.budget import quiet_arithmetic
from svm_core.numerics.certificate import Certificate
from svm_core.numerics.inputs import checked_points
from svm_core.numerics.runs import WHOLE, Run
from svm_core.numerics.spaces import GramSpace


@dataclass(frozen=True, eq=False)
class Solution:
    """y(x) = w·φ(x) + b = Σ aₙtₙ k(xₙ, x) + b"""

    X: Array = field(repr=False)
    t: Array = field(repr=False)
    kernel: Kernel
    C: float
    objective: float
    alpha: Array = field(repr=False)
    b: float
    y: Array = field(repr=False)  # y(xₙ) at the data
    alpha_unique: bool  # if not, `alpha` is the optimal choice of least norm
    b_range: tuple[float, float]  # every b in it is optimal, and `b` is its midpoint
    flat: bool  # w = 0: y(x) is constant, and there is no boundary
    certificate: Certificate = field(repr=False)
    run: Run | None = field(repr=False)  # None where refinement needed, or got, nothing from cvxpy
    seconds: float
    _weights: Array | None = field(repr=False)  # w, where the kernel lists its features
    _y_at_origin: float = field(repr=False)  # b, for points measured from `kernel.origin(X)`

    @cached_property
    def support(self) -> Indices:
        return np.flatnonzero(self.alpha)

    @cached_property
    def free(self) -> Indices:
        """The support vectors with 0 < aₙ < C, which lie on the margin."""
        return np.flatnonzero((self.alpha > 0) & (self.alpha < self.C))

    @property
    def b_unique(self) -> bool:
        return self.b_range[0] == self.b_range[1]

    @property
    def margin(self) -> float:
        """1/‖w‖"""
        norm = math.sqrt(self.certificate.norm_squared)
        return math.inf if self.flat or norm == 0 else 1 / norm

    @property
    def gap(self) -> float:
        return self.certificate.gap

    @cached_property
    def ty(self) -> Array:
        """tₙy(xₙ), exactly 1 on the margin and exactly 0 on the boundary."""
        ty = self.t * self.y
        ty[np.abs(ty - 1) <= 1e-10 + self.certificate.kkt_error] = 1
        ty[np.abs(ty) <= 1e-14] = 0
        return ty

    @property
    def slack(self) -> Array:
        return np.maximum(0, 1 - self.ty)

    @property
    def errors(self) -> Indices:
        """The points that are not on their own side of the boundary."""
        return np.flatnonzero(self.ty <= 0)

    @property
    def lists_features(self) -> bool:
        """Is `w` over the kernel's own features, and not over factored ones?"""
        return self._weights is not None

    @cached_property
    def w(self) -> Array:
        """The weights over the kernel's own features if it lists them, else `factored_features`."""
        if self._weights is not None:
            return self._weights
        rows, Phi = self.factored_features(self.support)
        return (self.alpha * self.t)[rows] @ Phi

    def factored_features(self, needed: Indices) -> tuple[Indices, Array]:
        """Rows and Φ with ΦΦᵀ = K on them: all the points if they are few, else those needed."""
        rows = np.arange(len(self.t)) if len(self.t) <= WHOLE else needed
        with quiet_arithmetic():
            return rows, GramSpace(self.kernel, self.X[rows]).features(np.arange(len(rows)))

    def decision(self, X: ArrayLike) -> Array:
        """y(x) for each row of X."""
        Z = checked_points(X)
        self._check_dimensions(Z.shape[1])
        with quiet_arithmetic():
            if self.flat:
                return np.full(len(Z), self.b)
            if self._weights is None:
                return self.kernel.sums_at(Z, self.X[self.support])(self._coefficients) + self.b
            return self.kernel.project(self._weights, Z - self._origin) + self._y_at_origin

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """y(x) over a grid in the plane, with shape len(ys) × len(xs)."""
        self._check_dimensions(2)
        across, up = (checked_points(np.reshape(axis, (-1, 1)))[:, 0] for axis in (xs, ys))
        with quiet_arithmetic():
            if self.flat:
                return np.full((len(up), len(across)), self.b)
            if self._weights is None:
                points = self.X[self.support]
                return self.kernel.sums_on_grid(points, self._coefficients, across, up) + self.b
            across, up = across - self._origin[0], up - self._origin[1]
            return self.kernel.project_on_grid(self._weights, across, up) + self._y_at_origin

    @property
    def _coefficients(self) -> Array:
        return (self.alpha * self.t)[self.support]

    @cached_property
    def _origin(self) -> Array:
        return self.kernel.origin(self.X)

    def _check_dimensions(self, count: int) -> None:
        if count != self.X.shape[1]:
            raise BadData(f"The machine takes points with {self.X.shape[1]} columns, not {count}.")


Fit = Callable[[Array, Array], Solution]  # from X and t, with the kernel and C already chosen
