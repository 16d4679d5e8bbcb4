"""From data to a certified answer: screen, solve in cvxpy, refine, choose, and certify."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Array
from svm_core.errors import BadData, NotPositiveDefinite, NotSeparable, PrecisionLimit
from svm_core.kernels import Kernel
from svm_core.numerics.active_set import refine
from svm_core.numerics.budget import Deadline, quiet_arithmetic
from svm_core.numerics.canonical import Canonical, canonical
from svm_core.numerics.certificate import Certificate, certify
from svm_core.numerics.inputs import checked_cost, checked_labels, checked_points
from svm_core.numerics.overlap import find_overlap
from svm_core.numerics.problem import Problem, Unsettled
from svm_core.numerics.runs import SOLVERS, WHOLE, Run, Side, run
from svm_core.numerics.screening import rescreen, screen
from svm_core.numerics.spaces import FeatureSpace, space_of
from svm_core.repair import eigenvalues
from svm_core.solution import Solution

SECONDS = 60.0
FAINT = 1e-9


def solve_primal(
    X: ArrayLike, t: ArrayLike, kernel: Kernel, C: float = math.inf, *, seconds: float = SECONDS
) -> Solution:
    """Solve the primal problem. Its `alpha` are the multipliers of its margin constraints."""
    return _solve("primal", X, t, kernel, C, seconds, None)


def solve_dual(
    X: ArrayLike,
    t: ArrayLike,
    kernel: Kernel,
    C: float = math.inf,
    *,
    seconds: float = SECONDS,
    start: Solution | None = None,
) -> Solution:
    """Solve the dual problem. The answer to a similar problem, as `start`, only saves time."""
    return _solve("dual", X, t, kernel, C, seconds, start)


def _solve(
    side: Side,
    points: ArrayLike,
    labels: ArrayLike,
    kernel: Kernel,
    C: float,
    seconds: float,
    start: Solution | None,
) -> Solution:
    deadline = Deadline(seconds)
    X = checked_points(points)
    t, C = checked_labels(labels, len(X)), checked_cost(C)
    if not isinstance(kernel, Kernel):
        raise BadData(f"The kernel must be one such as Linear() or Gaussian(1.0), not {kernel!r}.")
    with quiet_arithmetic():
        if not kernel.always_valid and (spectrum := eigenvalues(kernel, X))[0] < 0:
            raise NotPositiveDefinite(spectrum)
        problem = Problem(space_of(kernel, X), t, C, deadline)
        for cvxpy_run, a, b, pivots in _starts(side, problem, X, kernel, start):
            with suppress(Unsettled, np.linalg.LinAlgError):
                chosen = canonical(problem, X, refine(problem, a, b, pivots))
                if (certificate := certify(problem, chosen.answer)).holds:
                    _refuse_faint(problem, X, kernel, chosen)
                    return _solution(side, problem, X, kernel, chosen, certificate, cvxpy_run)
        _refuse_overlap(problem, X, kernel, thorough=True)
    remedy = "a soft margin" if math.isinf(C) else "a smaller C"
    raise PrecisionLimit(
        "This problem needs more digits than float64 has, so no answer can be certified. "
        f"Use {remedy}, or {kernel.advice}."
    )


def _starts(
    side: Side, problem: Problem, X: Array, kernel: Kernel, start: Solution | None
) -> Iterator[tuple[Run | None, Array, float, int]]:
    """Multipliers and a b to refine, best first, each with the pivots that it is worth."""
    n = len(X)
    pivots = 500 + 3 * n
    warm = None
    if start is not None and math.isinf(start.C) == math.isinf(problem.C):
        warm = _carried_over(start, X, problem)
        # A pivot's cost grows with the cube of the free set; starting afresh costs more as n grows.
        yield None, warm, start.b, 4 + int((40 + n / 10) / (1 + (len(start.free) / 150) ** 3))
    _refuse_overlap(problem, X, kernel, thorough=False)
    if start is not None and warm is not None and warm.any() and len(start.free) > WHOLE:
        nearby = rescreen(problem, warm, start.b)
        yield None, nearby.a, nearby.b, 100
    guess = screen(problem) if n > WHOLE else None
    for solver in SOLVERS:
        try:
            cvxpy_run, a = run(side, problem, guess, solver)
        except (Unsettled, np.linalg.LinAlgError):
            continue
        yield cvxpy_run, a, cvxpy_run.b, pivots
    if guess is not None:
        yield None, guess.a, guess.b, pivots
    yield None, np.zeros(n), 0.0, pivots


def _carried_over(start: Solution, X: Array, problem: Problem) -> Array:
    """The earlier multipliers, matched by position to points that have moved, come or gone."""
    a = np.where(start.alpha == start.C, problem.C, start.alpha)
    if len(X) < len(a) and X.shape[1] == start.X.shape[1]:
        same = np.append((start.X[: len(X)] == X).all(axis=1), False)
        gone = int(np.argmin(same))
        a = np.delete(a, np.s_[gone : gone + len(a) - len(X)])
    return np.concatenate([a, np.zeros(len(X))])[: len(X)]


def _refuse_overlap(problem: Problem, X: Array, kernel: Kernel, thorough: bool) -> None:
    if math.isinf(problem.C):
        witness = find_overlap(X, problem.t, kernel, thorough)
        if witness is not None:
            raise NotSeparable(witness)


def _refuse_faint(problem: Problem, X: Array, kernel: Kernel, chosen: Canonical) -> None:
    """If no w that C allows could tilt y(x) by more than rounding, the support set is a guess."""
    a = chosen.answer.a
    is_faint = a.sum() * problem.space.spread() < FAINT
    is_constant = kernel.polynomial_degree() == 0 or (X[0] == X).all()
    if is_faint and not is_constant and (chosen.flat or (a < problem.C).any()):
        raise PrecisionLimit(
            "These points lie so close together, for this C and kernel, that float64 cannot tell "
            "their y(x) apart. Use a larger C, or standardised data."
        )


def _solution(
    side: Side,
    problem: Problem,
    X: Array,
    kernel: Kernel,
    chosen: Canonical,
    certificate: Certificate,
    cvxpy_run: Run | None,
) -> Solution:
    """Package the answer, with b moved back from the space's centre to the caller's origin."""
    answer, space = chosen.answer, problem.space
    w, to_origin, to_zero = None, 0.0, 0.0
    if isinstance(space, FeatureSpace):
        w, origin = answer.w, kernel.origin(X)
        to_origin = -float(w @ space.centre)
        to_zero = to_origin - (float(w @ origin) if origin.any() else 0.0)
    elif abs(answer.b) <= 4 * answer.noise(space).max():
        to_zero = -answer.b  # far from the data y(x) is b, whose sign must not be rounding's
    if cvxpy_run is not None:
        cvxpy_run = replace(cvxpy_run, b=cvxpy_run.b + to_zero)
    return Solution(
        X=X,
        t=problem.t,
        kernel=kernel,
        C=problem.C,
        objective=certificate.primal if side == "primal" else certificate.dual,
        alpha=answer.a,
        b=float(answer.b + to_zero),
        y=answer.y,
        alpha_unique=chosen.alpha_unique,
        b_range=(float(chosen.b_range[0] + to_zero), float(chosen.b_range[1] + to_zero)),
        flat=chosen.flat,
        certificate=certificate,
        run=cvxpy_run,
        seconds=problem.deadline.elapsed,
        _weights=w,
        _y_at_origin=float(answer.b + to_origin),
    )
