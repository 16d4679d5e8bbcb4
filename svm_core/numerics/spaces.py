"""The data in feature space, behind one interface for the two ways of holding a vector w there.

A `FeatureSpace` lists w's coordinates, which keeps twice the digits that a Gram matrix does.
A `GramSpace` holds w = Σ cₙφ(xₙ) as its coefficients c, for kernels with too many features to list.

The factorisations are LAPACK's Cholesky and QR with pivoting. For these and the rounding-error
estimates, see Higham, Accuracy and Stability of Numerical Algorithms (2002), chapters 3, 10 and 19.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import cast

import numpy as np
from scipy.linalg import lapack, qr

from svm_core.arrays import EPSILON, Array, Indices
from svm_core.kernels import Kernel
from svm_core.numerics.copies import first_copies
from svm_core.numerics.gram_rows import GramRows

MAX_FEATURES = 2000
FEW_FEATURES = 150
WHOLE_GRAM_POINTS = 400  # up to here, the whole Gram matrix is quicker than its rows one by one
QUICK_SUMS_SPAN = 40  # in the plane, the width of the data in σ up to which no rows need be kept

NEGLIGIBLE_ERROR = 1e-9  # an error in y(x) that is not worth a sharper estimate
QR_RANK_TOLERANCE = 50 * EPSILON  # on columns of length 1
FEATURE_RANK_TOLERANCE = 4 * EPSILON  # on a Gram matrix, relative to its largest entry
DIFFERENCE_RANK_TOLERANCE = 4 * FEATURE_RANK_TOLERANCE  # each entry there sums four kernel values
BIAS_FEATURE = 100  # b is the weight on a constant feature, of this many times the mean ‖φ‖²
BIAS_DAMPING = 1e-3  # keeps Newton's equations definite when no point bears on b


def pivoted_cholesky(K: Array, tolerance: float) -> tuple[Array, Indices]:
    """R and an order such that K[order][:, order] = RᵀR, with as few rows as K's rank."""
    R, order, rank, _ = lapack.dpstrf(K, tol=tolerance)
    return np.triu(R[: rank if K.diagonal().max() > tolerance else 0]), order - 1


class Space(ABC):
    bias: bool  # without one, the origin of the space is fixed, and nothing may be centred
    copies: Indices | None  # as `first_copies` gives them

    def net(self, c: Array) -> Array:
        """Copies with opposite labels cancel here, before large features can round them."""
        return c if self.copies is None else np.bincount(self.copies, c, len(c)).astype(float)

    @abstractmethod
    def subset(self, rows: Indices) -> Space: ...

    @abstractmethod
    def gram(self, rows: Indices) -> Array: ...

    @abstractmethod
    def combine(self, c: Array) -> Array:
        """w = Σ cₙφ(xₙ)"""

    @abstractmethod
    def advance(self, w: Array, change: Array, c: Array) -> Array:
        """The new w, after its coefficients have changed by `change` to become c."""

    @abstractmethod
    def values(self, w: Array) -> Array:
        """w·φ(xₙ) for every point."""

    @abstractmethod
    def dot(self, v: Array, w: Array, values_of_w: Array) -> float: ...

    @abstractmethod
    def rounding_error(self, w: Array) -> Array:
        """The rounding error to expect in `values(w)`."""

    @abstractmethod
    def stationarity_residual(self, w: Array, c: Array) -> float:
        """A bound on ‖w − Σ cₙφ(xₙ)‖."""

    @abstractmethod
    def forward_error(self, w: Array, c: Array, free: Indices) -> Array:
        """How far that residual may have moved each y(xₙ). A gap dominated by C would hide it."""

    @abstractmethod
    def factor_offsets(self, rows: Indices) -> tuple[Array, Indices]:
        """`pivoted_cholesky` for the vectors from the first of these points to each other one.
        With no bias, they are the vectors from the origin to all of them."""

    def values_at(self, rows: Indices, w: Array) -> Array:
        return self.values(w)[rows]

    def newton_step(
        self, rows: Indices, rho: float, c: Array, w: Array, error: Array
    ) -> tuple[Array, float]:
        """The change in (w, b) that is best for ridge regression on `rows`, whose errors are
        t − y, while the other points keep the coefficients c."""
        constant = (BIAS_FEATURE * float(self.squared_norms().mean()) + rho) * self.bias
        c = c.copy()
        if len(rows):
            right = error[rows] - self.values_at(rows, self.combine(c) - w) - constant * c.sum()
            K = self.gram(rows)
            K += constant
            c[rows] = _solve_definite(K, rho, right)
        return self.combine(c) - w, constant * float(c.sum())

    @abstractmethod
    def squared_radius(self) -> float:
        """Roughly the squared distance from the data's middle to its farthest point."""

    @abstractmethod
    def squared_norms(self) -> Array:
        """‖φ(xₙ)‖², or a stand-in where all are alike."""


def _solve_definite(A: Array, ridge: Array | float, right: Array) -> Array:
    A.flat[:: len(A) + 1] += ridge
    _, solution, failed = lapack.dposv(A.T, right, overwrite_a=True, lower=True)
    if failed:
        raise np.linalg.LinAlgError
    return np.asarray(solution)


