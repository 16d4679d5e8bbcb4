"""A certified answer, and the decision function that it defines."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, cast

import numpy as np
from numpy.typing import ArrayLike

from svm_core import summary
from svm_core.arrays import Array, Cost, Indices
from svm_core.certificate import Certificate
from svm_core.decision import ByWeights, DecisionFunction
from svm_core.errors import BadData
from svm_core.features import Features
from svm_core.kernels import Kernel
from svm_core.numerics.budget import check_margin_size, quiet_arithmetic
from svm_core.numerics.inputs import checked_points
from svm_core.runs import NoAnswer, Run

ALL_POINTS_UP_TO = 300
NEIGHBOURS = 25  # of each class, beside the support vectors


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """y(x) = w·φ(x) + b = Σ aₙtₙ k(xₙ, x) + b"""

    X: Array
    t: Array
    kernel: Kernel
    C: Cost  # one number, unless the points' costs differ
    bias: bool  # if not, b is 0
    objective: float
    alpha: Array
    y: Array  # y(xₙ) at the data
    function: DecisionFunction
    alpha_unique: bool  # if not, `alpha` is the optimal choice of least norm
    b_range: tuple[float, float]  # every b in it is optimal, and `b` is its midpoint
    flat: bool  # w = 0: y(x) is constant, and there is no boundary
    certificate: Certificate
    seconds: float
    solved_by: Literal["fit", "cvxpy"] = "fit"  # "cvxpy" only if polishing merely added digits
    run: Run | None = None  # cvxpy's own answer, right or wrong
    no_answer: NoAnswer | None = None  # or why it gave none

    @property
    def b(self) -> float:
        return self.function.b

    @property
    def is_hard(self) -> bool:
        return bool(np.isinf(self.C).all())

    @cached_property
    def support(self) -> Indices:
        return np.flatnonzero(self.alpha)

    @cached_property
    def free(self) -> Indices:
        """The support vectors with 0 < aₙ < C, which lie on the margin."""
        return np.flatnonzero((self.alpha > 0) & (self.alpha < self.C))

    @property
    def b_unique(self) -> bool:
        return self.b_range[0] == self.b_range[1]

    @property
    def margin(self) -> float:
        """1/‖w‖"""
        norm = math.sqrt(self.certificate.norm_squared)
        return math.inf if self.flat or norm == 0 else 1 / norm

    @property
    def gap(self) -> float:
        return self.certificate.gap

    @cached_property
    def ty(self) -> Array:
        """tₙy(xₙ), exactly 1 on the margin and exactly 0 on the boundary."""
        ty = self.t * self.y
        ty[np.abs(ty - 1) <= 1e-10 + self.certificate.kkt_error] = 1
        ty[np.abs(ty) <= 1e-14] = 0
        return ty

    @property
    def slack(self) -> Array:
        return np.maximum(0, 1 - self.ty)

    @property
    def errors(self) -> Indices:
        """The points that are not on their own side of the boundary."""
        return np.flatnonzero(self.ty <= 0)

    @cached_property
    def deciding_rows(self) -> Indices:
        """Points that alone give this same optimum. Of many, those are the support vectors and
        each class's next nearest to the margin, which bound b where no support vector does."""
        if len(self.t) <= ALL_POINTS_UP_TO:
            return np.arange(len(self.t))
        nearest_first = np.argsort(self.ty, kind="stable")
        others = nearest_first[self.alpha[nearest_first] == 0]
        neighbours = [others[self.t[others] == label][:NEIGHBOURS] for label in (1, -1)]
        return np.sort(np.concatenate([self.support, *neighbours]))

    @cached_property
    def w(self) -> Array:
        """The weights over the kernel's own features, or else over a factor of the Gram matrix."""
        if isinstance(self.function, ByWeights):
            return self.function.w
        check_margin_size(len(self.support))
        return self.weights_from(self.alpha, self.deciding_rows)

    def weights_from(self, alpha: Array, rows: Indices) -> Array:
        """Σ aₙtₙφ(xₙ) over these points, and over the features that they are given."""
        with quiet_arithmetic():
            return cast(
                Array, (alpha * self.t)[rows] @ Features(self.kernel, self.X[rows], self.bias).Phi
            )

    def decision(self, X: ArrayLike) -> Array:
        """y(x) for each row of X."""
        Z = checked_points(X)
        self._check_dimensions(Z.shape[1])
        with quiet_arithmetic():
            y = np.full(len(Z), self.b) if self.flat else self.function.at(Z)
            if not np.isfinite(y).all():
                self.kernel.check(Z, self.X[self.support])
        return y

    def predict(self, X: ArrayLike) -> Array:
        """The class of each row of X: +1 where y(x) is positive, and otherwise −1."""
        return np.where(self.decision(X) > 0, 1.0, -1.0)

    def __repr__(self) -> str:
        return summary.as_text(self)

    def _repr_html_(self) -> str:
        """What a notebook displays."""
        return summary.as_html(self)

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """y(x) over a grid in the plane, with shape len(ys) × len(xs)."""
        self._check_dimensions(2)
        across, up = (checked_points(np.reshape(axis, (-1, 1)))[:, 0] for axis in (xs, ys))
        with quiet_arithmetic():
            if self.flat:
                return np.full((len(up), len(across)), self.b)
            return self.function.on_grid(across, up)

    def _check_dimensions(self, count: int) -> None:
        if count != self.X.shape[1]:
            raise BadData(f"The machine takes points with {self.X.shape[1]} columns, not {count}.")


Fit = Callable[[Array, Array], Solution]  # from X and t, with the kernel and C already chosen
