"""Exercises on support vectors, with a hard margin and with a soft one."""

from abc import abstractmethod
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from svm_core.arrays import Array, Indices
from svm_core.numerals import coordinates, decimal, number
from svm_ui.exercises.exercise import GRID, ROUNDING, Exercise, is_within, numbered, two_groups
from svm_ui.exercises.task import Attempt


class Marking(Exercise):
    """Tap the points of some kind."""

    by = "pick"

    @abstractmethod
    def wanted(self) -> Indices: ...

    def fault(self, attempt: Attempt) -> str | None:
        wanted = set(self.wanted().tolist())
        if strays := attempt.picked - wanted:
            n = min(strays)
            return (
                f"Point {n + 1} does not belong: it has @t·@y(x) = "
                f"{number(attempt.solution.ty[n])}."
            )
        if missing := len(wanted - attempt.picked):
            return f"You have {len(attempt.picked)} right, and {missing} still to find."
        return None

    def marked(self) -> Attempt:
        return replace(self.start, picked=frozenset(self.wanted().tolist()))


class MarkSupport(Marking):
    slug, lesson, title = "mark-support-vectors", 3, "Mark the support vectors"
    prompt = "Imagine the widest street. Click each of its support vectors."
    hint = (
        "There is one on each side at least. Imagine each class's convex hull, and find the "
        "shortest gap between the two."
    )

    def pose(self, random: Generator) -> Attempt:
        return two_groups(random, 12, gap=0.6)

    def is_fair(self) -> bool:
        best = self.start.solution
        return best.alpha_unique and float(best.ty[best.alpha == 0].min()) > 1.2

    def wanted(self) -> Indices:
        return self.start.solution.support

    def worked(self) -> tuple[Attempt, str]:
        return (
            self.marked(),
            f"Points {numbered(self.wanted())} touch the widest street. The others stand back.",
        )


class AddingAPoint(Exercise):
    """Add a point on the grid, in a free place."""

    by, shows = "add", "machine"

    def pose(self, random: Generator) -> Attempt:
        return two_groups(random, 8)

    @abstractmethod
    def suits(self, ty: Array) -> Indices: ...

    def places(self) -> Array:
        free: Array = GRID[~(GRID[:, None] == self.start.X).all(axis=2).any(axis=1)]
        return free[self.suits(np.abs(self.start.solution.decision(free)))]

    def answers(self) -> list[Attempt]:
        places = self.places()
        sides = self.start.solution.decision(places) < 0
        return [self.start.with_point(x, int(side)) for x, side in zip(places, sides, strict=True)]

    def right_answer(self) -> Attempt | None:
        return next((each for each in self.answers() if self.fault(each) is None), None)

    def is_fair(self) -> bool:
        return self.right_answer() is not None

    def old_ty(self, attempt: Attempt) -> float:
        return float(attempt.t[-1] * self.start.solution.decision(attempt.X[-1:])[0])

    def explained(self, reason: str) -> tuple[Attempt, str]:
        answer = self.right_answer() or self.start
        label = "+1" if answer.t[-1] > 0 else "−1"
        return answer, f"Add a {label} point at {coordinates(answer.X[-1])}. {reason}"


class ChangeNothing(AddingAPoint):
    slug, lesson, title = "change-nothing", 3, "Add a point that changes nothing"
    prompt = (
        "Add a point that leaves the boundary as it is, and whose distance from the boundary is "
        "less than twice the margin."
    )
    hint = "A point whose constraint already holds gets a multiplier of 0. Give it the right class."

    def suits(self, ty: Array) -> Indices:
        return np.flatnonzero((ty > 1.05) & (ty < 1.95))

    def fault(self, attempt: Attempt) -> str | None:
        ty = self.old_ty(attempt)
        if ty < 1 - ROUNDING:
            return (
                f"Your point had @t·@y(x) = {number(ty, beside=1)}, below 1, so the old street "
                "cannot stay."
            )
        if ty < 2 - ROUNDING:
            return None
        return f"Nothing moved, but your point is {number(ty)} margins away. Go nearer than 2."

    def worked(self) -> tuple[Attempt, str]:
        return self.explained(
            "It has 1 < @t·@y(x) < 2, so the old answer already meets its constraint."
        )


