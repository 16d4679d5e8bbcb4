"""Support vector machines: the primal and the dual in cvxpy, and a fast solver of our own."""

from importlib import import_module
from typing import TYPE_CHECKING

from svm_core.comparison import Comparison, compare
from svm_core.custom_kernels import FeatureMap, KernelFormula
from svm_core.errors import (
    BadData,
    BadFormula,
    NotPositiveDefinite,
    NotSeparable,
    PrecisionLimit,
    ResourceLimit,
    SVMError,
)
from svm_core.files.reading.file import read_table
from svm_core.files.reading.points import Points, read_points
from svm_core.fitting import fit
from svm_core.kernels import Gaussian, Kernel, Linear, Neural, Polynomial, Tanh
from svm_core.repair import repair
from svm_core.solution import Solution
from svm_core.solve import solve_dual, solve_primal

if TYPE_CHECKING:
    from svm_core.estimator import SVMClassifier
    from svm_core.theory.search import cross_validate

__all__ = [
    "BadData",
    "BadFormula",
    "Comparison",
    "FeatureMap",
    "Gaussian",
    "Kernel",
    "KernelFormula",
    "Linear",
    "Neural",
    "NotPositiveDefinite",
    "NotSeparable",
    "Points",
    "Polynomial",
    "PrecisionLimit",
    "ResourceLimit",
    "SVMClassifier",
    "SVMError",
    "Solution",
    "Tanh",
    "compare",
    "cross_validate",
    "fit",
    "read_points",
    "read_table",
    "repair",
    "solve_dual",
    "solve_primal",
]


# scikit-learn takes a second to import, so these wait until they are asked for.
_LAZY = {"SVMClassifier": "svm_core.estimator", "cross_validate": "svm_core.theory.search"}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)
