"""The dual problem, as the textbook states it.

    maximise    Σ aₙ − ½ ΣΣ aₙ aₘ tₙ tₘ k(xₙ, xₘ)
    subject to  Σ aₙtₙ = 0,  0 ≤ aₙ ≤ Cₙ

The points appear only in the Gram matrix K: that is the kernel trick. Σ aₙtₙ = 0 comes from b,
so a problem with no bias lacks it.
"""

import cvxpy as cp
import numpy as np

from svm_core.arrays import Array, Cost


def dual_problem(K: Array, t: Array, C: Cost, bias: bool = True) -> cp.Problem:
    a = cp.Variable(len(t), name="a")
    Q = cp.psd_wrap(np.outer(t, t) * K)
    value = cp.sum(a) - cp.quad_form(a, Q) / 2
    constraints = [t @ a == 0] if bias else []
    constraints += [a >= 0]
    if np.isfinite(C).all():
        constraints += [a <= C]
    return cp.Problem(cp.Maximize(value), constraints)
