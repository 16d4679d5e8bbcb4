"""Many features, narrow Gaussians and whole searches, beside scikit-learn."""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits, load_wine, make_classification
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from benchmarks.report import heading, median_ms, row, times
from svm_core import Gaussian, Polynomial, cross_validate, fit
from svm_core.datasets import DATASETS, signs
from svm_core.numerics.libsvm import settings_for
from svm_core.theory.generalisation import folds

COSTS = [0.01, 0.1, 1, 10, 100, 1000]
WIDTHS = [1 / 8, 1 / 4, 1 / 2, 1, 2, 4]  # in units of the typical one


def typical_width(X):
    """The σ of SVC's gamma="scale"."""
    return float(np.sqrt(X.shape[1] * X.var() / 2))


def tables():
    X, y = load_breast_cancer(return_X_y=True)
    yield "Breast cancer", scale(X), signs(y)
    X, digit = load_digits(return_X_y=True)
    yield "Digits, 0–4 against 5–9", X / 16, signs(digit > 4)
    yield "Digits, 3 against the rest", X / 16, signs(digit == 3)
    X, y = load_wine(return_X_y=True)
    yield "Wine", scale(X), signs(y == 1)
    for size, features in ((1500, 12), (4000, 40)):
        X, y = make_classification(size, features, n_informative=8, flip_y=0.02, random_state=7)
        yield "Clusters", scale(X), signs(y)


def single_fits():
    for name, X, t in tables():
        yield name, X, t, "Gaussian", Gaussian(typical_width(X)), 10
        yield name, X, t, "cubic", Polynomial(3, scale=1 / X.shape[1]), 1
    X, classes = DATASETS["moons"].make(3000, 0.3, 0)
    for sigma, C in ((0.05, 10), (0.1, 10), (0.2, 1)):
        yield "Moons", X, signs(classes), f"σ = {sigma}", Gaussian(sigma), C


def fits():
    heading("One cold fit, in ms", "Data", "Shape", "Kernel", "C", "Ours", "SVC", "Ours ÷ SVC")
    for name, X, t, title, kernel, C in single_fits():
        ours = median_ms(partial(fit, X, t, kernel, C), 0.5)
        theirs = median_ms(partial(SVC(C=C, **settings_for(kernel)).fit, X, t), 0.5)
        row(name, "{:,} × {}".format(*X.shape), title, f"{C:g}", ours, theirs, times(ours / theirs))


def our_search(X, test_X, t, test_t, kernels):
    kernel, C = cross_validate(X, t, kernels, COSTS).best[0]
    return int((fit(X, t, kernel, C).predict(test_X) != test_t).sum())


def their_search(X, test_X, t, test_t, kernels):
    grid = {"C": COSTS, "gamma": [kernel.gamma for kernel in kernels]}
    return int((GridSearchCV(SVC(), grid, cv=folds(t)).fit(X, t).predict(test_X) != test_t).sum())


def postal_digits(folder):
    train, test = (np.loadtxt(Path(folder, f"digits.{part}")) for part in ("train", "test"))
    for name, kept in (("1 against 5", [1, 5]), ("1 against the rest", range(10))):
        parts = [part[np.isin(part[:, 0], kept)] for part in (train, test)]
        sides = [part[:, 1:] for part in parts] + [signs(part[:, 0] == 1) for part in parts]
        yield f"Postal digits, {name}", sides


def searches(folder):
    heading(
        "Five folds over 6 × 6 values of C and σ, and then the test set, on one core, in ms",
        *("Data", "Training set", "Ours", "GridSearchCV", "Speed-up", "Test errors"),
    )
    tasks = [
        (name, train_test_split(X, t, random_state=0, stratify=t))
        for name, X, t in tables()
        if len(t) < 3000
    ]
    for name, sides in [*tasks, *(postal_digits(folder) if folder else [])]:
        kernels = [Gaussian(typical_width(sides[0]) * width) for width in WIDTHS]
        errors = {}
        ours, theirs = (
            median_ms(lambda s=search: errors.update({s: s(*sides, kernels)}), 1, 1)  # noqa: B023
            for search in (our_search, their_search)
        )
        shape, both = "{:,} × {}".format(*sides[0].shape), " and ".join(map(str, errors.values()))
        row(name, shape, ours, theirs, times(theirs / ours), both)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--digits", help="the folder with digits.train and digits.test")
    folder = parser.parse_known_args()[0].digits
    fits()
    searches(folder)