class FeatureSpace(Space):
    def __init__(
        self, Phi: Array, centre: Array, copies: Indices | None = None, bias: bool = True
    ) -> None:
        self.bias = bias
        self.Phi = Phi  # measured from `centre`
        self.centre = centre
        self.copies = copies

    @cached_property
    def magnitudes(self) -> Array:
        return np.asarray(np.abs(self.Phi) + np.abs(self.centre) * self.Phi.any(axis=0))

    def subset(self, rows: Indices) -> FeatureSpace:
        if len(rows) == len(self.Phi):
            return self
        return type(self)(self.Phi[rows], self.centre, bias=self.bias)

    def gram(self, rows: Indices) -> Array:
        Phi = self.Phi[rows]
        return cast(Array, Phi @ Phi.T)

    def combine(self, c: Array) -> Array:
        c = self.net(c)
        if self.Phi.size > 100_000 and 4 * len(used := np.flatnonzero(c)) < len(c):
            return cast(Array, c[used] @ self.Phi[used])
        return cast(Array, c @ self.Phi)

    def advance(self, w: Array, change: Array, c: Array) -> Array:
        return w + self.combine(change)

    def values(self, w: Array) -> Array:
        return cast(Array, self.Phi @ w)

    def dot(self, v: Array, w: Array, values_of_w: Array) -> float:
        return float(v @ w)

    def rounding_error(self, w: Array) -> Array:
        return cast(Array, 2 * EPSILON * (self.magnitudes @ np.abs(w)))

    def stationarity_residual(self, w: Array, c: Array) -> float:
        rounding = EPSILON * (np.abs(c) @ self.magnitudes)
        return float(np.linalg.norm(np.abs(w - self.combine(c)) + rounding))

    def forward_error(self, w: Array, c: Array, free: Indices) -> Array:
        residual = w - self.combine(c)
        rounding = EPSILON * (np.abs(self.net(c)) @ self.magnitudes)
        at_most = self.magnitudes @ (np.abs(residual) + rounding)
        if at_most.max() < NEGLIGIBLE_ERROR or len(free) == 0:
            return np.asarray(at_most)
        # The free points are pinned to the margin, so only what their span leaves open can move.
        rows = free[np.argsort(self.squared_norms()[free])]
        largest_first = np.argsort(-self.magnitudes[rows].max(axis=0))
        anchors = int(self.bias)
        offsets = (self.Phi - anchors * self.Phi[rows[0]])[:, largest_first]
        pinned = rows[:0]
        if len(rows) > anchors:
            R, order = self.factor_offsets(rows)
            pinned = rows[anchors:][order[: len(R)]]
        basis = qr(offsets[pinned].T, pivoting=True)[0] if len(pinned) else np.eye(len(w))
        left_open = basis[:, len(pinned) :]
        unpinned = offsets @ left_open @ left_open.T
        by_rounding = np.linalg.norm(unpinned * rounding[largest_first], axis=1)
        return np.asarray(np.abs(unpinned @ residual[largest_first]) + by_rounding)

    def factor_offsets(self, rows: Indices) -> tuple[Array, Indices]:
        differences = self.Phi[rows[1:]] - self.Phi[rows[0]] if self.bias else self.Phi[rows]
        lengths = np.sqrt(np.einsum("ij,ij->i", differences, differences))
        lengths[lengths == 0] = 1
        # Householder's QR keeps the small features' digits if the large ones come first.
        largest_first = np.argsort(-np.abs(differences).max(axis=0))
        R, order, *_ = lapack.dgeqp3((differences[:, largest_first] / lengths[:, None]).T)
        rank = np.count_nonzero(np.abs(R.diagonal()) > QR_RANK_TOLERANCE)
        return np.triu(R[:rank]) * lengths[order - 1], order - 1

    def newton_step(
        self, rows: Indices, rho: float, c: Array, w: Array, error: Array
    ) -> tuple[Array, float]:
        if len(rows) < len(w) > FEW_FEATURES:
            return super().newton_step(rows, rho, c, w, error)
        pull = rho * c
        pull[rows] += error[rows]
        downhill = np.append(self.combine(pull) - rho * w, pull.sum() * self.bias)
        damping = np.append(np.full(len(w), rho), BIAS_DAMPING)
        try:
            step = _solve_definite(self._normal_matrix(rows), damping, downhill)
        except np.linalg.LinAlgError:  # squaring the features lost the small ones
            A = np.vstack([self._with_ones(rows), np.diag(np.sqrt(damping))])
            R = qr(A, mode="r", check_finite=False)[0]
            step = lapack.dpotrs(R[: len(damping)], downhill)[0]
        return step[:-1], float(step[-1])

    def _with_ones(self, rows: Indices) -> Array:
        return np.column_stack([self.Phi[rows], np.full(len(rows), float(self.bias))])

    def _normal_matrix(self, rows: Indices) -> Array:
        """AᵀA, for these points' features and a 1 for b."""
        A = self._with_ones(rows)
        return cast(Array, A.T @ A)

    def values_at(self, rows: Indices, w: Array) -> Array:
        return cast(Array, self.Phi[rows] @ w)

    def squared_radius(self) -> float:
        return float(self._squared_norms.max())

    def squared_norms(self) -> Array:
        return self._squared_norms

    @cached_property
    def _squared_norms(self) -> Array:
        return np.asarray(np.einsum("ij,ij->i", self.Phi, self.Phi))


