"""The primal and the dual, each solved by cvxpy and then polished.

Our own solver goes first, so that a certified answer exists whatever cvxpy does. cvxpy learns two
things from it: the units to count in, and which points to leave out of large data. It gets no
multiplier, weight or bias to start from.
"""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from svm_core.agreement import shortfall
from svm_core.custom_kernels import KernelLike
from svm_core.errors import PrecisionLimit
from svm_core.fitting import SECONDS, fit, polish
from svm_core.numerics.budget import Deadline, quiet_arithmetic
from svm_core.numerics.problem import Problem
from svm_core.numerics.spaces import space_of
from svm_core.runs import NoAnswer, Outcome, Question, Run, Side, ask_cvxpy
from svm_core.solution import Solution

POLISHING_PIVOTS = 200


def solve_primal(
    X: ArrayLike,
    t: ArrayLike,
    kernel: KernelLike,
    C: ArrayLike = math.inf,
    *,
    bias: bool = True,
    seconds: float = SECONDS,
) -> Solution:
    """Solve the primal problem. Its `alpha` are the multipliers of its margin constraints."""
    return solve_again("primal", fit(X, t, kernel, C, bias=bias, seconds=seconds), seconds)


def solve_dual(
    X: ArrayLike,
    t: ArrayLike,
    kernel: KernelLike,
    C: ArrayLike = math.inf,
    *,
    bias: bool = True,
    seconds: float = SECONDS,
    start: Solution | None = None,
) -> Solution:
    """Solve the dual problem. The answer to a similar problem, as `start`, only saves time."""
    optimum = fit(X, t, kernel, C, bias=bias, seconds=seconds, start=start)
    return solve_again("dual", optimum, seconds)


def solve_again(side: Side, optimum: Solution, seconds: float) -> Solution:
    """Have cvxpy solve what `fit` has solved. `optimum` stands in if cvxpy falls short."""

    def error_of(outcome: Outcome) -> float:
        return shortfall(outcome, optimum).in_tolerances if isinstance(outcome, Run) else math.inf

    deadline = Deadline(seconds - optimum.seconds)
    X, t, kernel, C = optimum.X, optimum.t, optimum.kernel, optimum.C
    question = Question(X, t, kernel, C, optimum.bias, optimum.deciding_rows, optimum.alpha.max())
    outcome, answer = ask_cvxpy(side, question, error_of, deadline), optimum
    if isinstance(outcome, Run) and error_of(outcome) <= 1:
        answer = _polished(outcome, optimum, deadline) or optimum
    return replace(
        answer,
        objective=answer.certificate.primal if side == "primal" else answer.certificate.dual,
        seconds=optimum.seconds + deadline.elapsed,
        run=outcome if isinstance(outcome, Run) else None,
        no_answer=outcome if isinstance(outcome, NoAnswer) else None,
    )


def _polished(run: Run, like: Solution, deadline: Deadline) -> Solution | None:
    """cvxpy's answer with all its digits. Only the problem is taken from `like`."""
    X, t, kernel, C = like.X, like.t, like.kernel, np.full(len(like.t), like.C)
    # Complementarity: of a multiplier and its constraint's slack, the smaller is the zero.
    slack = run.alpha.max() * (t * run.y - 1)
    a = np.select([run.alpha < slack, C - run.alpha < -slack], [0, C], run.alpha)
    with quiet_arithmetic(), suppress(PrecisionLimit):
        problem = Problem(space_of(kernel, X, like.bias), t, C, deadline)
        b = float(np.median(run.y - problem.space.values(problem.space.combine(a * t))))
        if polished := polish(problem, X, kernel, a, b, POLISHING_PIVOTS):
            return replace(polished, solved_by="cvxpy")
    return None
