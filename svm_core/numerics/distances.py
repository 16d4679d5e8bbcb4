"""Squared distances between two sets of points, by one matrix product where that is quicker."""

import numpy as np
from scipy.spatial.distance import cdist

from svm_core.arrays import Array

MANY_DIMENSIONS = 16
CANCELLATION = 16  # ‖a‖² + ‖b‖² − 2a·b is trusted unless its terms are this many times larger


def squared_distances(A: Array, B: Array) -> Array:
    if A.shape[1] < MANY_DIMENSIONS or min(len(A), len(B)) < MANY_DIMENSIONS:
        return np.asarray(cdist(A, B, "sqeuclidean"))
    middle = B.mean(axis=0)
    U = A - middle
    V = U if A is B else B - middle
    of_U, of_V = np.einsum("ij,ij->i", U, U), np.einsum("ij,ij->i", V, V)
    squares: Array = U @ V.T
    for n, row in enumerate(squares):
        terms = of_U[n] + of_V
        row[:] = terms - 2 * row
        near = np.flatnonzero(CANCELLATION * row < terms)
        row[near] = cdist(A[n, None], B[near], "sqeuclidean")[0]
    return squares
