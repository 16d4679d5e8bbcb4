"""The primal problem, as the textbook states it.

    minimise    ½‖w‖² + Σ Cₙξₙ
    subject to  tₙ(w·φ(xₙ) + b) ≥ 1 − ξₙ,  ξₙ ≥ 0

Row n of Phi is φ(xₙ). C is one cost for all the points, or one for each. With a hard margin it
is infinite, and there is no slack ξ. With no bias, b is 0.
"""

import cvxpy as cp
import numpy as np

from svm_core.arrays import Array, Cost


def primal_problem(Phi: Array, t: Array, C: Cost, bias: bool = True) -> cp.Problem:
    w = cp.Variable(Phi.shape[1], name="w")
    b = cp.Variable(name="b") if bias else 0
    ty = cp.multiply(t, Phi @ w + b)
    cost = cp.sum_squares(w) / 2
    constraints = [ty >= 1]
    if np.isfinite(C).all():
        xi = cp.Variable(len(t), name="xi")
        cost += cp.sum(cp.multiply(C, xi))
        constraints = [ty >= 1 - xi, xi >= 0]
    return cp.Problem(cp.Minimize(cost), constraints)
