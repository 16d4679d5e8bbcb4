"""What the multipliers mean: the KKT conditions, forces, the bias, and a prediction's terms."""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Array, Indices
from svm_core.certificate import TOLERANCE
from svm_core.kernels import Linear
from svm_core.solution import Solution

ROUNDING = 1e-12  # of the largest term in a sum


def kkt_table(solution: Solution) -> dict[str, Array]:
    """Each point's part in the KKT conditions. The two products are 0 at the optimum."""
    a, xi = solution.alpha, solution.slack
    room = np.maximum(solution.ty - 1, 0)  # tₙy(xₙ) − 1 + ξₙ
    table = {"a": a, "ty": solution.ty, "room": room, "a·room": a * room}
    if not solution.is_hard:
        table |= {"xi": xi, "(C − a)·xi": (solution.C - a) * xi}
    return table


@dataclass(frozen=True)
class Check:
    """The number that decides one of the KKT conditions, with mere rounding set to 0."""

    value: float
    holds: bool


def _zero(value: float, rounding: float) -> Check:
    return Check(0.0, True) if abs(value) <= rounding else Check(float(value), False)


def kkt_checks(
    solution: Solution, a: Array, scale: float = 1, shift: float = 0
) -> dict[str, Check]:
    """The conditions for these multipliers and the score scale · y(x) + shift, with the optimal ξ.

    With a kernel, w is compared with Σ aₙtₙφ(xₙ) by the scores that they give the points.
    """
    X, t, kernel = solution.X, solution.t, solution.kernel
    X, total = X - kernel.origin(X), float(np.abs(a).sum())
    longest = max(kernel.gram(x, x)[0, 0] for x in X[np.abs(X).argmax(axis=0), None])
    if isinstance(kernel, Linear):
        w = scale * solution.w
        miss = np.linalg.norm(w - (a * t) @ X)
        reach = math.sqrt(longest) or 1
        rounding = TOLERANCE * np.linalg.norm(w) + ROUNDING * (total * reach + 100 / reach)
    else:
        y = scale * solution.y
        miss = np.ptp(y - kernel.sums_at(X, X)(a * t))
        rounding = TOLERANCE * max(1, np.abs(y).max()) + ROUNDING * total * longest
    ty = scale * solution.ty + t * shift + solution.slack
    ty[np.abs(ty - 1) <= ROUNDING * max(1, np.abs(solution.ty).max())] = 1
    products = a * (ty - 1)
    if not solution.is_hard:
        products = np.append(products, (solution.C - a) * solution.slack)
    outside = a[a > solution.C]
    return {
        "weights": _zero(float(miss), rounding),
        "balance": _zero(float(a @ t), TOLERANCE * total),
        "primal": Check(float(ty.min()), bool(ty.min() >= 1)),
        "dual": Check(
            float(outside.max(initial=a.min())), bool(a.min() >= 0) and len(outside) == 0
        ),
        "slackness": _zero(products[np.abs(products).argmax()], 0),
    }


def idle_on_margin(solution: Solution) -> Indices:
    return np.flatnonzero((solution.ty == 1) & (solution.alpha == 0))


def forces(solution: Solution) -> Array:
    """Each point's push on the street: aₙ strong, square to it, and away from its own side."""
    return np.outer(-solution.alpha * solution.t, solution.w * solution.margin)


def positions(solution: Solution) -> Array:
    """How far along the street each point lies."""
    return np.asarray(solution.X @ [-solution.w[1], solution.w[0]] * solution.margin)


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
