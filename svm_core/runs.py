"""Running the primal or the dual in cvxpy, and keeping its answer exactly as cvxpy gave it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import cvxpy as cp
import numpy as np

from svm_core import dual, primal
from svm_core.arrays import Array, Cost, Indices
from svm_core.backends import Backend, backends, solve_with
from svm_core.decision import DecisionFunction
from svm_core.errors import ResourceLimit
from svm_core.features import Features
from svm_core.kernels import Kernel
from svm_core.numerics.budget import Deadline, quiet_arithmetic

Side = Literal["primal", "dual"]
SIDES: tuple[Side, Side] = ("primal", "dual")

MAX_POINTS = 1000  # cvxpy's time grows steeply with this
HUGE = 1e20  # solvers take much more than this for infinity
GOOD_ENOUGH = 0.5  # of the tolerances, so that two such answers are within them of each other

# Why there is no answer, where cvxpy has no status of its own for it.
TOO_LARGE, OUT_OF_TIME = "too large", "out of time"
OUT_OF_RANGE, INACCURATE = "out of range", "inaccurate"


@dataclass(frozen=True, eq=False)
class Run:
    """What cvxpy was asked and what it answered. Nothing here has been polished."""

    solver: str
    status: str
    rows: Indices = field(repr=False)  # the points that it saw
    variables: int
    seconds: float
    objective: float
    alpha: Array = field(repr=False)  # for all the points, with 0 outside `rows`
    b: float
    w: Array | None = field(repr=False)  # the dual has none of its own
    y: Array = field(repr=False)  # the y(xₙ) that follow from this answer, at all the points
    function: DecisionFunction = field(repr=False)


@dataclass(frozen=True)
class NoAnswer:
    """`status` is cvxpy's, such as "infeasible", or one of those above."""

    status: str
    points: int

    def __str__(self) -> str:
        return {
            TOO_LARGE: f"that takes {self.points:,} points, and it is given at most {MAX_POINTS:,}",
            OUT_OF_TIME: "it ran out of time",
            OUT_OF_RANGE: "the numbers are too large for its solvers",
            INACCURATE: "its answer could not be confirmed",
            cp.SOLVER_ERROR: "its solver failed",
        }.get(self.status, f"it reported “{self.status}”")


Outcome = Run | NoAnswer


@dataclass(frozen=True, eq=False)
class Question:
    """What cvxpy is asked: the textbook problem on the points `rows`."""

    X: Array
    t: Array
    kernel: Kernel
    C: Cost
    bias: bool
    rows: Indices
    largest_multiplier: float  # roughly; it sets the units, and nothing else
    alter: Callable[[cp.Problem], cp.Problem] | None = None  # to spoil the problem on purpose
    movable: bool = True  # as in `Features`

    @property
    def unit(self) -> float:
        """Solvers do best with multipliers near 1. A power of 4 rescales with no rounding."""
        return float(4.0 ** round(math.log(self.largest_multiplier, 4)))

    @cached_property
    def features(self) -> Features:
        return Features(self.kernel, self.X[self.rows], self.bias and self.movable)


def ask_cvxpy(
    side: Side, question: Question, error_of: Callable[[Outcome], float], deadline: Deadline
) -> Outcome:
    """Try each solver until an outcome's error, in tolerances, is small. Return the best one."""
    points, outcomes = len(question.rows), []
    if points > MAX_POINTS:
        return NoAnswer(TOO_LARGE, points)
    with quiet_arithmetic():
        for backend in backends(side, points):
            try:
                outcomes.append(_run(side, question, backend, deadline))
            except ResourceLimit:
                outcomes.append(NoAnswer(OUT_OF_TIME, points))
                break
            if error_of(outcomes[-1]) <= GOOD_ENOUGH:
                break
        return min(outcomes, key=error_of)


def _run(side: Side, question: Question, backend: Backend, deadline: Deadline) -> Outcome:
    deadline.check()
    started = deadline.elapsed
    rows, unit, features = question.rows, question.unit, question.features
    t, C = question.t[rows], np.full(len(question.t), question.C)[rows] / unit
    if not np.abs(features.K).max() * unit < HUGE or HUGE < C.max() < math.inf:
        return NoAnswer(OUT_OF_RANGE, len(rows))
    if side == "primal":
        stated = primal.primal_problem(features.Phi_in_span * math.sqrt(unit), t, C, question.bias)
    else:
        stated = dual.dual_problem(features.K * unit, t, C, question.bias)
    if question.alter:
        stated = question.alter(stated)

    status = solve_with(backend, stated, deadline)
    if status not in cp.settings.SOLUTION_PRESENT:
        return NoAnswer(status, len(rows))

    alpha, w = np.zeros(len(question.t)), None
    if side == "primal":
        alpha[rows] = unit * _price(stated, cp.constraints.Inequality)
        w = features.from_span(stated.var_dict["w"].value) * math.sqrt(unit)
        b = stated.var_dict["b"].value if "b" in stated.var_dict else 0
        function = features.from_weights(w, float(b))
    else:
        alpha[rows] = unit * stated.var_dict["a"].value
        b = _price(stated, cp.constraints.Equality)
        function = features.from_coefficients(alpha[rows] * t, float(b))
    objective, y = unit * float(stated.value), function.at(question.X)
    if not (math.isfinite(objective) and np.isfinite(y).all()):
        return NoAnswer(cp.SOLVER_ERROR, len(rows))
    return Run(
        solver=backend.name,
        status=status,
        rows=rows,
        variables=variable_count(stated),
        seconds=deadline.elapsed - started,
        objective=objective,
        alpha=alpha,
        b=function.b,
        w=w,
        y=y,
        function=function,
    )


def _price(solved: cp.Problem, kind: type[cp.Constraint]) -> Array:
    """The multiplier of the first constraint of this kind, or 0 if there is none. The primal's
    margin constraints have the aₙ as theirs, and the dual's Σ aₙtₙ = 0 has b."""
    prices = (each.dual_value for each in solved.constraints if isinstance(each, kind))
    return np.asarray(next(prices, 0.0))


def variable_count(stated: cp.Problem) -> int:
    return sum(each.size for each in stated.variables())
