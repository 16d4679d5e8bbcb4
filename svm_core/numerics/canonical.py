"""One answer where the optimum leaves a choice: the least-norm multipliers, and the middle b.

The least-norm multipliers are the projection of 0 onto the optimal set, found by a semismooth
Newton method on that projection's dual. For when there is a choice, see Burges and Crisp,
"Uniqueness of the SVM solution", NIPS 12 (1999).
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import nnls

from svm_core.arrays import EPSILON, Array, Indices
from svm_core.numerics.copies import first_copies
from svm_core.numerics.problem import Candidate, NotConverged, Problem
from svm_core.numerics.screening import line_search
from svm_core.numerics.spaces import FeatureSpace, GramSpace, lists_features

MARGIN_TOLERANCE = 1e-10  # t·y(x) this near to 1, beyond its rounding error, is on the margin
FLAT_TOLERANCE = 1e-11  # y(x) that varies by this little, beyond its rounding error, is constant
MAX_FLAT_RANGE = 1e-8  # and y(x) that varies by more than this never is
RANK_TOLERANCE = 1e-10  # on the singular values of a matrix whose norm is at most 1
CONE_TOLERANCE = 1e-9  # on the residual that shows a feasible direction

# For the least-norm multipliers. The tolerances are relative to the multipliers' norm.
NEWTON_STEPS = 200
NEWTON_TOLERANCE = 1e-14
ACCEPTABLE_RESIDUAL = 1e-11
REGULARISATION = 1e-10


@dataclass(frozen=True)
class Canonical:
    answer: Candidate
    alpha_unique: bool
    b_range: tuple[float, float]
    flat: bool  # w = 0


def canonical(problem: Problem, X: Array, answer: Candidate) -> Canonical:
    space, t = problem.space, problem.t
    tie = MARGIN_TOLERANCE + 4 * answer.rounding_error(space)
    flat = _is_flat(problem, answer)
    if flat:
        b = float(answer.y.mean()) if problem.bias else 0.0
        w = np.zeros_like(answer.w) if isinstance(space, FeatureSpace) else answer.w
        answer = Candidate(answer.a, w, b, np.full(len(t), b))

    low, high = _shifts_of_b(problem, answer)
    shift, slack = (low + high) / 2, (high - low) / 2
    answer = replace(answer, b=answer.b + shift, y=answer.y + shift)
    if slack > tie.max():  # then no point is on the margin, and every multiplier is at a bound
        return Canonical(answer, True, (answer.b - slack, answer.b + slack), flat)

    rows = np.flatnonzero((np.abs(t * answer.y - 1) <= tie) | problem.free(answer.a))
    a, C = answer.a.copy(), problem.C[rows]
    if len(rows) == 0:
        return Canonical(answer, True, (answer.b, answer.b), flat)
    if isinstance(space, FeatureSpace):
        a[rows], unique = _least_norm(_constraints(space, t, rows), a[rows], C)
        return Canonical(replace(answer, a=a), unique, (answer.b, answer.b), flat)
    assert isinstance(space, GramSpace)
    if _may_be_dependent(space, rows):
        factor = FeatureSpace(space.features(rows), np.zeros(1), bias=space.bias)
        a[rows], unique = _least_norm(_constraints(factor, t, np.arange(len(rows))), a[rows], C)
        if (np.abs(space.values((a - answer.a) * t)) <= tie).all():
            w = space.advance(answer.w, (a - answer.a) * t, a * t)
            return Canonical(replace(answer, a=a, w=w), unique, (answer.b, answer.b), flat)
        if lists_features(space.kernel, X.shape[1]):  # and they can settle it
            raise NotConverged
    # Distinct points have independent features here, so only copies can trade multipliers.
    a[rows], unique = _share_among_copies(X[rows], answer.a[rows], C)
    return Canonical(replace(answer, a=a), unique, (answer.b, answer.b), flat)


def _may_be_dependent(space: GramSpace, rows: Indices) -> bool:
    """Can these points trade multipliers with others than their copies? Under a Gaussian, never."""
    if np.isfinite(space.kernel.finest_detail()):
        return False
    distinct = rows if space.copies is None else np.unique(space.copies[rows])
    return bool(space.features(distinct).shape[1] < len(distinct) - space.bias)


def _is_flat(problem: Problem, answer: Candidate) -> bool:
    """Is w zero, to within the rounding of Σ aₙtₙφ(xₙ)?"""
    space = problem.space
    terms = answer.a @ space.magnitudes if isinstance(space, FeatureSpace) else answer.a
    rounding = 8 * float(space.rounding_error(terms).max()) + 4 * EPSILON * abs(answer.b)
    tolerance = rounding + FLAT_TOLERANCE * problem.free(answer.a).any()
    spread = np.ptp(answer.y) if problem.bias else np.abs(answer.y).max()
    return bool(spread <= min(tolerance, MAX_FLAT_RANGE))


def _shifts_of_b(problem: Problem, answer: Candidate) -> tuple[float, float]:
    """The least and the greatest change in b that keep every KKT condition."""
    a, t = answer.a, problem.t
    if not problem.bias or problem.free(a).any():
        return 0.0, 0.0
    onto_margin = t - answer.y
    from_below = (t > 0) == (a == 0)
    return float(onto_margin[from_below].max()), float(onto_margin[~from_below].min())


def _share_among_copies(X: Array, a: Array, C: Array) -> tuple[Array, bool]:
    """Copies get equal shares of their total, as far as each one's cap allows."""
    if (group := first_copies(X)) is None:
        return a, True
    shared, unique = a.copy(), True
    for first in np.flatnonzero(np.bincount(group) > 1):
        rows = np.flatnonzero(group == first)
        if a[rows].any() and (a[rows] < C[rows]).any():
            left, unique = a[rows].sum(), False
            for k, row in enumerate(rows[np.argsort(C[rows], kind="stable")]):
                shared[row] = min(C[row], left / (len(rows) - k))
                left -= shared[row]
    return shared, unique


