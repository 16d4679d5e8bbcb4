"""The proof that an answer is optimal: an upper and a lower bound that meet."""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.numerics.active_set import violations
from svm_core.numerics.problem import Candidate, Problem

TOLERANCE = 1e-6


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
    ty, noise = t * answer.y, answer.noise(space)
    norm_squared = max(space.dot(answer.w, answer.w, answer.y - answer.b), 0)

    # Stretching (w, b) until no uncapped point is inside the margin keeps it a valid bound, and
    # stops a large C from multiplying rounding errors.
    capped = a == C
    least = float((ty - noise)[~capped].min(initial=1))
    upper = norm_squared / (2 * least**2) if least > 0 else math.inf
    primal = norm_squared / 2
    if capped.any():
        upper += C * float(np.maximum(0, 1 - (ty - noise)[capped] / least).sum())
        primal += C * float(np.maximum(0, 1 - ty[capped]).sum())

    # The dual value is the Lagrangian at w, less ½‖w − Σ aₙtₙφ(xₙ)‖².
    dual = norm_squared / 2 + float(a @ (1 - ty))
    lower = dual - np.square(space.drift(answer.w, a * t)) / 2 - float(a @ noise)
    feasible = a.min() >= 0 and a.max() <= C and abs(a @ t) <= 1e-11 * a.sum()
    doubt = noise + space.sway(answer.w, a * t, np.flatnonzero(problem.free(a)))
    errors = np.maximum(violations(problem, a, answer.y) + doubt, doubt / np.maximum(1, np.abs(ty)))
    kkt_error = float(errors.max()) if feasible else math.inf
    return Certificate(primal, dual, upper, float(lower), kkt_error, norm_squared)
