"""The dual problem.

    maximise    Σ aₙ − ½ ΣΣ aₙ aₘ tₙ tₘ k(xₙ, xₘ)
    subject to  0 ≤ aₙ ≤ C,  Σ aₙtₙ = 0

The points appear only in the Gram matrix K: that is the kernel trick. On a working set, the points
that are held fixed enter through `target` and `balance`; on the whole data these are 1 and 0.
"""

import math

import cvxpy as cp
import numpy as np

from svm_core.arrays import Array


def dual_problem(
    K: Array, t: Array, C: float, target: Array | float = 1, balance: float = 0
) -> cp.Problem:
    a = cp.Variable(len(t), name="a")
    Q = cp.psd_wrap(np.outer(t, t) * K)
    value = cp.sum(cp.multiply(target, a)) - cp.quad_form(a, Q) / 2
    constraints = [t @ a == balance, a >= 0]
    if math.isfinite(C):
        constraints.append(a <= C)
    return cp.Problem(cp.Maximize(value), constraints)
