"""Our own solver, from data to a certified answer: guess, refine, choose, and certify."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Array
from svm_core.certificate import Certificate, certify
from svm_core.custom_kernels import KernelLike, as_kernel
from svm_core.decision import ByPoints, ByWeights, DecisionFunction
from svm_core.errors import BadData, NotPositiveDefinite, NotSeparable, PrecisionLimit
from svm_core.kernels import Kernel
from svm_core.numerics.active_set import refine
from svm_core.numerics.budget import Deadline, quiet_arithmetic
from svm_core.numerics.canonical import Canonical, canonical
from svm_core.numerics.inputs import checked_cost, checked_labels, checked_points
from svm_core.numerics.overlap import find_overlap
from svm_core.numerics.problem import NotConverged, Problem
from svm_core.numerics.screening import rescreen, screen
from svm_core.numerics.spaces import FeatureSpace, space_of
from svm_core.repair import eigenvalues, is_clearly_valid
from svm_core.solution import Solution

SECONDS = 60.0
MIN_Y_RANGE = 1e-9  # if y(x) cannot vary by this much over the data, rounding picks the support set
MOST_COMPARED = 50  # points, whose features are compared exactly
MANY_FREE = 150  # free support vectors, past which a pivot costs more than a Newton step


def fit(
    X: ArrayLike,
    t: ArrayLike,
    kernel: KernelLike,
    C: ArrayLike = math.inf,
    *,
    bias: bool = True,
    seconds: float = SECONDS,
    start: Solution | None = None,
) -> Solution:
    """The certified optimum, with no cvxpy. A similar problem's answer, as `start`, saves time."""
    deadline = Deadline(seconds)
    if not isinstance(bias, bool | np.bool_):
        raise BadData(f"bias must be True, or False for a boundary with b = 0, not {bias!r}.")
    X, kernel, bias = checked_points(X), as_kernel(kernel), bool(bias)
    t, C = checked_labels(t, len(X), bias), checked_cost(C, len(X))
    with quiet_arithmetic():
        if kernel.always_valid:
            kernel.check(X, X)
        if (
            not is_clearly_valid(kernel, X, bias)
            and (spectrum := eigenvalues(kernel, X, bias))[0] < 0
        ):
            raise NotPositiveDefinite(spectrum)
        problem = Problem(space_of(kernel, X, bias), t, np.full(len(X), C), deadline)
        for a, b, pivots in _guesses(problem, X, kernel, start):
            if solution := polish(problem, X, kernel, a, b, pivots):
                return solution
        _refuse_overlap(problem, X, kernel, thorough=True)
    remedy = "a soft margin" if problem.is_hard else "a smaller C"
    raise PrecisionLimit(
        "This problem needs more digits than float64 has, so no answer can be certified. "
        f"Use {remedy}, or {kernel.advice}."
    )


def polish(
    problem: Problem, X: Array, kernel: Kernel, a: Array, b: float, pivots: int
) -> Solution | None:
    """The certified optimum, if it can be reached from these multipliers in so many pivots."""
    try:
        chosen = canonical(problem, X, refine(problem, a, b if problem.bias else 0.0, pivots))
        certificate = certify(problem, chosen.answer)
    except (NotConverged, np.linalg.LinAlgError):
        return None
    if not certificate.holds:
        return None
    _refuse_indistinct(problem, X, kernel, chosen)
    return _solution(problem, X, kernel, chosen, certificate)