class GramSpace(Space):
    def __init__(
        self,
        kernel: Kernel,
        X: Array,
        bias: bool = True,
        K: Array | None = None,
        copies: Indices | None = None,
    ) -> None:
        self.kernel, self.X, self.bias, self.copies = kernel, X, bias, copies
        self.rows = GramRows(kernel, X, K)
        self.sums: Callable[[Array], Array] = self.rows.times
        if K is not None or len(X) <= WHOLE_GRAM_POINTS or not kernel.always_valid:
            K = self.rows.whole()  # one that is valid only once centred may have a diagonal of 0
            self.largest = float(np.abs(K.diagonal() if kernel.always_valid else K).max())
            return
        farthest = X[[int(np.argmax(np.einsum("ij,ij->i", X, X)))]]
        self.largest = float(np.abs(kernel.gram(farthest, farthest)).max())
        if X.shape[1] == 2 and np.ptp(X, axis=0).mean() < QUICK_SUMS_SPAN * kernel.finest_detail():
            self.sums = kernel.sums_at(X, X)

    def subset(self, rows: Indices) -> GramSpace:
        if len(rows) == len(self.X):
            return self
        copies = None if self.copies is None else first_copies(self.X[rows])
        return GramSpace(self.kernel, self.X[rows], self.bias, self.gram(rows), copies)

    def gram(self, rows: Indices) -> Array:
        return self.rows.among(rows)

    def gram_to_read(self, rows: Indices) -> Array:
        """For rows in ascending order. It may be the space's own matrix, so it must not change."""
        return self.rows.whole() if len(rows) == len(self.X) else self.gram(rows)

    def combine(self, c: Array) -> Array:
        return self.net(c)

    def advance(self, w: Array, change: Array, c: Array) -> Array:
        """Where copies nearly cancel, their multipliers hold too few digits of the difference."""
        net = self.net(c)
        if self.copies is None:
            return net
        cancels = (net != 0) & (np.abs(net) < self.net(np.abs(c)) / 2)
        return np.where(cancels, w + self.net(change), net)

    def values(self, w: Array) -> Array:
        return np.asarray(self.rows.times(w) if self.rows.is_whole else self.sums(w))

    def dot(self, v: Array, w: Array, values_of_w: Array) -> float:
        return float(v @ values_of_w)

    def rounding_error(self, w: Array) -> Array:
        return np.full(len(w), EPSILON / 2 * self.largest * np.abs(w).sum())

    def stationarity_residual(self, w: Array, c: Array) -> float:
        return float(np.sqrt(self.largest) * np.abs(w - self.net(c)).sum())

    def forward_error(self, w: Array, c: Array, free: Indices) -> Array:
        """A free point is pinned to the margin, so its own residual only rounds its multiplier."""
        residual = np.abs(w - self.net(c))
        residual[free if self.copies is None else self.copies[free]] = 0
        return np.full(len(c), self.largest * residual.sum())

    def factor_offsets(self, rows: Indices) -> tuple[Array, Indices]:
        K = between = self.gram(rows)
        if self.bias:
            between = K[1:, 1:] - K[0, 1:]
            between -= (K[1:, 0] - K[0, 0])[:, None]
        return pivoted_cholesky(between, DIFFERENCE_RANK_TOLERANCE * self.largest)

    def features(self, rows: Indices) -> Array:
        """Coordinates for these points, in the span of their offsets."""
        anchors = int(self.bias)
        if len(rows) == anchors:
            return np.zeros((1, 0))
        R, order = self.factor_offsets(rows)
        return np.vstack([np.zeros((anchors, len(R))), R.T[np.argsort(order)]])

    def squared_radius(self) -> float:
        if not self.bias:
            return self.largest
        if not self.rows.is_whole:
            return float(np.ptp(self.kernel.gram(self.X[:1], self.X)))
        K = self.rows.whole()
        return float((K.diagonal() - 2 * K[0] + K[0, 0]).max() / 2)

    def squared_norms(self) -> Array:
        return np.full(len(self.X), self.largest)


def lists_features(kernel: Kernel, dimensions: int) -> bool:
    return kernel.feature_count(dimensions) <= max(MAX_FEATURES, dimensions)


def space_of(kernel: Kernel, X: Array, bias: bool = True, K: Array | None = None) -> Space:
    if not lists_features(kernel, X.shape[1]):
        return GramSpace(kernel, X, bias, K, first_copies(X))
    Phi = kernel.features(X - kernel.origin(X) * bias)
    sample = Phi[:: 1 + len(Phi) // 200]
    centre = np.sort(sample, axis=0)[len(sample) // 2] * bias
    return FeatureSpace(np.ascontiguousarray(Phi - centre), centre, first_copies(X), bias)
