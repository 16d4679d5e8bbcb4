"""How well a machine does on points that it has not seen. scikit-learn splits and scores."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import auc, confusion_matrix, roc_curve
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.preprocessing import StandardScaler

from svm_core.arrays import Array, Indices
from svm_core.errors import BadData
from svm_core.solution import Fit, Solution

Split = tuple[Indices, Indices]  # the training rows and the test rows

FOLDS = 5


def nu(solution: Solution) -> float:
    """The ν at which the ν-SVM draws the same boundary."""
    return float(solution.alpha.sum() / np.full(len(solution.t), solution.C).sum())


def _need_of_each_class(t: Array) -> None:
    if min((t > 0).sum(), (t < 0).sum()) < FOLDS:
        raise BadData(f"Holding points out needs at least {FOLDS} of each class. Add some more.")


def hold_out(t: Array, share: float, seed: int) -> Split:
    _need_of_each_class(t)
    train, test = train_test_split(
        np.arange(len(t)), test_size=share, random_state=seed, stratify=t
    )
    return np.sort(train), np.sort(test)


def beside(X: Array, t: Array, test_X: Array, test_t: Array) -> tuple[Array, Array, Split]:
    """Training points and a separate test set, as one set of points with a split."""
    rows = np.arange(len(t) + len(test_t))
    return np.vstack([X, test_X]), np.append(t, test_t), (rows[: len(t)], rows[len(t) :])


def folds(t: Array) -> list[Split]:
    _need_of_each_class(t)
    return list(StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(t, t))


@dataclass(frozen=True)
class Trial:
    """A machine fitted on the training rows. It sees (x − mean) / scale."""

    solution: Solution
    mean: Array
    scale: Array
    test_t: Array
    test_y: Array

    @property
    def predicted(self) -> Array:
        return np.where(self.test_y > 0, 1.0, -1.0)

    @property
    def test_errors(self) -> int:
        return int((self.test_t != self.predicted).sum())

    def confusion(self) -> Indices:
        """Rows are the true class and columns the predicted one, +1 first."""
        return np.asarray(confusion_matrix(self.test_t, self.predicted, labels=[1, -1]))

    def roc(self) -> tuple[Array, Array, float]:
        """The false and true positive rates, and the area under their curve."""
        if len(np.unique(self.test_t)) < 2:
            raise BadData("The held-out points are all of one class. Hold out a larger share.")
        false, true, _ = roc_curve(self.test_t, self.test_y)
        return false, true, float(auc(false, true))


@dataclass(frozen=True)
class Scaled:
    """The two sides of a split, as a machine sees them: (x − mean) / scale."""

    mean: Array
    scale: Array
    X: Array
    t: Array
    test_X: Array
    test_t: Array

    def trial(self, fit: Fit) -> Trial:
        solution = fit(self.X, self.t)
        return Trial(solution, self.mean, self.scale, self.test_t, solution.decision(self.test_X))


def scaled(X: Array, t: Array, split: Split, standardise: bool) -> Scaled:
    """Any scaling is learnt from the training rows alone."""
    train, test = split
    mean, scale = np.zeros(X.shape[1]), np.ones(X.shape[1])
    if standardise:
        scaler = StandardScaler().fit(X[train])
        mean, scale = scaler.mean_, scaler.scale_
    Z = (X - mean) / scale
    return Scaled(mean, scale, Z[train], t[train], Z[test], t[test])


def trial(fit: Fit, X: Array, t: Array, split: Split, standardise: bool) -> Trial:
    return scaled(X, t, split, standardise).trial(fit)


def worth_leaving_out(solution: Solution) -> Indices:
    """The points whose removal could get them misclassified: a free support vector pins b, and
    then leaving out any point but a support vector changes nothing."""
    return solution.support if len(solution.free) else np.arange(len(solution.t))


def wrong_when_left_out(fit: Fit, solution: Solution, point: int) -> bool:
    X, t = solution.X, solution.t
    y = fit(np.delete(X, point, axis=0), np.delete(t, point)).decision(X[[point]])[0]
    return bool(t[point] * y <= 0)
