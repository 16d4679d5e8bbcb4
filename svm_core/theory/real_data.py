"""Data with many features, split into a training set and a test set."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.model_selection import train_test_split

from svm_core.arrays import Array, Indices
from svm_core.kernels import Kernel
from svm_core.solution import Fit
from svm_core.theory.generalisation import Trial, beside, folds, trial
from svm_core.theory.search import Search

SIDE = 8  # pixels, of a digit's image
DARKEST = 16
WIDTHS = (1 / 4, 1 / 2, 1, 2, 4)  # worth trying, in units of the typical one


@dataclass(frozen=True, eq=False)
class Task:
    X: Array
    t: Array
    test_X: Array
    test_t: Array
    features: tuple[str, ...]

    @cached_property
    def spreads(self) -> Array:
        """Each feature's standard deviation on the training set."""
        return np.asarray(self.X.std(axis=0))

    @property
    def spread_ratio(self) -> float:
        """Of the widest feature to the narrowest that varies at all."""
        varying = self.spreads[self.spreads > 0]
        return float(varying.max() / varying.min()) if len(varying) else 1.0

    def typical_width(self, standardise: bool) -> float:
        """The σ at which a typical pair of points has the kernel value 1/e², to one digit."""
        spreads = (self.spreads > 0) * 1.0 if standardise else self.spreads
        return float(f"{np.sqrt(spreads @ spreads / 2) or 1:.1g}")

    def only(self, columns: Indices) -> Task:
        names = tuple(self.features[k] for k in columns)
        return Task(self.X[:, columns], self.t, self.test_X[:, columns], self.test_t, names)

    def tested(self, fit: Fit, standardise: bool = False) -> Trial:
        return trial(fit, *beside(self.X, self.t, self.test_X, self.test_t), standardise)

    def search(
        self,
        kernels: list[Kernel],
        costs: list[float],
        standardise: bool,
        on_test_set: bool = False,
    ) -> Search:
        if not on_test_set:
            return Search(self.X, self.t, folds(self.t), kernels, costs, standardise)
        X, t, split = beside(self.X, self.t, self.test_X, self.test_t)
        return Search(X, t, [split], kernels, costs, standardise)


def split_off(X: Array, t: Array, share: float, features: tuple[str, ...]) -> Task:
    X, test_X, t, test_t = train_test_split(X, t, test_size=share, random_state=0, stratify=t)
    return Task(X, t, test_X, test_t, features)


@cache
def digits(positive: int, negative: int) -> Task:
    """Half of the images are held out."""
    X, digit = load_digits(return_X_y=True)
    kept = (digit == positive) | (digit == negative)
    names = tuple(f"pixel {k + 1}" for k in range(SIDE * SIDE))
    return split_off(X[kept], np.where(digit[kept] == positive, 1.0, -1.0), 0.5, names)


@cache
def breast_cancer() -> Task:
    """A malignant tumour is +1, and a quarter of the tumours are held out."""
    data = load_breast_cancer()
    t = np.where(data.target == 0, 1.0, -1.0)
    return split_off(data.data, t, 0.25, tuple(data.feature_names.tolist()))


def most_telling_first(task: Task) -> Indices:
    """The features, by how far apart the two classes' means are on the training set."""
    gaps = np.abs(task.X[task.t > 0].mean(axis=0) - task.X[task.t < 0].mean(axis=0))
    return np.argsort(-gaps, kind="stable")