def _constraints(space: FeatureSpace, t: Array, rows: Indices) -> Array:
    """Orthonormal A such that the multipliers which keep Aᵀa also keep w and any Σ aₙtₙ."""
    sizes = space.magnitudes[rows].max(axis=0)
    columns = space.Phi[rows][:, sizes > 0] / sizes[sizes > 0]
    balance = np.full(len(rows), float(space.bias))
    U, values, _ = np.linalg.svd(np.column_stack([columns, balance]), full_matrices=False)
    return np.asarray(t[rows, None] * U[:, values > 20 * EPSILON * values[0]])


def _least_norm(A: Array, a: Array, C: Array) -> tuple[Array, bool]:
    """Minimise ‖a‖ in the box, keeping Aᵀa. The minimiser is clip(Aλ, 0, C): find λ by Newton."""
    if A.shape[1] == len(a) or not a.any():
        return a, True
    kept, size = a @ A, float(np.linalg.norm(a))
    lam = kept
    for _ in range(NEWTON_STEPS):
        unclipped = A @ lam
        least = np.clip(unclipped, 0, C)
        residual = kept - least @ A
        if np.linalg.norm(residual) <= NEWTON_TOLERANCE * size:
            break
        moving = A[least == unclipped]
        step = np.linalg.solve(moving.T @ moving + REGULARISATION * np.eye(len(lam)), residual)
        lam = lam + step * line_search(-float(kept @ step), 0, unclipped, A @ step, C, 1)
    if not np.linalg.norm(residual) <= ACCEPTABLE_RESIDUAL * size:
        return a, False
    least[least < ACCEPTABLE_RESIDUAL * size] = 0
    least = np.where(least > C - ACCEPTABLE_RESIDUAL * size, C, least)
    unique = not _can_move(A, least, C)
    return (a if unique and np.array_equal(a > 0, least > 0) else least), unique


def _can_move(A: Array, a: Array, C: Array) -> bool:
    """Is there a direction into the box that keeps Aᵀa?"""
    free = (a > 0) & (a < C)
    _, values, span = np.linalg.svd(A[free], full_matrices=False)
    if np.count_nonzero(values > RANK_TOLERANCE) < free.sum():
        return True
    inward = A[~free] * np.where(a[~free] == 0, 1, -1)[:, None]
    unmatched = inward - inward @ span.T @ span
    system = np.vstack([unmatched.T, np.ones(len(inward))])
    return bool(nnls(system, np.eye(len(system))[-1], maxiter=50 * len(a))[1] < CONE_TOLERANCE)