class IdleOnTheMargin(AddingAPoint):
    slug, lesson, title = "idle-on-the-margin", 3, "Put an idle point on the margin"
    prompt = (
        "Add an idle point: one that lies exactly on the margin, and yet has a multiplier of 0. "
        "Your click snaps to a grid."
    )
    hint = (
        "Look along the dashed lines for a grid point. The support vectors must still hold the "
        "street without any help from it."
    )

    def suits(self, ty: Array) -> Indices:
        return np.flatnonzero(np.abs(ty - 1) < ROUNDING)

    def fault(self, attempt: Attempt) -> str | None:
        after = attempt.solution
        if after.ty[-1] != 1:
            return f"Your point has @t·@y(x) = {number(after.ty[-1])}, so it is not on the margin."
        if after.alpha[-1]:
            return f"It is on the margin, but it carries a multiplier of {number(after.alpha[-1])}."
        return None

    def worked(self) -> tuple[Attempt, str]:
        return self.explained("There @t·@y(x) = 1 already, and the forces balance without it.")


class AtTheCap(Marking):
    slug, lesson, title = "at-the-cap", 5, "Mark the multipliers at C"
    shows = "boundary"
    prompt = (
        "This margin is soft. Click every point whose multiplier equals C. Here, none of those is "
        "on the street's edge."
    )
    hint = (
        "A point has slack only if @a = C. That includes those on the right side, inside the "
        "street."
    )

    def pose(self, random: Generator) -> Attempt:
        return replace(two_groups(random, 12, gap=-0.7), C=1.0)

    def is_fair(self) -> bool:
        best = self.start.solution
        unclear = (np.abs(best.ty - 1) < 0.15) & (best.alpha == best.C)
        mixed = 0 < len(best.errors) < len(self.wanted()) <= 5
        return best.alpha_unique and mixed and not unclear.any()

    def wanted(self) -> Indices:
        return np.flatnonzero(self.start.solution.alpha == self.start.C)

    def worked(self) -> tuple[Attempt, str]:
        text = (
            f"Points {numbered(self.wanted())} fall short of their own margin, so each has slack "
            "and @a = C."
        )
        return self.marked(), text


class TuneTheCost(Exercise):
    slug, lesson, title = "tune-the-cost", 5, "Choose C for a margin"
    by, shows = "C", "machine"
    hint = "C is the cost of slack. When slack is cheap, the street widens."
    outline = "Move the slider for C until the margin has the size that is asked for."

    def pose(self, random: Generator) -> Attempt:
        self.cost = float(random.choice([0.0316, 0.1, 0.2]))
        return replace(two_groups(random, 20, gap=-0.3), C=100.0)

    def is_fair(self) -> bool:
        margin = replace(self.start, C=self.cost).solution.margin
        self.goal = round(margin, 2)
        return 2 * self.start.solution.margin < margin < 3

    @property
    def prompt(self) -> str:
        return f"Move the slider for C until the margin is {self.goal:.2f}, within 10%."

    def fault(self, attempt: Attempt) -> str | None:
        margin = attempt.solution.margin
        if is_within(margin, self.goal, 0.1):
            return None
        return (
            f"At C = {decimal(attempt.C)} the margin is {number(margin)}: too "
            f"{'narrow' if margin < self.goal else 'wide'}."
        )

    def worked(self) -> tuple[Attempt, str]:
        text = (
            f"The margin never shrinks as C falls, and at C = {self.cost} it has reached "
            f"{self.goal:.2f}."
        )
        return replace(self.start, C=self.cost), text
