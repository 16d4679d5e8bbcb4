"""Dot products and squared distances between two sets of points, mostly by one matrix product."""

from typing import cast

import numpy as np
from scipy.spatial.distance import cdist

from svm_core.arrays import Array
from svm_core.numerics.batches import batches

MANY_DIMENSIONS = 8
MANY_POINTS = 16
LONG = 150  # features
CANCELLATION = 8  # ‖a‖² + ‖b‖² − 2a·b is trusted unless ‖a‖² is this many times larger
MANY_DOUBTFUL = 0.05  # the share of pairs past which it is quicker to trust none


def dot_products(A: Array, B: Array) -> Array:
    """numpy computes only half of A @ A.T, but is slow to mirror it, so that pays only if long."""
    return cast(Array, A @ (B.T if A.shape[1] > LONG else B.T.copy()))


def squared_distances(A: Array, B: Array) -> Array:
    if A.shape[1] < MANY_DIMENSIONS or min(len(A), len(B)) < MANY_POINTS:
        return np.asarray(cdist(A, B, "sqeuclidean"))
    middle = B.mean(axis=0)
    U = A - middle
    V = U if A is B else B - middle
    of_U, of_V = np.einsum("ij,ij->i", U, U), np.einsum("ij,ij->i", V, V)
    squares = dot_products(U, V)
    for batch in batches(len(A), len(B)):
        part = squares[batch]
        part *= -2
        part += of_V
        part += of_U[batch, None]
        doubtful = np.flatnonzero(~(part > of_U[batch, None] / CANCELLATION))
        if len(doubtful) > MANY_DOUBTFUL * part.size:
            part[:] = cdist(A[batch], B, "sqeuclidean")
        else:
            n, m = np.divmod(doubtful, len(B))
            part[n, m] = np.square(A[batch][n] - B[m]).sum(axis=1)
    return squares
