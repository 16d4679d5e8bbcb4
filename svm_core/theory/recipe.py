"""Search, fit and test, as one job that can be stopped between any two fits."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from svm_core.errors import BadData
from svm_core.fitting import Series
from svm_core.theory.generalisation import Trial
from svm_core.theory.real_data import Task
from svm_core.theory.search import Outcome, Search


@dataclass
class Recipe:
    """What has been done so far. If `run` is interrupted, a second call carries on."""

    done: list[Outcome] = field(default_factory=list)
    result: Trial | None = None

    def run(self, task: Task, search: Search, tell: Callable[[float, str], object]) -> None:
        """A grid of one cell needs no search, so its one fit is the last."""
        count, cell = search.fits * (search.fits > 1), (search.kernels[0], search.costs[0])
        series = Series()
        for job in range(len(self.done), count):
            tell(job / (count + 1), f"Fit {job + 1} of {count + 1}")
            self.done.append(search.outcome(series.fit, job))
        if count:
            if not (best := search.tally(self.done).best):
                raise BadData("No values of this grid could be solved. Try a smaller C.")
            cell = best[0]
        tell(count / (count + 1), "Fitting on the whole training set")
        result = task.tested(partial(series.fit, *cell), search.standardise)
        self.done = self.done or [(result.test_errors, len(result.solution.support))]
        self.result = result
