"""Search, fit and test, as one job that can be stopped between any two fits."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from svm_core.arrays import Array
from svm_core.errors import BadData
from svm_core.fitting import fit
from svm_core.kernels import Kernel
from svm_core.solution import Solution
from svm_core.theory.generalisation import Trial
from svm_core.theory.real_data import Task
from svm_core.theory.search import Outcome, Search


@dataclass
class Recipe:
    """What has been done so far. If `run` is interrupted, a second call carries on."""

    done: list[Outcome] = field(default_factory=list)
    result: Trial | None = None
    last: Solution | None = None

    def fit(self, kernel: Kernel, C: float, X: Array, t: Array) -> Solution:
        is_alike = self.last and self.last.kernel == kernel and np.array_equal(self.last.t, t)
        self.last = fit(X, t, kernel, C, start=self.last if is_alike else None)
        return self.last

    def run(self, task: Task, search: Search, tell: Callable[[float, str], object]) -> None:
        """A grid of one cell needs no search, so its one fit is the last."""
        count, cell = search.fits * (search.fits > 1), (search.kernels[0], search.costs[0])
        for job in range(len(self.done), count):
            tell(job / (count + 1), f"Fit {job + 1} of {count + 1}")
            self.done.append(search.outcome(self.fit, job))
        if count:
            if not (best := search.tally(self.done).best):
                raise BadData("No values of this grid could be solved. Try a smaller C.")
            cell = best[0]
        tell(count / (count + 1), "Fitting on the whole training set")
        result = task.tested(partial(self.fit, *cell), search.standardise)
        self.done = self.done or [(result.test_errors, len(result.solution.support))]
        self.result, self.last = result, None
