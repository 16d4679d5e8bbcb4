"""A line of the learner's own, and how good it is."""

import math
from dataclasses import dataclass
from typing import cast

import numpy as np

from svm_core.arrays import Array, Cost


@dataclass(frozen=True, eq=False)
class Line:
    """y(x) = w·x + b"""

    w: Array
    b: float

    @classmethod
    def through(cls, p: Array, q: Array, X: Array, t: Array) -> Line:
        """The line through p and q, with ‖w‖ = 1, facing the way that suits most points."""
        along = q - p if (q != p).any() else np.array([1.0, 0.0])
        w = np.array([-along[1], along[0]]) / np.linalg.norm(along)
        line = cls(w, -float(w @ p))
        return line if np.sign(t * line(X)).sum() >= 0 else line.scaled(-1)

    def __call__(self, X: Array) -> Array:
        return cast(Array, X @ self.w + self.b)

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.w))

    def scaled(self, factor: float) -> Line:
        return Line(factor * self.w, factor * self.b)

    def distances(self, X: Array, t: Array) -> Array:
        """tₙy(xₙ)/‖w‖, which is negative on the wrong side."""
        return t * self(X) / self.norm

    def margin(self, X: Array, t: Array) -> float:
        return float(self.distances(X, t).min())

    def feet(self, X: Array, level: Array | float = 0) -> Array:
        """The nearest place to each point at which y(x) = level."""
        return np.asarray(X - np.outer(self(X) - level, self.w) / self.norm**2)

    def canonical(self, X: Array, t: Array) -> Line | None:
        """The same line with the nearest point at t·y(x) = 1, if it separates the classes."""
        least = float((t * self(X)).min())
        return self.scaled(1 / least) if least > 0 else None

    def upper_bound(self, X: Array, t: Array) -> float:
        """½‖w‖² at the canonical scale: the hard-margin optimum is no greater."""
        canonical = self.canonical(X, t)
        return math.inf if canonical is None else canonical.norm**2 / 2

    def least_cost(self, X: Array, t: Array, C: Cost) -> float:
        """The soft-margin objective of this boundary at its best scale, facing either way."""
        costs = np.broadcast_to(C, len(t))
        return min(_least_cost(way * self.distances(X, t), costs) for way in (1, -1))


def _least_cost(d: Array, C: Array) -> float:
    """The least of ½s² + Σ Cₙ max(0, 1 − s dₙ) over s = ‖w‖ ≥ 0.

    Its slope is s − Σ Cₙdₙ over the points with slack, and point n loses its slack at s = 1/dₙ.
    """
    order = np.argsort(-d)
    d, C = d[order], C[order]
    pulls = np.cumsum((C * d)[::-1])[::-1]
    s = np.minimum(pulls[d > 0], 1 / d[d > 0]).max(initial=0)
    return float(s**2 / 2 + C @ np.maximum(0, 1 - s * d))


def worse_line(best: Line, X: Array, t: Array, length: float) -> tuple[Array, Array]:
    """Two points, `length` apart, on a line that separates the classes with room to improve."""
    centre = best.feet(X.mean(axis=0, keepdims=True))[0]
    heading = math.atan2(best.w[0], -best.w[1])
    for turn in 0.7 * 0.8 ** np.arange(40):
        half = length / 2 * np.array([math.cos(heading + turn), math.sin(heading + turn)])
        if Line.through(centre - half, centre + half, X, t).margin(X, t) > 0.3 / best.norm:
            break
    return centre - half, centre + half