def _guesses(
    problem: Problem, X: Array, kernel: Kernel, start: Solution | None
) -> Iterator[tuple[Array, float, int]]:
    """Multipliers and a b to refine, best first, each with the pivots that it is worth."""
    n = len(X)
    pivots = 500 + 3 * n
    warm = None
    if start is not None and (start.is_hard, start.bias) == (problem.is_hard, problem.bias):
        warm = _carried_over(start, X, problem)
        # A pivot's cost grows with the cube of the free set; starting afresh costs more as n grows.
        yield warm, start.b, 4 + int((40 + n / 10) / (1 + (len(start.free) / MANY_FREE) ** 3))
    _refuse_overlap(problem, X, kernel, thorough=False)
    if start is not None and warm is not None and warm.any() and len(start.free) > MANY_FREE:
        nearby = rescreen(problem, warm, start.b)
        yield nearby.a, nearby.b, 100
    guess = screen(problem)
    yield guess.a, guess.b, pivots
    yield np.zeros(n), 0.0, pivots


def _carried_over(start: Solution, X: Array, problem: Problem) -> Array:
    """The earlier multipliers, matched by position to points that have moved, come or gone."""
    a = np.where(start.alpha == start.C, math.inf, start.alpha)  # a capped one takes its new cap
    if len(X) < len(a) and X.shape[1] == start.X.shape[1]:
        same = np.append((start.X[: len(X)] == X).all(axis=1), False)
        gone = int(np.argmin(same))
        a = np.delete(a, np.s_[gone : gone + len(a) - len(X)])
    return np.asarray(np.minimum(np.concatenate([a, np.zeros(len(X))])[: len(X)], problem.C))


def _refuse_overlap(problem: Problem, X: Array, kernel: Kernel, thorough: bool) -> None:
    if problem.is_hard:
        witness = find_overlap(X, problem.t, kernel, problem.bias, thorough)
        if witness is not None:
            raise NotSeparable(witness)


def _refuse_indistinct(problem: Problem, X: Array, kernel: Kernel, chosen: Canonical) -> None:
    """If no w that C allows could tilt y(x) by more than rounding, the support set is a guess."""
    a = chosen.answer.a
    radius = problem.space.squared_radius()
    is_indistinct = a.sum() * radius < MIN_Y_RANGE and (chosen.flat or (a < problem.C).any())
    if is_indistinct and not _is_constant(X, kernel, radius):
        raise PrecisionLimit(
            "These points lie so close together, for this C and kernel, that float64 cannot tell "
            "their y(x) apart. Use a larger C, or standardised data."
        )


def _is_constant(X: Array, kernel: Kernel, radius: float) -> bool:
    """Do all the points have the very same features, and not merely to within rounding?"""
    if (X[0] == X).all() or kernel.parameters.get("slope") == 0:
        return True
    rows = None if radius else kernel.exact_rows(X[:MOST_COMPARED])
    return rows is not None and bool((rows == rows[0]).all())


def _solution(
    problem: Problem, X: Array, kernel: Kernel, chosen: Canonical, certificate: Certificate
) -> Solution:
    """Package the answer, with b moved back from the space's centre to the caller's origin."""
    answer, space = chosen.answer, problem.space
    function: DecisionFunction
    if isinstance(space, FeatureSpace):
        b = float(answer.b - answer.w @ space.centre)
        function = ByWeights(kernel, answer.w, kernel.origin(X) * problem.bias, b)
    else:
        # Far from the data y(x) is b, whose sign must not be rounding's.
        is_zero = abs(answer.b) <= 4 * answer.rounding_error(space).max()
        support = np.flatnonzero(answer.a)
        c = (answer.a * problem.t)[support]
        function = ByPoints(kernel, X[support], c, 0.0 if is_zero else float(answer.b))
    low, high = (function.b + float(end - answer.b) for end in chosen.b_range)
    return Solution(
        X=X,
        t=problem.t,
        kernel=kernel,
        C=float(problem.C[0]) if (problem.C[0] == problem.C).all() else problem.C,
        bias=problem.bias,
        objective=certificate.dual,
        alpha=answer.a,
        y=answer.y,
        function=function,
        alpha_unique=chosen.alpha_unique,
        b_range=(low, high),
        flat=chosen.flat,
        certificate=certificate,
        seconds=problem.deadline.elapsed,
    )
