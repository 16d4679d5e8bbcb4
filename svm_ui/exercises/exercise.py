"""What all exercises share. Their text uses the notation's marks, such as @w and @a."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.random import Generator

from svm_core.arrays import Array, Indices
from svm_core.datasets import signs
from svm_core.errors import SVMError
from svm_core.fitting import fit
from svm_core.kernels import Kernel, Linear
from svm_core.solution import Solution

REGISTERED: list[type["Exercise"]] = []

GRID = np.array([(x, y) for x in np.arange(-3.5, 4, 0.5) for y in np.arange(-2.5, 3, 0.5)])


@dataclass(frozen=True, eq=False)
class Attempt:
    """All that a learner can change."""

    X: Array
    labels: Indices
    kernel: Kernel = field(default_factory=Linear)
    C: float = math.inf
    picked: frozenset[int] = frozenset()
    numbers: Mapping[str, float] = field(default_factory=dict)
    line: tuple[Array, Array] = field(default=(np.array([-2.0, -2]), np.array([2.0, -2])))

    @property
    def t(self) -> Array:
        return signs(self.labels)

    @cached_property
    def solution(self) -> Solution:
        return fit(self.X, self.t, self.kernel, self.C, seconds=5)

    def with_point(self, point: Array, label: int) -> "Attempt":
        return replace(self, X=np.vstack([self.X, point]), labels=np.append(self.labels, label))


class Exercise(ABC):
    slug: ClassVar[str]
    lesson: ClassVar[int]
    title: ClassVar[str]
    hint: ClassVar[str]
    # How it is answered: "add", "move", "pick", "line", "kernel" or "C"; or else by `entries`.
    by: ClassVar[str] = ""
    entries: ClassVar[tuple[str, ...]] = ()
    shows: ClassVar[str] = "points"  # or "machine", "boundary" or "committee"

    def __init_subclass__(cls) -> None:
        if "slug" in vars(cls):
            REGISTERED.append(cls)

    def __init__(self, seed: int) -> None:
        random = np.random.default_rng([seed, *self.slug.encode()])
        for _ in range(1000):
            self.start = self.pose(random)
            try:
                if self.is_fair():
                    return
            except SVMError:
                continue
        raise SVMError("This seed gives no fair exercise. Try another.")

    @abstractmethod
    def pose(self, random: Generator) -> Attempt: ...

    def is_fair(self) -> bool:
        return True

    @property
    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def fault(self, attempt: Attempt) -> str | None:
        """What is wrong with this answer in particular, or None if it is right."""

    @abstractmethod
    def worked(self) -> tuple[Attempt, str]:
        """A right answer, and how to find it."""

    def check(self, attempt: Attempt) -> str | None:
        count = len(self.start.labels)
        if len(attempt.labels) < count or (attempt.labels[:count] != self.start.labels).any():
            return "The given points must stay, with their classes. Undo, or start again."
        moved = np.count_nonzero((attempt.X[:count] != self.start.X).any(axis=1))
        if moved != (self.by == "move"):
            return (
                f"Move {'exactly one point' if self.by == 'move' else 'no point'}. You moved "
                f"{moved}."
            )
        if (added := len(attempt.labels) - count) != (self.by == "add"):
            return (
                f"Add {'exactly one point' if self.by == 'add' else 'no point'}. You added {added}."
            )
        if missing := [name for name in self.entries if name not in attempt.numbers]:
            return f"Give {missing[0]} as a number, such as 0.4 or 2/5."
        try:
            return self.fault(attempt)
        except SVMError as error:
            return f"Now the solver has no answer. {error}"

    def answered(self, *values: float) -> Attempt:
        return replace(self.start, numbers=dict(zip(self.entries, map(float, values), strict=True)))


def two_groups(random: Generator, count: int, gap: float = 0.9) -> Attempt:
    """Grid points on the two sides of a random line. With a negative gap, the sides overlap."""
    angle = random.uniform(0, 2 * np.pi)
    side = GRID @ [np.cos(angle), np.sin(angle)]
    rows = random.choice(np.flatnonzero(side > gap), count // 2, replace=False)
    others = np.setdiff1d(np.flatnonzero(side < -gap), rows)
    rows = np.append(rows, random.choice(others, count - count // 2, replace=False))
    order = random.permutation(count)
    return Attempt(GRID[rows[order]], (order >= count // 2).astype(int))


def close(given: float, true: float, size: float = 0) -> bool:
    """Right to about two digits."""
    return abs(given - true) <= 0.015 * max(abs(true), size) + 1e-9


def all_close(given: Iterable[float], true: Iterable[float], size: float) -> bool:
    return all(close(mine, theirs, size) for mine, theirs in zip(given, true, strict=True))


def numbered(points: Iterable[int]) -> str:
    return ", ".join(str(n + 1) for n in sorted(points))
