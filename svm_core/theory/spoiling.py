"""What each line of the two problems is for: take it out, and let cvxpy solve what is left."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

import cvxpy as cp
import numpy as np

from svm_core.agreement import Y_TOLERANCE, is_balanced, is_complementary
from svm_core.arrays import Array
from svm_core.errors import NotSeparable, SVMError
from svm_core.fitting import fit
from svm_core.kernels import Kernel
from svm_core.numerics.budget import Deadline
from svm_core.runs import INACCURATE, NoAnswer, Outcome, Question, Run, Side, ask_cvxpy
from svm_core.solution import ALL_POINTS_UP_TO, Solution


@dataclass(frozen=True)
class Spoiler:
    """A change to one problem, and what it does to the KKT conditions that judge the answer."""

    side: Side
    alter: Callable[[cp.Problem], cp.Problem]
    has_bias: bool = True  # b is free, and Σ aₙtₙ = 0
    has_floor: bool = True  # aₙ ≥ 0
    has_cap: bool = True  # aₙ ≤ C
    w_factor: float = 1  # w is this times Σ aₙtₙφ(xₙ)


def _without(kind: type[cp.Constraint], position: int) -> Callable[[cp.Problem], cp.Problem]:
    """Drops the constraint that has this position among those of its kind, if there is one."""

    def alter(stated: cp.Problem) -> cp.Problem:
        dropped = [each.id for each in stated.constraints if isinstance(each, kind)][position:][:1]
        kept = [each for each in stated.constraints if each.id not in dropped]
        return cp.Problem(stated.objective, kept)

    return alter


def _without_half(stated: cp.Problem) -> cp.Problem:
    other_half = cp.sum_squares(stated.var_dict["w"]) / 2
    return cp.Problem(cp.Minimize(stated.objective.expr + other_half), stated.constraints)


def _without_b(stated: cp.Problem) -> cp.Problem:
    zero_for_b = {id(stated.var_dict.get("b")): cp.Constant(0)}
    return cp.Problem(stated.objective, [each.tree_copy(zero_for_b) for each in stated.constraints])


SPOILERS = {
    "half": Spoiler("primal", _without_half, w_factor=1 / 2),
    "bias": Spoiler("primal", _without_b, has_bias=False),
    "balance": Spoiler("dual", _without(cp.constraints.Equality, 0), has_bias=False),
    "sign": Spoiler("dual", _without(cp.constraints.Inequality, 0), has_floor=False),
    "cap": Spoiler("dual", _without(cp.constraints.Inequality, 1), has_cap=False),
}


def has_no_optimum(outcome: Outcome) -> bool:
    return isinstance(outcome, NoAnswer) and outcome.status in (cp.INFEASIBLE, cp.UNBOUNDED)


def solve_spoilt(spoiler: Spoiler, optimum: Solution, seconds: float) -> Outcome:
    """cvxpy's outcome on all the points, since others may be support vectors now. An answer is
    returned only if it meets the spoilt problem's own KKT conditions."""
    X, t, kernel, C = optimum.X, optimum.t, optimum.kernel, optimum.C
    rows, largest, bias = np.arange(len(t)), optimum.alpha.max(), optimum.bias
    question = Question(X, t, kernel, C, bias, rows, largest, spoiler.alter, spoiler.has_bias)
    may_have_no_optimum = cache(partial(_may_have_no_optimum, spoiler, question, seconds))

    def error_of(outcome: Outcome) -> float:
        if isinstance(outcome, Run):
            return 0 if _is_optimal(outcome, spoiler, question) else math.inf
        is_credible = has_no_optimum(outcome) and may_have_no_optimum()
        return 1 if is_credible else math.inf  # not 0, as the next solver may yet find one

    outcome = ask_cvxpy(spoiler.side, question, error_of, Deadline(seconds))
    is_a_claim = isinstance(outcome, Run) or has_no_optimum(outcome)
    return NoAnswer(INACCURATE, len(t)) if is_a_claim and error_of(outcome) > 1 else outcome


def _may_have_no_optimum(spoiler: Spoiler, question: Question, seconds: float) -> bool:
    """A solver that runs out of digits says "unbounded" too, so theory must allow the claim."""
    X, t, kernel, features = question.X, question.t, question.kernel, question.features
    if np.isfinite(question.C).all():  # the cap bounds the dual; without it the margin is hard
        return not spoiler.has_cap and _overlaps(X, t, kernel, question.bias, seconds)
    if not spoiler.has_bias:
        return _overlaps(X, t, kernel, False, seconds)
    if not features.listed and kernel.always_valid:  # each distinct point has features of its own
        return False
    if not spoiler.has_floor:  # all the points must lie on the margin
        sizes, constant = np.abs(features.Phi).max(axis=0), np.full(len(t), float(question.bias))
        scaled = np.column_stack([features.Phi / np.where(sizes > 0, sizes, 1), constant])
        return bool(np.linalg.matrix_rank(scaled) < len(np.unique(X, axis=0)))
    return False


def _overlaps(X: Array, t: Array, kernel: Kernel, bias: bool, seconds: float) -> bool:
    try:
        fit(X, t, kernel, bias=bias, seconds=seconds)
    except SVMError as error:
        return isinstance(error, NotSeparable)
    return False


def _is_optimal(run: Run, spoiler: Spoiler, question: Question) -> bool:
    a, t = run.alpha, question.t
    low, high = 0 if spoiler.has_floor else -math.inf, question.C if spoiler.has_cap else math.inf
    f = question.features.from_coefficients(spoiler.w_factor * a * t, 0).at(question.X)
    is_stationary = np.ptp(run.y - f) <= Y_TOLERANCE * max(1, np.abs(run.y).max())
    return (
        bool(is_stationary)
        and (is_balanced(a, t) or not (spoiler.has_bias and question.bias))
        and is_complementary(a, t * run.y, run.objective, low, high)
    )


def solve_overlapping(
    side: Side,
    X: Array,
    t: Array,
    kernel: Kernel,
    bias: bool,
    witness: Array,
    seconds: float,
    spoiler: Spoiler | None = None,
) -> Outcome:
    """What cvxpy makes of a hard margin that `witness` proves impossible.

    Of many points it gets a subset that holds the witness: what no boundary can do for some of
    the points, none can do for all.
    """
    witness_first = np.argsort(witness == 0, kind="stable")
    rows = np.sort(witness_first[: max(ALL_POINTS_UP_TO, np.count_nonzero(witness))])
    question = Question(X, t, kernel, math.inf, bias, rows, 1)
    if spoiler and spoiler.side == side:
        question = replace(question, alter=spoiler.alter, movable=spoiler.has_bias)
    # No multiplier sets the units here, so the size of the kernel's values does.
    size = float(np.abs(question.features.K).max())
    question = replace(question, largest_multiplier=1 / size if 0 < size < math.inf else 1)
    return ask_cvxpy(side, question, lambda found: not has_no_optimum(found), Deadline(seconds))
