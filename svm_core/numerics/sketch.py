"""A few hundred features that nearly reproduce a large Gram matrix, for screening alone."""

import numpy as np
from scipy.linalg import blas

from svm_core.numerics.budget import Deadline
from svm_core.numerics.spaces import FeatureSpace, GramSpace, pivoted_cholesky

LEAST_POINTS = 400
CANDIDATES = 350  # offered as landmarks in each round
MAX_FEATURES = 900
TOLERANCE = 1e-4  # of k(x, x), on what the features may miss of a point


def sketch(space: GramSpace, deadline: Deadline) -> FeatureSpace | None:
    """A Cholesky factor grown in blocks, from the points worst covered so far.

    None where the kernel is too narrow for so few features, or the points too few to gain by it.
    """
    kernel, X, n = space.kernel, space.X, len(space.X)
    if n < LEAST_POINTS or not np.isfinite(kernel.finest_detail()):
        return None
    Phi, missed = np.empty((n, 0)), space.lengths()
    tolerance, random = TOLERANCE * space.largest, np.random.default_rng(0)
    while (open_ := np.flatnonzero(missed > 10 * tolerance)).size:
        deadline.check()
        rows = random.choice(open_, min(CANDIDATES, len(open_)), replace=False)
        R, order = pivoted_cholesky(
            kernel.gram(X[rows], X[rows]) - Phi[rows] @ Phi[rows].T, tolerance
        )
        if not 0 < len(R) <= min(MAX_FEATURES, n / 2) - Phi.shape[1]:
            return None
        landmarks = rows[order[: len(R)]]
        columns = kernel.gram(X, X[landmarks]) - Phi @ Phi[landmarks].T
        block = blas.dtrsm(1, R[:, : len(R)], columns.T, trans_a=1, overwrite_b=True).T
        Phi, missed = np.hstack([Phi, block]), missed - np.einsum("ij,ij->i", block, block)
    return FeatureSpace(Phi, np.zeros(Phi.shape[1]))
