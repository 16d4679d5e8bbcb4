"""Sequential minimal optimisation: the dual, solved two multipliers at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from svm_core.arrays import Array
from svm_core.certificate import TOLERANCE

MAX_STEPS = 10_000


@dataclass(frozen=True)
class Step:
    """aᵢtᵢ rose by `taken` and aⱼtⱼ fell by as much. But for the box, it would be `wanted`."""

    i: int
    j: int
    gain: float  # the dual's slope, as they start to move
    curve: float  # their squared distance in feature space
    room: float  # how far the box lets them go

    @property
    def wanted(self) -> float:
        return self.gain / self.curve

    @property
    def taken(self) -> float:
        return min(self.wanted, self.room)

    def rise(self, size: Array | float) -> Array:
        """What the dual gains from a step of this size."""
        return np.asarray(self.gain * size - self.curve * size**2 / 2)


def smo(K: Array, t: Array, C: float) -> Iterator[tuple[Step, Array, Array]]:
    a = np.zeros(len(t))
    b = t.copy()  # the bias that would put each point on the margin
    while True:
        up = np.where(t > 0, C - a, a)  # room for a·t to rise
        down = np.where(t > 0, a, C - a)  # and to fall
        i = int(np.argmax(np.where(up > 0, b, -np.inf)))
        gain = np.where(down > 0, b[i] - b, 0).clip(0)
        if gain.max() < 1e-7:  # all agree on b: the KKT conditions hold
            return
        curve = np.maximum(K[i, i] + K.diagonal() - 2 * K[i], 1e-12)
        j = int(np.argmax(gain**2 / curve))  # the best partner for i
        room = min(up[i], down[j])  # before one reaches 0 or C
        taken = min(gain[j] / curve[j], room)  # the top of the parabola, clipped
        a[i] += t[i] * taken
        a[j] -= t[j] * taken
        b -= taken * (K[i] - K[j])
        yield Step(i, j, gain[j], curve[j], room), a, b


@dataclass(frozen=True)
class History:
    """A run of SMO. Entry k of each array is the state after k steps."""

    t: Array
    C: float
    steps: list[Step]
    bias: Array
    lower: Array  # the dual value
    upper: Array  # the primal bound that the same w gives

    @property
    def best_upper(self) -> Array:
        return np.minimum.accumulate(self.upper)

    @property
    def finished(self) -> bool:
        return _meet(self.lower[-1], self.best_upper[-1])

    def has_converged(self, count: int) -> bool:
        return count == len(self.steps) and self.finished

    def alpha(self, count: int) -> Array:
        a = np.zeros(len(self.t))
        for step in self.steps[:count]:
            a[step.i] += self.t[step.i] * step.taken
            a[step.j] -= self.t[step.j] * step.taken
        return a.clip(0, self.C)


def record(K: Array, t: Array, C: float) -> History:
    """Run until the two bounds prove the answer optimal, or for as many steps as are allowed."""
    steps, states = [], [_bounds(t, C, np.zeros(len(t)), t)]
    least_upper = states[0][2]
    for step, a, b in islice(smo(K, t, C), MAX_STEPS):
        steps.append(step)
        states.append(_bounds(t, C, a, b))
        _, lower, upper = states[-1]
        if _meet(lower, least_upper := min(least_upper, upper)):
            break
    return History(t, C, steps, *np.array(states).T)


def _meet(lower: float, upper: float) -> bool:
    return bool(upper - lower <= TOLERANCE * lower)


def _bounds(t: Array, C: float, a: Array, wishes: Array) -> tuple[float, float, float]:
    """The best b for this w, and the bounds on the optimum that follow."""
    f = t - wishes
    half_norm = float((a * t) @ f) / 2
    if math.isinf(C):
        high, low = f[t > 0].min(), f[t < 0].max()
        upper = half_norm / ((high - low) / 2) ** 2 if high > low else math.inf
        return -(high + low) / 2, a.sum() - half_norm, upper
    # The hinge losses' slope in b starts at −(the +1 points) and rises by one at each wish.
    k = int((t > 0).sum())
    b = float(np.partition(wishes, [k - 1, k])[k - 1 : k + 1].mean())
    return b, a.sum() - half_norm, half_norm + C * np.maximum(0, t * (wishes - b)).sum()
