"""The primal beside the dual. Only what cvxpy itself returned can show that they agree."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from svm_core.agreement import Difference, difference, is_balanced, is_complementary, shortfall
from svm_core.arrays import Array
from svm_core.custom_kernels import KernelLike
from svm_core.fitting import SECONDS, fit
from svm_core.numerals import decimal
from svm_core.runs import GOOD_ENOUGH
from svm_core.solution import Solution
from svm_core.solve import solve_again


@dataclass(frozen=True)
class Comparison:
    """`primal` and `dual` are both certified, and so always equal. Their `run`s need not be."""

    primal: Solution
    dual: Solution

    @property
    def gap(self) -> float:
        """The difference between cvxpy's two optimal values, relative to the primal's."""
        return self._difference.value

    @property
    def y_difference(self) -> float:
        """The largest difference between cvxpy's two y(xₙ), less that of a b which is free."""
        return self._difference.y

    @cached_property
    def agree(self) -> bool:
        primal, dual, t, C = self.primal.run, self.dual.run, self.dual.t, self.dual.C
        if primal is None or dual is None or self._difference.in_tolerances > 1:
            return False
        # These KKT conditions test each b, and each point that cvxpy did not see.
        return (not self.dual.bias or is_balanced(dual.alpha, t)) and all(
            is_complementary(dual.alpha, t * run.y, run.objective, 0, C) for run in (primal, dual)
        )

    def weights(self) -> tuple[Array, Array]:
        """cvxpy's w, and Σ aₙtₙφ(xₙ) from its dual multipliers. A side with no answer is NaN."""
        primal, dual = self.primal.run, self.dual.run
        w = primal.w if primal else None
        from_dual = self.dual.weights_from(dual.alpha, dual.rows) if dual else None
        sizes = [len(each) for each in (w, from_dual) if each is not None]
        # With no answer at all, no Gram matrix is factored merely to count its features.
        most = min(self.dual.kernel.feature_count(self.dual.X.shape[1]), len(self.dual.t))
        missing = np.full(sizes[0] if sizes else int(most), math.nan)
        return missing if w is None else w, missing if from_dual is None else from_dual

    @property
    def verdict(self) -> str:
        """In words: that they agree, or else which side fell short and by how much."""
        if self.agree:
            return (
                f"cvxpy's two values differ by a relative {decimal(self.gap, 1)}. The scores that "
                "its two machines give any point differ by at most "
                f"{decimal(self.y_difference, 1)}."
            )
        primal, dual = self.primal, self.dual
        if primal.no_answer and primal.no_answer == dual.no_answer:
            faults = [f"cvxpy solved neither the primal nor the dual: {primal.no_answer}."]
        else:
            faults = [*filter(None, [_fault("primal", primal), _fault("dual", dual)])]
        faults = faults or ["cvxpy's primal and dual are close, but miss the KKT conditions."]
        return (
            f"{' '.join(faults)} The certified optimum, {decimal(dual.objective, 8)}, still "
            "stands: SVM Lab's own solver found it, and its duality gap proves it."
        )

    @cached_property
    def _difference(self) -> Difference:
        if self.primal.run is None or self.dual.run is None:
            return Difference(math.nan, math.nan, math.nan)
        return difference(self.primal.run, self.dual.run, self.dual)


def _fault(side: str, solution: Solution) -> str | None:
    if solution.run is None:
        return f"cvxpy did not solve the {side}: {solution.no_answer}."
    missed = shortfall(solution.run, solution)
    if missed.in_tolerances <= GOOD_ENOUGH:
        return None
    return (
        f"cvxpy's {side} fell short: its value is off by a relative {decimal(missed.value, 2)}, "
        f"and its scores by up to {decimal(missed.y, 2)}."
    )


def compare(
    X: ArrayLike,
    t: ArrayLike,
    kernel: KernelLike,
    C: ArrayLike = math.inf,
    *,
    bias: bool = True,
    seconds: float = SECONDS,
) -> Comparison:
    """Solve both problems in cvxpy, neither knowing of the other."""
    return compare_again(fit(X, t, kernel, C, bias=bias, seconds=seconds), seconds)


def compare_again(optimum: Solution, seconds: float) -> Comparison:
    """The same, for a problem that `fit` has already solved."""
    primal = solve_again("primal", optimum, seconds)
    return Comparison(primal, solve_again("dual", optimum, seconds))
