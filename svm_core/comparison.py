"""The primal beside the dual."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Array
from svm_core.kernels import Kernel
from svm_core.numerics.certificate import TOLERANCE
from svm_core.solution import Solution
from svm_core.solve import SECONDS, solve_dual, solve_primal


@dataclass(frozen=True)
class Comparison:
    primal: Solution
    dual: Solution

    @property
    def gap(self) -> float:
        """The difference between the two optimal values, relative to the primal's."""
        return abs(self.primal.objective - self.dual.objective) / self.primal.objective

    @property
    def y_difference(self) -> float:
        """The largest difference between the two y(xₙ)."""
        return float(np.abs(self.primal.y - self.dual.y).max())

    @property
    def agree(self) -> bool:
        size = max(1.0, float(np.abs(self.dual.y).max()))
        return self.gap <= TOLERANCE and self.y_difference <= 10 * TOLERANCE * size

    def weights(self) -> tuple[Array, Array]:
        """The primal's w, and Σ aₙtₙφ(xₙ) from the dual's multipliers, over the same features."""
        primal, dual = self.primal, self.dual
        if primal.lists_features:
            Phi = dual.kernel.features(dual.X - dual.kernel.origin(dual.X))
            return primal.w, (dual.alpha * dual.t) @ Phi
        rows, Phi = primal.factored_features(np.union1d(primal.support, dual.support))
        return (primal.alpha * primal.t)[rows] @ Phi, (dual.alpha * dual.t)[rows] @ Phi


def compare(
    X: ArrayLike, t: ArrayLike, kernel: Kernel, C: float = math.inf, *, seconds: float = SECONDS
) -> Comparison:
    """Solve both problems, neither knowing of the other."""
    return Comparison(
        solve_primal(X, t, kernel, C, seconds=seconds), solve_dual(X, t, kernel, C, seconds=seconds)
    )
