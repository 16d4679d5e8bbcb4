"""The proof that an answer is optimal: an upper and a lower bound that meet.

By weak duality, any feasible multipliers bound the optimum from below, and any (w, b) bounds it
from above. See Boyd and Vandenberghe, Convex Optimization (2004), section 5.5.
"""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.numerics.problem import Candidate, Problem, violations

TOLERANCE = 1e-6  # on the relative duality gap, and on each KKT condition
BALANCE_TOLERANCE = 1e-11  # on Σ aₙtₙ, relative to Σ aₙ over the points that no copy cancels


@dataclass(frozen=True)
class Certificate:
    """Both objectives on the whole data, and bounds on the optimum that allow for rounding."""

    primal: float
    dual: float
    upper: float
    lower: float
    kkt_error: float  # the most by which any t·y(x) contradicts its multiplier
    norm_squared: float  # ‖w‖²

    @property
    def gap(self) -> float:
        return abs(self.upper - self.lower) / self.upper if self.upper > 0 else math.inf

    @property
    def holds(self) -> bool:
        return self.gap <= TOLERANCE and self.kkt_error <= TOLERANCE


def certify(problem: Problem, answer: Candidate) -> Certificate:
    space, t, C, a = problem.space, problem.t, problem.C, answer.a
    ty, rounding = t * answer.y, answer.rounding_error(space)
    norm_squared = max(space.dot(answer.w, answer.w, answer.y - answer.b), 0)

    # Stretching (w, b) until no uncapped point is inside the margin keeps it a valid bound, and
    # stops a large C from multiplying rounding errors.
    capped = a == C
    least = float((ty - rounding)[~capped].min(initial=1))
    upper = norm_squared / (2 * least**2) if least > 0 else math.inf
    primal = norm_squared / 2
    if capped.any():
        upper += float(C[capped] @ np.maximum(0, 1 - (ty - rounding)[capped] / least))
        primal += float(C[capped] @ np.maximum(0, 1 - ty[capped]))

    # The dual value is the Lagrangian at w, less ½‖w − Σ aₙtₙφ(xₙ)‖².
    dual = norm_squared / 2 + float(a @ (1 - ty))
    lower = dual - np.square(space.stationarity_residual(answer.w, a * t)) / 2 - float(a @ rounding)
    imbalance, size = problem.imbalance(a)
    is_balanced = abs(imbalance) <= BALANCE_TOLERANCE * size if problem.bias else answer.b == 0
    feasible = a.min() >= 0 and (a <= C).all() and is_balanced
    y_error = rounding + space.forward_error(answer.w, a * t, np.flatnonzero(problem.free(a)))
    relative_error = y_error / np.maximum(1, np.abs(ty))
    errors = np.maximum(violations(a, ty, C) + y_error, relative_error)
    kkt_error = float(errors.max()) if feasible else math.inf
    return Certificate(primal, dual, upper, float(lower), kkt_error, norm_squared)
