"""The certified solver as a scikit-learn estimator."""

import math
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from svm_core.arrays import Array
from svm_core.custom_kernels import KernelLike
from svm_core.errors import BadData
from svm_core.fitting import SECONDS, fit
from svm_core.kernels import Linear
from svm_core.numerics.inputs import checked_cost, checked_points
from svm_core.solution import Solution

LINEAR = Linear()


class SVMClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A support vector machine for any labels. More than two classes vote, one against one.

    After `fit`, `solutions_` has a certified `Solution` for each pair of `classes_`, in the order
    (0, 1), (0, 2), …, with the later class as +1. With two classes, `solution_` is that one.
    """

    def __init__(
        self,
        kernel: KernelLike = LINEAR,
        C: float = 1.0,
        *,
        bias: bool = True,
        class_weight: dict[Any, float] | str | None = None,
        seconds: float = SECONDS,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.bias = bias
        self.class_weight = class_weight
        self.seconds = seconds

    def fit(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> SVMClassifier:
        """A point's cost is C times its class's weight and its own. One of weight 0 is left out."""
        points, names = validate_data(self, X, y, accept_sparse="csr", dtype=float)
        check_classification_targets(names)
        weights = _checked_weights(sample_weight, len(names))
        weights = weights * compute_sample_weight(self.class_weight, names)
        kept = np.flatnonzero(weights)
        self.classes_, labels = np.unique(names[kept], return_inverse=True)
        if len(self.classes_) < 2:
            raise BadData(
                "All the points whose weight is not zero are of one class, or there are none. Add "
                "a point of another class."
            )
        points, costs = checked_points(points[kept]), checked_cost(self.C, 1) * weights[kept]
        self.solutions_, support = [], []
        for low, high in self._pairs():
            rows = np.flatnonzero((labels == low) | (labels == high))
            t = np.where(labels[rows] == high, 1, -1)
            solution = fit(
                points[rows], t, self.kernel, costs[rows], bias=self.bias, seconds=self.seconds
            )
            self.solutions_.append(solution)
            support.append(kept[rows[solution.support]])
        self.support_ = np.unique(np.concatenate(support))
        return self

    def _pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.classes_)), 2))

    @property
    def solution_(self) -> Solution:
        check_is_fitted(self)
        if len(self.solutions_) > 1:
            raise AttributeError("With more than two classes there are several: see solutions_.")
        return self.solutions_[0]

    def decision_function(self, X: ArrayLike) -> Array:
        """For two classes, y(x), which is positive for the later one. For more, each class's votes,
        plus less than a third of a vote for its scores, which settles a tie."""
        check_is_fitted(self)
        points = checked_points(validate_data(self, X, accept_sparse="csr", reset=False))
        scores = [solution.decision(points) for solution in self.solutions_]
        if len(scores) == 1:
            return scores[0]
        votes, totals = np.zeros((2, len(points), len(self.classes_)))
        for (low, high), y in zip(self._pairs(), scores, strict=True):
            votes[:, [low, high]] += np.column_stack([y <= 0, y > 0])
            totals[:, [low, high]] += np.column_stack([-y, y])
        return np.asarray(votes + totals / (3 * (np.abs(totals) + 1)))

    def predict(self, X: ArrayLike) -> Any:
        scores = self.decision_function(X)
        return self.classes_[scores.argmax(axis=1) if scores.ndim == 2 else (scores > 0) * 1]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def _checked_weights(sample_weight: ArrayLike | None, count: int) -> Array:
    weights = np.ones(count) if sample_weight is None else np.asarray(sample_weight, dtype=float)
    if weights.shape != (count,) or not ((weights >= 0) & (weights < math.inf)).all():
        raise BadData(f"sample_weight must be {count} finite numbers, none of them negative.")
    return weights
