"""What the multipliers mean: forces, prices, the bias, and the terms of a prediction."""

import numpy as np

from svm_core.arrays import Array, Indices
from svm_core.solution import Solution


def kkt_table(solution: Solution) -> dict[str, Array]:
    """Each point's part in the KKT conditions. The two products are 0 at the optimum."""
    a, xi = solution.alpha, solution.slack
    room = np.maximum(solution.ty - 1, 0)  # tₙy(xₙ) − 1 + ξₙ
    table = {"a": a, "ty": solution.ty, "room": room, "a·room": a * room}
    if np.isfinite(solution.C):
        table |= {"xi": xi, "(C − a)·xi": (solution.C - a) * xi}
    return table


def idle_on_margin(solution: Solution) -> Indices:
    return np.flatnonzero((solution.ty == 1) & (solution.alpha == 0))


def forces(solution: Solution) -> Array:
    """Each point's push on the street: aₙ strong, square to it, and away from its own side."""
    return np.outer(-solution.alpha * solution.t, solution.w * solution.margin)


def net_force_and_torque(solution: Solution) -> tuple[float, float]:
    F, arms = forces(solution), solution.X - solution.X.mean(axis=0)
    torque = arms[:, 0] @ F[:, 1] - arms[:, 1] @ F[:, 0]
    return float(np.linalg.norm(F.sum(axis=0))), float(torque)


def tip_to_tail(solution: Solution) -> Array:
    """The running sum of aₙtₙxₙ over the support vectors, from 0 to w."""
    steps = ((solution.alpha * solution.t)[:, None] * solution.X)[solution.support]
    return np.vstack([np.zeros(steps.shape[1]), steps.cumsum(axis=0)])


def tightened(solution: Solution, point: int, amount: float) -> Array:
    """The points, with one pushed towards the street until its tₙy(xₙ) has fallen by `amount`."""
    X = solution.X.copy()
    X[point] -= amount * solution.t[point] * solution.w * solution.margin**2
    return X


def biases(solution: Solution, noise: float = 0, draws: int = 1, seed: int = 0) -> Array:
    """bₙ = tₙ − Σₘ aₘtₘ k(xₘ, xₙ) for each free support vector, in a row for each draw.

    Each draw multiplies every multiplier by its own 1 + noise · N(0, 1).
    """
    free, support = solution.free, solution.support
    errors = np.random.default_rng(seed).normal(0, noise, (draws, len(support)))
    K = solution.kernel.gram(solution.X[support], solution.X[free])
    exact = (solution.t - solution.y)[free] + solution.b
    return np.asarray(exact - (errors * (solution.alpha * solution.t)[support]) @ K)


def bias_errors(solution: Solution, noise: float) -> tuple[float, float]:
    """The root mean square error of b from one support vector, and of their average."""
    errors = biases(solution, noise, draws=200) - solution.b
    return float(np.sqrt(np.mean(errors**2))), float(np.sqrt(np.mean(errors.mean(axis=1) ** 2)))


def terms(solution: Solution, x: Array) -> tuple[Array, Array]:
    """k(xₘ, x) and aₘtₘ k(xₘ, x) for each support vector. The second, with b, sums to y(x)."""
    similarities = solution.kernel(solution.X[solution.support], x)[:, 0]
    return similarities, (solution.alpha * solution.t)[solution.support] * similarities
