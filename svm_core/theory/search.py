"""A grid search over C and the kernel, one fit at a time, so that a caller can show progress."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Array
from svm_core.custom_kernels import KernelLike, as_kernel
from svm_core.errors import BadData, BadFormula, SVMError
from svm_core.fitting import Series
from svm_core.formulas.evaluating import typed_numbers
from svm_core.kernels import Kernel
from svm_core.numerics.budget import quiet_arithmetic
from svm_core.numerics.inputs import checked_cost, checked_labels, checked_points
from svm_core.solution import Solution
from svm_core.theory.generalisation import Scaled, Split, folds, scaled

MAX_VALUES = 12  # along each side of a grid
LEAST, MOST = 1e-9, 1e9

FitWith = Callable[[Kernel, float, Array, Array], Solution]  # from the kernel, C, X and t
Outcome = tuple[float, float]  # one fit's test errors and support vectors, or NaN if it failed
Cell = tuple[Kernel, float]


def as_typed_grid(values: Sequence[float]) -> str:
    """Text that `typed_grid` reads as these values, to three digits."""
    return ", ".join(f"{float(f'{value:.3g}'):.9g}" for value in values)


def typed_grid(text: str) -> list[float]:
    """The values for one side of a grid, in ascending order."""
    for dots in ("…", "..."):
        if (at := text.find(dots)) >= 0:
            raise BadFormula(text, (at, at + len(dots)), "Write out every value in place of these.")
    values = sorted(set(typed_numbers(text)))
    if len(values) > MAX_VALUES:
        raise BadData(f"A search takes at most {MAX_VALUES} values. Leave some out.")
    if not LEAST <= values[0] <= values[-1] <= MOST:
        raise BadData(f"Each value must be positive, from {LEAST:g} to {MOST:g}.")
    return values


@dataclass(frozen=True, eq=False)
class Search:
    X: Array
    t: Array
    splits: Sequence[Split]
    kernels: Sequence[Kernel]
    costs: Sequence[float]
    standardise: bool  # each split, by its training rows

    _latest: dict[int, Scaled] = field(default_factory=dict, init=False)  # one split, by number

    @property
    def _shape(self) -> tuple[int, int, int]:
        """C changes fastest, so that neighbouring fits share a Gram matrix."""
        return len(self.kernels), len(self.splits), len(self.costs)

    @property
    def fits(self) -> int:
        return math.prod(self._shape)

    @property
    def tested(self) -> int:
        """How many points each cell is tested on."""
        return sum(len(test) for _, test in self.splits)

    def outcome(self, fit: FitWith, job: int) -> Outcome:
        k, split, c = map(int, np.unravel_index(job, self._shape))
        if split not in self._latest:
            self._latest.clear()
            self._latest[split] = scaled(self.X, self.t, self.splits[split], self.standardise)
        try:
            found = self._latest[split].trial(partial(fit, self.kernels[k], self.costs[c]))
        except SVMError:
            return math.nan, math.nan
        return found.test_errors, len(found.solution.support)

    def tally(self, done: Sequence[Outcome]) -> Tally:
        counts = np.full((self.fits, 2), math.nan)
        counts[: len(done)] = np.reshape(done, (-1, 2))
        errors, supporters = counts.reshape(*self._shape, 2).sum(axis=1).T
        best: list[Cell] = []
        if len(done) == self.fits and not np.isnan(errors).all():
            tied = sorted(np.argwhere(errors == np.nanmin(errors)), key=lambda at: supporters[*at])
            best = [(self.kernels[int(k)], self.costs[int(c)]) for c, k in tied]
        return Tally(self, errors, best, len(done) == self.fits)


@dataclass(frozen=True, eq=False)
class Tally:
    search: Search
    errors: Array  # a row for each C and a column for each kernel; NaN where there is no answer
    best: list[Cell]  # once all is done: those with the fewest errors, fewest support vectors first
    is_done: bool

    @property
    def is_on_the_edge(self) -> bool:
        """Is the best cell at an end of a side that has several values? A better may lie beyond."""
        (kernel, C), search = self.best[0], self.search
        sides = (
            (list(search.kernels).index(kernel), search.kernels),
            (list(search.costs).index(C), search.costs),
        )
        return any(len(side) > 1 and at in (0, len(side) - 1) for at, side in sides)

    @property
    def least(self) -> int:
        return int(np.nanmin(self.errors))


def cross_validate(
    X: ArrayLike,
    t: ArrayLike,
    kernels: Sequence[KernelLike],
    costs: Sequence[float],
    *,
    standardise: bool = False,
) -> Tally:
    """Count the errors of each kernel with each C, over five folds. Every fit is certified."""
    points = checked_points(X)
    labels = checked_labels(t, len(points))
    if (
        np.ndim(costs) != 1
        or not isinstance(kernels, Sequence)
        or not (len(kernels) and len(costs))
    ):
        raise BadData(
            "Give a list of kernels and a list of values of C, with at least one in each."
        )
    grid = list(map(as_kernel, kernels)), [float(checked_cost(C, 1)) for C in costs]
    search, series = Search(points, labels, folds(labels), *grid, standardise), Series()
    with quiet_arithmetic():
        return search.tally([search.outcome(series.fit, job) for job in range(search.fits)])
