"""Points as the two problems take them: features Φ for the primal, a Gram matrix K for the dual."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import solve_triangular

from svm_core.arrays import Array, Indices
from svm_core.decision import ByPoints, ByWeights, DecisionFunction
from svm_core.kernels import Kernel
from svm_core.numerics.spaces import FEATURE_RANK_TOLERANCE, lists_features, pivoted_cholesky
from svm_core.repair import centred

MANY_FEATURES = 300


@dataclass(frozen=True, eq=False)
class Features:
    """Moving the origin of feature space changes only b, so it is moved where that saves digits.
    A problem with no b, or with no Σ aₙtₙ = 0, must keep its origin: it is not `movable`."""

    kernel: Kernel
    X: Array
    movable: bool = True

    @property
    def listed(self) -> bool:
        return lists_features(self.kernel, self.X.shape[1])

    @cached_property
    def K(self) -> Array:
        """From the kernel itself and not from Φ, so that agreement tests the kernel trick too."""
        return centred(self._gram) if self._needs_centring else self._gram

    @cached_property
    def Phi(self) -> Array:
        """The kernel's own features, or else a Cholesky factor of K, which is exact on X."""
        if self.listed:
            return self.kernel.features(self.X - self._origin)
        R, order = self._factor
        return R.T[np.argsort(order)] if len(R) else np.zeros((len(self.X), 1))

    @property
    def Phi_in_span(self) -> Array:
        """Φ, turned so that it has no more columns than rows. The best w lies in the rows' span."""
        return self.Phi if self._span is None else self.Phi @ self._span

    def from_span(self, w: Array) -> Array:
        return w if self._span is None else self._span @ w

    def from_weights(self, w: Array, b: float) -> DecisionFunction:
        """The machine with these weights over Φ."""
        if self.listed:
            return ByWeights(self.kernel, w, self._origin, b)
        # Any other point gets its features from its kernel values with the factor's pivots.
        R, order = self._factor
        c = np.zeros(len(self.X))
        c[order[: len(R)]] = solve_triangular(R[:, : len(R)], w[: len(R)], check_finite=False)
        return self.from_coefficients(c, b)

    def from_coefficients(self, c: Array, b: float) -> DecisionFunction:
        """The machine with w = Σ cₙφ(xₙ)."""
        if self.listed:
            return self.from_weights(c @ self.Phi, b)
        if self._needs_centring:
            c = c - c.mean()
            b -= float(self._gram.mean(axis=0) @ c)
        return ByPoints(self.kernel, self.X, c, b)

    @property
    def _needs_centring(self) -> bool:
        """A kernel that is not always valid has been checked only after centring."""
        return self.movable and not self.listed and not self.kernel.always_valid

    @cached_property
    def _origin(self) -> Array:
        return self.kernel.origin(self.X) * self.movable

    @cached_property
    def _span(self) -> Array | None:
        points, features = self.Phi.shape
        return np.linalg.qr(self.Phi.T)[0] if features > max(points, MANY_FEATURES) else None

    @cached_property
    def _gram(self) -> Array:
        return self.kernel.gram(self.X - self._origin, self.X - self._origin)

    @cached_property
    def _factor(self) -> tuple[Array, Indices]:
        return pivoted_cholesky(self.K, FEATURE_RANK_TOLERANCE * np.abs(self._gram).max())
