"""The primal problem.

    minimise    ½‖w‖² + C Σ ξₙ
    subject to  tₙ(w·φ(xₙ) + b) ≥ 1 − ξₙ,  ξₙ ≥ 0

With a hard margin there is no slack ξ. On a working set, the points that are held fixed enter
through `target` and `balance`; on the whole data these are 1 and 0.
"""

import math

import cvxpy as cp

from svm_core.arrays import Array


def primal_problem(
    Phi: Array, t: Array, C: float, target: Array | float = 1, balance: float = 0
) -> cp.Problem:
    w = cp.Variable(Phi.shape[1], name="w")
    b = cp.Variable(name="b")
    cost = cp.sum_squares(w) / 2 + balance * b
    ty = cp.multiply(t, Phi @ w + b)
    if math.isinf(C):
        return cp.Problem(cp.Minimize(cost), [ty >= target])
    xi = cp.Variable(len(t), name="xi")
    constraints = [ty >= target - xi, xi >= 0]
    return cp.Problem(cp.Minimize(cost + C * cp.sum(xi)), constraints)
