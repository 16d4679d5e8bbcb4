"""A question that is answered on the canvas, and how an answer to it is judged.

Its text uses the notation's marks, such as @w and @a.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from svm_core.arrays import Array, Indices
from svm_core.datasets import signs
from svm_core.errors import BadFormula, SVMError
from svm_core.fitting import fit
from svm_core.formulas.evaluating import typed_number
from svm_core.kernels import Kernel, Linear
from svm_core.solution import Solution
from svm_ui.drawing.solving import fingerprint

TOLERANCE = 0.015  # so an answer to three significant digits may have been rounded on the way


@dataclass(frozen=True, eq=False)
class Attempt:
    """All that a learner can change."""

    X: Array
    labels: Indices
    kernel: Kernel = field(default_factory=Linear)
    C: float = math.inf
    picked: frozenset[int] = frozenset()
    numbers: Mapping[str, float] = field(default_factory=dict)
    # It starts below every exercise's points, so that its handles hide none.
    line: tuple[Array, Array] = field(default=(np.array([-2, -2.8]), np.array([2, -2.8])))

    @property
    def t(self) -> Array:
        return signs(self.labels)

    @cached_property
    def solution(self) -> Solution:
        return fit(self.X, self.t, self.kernel, self.C, seconds=5)

    @cached_property
    def digest(self) -> str:
        """The same for the same answer, however its numbers were typed."""
        settings = [self.C, *self.kernel.parameters.values()]
        parts = self.X, self.labels, settings, sorted(self.picked), [*self.numbers.values()]
        rounded = (np.round(np.array(part, dtype=float), 9) + 0 for part in (*parts, self.line))
        return fingerprint(*rounded).hex()[:12]

    def with_point(self, point: Array, label: int) -> Attempt:
        return replace(self, X=np.vstack([self.X, point]), labels=np.append(self.labels, label))


class Task(ABC):
    title: ClassVar[str]
    # How it is answered: "add", "move", "pick", "line", "kernel" or "C"; or else by `entries`.
    by: ClassVar[str] = ""
    entries: tuple[str, ...] = ()
    precision: ClassVar[str] = (
        "Give each number exactly, as in 2/5 or √2, or to three significant digits."
    )
    start: Attempt

    @property
    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def fault(self, attempt: Attempt) -> str | None:
        """What is wrong with this complete answer in particular, or None if it is right."""

    @property
    def question(self) -> str:
        return f"{self.prompt} {self.precision * bool(self.entries)}".strip()

    def unfinished(self, attempt: Attempt) -> str | None:
        """Why this is no complete answer. It says nothing of whether the answer is right."""
        count = len(self.start.labels)
        if len(attempt.labels) < count or (attempt.labels[:count] != self.start.labels).any():
            return "The given points must stay, with their classes. Undo, or start again."
        moved = np.count_nonzero((attempt.X[:count] != self.start.X).any(axis=1))
        added = len(attempt.labels) - count
        for way, verb, done, past in (
            ("move", "Move", moved, "moved"),
            ("add", "Add", added, "added"),
        ):
            if done != (self.by == way):
                wanted = "exactly one point" if self.by == way else "no point"
                return f"{verb} {wanted}. You {past} {done}."
        if missing := [name for name in self.entries if name not in attempt.numbers]:
            return f"The box “{missing[0]}” needs a number, such as 0.4 or 2/5."
        if attempt.digest != self.start.digest:
            return None
        first_moves = {
            "pick": "Click or tap points on the plot to choose them.",
            "line": "Drag the line first.",
        }
        return first_moves.get(self.by, "Move the slider first.")

    def check(self, attempt: Attempt) -> str | None:
        try:
            return self.unfinished(attempt) or self.fault(attempt)
        except SVMError as error:
            return f"Now the solver has no answer. {error}"

    def answered(self, *values: float) -> Attempt:
        return replace(self.start, numbers=dict(zip(self.entries, map(float, values), strict=True)))


def numbers_in(typed: Mapping[str, str]) -> dict[str, float]:
    """The value of each text that is a number."""
    numbers = {}
    for name, text in typed.items():
        with suppress(BadFormula):
            if abs(value := typed_number(text)) < 1e100:
                numbers[name] = value
    return numbers


def allowance(true: float, size: float = 0) -> float:
    """How far off an answer may be. A number near 0 is judged by the `size` of those beside it."""
    return TOLERANCE * max(abs(true), size) + 1e-9


def close(given: float, true: float, size: float = 0) -> bool:
    return abs(given - true) <= allowance(true, size)


def all_close(given: Iterable[float], true: Iterable[float], size: float) -> bool:
    return all(close(mine, theirs, size) for mine, theirs in zip(given, true, strict=True))
