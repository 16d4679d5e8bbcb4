"""Support vector machines: the primal and the dual in cvxpy, and a fast solver of our own."""

from svm_core.comparison import Comparison, compare
from svm_core.errors import (
    BadData,
    NotPositiveDefinite,
    NotSeparable,
    PrecisionLimit,
    ResourceLimit,
    SVMError,
)
from svm_core.files.reading.file import read_table
from svm_core.files.reading.points import Points, read_points
from svm_core.fitting import fit
from svm_core.kernels import Gaussian, Kernel, Linear, Neural, Polynomial
from svm_core.repair import repair
from svm_core.solution import Solution
from svm_core.solve import solve_dual, solve_primal

__all__ = [
    "BadData",
    "Comparison",
    "Gaussian",
    "Kernel",
    "Linear",
    "Neural",
    "NotPositiveDefinite",
    "NotSeparable",
    "Points",
    "Polynomial",
    "PrecisionLimit",
    "ResourceLimit",
    "SVMError",
    "Solution",
    "compare",
    "fit",
    "read_points",
    "read_table",
    "repair",
    "solve_dual",
    "solve_primal",
]
