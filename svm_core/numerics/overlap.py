"""Proof that no hard margin exists: a point in both classes' convex hulls, in exact arithmetic.

With no bias, it is a convex combination of the tₙφ(xₙ) that is 0. Either is a Farkas certificate
of infeasibility. Non-negative least squares proposes which points to try, but floating point
decides nothing: a near miss would wrongly call data inseparable.
An integer null space confirms the proposal, or else a fraction-free simplex method searches anew.

See Bennett and Bredensteiner, "Duality and geometry in SVM classifiers", ICML (2000).
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpz, fmpz_mat
from scipy.optimize import nnls

from svm_core.arrays import Array, Indices
from svm_core.kernels import Kernel, Polynomial
from svm_core.numerics import monomials
from svm_core.numerics.budget import Deadline, checkpoint
from svm_core.numerics.copies import first_copies
from svm_core.numerics.spaces import GramSpace
from svm_core.surds import Surd

MAX_MONOMIALS = 300
MAX_TABLEAU = 20_000  # entries in the exact simplex method
MAX_SURD_ROWS, MAX_GRAM_ROWS = 500, 40  # points in it, where their exact rows are slow to make
SIMPLEX_SECONDS = 1.0
RANK_TOLERANCE = 1e-13  # on singular values, relative to the largest
PROPOSAL_TOLERANCE = 1e-10  # hulls this near in floating point are worth an exact check


def find_overlap(
    X: Array, t: Array, kernel: Kernel, bias: bool = True, thorough: bool = False
) -> Array | None:
    """The witness of `NotSeparable`, or None if none was found."""

    def witness(rows: Indices, weights: list[int]) -> Array:
        """With a bias, each class's weights sum to 1."""
        shares, total = np.zeros(len(t)), sum(weights)
        shares[rows] = [(1 + bias) * weight / total for weight in weights]
        return shares

    if (first := first_copies(X)) is not None and (clashes := np.flatnonzero(t != t[first])).size:
        return witness(np.array([clashes[0], first[clashes[0]]]), [1, 1])
    if (span := _span(X, kernel, bias)) is None:
        return None
    rows = _proposal(span.features, t)
    if len(rows):
        null, count = _columns(span.exact(rows), t[rows]).nullspace()
        for column in null.transpose().tolist()[:count]:
            if min(column) >= 0 or max(column) <= 0:
                return witness(rows, [int(weight) for weight in column])
    if not thorough:
        return None
    others = np.random.default_rng(0).permutation(np.setdiff1d(np.arange(len(t)), rows))
    rows = np.concatenate([rows, others])[: span.most_rows]
    weights = _simplex(_columns(span.exact(rows), t[rows]))
    return None if weights is None else witness(rows, weights)


@dataclass(frozen=True)
class Span:
    """All the y(x) that the machine can be, as features with a constant for any bias."""

    features: Array  # in floating point, to propose points by
    exact: Callable[[Indices], Any]  # as whole numbers, for some of the points
    most_rows: int  # that the simplex method is given


