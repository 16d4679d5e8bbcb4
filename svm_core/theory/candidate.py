"""Someone's own w and b, judged by the primal's constraints and its objective."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svm_core.arrays import Array, Cost, Indices
from svm_core.decision import ByWeights

ROUNDING = 1e-9  # in a score that is meant to be exactly 0 or 1


@dataclass(frozen=True, eq=False)
class Candidate:
    function: ByWeights
    X: Array
    t: Array
    C: Cost

    @cached_property
    def ty(self) -> Array:
        ty = self.t * self.function.at(self.X)
        return np.where(np.abs(ty - ty.round()) < ROUNDING, ty.round() + 0, ty)

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.function.w))

    @property
    def broken(self) -> Indices:
        return np.flatnonzero(self.ty < 1)

    @property
    def objective(self) -> float:
        """Infinite if it breaks a hard margin."""
        costs = np.full(len(self.t), self.C)[self.broken]
        return self.norm * self.norm / 2 + float(costs @ (1 - self.ty[self.broken]))
