"""A Gram matrix whose rows are computed when they are first needed, and then kept.

Only the support vectors' rows are ever multiplied, and those are often a small share of all.
"""

from typing import cast

import numpy as np
from scipy.sparse import csr_array

from svm_core.arrays import Array, Indices
from svm_core.kernels import Kernel
from svm_core.numerics.batches import batches
from svm_core.numerics.budget import MAX_GRAM_POINTS, check_margin_size

LARGE = 500_000  # entries, from which it pays to pass over the rows whose coefficient is 0


class GramRows:
    def __init__(self, kernel: Kernel, X: Array, whole: Array | None = None) -> None:
        self.kernel, self.X = kernel, X
        self.room = MAX_GRAM_POINTS**2 // len(X)  # for so many rows
        self._keep_only(np.empty((0, len(X))) if whole is None else whole)

    def _keep_only(self, first_rows: Array) -> None:
        self._rows, self._points = first_rows, np.arange(len(first_rows))
        self._place = np.full(len(self.X), -1)  # of each point's row, in `_rows`
        self._place[self._points] = self._points
        self.is_whole = len(first_rows) == len(self.X)

    def whole(self) -> Array:
        if not self.is_whole:
            self._keep_only(np.empty((0, len(self.X))))  # to free their memory first
            self._keep_only(self.kernel.gram(self.X, self.X))
        return self._rows

    def _keep(self, points: Indices) -> bool:
        """Compute the rows of these points, unless there is no room for them."""
        new = points[self._place[points] < 0]
        start, end = len(self._points), len(self._points) + len(new)
        if end > self.room:
            return False
        if len(new):
            if end > len(self._rows):
                kept = self._rows[:start]
                self._rows = np.empty((min(2 * end, self.room, len(self.X)), len(self.X)))
                self._rows[:start] = kept
            self._rows[start:end] = self.kernel.gram(self.X[new], self.X)
            self._points, self._place[new] = np.append(self._points, new), np.arange(start, end)
        return True

    def times(self, c: Array) -> Array:
        """Kc"""
        if self.is_whole and self._rows.size < LARGE:
            return cast(Array, c @ self._rows)
        if not self._keep(used := np.flatnonzero(c)):
            return self.kernel.sums_at(self.X, self.X)(c)
        kept = self._rows[: len(self._points)]
        if 2 * len(used) > len(kept):
            return cast(Array, c[self._points] @ kept)
        few = csr_array((c[used], self._place[used], [0, len(used)]), (1, len(kept)))
        return np.ravel(few @ kept)

    def among(self, points: Indices) -> Array:
        """The Gram matrix of these points alone, as a new array."""
        places = self._place[points]
        if (places < 0).any():
            check_margin_size(len(points))
            return self.kernel.gram(chosen := self.X[points], chosen)
        K = np.empty((len(points), len(points)))
        for batch in batches(len(points), len(self.X)):
            self._rows[places[batch]].take(points, axis=1, out=K[batch], mode="clip")
        return K
