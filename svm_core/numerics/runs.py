"""Running the primal or the dual in cvxpy: on which points, at what scale, by which solver."""

import time
from dataclasses import dataclass
from typing import Literal

import cvxpy as cp
import numpy as np

from svm_core.arrays import Array, Indices
from svm_core.dual import dual_problem
from svm_core.numerics.problem import Candidate, Problem, Unsettled
from svm_core.numerics.spaces import FeatureSpace
from svm_core.primal import primal_problem

Side = Literal["primal", "dual"]

WHOLE = 150  # up to this many points, cvxpy gets them all
WORKING_SET = 80
HUGE = 1e20  # solvers take much more for infinity

# PIQP is quicker but has no clock, so its work is bounded by size and iterations.
SOLVERS: dict[str, dict[str, object]] = {
    "PIQP": {"max_iter": 60, "backend": "dense"},
    "CLARABEL": {"max_iter": 100, "time_limit": 2.0},
}


@dataclass(frozen=True)
class Run:
    """What cvxpy was asked and what it said, before any refinement."""

    solver: str
    status: str
    rows: Indices  # the points that it saw
    variables: int
    constraints: int
    seconds: float
    alpha: Array  # for all points: those outside `rows` are as screening left them
    b: float
    w: Array | None  # the primal's, where its features are the solution's own


def run(side: Side, problem: Problem, guess: Candidate | None, solver: str) -> tuple[Run, Array]:
    """Solve in cvxpy. Also returns the multipliers with those that belong on a bound put there."""
    started = time.perf_counter()
    space, t, C = problem.space, problem.t, problem.C
    rows = np.arange(len(t)) if guess is None else _working_set(problem, guess)
    a = np.zeros(len(t)) if guess is None else guess.a.copy()
    K = space.gram(rows)
    # Solvers' tolerances are absolute, so count the multipliers in a unit near their size.
    spread = float(K.diagonal().mean() - K.mean())
    unit = float(a[rows].max()) or min(C, 10 / spread if spread > 0 else 1.0)
    a[rows] = 0
    fixed = space.combine(a * t)
    target = 1 - t[rows] * space.values(fixed)[rows]
    balance = -float(a @ t) / unit
    cap = C if np.isinf(C) else min(C / unit, HUGE)
    if not (np.abs(K * unit).max() < HUGE and np.abs(target).max() < HUGE):
        raise Unsettled

    w = None
    if side == "primal":
        Phi = space.features(rows) * np.sqrt(unit)
        basis = np.linalg.qr(Phi.T)[0] if Phi.shape[1] > WHOLE else np.eye(Phi.shape[1])
        stated = primal_problem(Phi @ basis, t[rows], cap, target, balance)
        _solve(stated, solver)
        multipliers, b = stated.constraints[0].dual_value, stated.var_dict["b"].value
        w = np.sqrt(unit) * (basis @ np.asarray(stated.var_dict["w"].value))
        w = w + fixed if isinstance(space, FeatureSpace) else w if guess is None else None
    else:
        stated = dual_problem(K * unit, t[rows], cap, target, balance)
        _solve(stated, solver)
        multipliers, b = stated.var_dict["a"].value, stated.constraints[0].dual_value
    a[rows], bias = unit * np.asarray(multipliers), float(np.asarray(b))
    if not np.isfinite(a).all() or not np.isfinite(bias):
        raise Unsettled

    # Complementarity: of a multiplier and its constraint's slack, the smaller is the zero.
    slack = t[rows] * (K @ (a * t)[rows] + bias) - target
    size = min(C, max(float(a[rows].max()), 0))
    snapped = a.copy()
    snapped[rows[a[rows] < size * slack]] = 0
    snapped[rows[C - a[rows] < -size * slack]] = C
    variables = sum(variable.size for variable in stated.variables())
    constraints = sum(constraint.size for constraint in stated.constraints)
    seconds = time.perf_counter() - started
    return Run(solver, stated.status, rows, variables, constraints, seconds, a, bias, w), snapped


def _working_set(problem: Problem, guess: Candidate) -> Indices:
    distance = np.where(problem.free(guess.a), 0, np.abs(problem.t * guess.y - 1))
    size = min(WHOLE, max(WORKING_SET, np.count_nonzero(distance == 0) + 20))
    return np.sort(np.argsort(distance, kind="stable")[:size])


def _solve(stated: cp.Problem, solver: str) -> None:
    """`stated.solve()` step by step, less its warning, which no thread can mute safely."""
    options = SOLVERS[solver]
    try:
        data, chain, inverse = stated.get_problem_data(solver, solver_opts=dict(options))
        answer = chain.invert(
            chain.solve_via_data(stated, data, solver_opts=dict(options)), inverse
        )
    except cp.SolverError as error:
        raise Unsettled from error
    if answer.status not in cp.settings.SOLUTION_PRESENT:
        raise Unsettled
    stated.unpack(answer)
