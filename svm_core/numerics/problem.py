"""A problem and a candidate answer, as the stages of a solve hand them on."""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import EPSILON, Array, Cost, Mask
from svm_core.numerics.budget import Deadline
from svm_core.numerics.spaces import Space

CANCELLED_SHARE = 1e-3  # of the multipliers of copies that nearly cancel, to cover their rounding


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

    def imbalance(self, a: Array) -> tuple[float, float]:
        """Σ aₙtₙ, and the size to judge it by. Copies that cancel must not hide the other terms."""
        net = self.space.net(a * self.t)
        size = np.abs(net).sum() + CANCELLED_SHARE * self.space.net(a)[net != 0].sum()
        return float(net.sum()) * self.bias, float(size)

    def candidate(self, a: Array, b: float) -> Candidate:
        w = self.space.combine(a * self.t)
        return Candidate(a, w, b, self.space.values(w) + b)

    def moved(self, old: Candidate, a: Array, change: Array, shift: float) -> Candidate:
        """After a∘t has changed by `change`, which may hold more digits than `a` does."""
        w, b = self.space.advance(old.w, change, a * self.t), old.b + shift
        return Candidate(a, w, b, self.space.values(w) + b)


@dataclass(frozen=True)
class Candidate:
    a: Array
    w: Array  # as the space holds it
    b: float
    y: Array  # w·φ(xₙ) + b

    def rounding_error(self, space: Space) -> Array:
        return np.asarray(space.rounding_error(self.w) + EPSILON * (1 + abs(self.b)))


def violations(a: Array, ty: Array, C: Cost) -> Array:
    """How far each point is on the side of the margin that its multiplier forbids."""
    shortfall = 1 - ty
    return np.maximum(np.where(a < C, shortfall, -np.inf), np.where(a > 0, -shortfall, -np.inf))
