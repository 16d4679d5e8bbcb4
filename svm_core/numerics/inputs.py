"""Checks on what callers pass in."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse

from svm_core.arrays import Array, Cost
from svm_core.errors import BadData, ResourceLimit

MAX_SPARSE_CELLS = 50_000_000


def _numbers(values: ArrayLike, name: str) -> Array:
    try:
        if np.iscomplexobj(values):
            raise TypeError
        return np.array(values, dtype=float, order="C")
    except TypeError, ValueError, OverflowError:
        raise BadData(f"{name} must hold real numbers only, in rows of equal length.") from None


def _dense(X: Any) -> Any:
    if math.prod(X.shape) > MAX_SPARSE_CELLS:
        raise ResourceLimit(
            f"A sparse X is solved as a dense one, so it can have at most {MAX_SPARSE_CELLS:,} "
            f"cells, not {math.prod(X.shape):,}.",
            "Use fewer points or fewer features.",
        )
    return X.toarray()


def checked_points(X: ArrayLike) -> Array:
    points = _numbers(_dense(X) if issparse(X) else X, "X")
    if points.ndim != 2 or points.shape[1] == 0:
        hint = " For points on a line, use np.reshape(X, (-1, 1))." * (points.ndim == 1)
        raise BadData(f"X must have shape n × d, a row for each point, not {points.shape}.{hint}")
    if not np.isfinite(points).all():
        row = int(np.argmin(np.isfinite(points).all(axis=1)))
        cause = "NaN" if np.isnan(points[row]).any() else "infinity"
        raise BadData(f"Row {row} of X holds {cause}. Drop the row, or give it finite values.")
    return points


def checked_labels(t: ArrayLike, count: int, bias: bool = True) -> Array:
    labels = _numbers(t, "The labels t")
    if labels.shape != (count,):
        raise BadData(f"X has {count} rows, so t must have shape ({count},), not {labels.shape}.")
    if (strays := labels[np.abs(labels) != 1]).size:
        found = "NaN" if np.isnan(strays[0]) else f"{strays[0]:g}"
        raise BadData(f"Labels must be +1 or −1, but t holds {found}.")
    if count == 0:
        raise BadData("There are no points. Add at least one of each class.")
    if bias and abs(labels.sum()) == count:
        raise BadData("All the points are of one class. Add a point of the other class.")
    return labels


def checked_cost(C: ArrayLike, count: int) -> Cost:
    if isinstance(C, list | tuple) or np.ndim(C) > 0:
        costs = _numbers(C, "C")
        if costs.shape != (count,):
            raise BadData(
                f"X has {count} rows, so C must have shape ({count},), not {costs.shape}."
            )
        if np.isposinf(costs).all():
            return math.inf
        if (strays := costs[~(np.isfinite(costs) & (costs > 0))]).size:
            raise BadData(
                f"Each point's cost must be positive and finite, but C holds {strays[0]:g}. "
                "Leave out a point that should not count, or give a large cost to one that must."
            )
        return costs
    if isinstance(C, bool) or not isinstance(C, Real) or math.isnan(C) or C <= 0:
        raise BadData(f"C must be positive, or math.inf for the hard margin, not {C!r}.")
    return float(C)