def _span(X: Array, kernel: Kernel, bias: bool) -> Span | None:
    count, degree = kernel.feature_count(X.shape[1]), kernel.polynomial_degree()
    if degree != 1 and MAX_MONOMIALS < count < math.inf:
        return None
    if degree is not None and (bias or isinstance(kernel, Polynomial)):
        # Affine maps of X leave the span of all the monomials as it is, so use a good one.
        features = monomials.evaluate(_scaled(X - X.mean(axis=0)), degree)
        most_rows = max(MAX_TABLEAU // features.shape[1], 2)
        return Span(features, lambda rows: _whole_monomials(X[rows], degree), most_rows)
    if kernel.exact_rows(X[:1]) is None:
        return None
    is_listed, every_row = math.isfinite(count), np.arange(len(X))
    features = kernel.features(X) if is_listed else GramSpace(kernel, X, bias).features(every_row)
    features = np.column_stack([_scaled(features), np.full(len(X), float(bias))])

    def exact(rows: Indices) -> Any:
        return np.column_stack([_whole_parts(kernel.exact_rows(X[rows])), [int(bias)] * len(rows)])

    most_rows = MAX_TABLEAU // features.shape[1] if is_listed else MAX_GRAM_ROWS
    return Span(features, exact, max(min(most_rows, MAX_SURD_ROWS), 2))


def _scaled(columns: Array) -> Array:
    sizes = np.abs(columns).max(axis=0)
    return np.asarray(columns / np.where(sizes > 0, sizes, 1))


def _proposal(features: Array, t: Array) -> Indices:
    """Points whose hulls meet in floating point."""
    if not np.isfinite(features).all():
        return np.arange(0)
    if not features.any(axis=1).all():  # with no bias, a point at the origin has no side
        return np.flatnonzero(~features.any(axis=1))[:1]
    U, values, _ = np.linalg.svd(features, full_matrices=False)
    signed = t[:, None] * U[:, values > RANK_TOLERANCE * values[0]]
    system = np.vstack(
        [(signed / np.linalg.norm(signed, axis=1, keepdims=True)).T, np.ones(len(t))]
    )
    try:
        weights, residual = nnls(system, np.eye(len(system))[-1], maxiter=30 * len(system) + len(t))
    except RuntimeError, ValueError:
        return np.arange(0)
    return np.flatnonzero(weights) if residual < PROPOSAL_TOLERANCE else np.arange(0)


def _whole_monomials(X: Array, degree: int) -> Any:
    ratios = [[value.as_integer_ratio() for value in point] for point in X.tolist()]
    unit = max(denominator for point in ratios for _, denominator in point)
    whole = np.array([[p * (unit // q) for p, q in point] for point in ratios], dtype=object)
    return monomials.evaluate(whole, degree)


def _whole_parts(rows: Any) -> Any:
    """Each column of surds as a column of whole numbers for each of its roots. A combination with
    fractions as its weights is 0 only if each root's part of it is."""
    parts = []
    for column in rows.T:
        surds = [Surd.of(each) for each in column]
        for radicand in {1}.union(*(each.terms for each in surds)):
            factors = [each.terms.get(radicand, Fraction(0)) for each in surds]
            unit = math.lcm(*(each.denominator for each in factors))
            parts.append([int(each * unit) for each in factors])
    return np.array(parts, dtype=object).T


def _columns(rows: Any, t: Array) -> fmpz_mat:
    """tₙ times each row, as a column for each point."""
    return fmpz_mat((rows.T * t.astype(int).astype(object)).tolist())


def _simplex(A: fmpz_mat) -> list[int] | None:
    """Whole numbers λ ≥ 0, not all 0, with Aλ = 0, by the simplex method's first phase."""
    deadline, width = Deadline(SIMPLEX_SECONDS), A.ncols()
    rows: list[list[Any]] = [[*row, 0] for row in A.tolist()] + [[1] * (width + 1)]
    tableau, divisor = fmpz_mat(rows), fmpz(1)
    basis: list[int | None] = [None] * len(rows)
    goal = len(rows) - 1
    # Every right side but the last is 0, so first give each of those rows a column of its own.
    pending = list(range(goal))
    while deadline.left > 0:
        checkpoint.get()()
        rows = tableau.tolist()
        if pending:
            row = pending.pop(0)
            column = next((j for j in range(width) if rows[row][j] != 0), None)
            if column is None:
                continue
        else:  # Bland's rule, which cannot cycle
            column = next((j for j in range(width) if rows[goal][j] * divisor > 0), None)
            if column is None:
                return None
            blocking = [i for i in range(goal) if rows[i][column] * divisor > 0]
            row = min(blocking, key=lambda i: basis[i] or 0, default=goal)
        pivot = rows[row][column]
        multiples = fmpz_mat(
            [[pivot - divisor if i == row else r[column]] for i, r in enumerate(rows)]
        )
        tableau = (tableau * pivot - multiples * fmpz_mat([rows[row]])) / divisor
        divisor, basis[row] = pivot, column
        if row == goal:
            weights = [0] * width
            for i, j in enumerate(basis):
                if j is not None:
                    weights[j] = abs(int(tableau[i, width]))
            return weights
    return None
