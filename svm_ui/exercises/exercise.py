"""What all exercises share: each is a task that is made from a seed, with a hint and a solution."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar

import numpy as np
from numpy.random import Generator

from svm_core.arrays import Array
from svm_core.errors import SVMError
from svm_ui.exercises.task import Attempt, Task

REGISTERED: list[type[Exercise]] = []

GRID: Array = np.mgrid[-3.5:4:0.5, -2.5:3:0.5].reshape(2, -1).T.copy()
ROUNDING = 1e-9  # grid points often lie exactly on a limit, and rounding must not decide their side


class Exercise(Task):
    slug: ClassVar[str]
    lesson: ClassVar[int]
    hint: ClassVar[str]
    shows: ClassVar[str] = "points"  # or "machine", "boundary" or "committee"
    outline: ClassVar[str] = ""  # what is asked, for a printed sheet, if the prompt holds numbers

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

    @abstractmethod
    def worked(self) -> tuple[Attempt, str]:
        """A right answer, and how to find it."""


def two_groups(random: Generator, count: int, gap: float = 0.9) -> Attempt:
    """Grid points on the two sides of a random line. With a negative gap, the sides overlap."""
    angle = random.uniform(0, 2 * np.pi)
    side = GRID @ [np.cos(angle), np.sin(angle)]
    rows = random.choice(np.flatnonzero(side > gap), count // 2, replace=False)
    others = np.setdiff1d(np.flatnonzero(side < -gap), rows)
    rows = np.append(rows, random.choice(others, count - count // 2, replace=False))
    order = random.permutation(count)
    return Attempt(GRID[rows[order]], (order >= count // 2).astype(int))


def is_within(value: float, goal: float, share: float) -> bool:
    return abs(value - goal) <= share * goal + ROUNDING


def numbered(points: Iterable[int]) -> str:
    return ", ".join(str(n + 1) for n in sorted(points))


def listed(places: list[str], t: Array) -> str:
    return " ".join(
        f"Point {n + 1} is {place}, of class {'+1' if t[n] > 0 else '−1'}."
        for n, place in enumerate(places)
    )
