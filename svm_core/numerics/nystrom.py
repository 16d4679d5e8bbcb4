"""A Nyström approximation: a few hundred features that nearly reproduce a large Gram matrix.

It serves the first guess alone. The method is an incomplete Cholesky factorisation, as in Fine and
Scheinberg, "Efficient SVM training using low-rank kernel representations", JMLR 2 (2001).
"""

import numpy as np
from scipy.linalg import lapack

from svm_core.arrays import Array, Indices, Mask
from svm_core.numerics.batches import batches
from svm_core.numerics.spaces import FeatureSpace, GramSpace, Space, pivoted_cholesky

LEAST_POINTS = 1000
MAX_DIMENSIONS = 4  # in more, a Gaussian of any useful width needs too many features
CANDIDATES = 350  # offered as landmarks in each round
MAX_AT_ONCE, MAX_FEATURES = 250, 450
RESIDUAL_TOLERANCE = 3e-4  # of k(x, x), on what the features may miss of a point


class Approximation(FeatureSpace):
    """Its features are all of one size, so a sum over points can be updated without much loss."""

    _last: tuple[Mask, Array] | None = None

    def _normal_matrix(self, rows: Indices) -> Array:
        is_in = np.zeros(len(self.Phi), dtype=bool)
        is_in[rows] = True
        if self._last and 2 * len(changed := np.flatnonzero(is_in != self._last[0])) < len(rows):
            A = self._with_ones(changed)
            matrix: Array = self._last[1] + (A.T * np.where(is_in[changed], 1, -1)) @ A
        else:
            matrix = super()._normal_matrix(rows)
        self._last = is_in, matrix
        return matrix.copy()


def approximate(space: Space) -> Approximation | None:
    """A Cholesky factor grown in blocks, from the points worst covered so far.

    None where the kernel is too narrow for so few features, or the points too few to gain by it.
    """
    if not isinstance(space, GramSpace):
        return None
    kernel, X, n = space.kernel, space.X, len(space.X)
    if n <= LEAST_POINTS or X.shape[1] > MAX_DIMENSIONS or not np.isfinite(kernel.finest_detail()):
        return None
    room, count, residual = np.empty((n, MAX_FEATURES)), 0, space.squared_norms()
    tolerance, random = RESIDUAL_TOLERANCE * space.largest, np.random.default_rng(0)
    while (uncovered := np.flatnonzero(residual > 10 * tolerance)).size:
        Phi = room[:, :count]
        rows = random.choice(uncovered, min(CANDIDATES, len(uncovered)), replace=False)
        R, order = pivoted_cholesky(
            kernel.gram(X[rows], X[rows]) - Phi[rows] @ Phi[rows].T, tolerance
        )
        if not 0 < len(R) <= min(MAX_AT_ONCE, MAX_FEATURES - count):
            return None
        landmarks, inverse = rows[order[: len(R)]], lapack.dtrtri(R[:, : len(R)])[0]
        known = Phi[landmarks].T
        for batch in batches(n, len(R)):
            block = (kernel.gram(X[batch], X[landmarks]) - Phi[batch] @ known) @ inverse
            room[batch, count : count + len(R)] = block
            residual[batch] -= np.einsum("ij,ij->i", block, block)
        count += len(R)
    return Approximation(room[:, :count].copy(), np.zeros(count), bias=space.bias)
