"""The same problem, given to scikit-learn, with its answer in our terms."""

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from svm_core.arrays import Array
from svm_core.kernels import Gaussian, Linear, Polynomial
from svm_core.solution import Solution

MAX_ITERATIONS = 50_000
MAX_POINTS = 3000

# `Opinion.converged` reports this. Muting it only around a fit would not be safe in threads.
warnings.filterwarnings("ignore", f".*max_iter={MAX_ITERATIONS}", ConvergenceWarning)


@dataclass(frozen=True)
class Opinion:
    alpha: Array  # |dual_coef_|, as dual_coef_ holds aₙtₙ
    b: float  # intercept_
    y: Array  # decision_function at the data
    C: float
    converged: bool


def third_opinion(ours: Solution) -> Opinion | None:
    """None if there are too many points, or if scikit-learn fails on them."""
    if len(ours.t) > MAX_POINTS:
        return None
    kernel, X = ours.kernel, ours.X
    settings: dict[str, object]
    if isinstance(kernel, Linear):
        settings = {"kernel": "linear"}
    elif isinstance(kernel, Polynomial):
        settings = {"kernel": "poly", "degree": kernel.degree, "gamma": 1, "coef0": 1}
    elif isinstance(kernel, Gaussian):
        settings = {"kernel": "rbf", "gamma": kernel.gamma}
    else:
        settings, X = {"kernel": "precomputed"}, kernel.gram(X, X)
    # SVC has no hard margin, but a C above every multiplier gives the same machine.
    C = ours.C if np.isfinite(ours.C) else 100 * float(ours.alpha.max())
    try:
        model = SVC(C=C, max_iter=MAX_ITERATIONS, tol=1e-5, **settings).fit(X, ours.t)
    except ValueError:
        return None
    alpha = np.zeros(len(X))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    y = model.decision_function(X)
    return Opinion(alpha, float(model.intercept_[0]), y, C, model.fit_status_ == 0)
