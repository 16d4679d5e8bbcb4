"""A Nyström approximation: a few hundred features that nearly reproduce a large Gram matrix.

It serves the first guess alone. The method is an incomplete Cholesky factorisation, as in Fine and
Scheinberg, "Efficient SVM training using low-rank kernel representations", JMLR 2 (2001).
"""

import numpy as np
from scipy.linalg import blas

from svm_core.numerics.budget import Deadline
from svm_core.numerics.spaces import FeatureSpace, GramSpace, pivoted_cholesky

LEAST_POINTS = 400
CANDIDATES = 350  # offered as landmarks in each round
MAX_FEATURES = 900
RESIDUAL_TOLERANCE = 1e-4  # of k(x, x), on what the features may miss of a point


def approximate(space: GramSpace, deadline: Deadline) -> FeatureSpace | None:
    """A Cholesky factor grown in blocks, from the points worst covered so far.

    None where the kernel is too narrow for so few features, or the points too few to gain by it.
    """
    kernel, X, n = space.kernel, space.X, len(space.X)
    if n < LEAST_POINTS or not np.isfinite(kernel.finest_detail()):
        return None
    Phi, residual = np.empty((n, 0)), space.squared_norms()
    tolerance, random = RESIDUAL_TOLERANCE * space.largest, np.random.default_rng(0)
    while (uncovered := np.flatnonzero(residual > 10 * tolerance)).size:
        deadline.check()
        rows = random.choice(uncovered, min(CANDIDATES, len(uncovered)), replace=False)
        R, order = pivoted_cholesky(
            kernel.gram(X[rows], X[rows]) - Phi[rows] @ Phi[rows].T, tolerance
        )
        if not 0 < len(R) <= min(MAX_FEATURES, n / 2) - Phi.shape[1]:
            return None
        landmarks = rows[order[: len(R)]]
        columns = kernel.gram(X, X[landmarks]) - Phi @ Phi[landmarks].T
        block = blas.dtrsm(1, R[:, : len(R)], columns.T, trans_a=1, overwrite_b=True).T
        Phi, residual = np.hstack([Phi, block]), residual - np.einsum("ij,ij->i", block, block)
    return FeatureSpace(Phi, np.zeros(Phi.shape[1]), bias=space.bias)
