"""What makes a kernel valid, and the nearest valid kernel to one that is not."""

from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from svm_core.arrays import EPSILON, Array
from svm_core.custom_kernels import KernelLike, as_kernel
from svm_core.errors import BadData, PrecisionLimit, ResourceLimit
from svm_core.kernels import Kernel
from svm_core.numerics.inputs import checked_points
from svm_core.surds import as_stored

MAX_SPECTRUM_POINTS = 2000
NEGLIGIBLE = 1e-10  # of the largest eigenvalue: dividing by less would amplify rounding


def centred(K: Array) -> Array:
    """The Gram matrix of φ(xₙ) − mean φ. As Σ aₙtₙ = 0, the dual sees nothing else."""
    means = K.mean(axis=0)
    return np.asarray(K - means - means[:, None] + means.mean())


def checked_gram(kernel: Kernel, X: Array) -> Array:
    if len(X) == 0:
        raise BadData("There are no points. Add at least one of each class.")
    if len(X) > MAX_SPECTRUM_POINTS:
        raise ResourceLimit(
            f"Checking the {kernel.name} kernel's eigenvalues is limited to "
            f"{MAX_SPECTRUM_POINTS:,} points.",
            "Use fewer points or another kernel.",
        )
    K = kernel.gram(X, X)
    if not np.isfinite(K).all():
        kernel.check(X, X)
        raise PrecisionLimit(
            "The kernel overflows float64 on these points.", "Use standardised data."
        )
    _refuse_asymmetry(K)
    return K


def is_clearly_valid(kernel: Kernel, X: Array, bias: bool) -> bool:
    return kernel.always_valid or has_factor(checked_gram(kernel, X), bias)


def has_factor(K: Array, bias: bool) -> bool:
    """A Cholesky factor shows validity far sooner than the eigenvalues, which settle any doubt."""
    lifted = centred(K) if bias else K.copy()
    lifted.flat[:: len(K) + 1] += _rounding(K)
    return not lapack.dpotrf(lifted.T, lower=True, overwrite_a=True, clean=False)[1]


def _rounding(K: Array) -> float:
    return float(8 * len(K) * EPSILON * np.abs(K).max())


def _spectrum(kernel: Kernel, X: Array, bias: bool) -> tuple[Array, Array, Array]:
    K = checked_gram(kernel, X)
    values, vectors = np.linalg.eigh(centred(K) if bias else K)
    return rounded_eigenvalues(values, K), vectors, K.mean(axis=0) * bias


def _refuse_asymmetry(K: Array) -> None:
    n, m = np.unravel_index(np.argmax(np.abs(K - K.T)), K.shape)
    if abs(K[n, m] - K[m, n]) > NEGLIGIBLE * np.abs(K).max():
        raise BadData(
            f"A kernel must be symmetric, with k(x, z) = k(z, x). For points {n + 1} and {m + 1}, "
            f"counted from 1, this one gives {K[n, m]:.6g} and {K[m, n]:.6g}. Make it treat x and "
            "z alike."
        )


def rounded_eigenvalues(values: Array, K: Array) -> Array:
    """Those that are lost in the rounding of K become 0."""
    return np.where(np.abs(values) <= _rounding(K), 0, values)


def eigenvalues(kernel: Kernel, X: Array, bias: bool = True) -> Array:
    """The Gram matrix's, ascending, with those lost in rounding set to 0. A bias centres it."""
    return _spectrum(kernel, X, bias)[0]


@dataclass(frozen=True, eq=False)
class Repaired(Kernel):
    """A kernel with its negative eigenvalues on `points` clipped. Make one with `repair`."""

    original: Kernel
    points: Array = field(repr=False)
    eigenvalues: Array = field(repr=False)  # before clipping
    mean_row: Array = field(repr=False)
    projection: Array = field(repr=False)  # from a centred kernel row to features

    name = "repaired"
    always_valid = True
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def check(self, X: Array, points: Array) -> None:
        self.original.check(X, self.points)

    def gram(self, A: Array, B: Array) -> Array:
        return cast(Array, self.features(A) @ self.features(B).T)

    def feature_count(self, dimensions: int) -> float:
        return int(self.projection.shape[1])

    def features(self, X: Array) -> Array:
        return cast(Array, (self.original.gram(X, self.points) - self.mean_row) @ self.projection)

    def exact_rows(self, X: Array) -> Any:
        """The repair is whatever float64 computed."""
        return as_stored(self.features(X))

    def project(self, w: Array, Z: Array) -> Array:
        c = self.projection @ w
        return self.original.sums_at(Z, self.points)(c) - float(self.mean_row @ c)


def unrepaired(kernel: Kernel) -> Kernel:
    return kernel.original if isinstance(kernel, Repaired) else kernel


def repair(kernel: KernelLike, X: ArrayLike, *, bias: bool = True) -> Repaired:
    """Keep the eigenvectors with positive eigenvalues, and project new points onto them."""
    points, kernel = checked_points(X), as_kernel(kernel)
    values, vectors, mean_row = _spectrum(kernel, points, bias)
    kept = values > NEGLIGIBLE * np.abs(values).max()
    # Centring the eigenvectors centres every row that is projected onto them.
    projection = (vectors[:, kept] - vectors[:, kept].mean(axis=0) * bias) / np.sqrt(values[kept])
    if not kept.any():
        projection = np.zeros((len(points), 1))
    return Repaired(kernel, points, values, mean_row, projection)
