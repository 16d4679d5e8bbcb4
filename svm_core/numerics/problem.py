"""A problem and a candidate answer, as the stages of a solve hand them on."""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import EPSILON, Array, Mask
from svm_core.numerics.budget import Deadline
from svm_core.numerics.spaces import Space


class NotConverged(ArithmeticError):
    """A stage gave up. The next attempt, or a `PrecisionLimit`, follows."""


@dataclass(frozen=True)
class Problem:
    space: Space
    t: Array
    C: Array  # a cost for each point, all infinite if the margin is hard
    deadline: Deadline

    @property
    def bias(self) -> bool:
        return self.space.bias

    @property
    def is_hard(self) -> bool:
        return math.isinf(self.C[0])

    def free(self, a: Array) -> Mask:
        return (a > 0) & (a < self.C)


@dataclass(frozen=True)
class Candidate:
    a: Array
    w: Array  # as the space holds it
    b: float
    y: Array  # w·φ(xₙ) + b

    def rounding_error(self, space: Space) -> Array:
        return np.asarray(space.rounding_error(self.w) + EPSILON * (1 + abs(self.b)))
