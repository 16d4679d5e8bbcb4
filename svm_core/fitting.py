"""Our own solver, from data to a certified answer: guess, refine, choose, and certify."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Array
from svm_core.certificate import Certificate, certify
from svm_core.custom_kernels import KernelLike, as_kernel
from svm_core.decision import ByPoints, ByWeights, DecisionFunction
from svm_core.errors import BadData, NotPositiveDefinite, NotSeparable, PrecisionLimit
from svm_core.kernels import Kernel, Linear, Polynomial
from svm_core.numerics.active_set import refine
from svm_core.numerics.budget import MAX_GRAM_POINTS, Deadline, quiet_arithmetic
from svm_core.numerics.canonical import Canonical, canonical
from svm_core.numerics.copies import first_copies
from svm_core.numerics.guesses import FEW_POINTS, NEAR_PIVOTS, Guess, afresh, from_start
from svm_core.numerics.inputs import checked_cost, checked_labels, checked_points
from svm_core.numerics.nystrom import approximate
from svm_core.numerics.overlap import find_overlap
from svm_core.numerics.problem import NotConverged, Problem
from svm_core.numerics.spaces import (
    FEW_FEATURES,
    NEGLIGIBLE_ERROR,
    FeatureSpace,
    GramSpace,
    Space,
    lists_features,
    space_of,
)
from svm_core.repair import checked_gram, eigenvalues, has_factor
from svm_core.solution import Solution

SECONDS = 60.0
MIN_Y_RANGE = 1e-9  # if y(x) cannot vary by this much over the data, rounding picks the support set
MOST_COMPARED = 50  # points, whose features are compared exactly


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
    return Fitter(X, t, kernel, bias).fit(C, seconds, start)


class Fitter:
    """Points and a kernel, to be fitted at any C. The fits share the kernel's values."""

    def __init__(self, X: ArrayLike, t: ArrayLike, kernel: KernelLike, bias: bool = True) -> None:
        if not isinstance(bias, bool | np.bool_):
            raise BadData(f"bias must be True, or False for a boundary with b = 0, not {bias!r}.")
        self.X, self.kernel, self.bias = checked_points(X), as_kernel(kernel), bool(bias)
        self.t = checked_labels(t, len(self.X), self.bias)

    def fit(
        self, C: ArrayLike, seconds: float = SECONDS, start: Solution | None = None
    ) -> Solution:
        deadline, X, kernel = Deadline(seconds), self.X, self.kernel
        costs = np.full(len(X), checked_cost(C, len(X)))
        with quiet_arithmetic():
            if self._shortcut:
                found = self._solve(Problem(self._shortcut, self.t, costs, deadline), start)
                if found and found.certificate.kkt_error < NEGLIGIBLE_ERROR and not found.flat:
                    return found
                start = found or start
            problem = Problem(self._space, self.t, costs, deadline)
            if found := self._solve(problem, start):
                return found
            _refuse_overlap(problem, X, kernel, thorough=True)
        remedy = "a soft margin" if problem.is_hard else "a smaller C"
        raise PrecisionLimit(
            "This problem needs more digits than float64 has, so no answer can be certified.",
            f"Use {remedy}, or {kernel.advice}.",
        )

    @cached_property
    def _space(self) -> Space:
        X, kernel, bias = self.X, self.kernel, self.bias
        if kernel.always_valid:
            kernel.check(X, X)
            return space_of(kernel, X, bias)
        K = checked_gram(kernel, X)
        if not has_factor(K, bias) and (spectrum := eigenvalues(kernel, X, bias))[0] < 0:
            raise NotPositiveDefinite(spectrum)
        return space_of(kernel, X, bias, K)

    @cached_property
    def _shortcut(self) -> GramSpace | None:
        """Hundreds of features keep more digits than their Gram matrix, but take far longer."""
        X, kernel, (n, dimensions) = self.X, self.kernel, self.X.shape
        is_listed = isinstance(kernel, Linear | Polynomial) and lists_features(kernel, dimensions)
        is_many = kernel.feature_count(dimensions) > max(FEW_FEATURES, n / 10)
        if is_listed and is_many and FEW_POINTS < n <= MAX_GRAM_POINTS:
            return GramSpace(kernel, X, self.bias, copies=first_copies(X))
        return None

    @cached_property
    def _approximation(self) -> FeatureSpace | None:
        return None if self._shortcut else approximate(self._space)

    def _solve(self, problem: Problem, start: Solution | None) -> Solution | None:
        guesses = self._guesses(problem, start)
        return next(filter(None, (polish(problem, self.X, self.kernel, *g) for g in guesses)), None)

    def _guesses(self, problem: Problem, start: Solution | None) -> Iterator[Guess]:
        X, is_last_chance, other_C = self.X, problem.space is not self._shortcut, None
        if start and (start.is_hard, start.bias) == (problem.is_hard, problem.bias):
            yield from from_start(problem, X, self.kernel, start)
            if not start.is_hard and self.has(start.kernel, start.X, start.t, start.bias):
                other_C = start
        _refuse_overlap(problem, X, self.kernel, thorough=False)
        pivots = 500 + 3 * len(X) if is_last_chance else NEAR_PIVOTS
        yield from afresh(problem, lambda: self._approximation, other_C, pivots)
        if is_last_chance:
            yield Guess(np.zeros(len(X)), 0.0, pivots)

    def has(self, kernel: Kernel, X: Array, t: Array, bias: bool) -> bool:
        is_same_machine = (self.kernel, self.bias) == (kernel, bias)
        return is_same_machine and np.array_equal(self.t, t) and np.array_equal(self.X, X)


class Series:
    """Fits, one after another. While only C changes, they share a `Fitter`, and start warm."""

    _fitter: Fitter | None = None
    _last: Solution | None = None

    def fitter(self, kernel: Kernel, X: Array, t: Array, bias: bool = True) -> Fitter:
        if not (self._fitter and self._fitter.has(kernel, X, t, bias)):
            self._fitter, self._last = Fitter(X, t, kernel, bias), None
        return self._fitter

    def fit(self, kernel: Kernel, C: float, X: Array, t: Array) -> Solution:
        self._last = self.fitter(kernel, X, t).fit(C, start=self._last)
        return self._last


def polish(
    problem: Problem, X: Array, kernel: Kernel, a: Array, b: float, pivots: int
) -> Solution | None:
    """The certified optimum, if it can be reached from these multipliers in so many pivots."""
    try:
        chosen = canonical(problem, X, refine(problem, a, b if problem.bias else 0.0, pivots))
        certificate = certify(problem, chosen.answer)
    except NotConverged, np.linalg.LinAlgError:
        return None
    if not certificate.holds:
        return None
    _refuse_indistinct(problem, X, kernel, chosen)
    return _solution(problem, X, kernel, chosen, certificate)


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
            "their y(x) apart.",
            "Use a larger C, or standardised data.",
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
        support = np.flatnonzero(answer.w)
        points, c, b = X[support], answer.w[support], 0.0 if is_zero else float(answer.b)
        function = ByPoints(kernel, points, c, b)
        if lists_features(kernel, X.shape[1]):
            function = ByWeights(kernel, c @ kernel.features(points), np.zeros(X.shape[1]), b)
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
