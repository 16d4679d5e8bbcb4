"""An independent judge of SVM answers, in 1,000-bit arithmetic. It imports nothing of the solver.

It takes only which multipliers an answer puts at 0, at C and in between. From that it solves the
KKT equations afresh with the true kernel, and so finds the optimum, or finds that the answer's
support set is not the optimum's.
"""

import math

import numpy as np
from flint import arb, arb_mat, ctx

ctx.prec = 1000
TOLERANCE = 1e-6


def gram(X: np.ndarray, name: str, parameter: float) -> list[list[arb]]:
    points = [[arb(value) for value in point] for point in X.tolist()]

    def k(x: list[arb], z: list[arb]) -> arb:
        if name == "gaussian":
            distance = sum((p - q) * (p - q) for p, q in zip(x, z, strict=True))
            return (-distance / (2 * arb(parameter) ** 2)).exp().mid()
        dot = sum(p * q for p, q in zip(x, z, strict=True))
        return (dot if name == "linear" else (dot + 1) ** int(parameter)).mid()

    return [[k(x, z) for z in points] for x in points]


def _nearest_solution(K, rows, start, right, balance, b):
    """c on `rows`, nearest to `start`, and b, such that Kc + b = right and Σc = balance."""
    pull = arb(10) ** -100
    A = [[K[i][j] + (pull if i == j else 0) for j in rows] + [1] for i in rows]
    A.append([1] * len(rows) + [-pull])
    targets = [[r + pull * s] for r, s in zip(right, start, strict=True)] + [[balance - pull * b]]
    *c, b = (
        value.mid() for value in arb_mat(A).solve(arb_mat(targets), algorithm="approx").entries()
    )
    return c, b


def _times(K, c):
    return [value.mid() for value in (arb_mat(K) * arb_mat([[v] for v in c])).entries()]


def optimum(K, t, C, alpha, b):
    """The multipliers, y(xₙ) and dual value that follow exactly from this support set."""
    c = [arb(float(value)) for value in alpha * t]
    free = [n for n in range(len(t)) if 0 < alpha[n] < C]
    b = arb(b)
    if free:
        fixed = [arb(0) if n in free else value for n, value in enumerate(c)]
        pushed = _times(K, fixed)
        right = [int(t[n]) - pushed[n] for n in free]
        found, b = _nearest_solution(K, free, [c[n] for n in free], right, -sum(fixed), b)
        for n, value in zip(free, found, strict=True):
            c[n] = value
    f = _times(K, c)
    value = sum(v * int(s) - v * g / 2 for v, s, g in zip(c, t, f, strict=True))
    return np.array([float(v) for v in c]) * t, np.array([float(g + b) for g in f]), float(value)


def fault(K, t, C, alpha, b, y, objective) -> str | None:
    """What is wrong with an answer, if anything."""
    if alpha.min() < 0 or alpha.max() > C or abs(alpha @ t) > 1e-9 * alpha.sum():
        return "infeasible multipliers"
    true_alpha, true_y, value = optimum(K, t, C, alpha, b)
    free = (alpha > 0) & (alpha < C)
    if (true_alpha[free] <= 0).any() or (true_alpha[free] >= C).any():
        return "a multiplier belongs on its bound"
    ty = t * true_y
    if (ty[alpha < C] < 1 - TOLERANCE).any() or (ty[alpha > 0] > 1 + TOLERANCE).any():
        return "the support set is not the optimum's"
    if not math.isclose(objective, value, rel_tol=TOLERANCE):
        return "wrong objective"
    if (np.abs(y - true_y) > 10 * TOLERANCE * np.maximum(1, np.abs(true_y))).any():
        return "wrong y(x)"
    return None


def witness_fault(K, t, witness) -> str | None:
    """What is wrong with a claim that the classes' hulls meet, if anything."""
    rows = np.flatnonzero(witness).tolist()
    if witness.min() < 0 or not np.allclose([witness[t > 0].sum(), witness[t < 0].sum()], 1):
        return "the witness's weights are no averages"
    start = [arb(float(witness[n] * t[n])) for n in rows]
    exact, _ = _nearest_solution(K, rows, start, [0] * len(rows), 0, 0)
    if not np.allclose([float(value) for value in exact], (witness * t)[rows], rtol=1e-6, atol=0):
        return "the witness is not in both hulls"
    return None
