"""Exercises on the margin and on the dual."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from svm_core.errors import NotSeparable
from svm_core.numerals import coordinates, number, vector
from svm_core.theory.duality import hull_points
from svm_core.theory.margin import Line
from svm_ui.exercises.exercise import (
    GRID,
    ROUNDING,
    Exercise,
    is_within,
    listed,
    numbered,
    two_groups,
)
from svm_ui.exercises.task import Attempt, all_close, close


class WidestStreet(Exercise):
    slug, lesson, title = "widest-street", 1, "Draw the widest street"
    by = "line"
    prompt = "Drag the line until its margin is at least 90% of the best there is."
    hint = (
        "The best line is equally far from the nearest point of each class. Centre it, then turn "
        "it."
    )

    def pose(self, random: Generator) -> Attempt:
        return two_groups(random, 14)

    def is_fair(self) -> bool:
        return self.fault(self.start) is not None

    def fault(self, attempt: Attempt) -> str | None:
        distances = Line.through(*attempt.line, attempt.X, attempt.t).distances(
            attempt.X, attempt.t
        )
        nearest, share = int(distances.argmin()) + 1, distances.min() / attempt.solution.margin
        if share <= ROUNDING:
            return f"Point {nearest} is not on its own side of your line."
        return (
            None
            if share >= 0.9 - ROUNDING
            else f"Your margin is {int(100 * share)}% of the best. Point {nearest} is the nearest."
        )

    def worked(self) -> tuple[Attempt, str]:
        best = self.start.solution
        p, q = hull_points(best.X, best.t, best.alpha)
        half = 1.5 * best.margin * np.array([-best.w[1], best.w[0]])
        text = (
            f"The classes come nearest between {coordinates(p)} and {coordinates(q)}. The "
            "best line cuts that gap in half, at right angles, for a margin of "
            f"{number(best.margin)}."
        )
        return replace(self.start, line=((p + q) / 2 - half, (p + q) / 2 + half)), text


class HalveTheMargin(Exercise):
    slug, lesson, title = "halve-the-margin", 1, "Halve the margin with one move"
    by, shows = "move", "machine"
    hint = "The street is as wide as the gap between the classes. Take one point halfway across."
    outline = "Move one point so that the margin falls to half of what it was."

    def pose(self, random: Generator) -> Attempt:
        return two_groups(random, 10, gap=1.2)

    @property
    def prompt(self) -> str:
        margin = self.start.solution.margin
        return (
            f"Move one point so that the margin falls from {margin:.2f} to {margin / 2:.2f}, "
            "within 5%."
        )

    def fault(self, attempt: Attempt) -> str | None:
        margin, before = attempt.solution.margin, self.start.solution.margin
        if any(is_within(margin, goal, 0.05) for goal in (before / 2, round(before / 2, 2))):
            return None
        share = margin / before
        return (
            f"The margin is {share:.0%} of what it was: "
            f"{'too far' if share < 0.5 else 'go further'}."
        )

    def worked(self) -> tuple[Attempt, str]:
        best, X = self.start.solution, self.start.X.copy()
        point = int(best.support[0])
        X[point] = hull_points(best.X, best.t, best.alpha).mean(axis=0)
        text = (
            f"Move point {point + 1} to {coordinates(X[point])}, the middle of the shortest "
            "gap between the classes. That halves the gap, and the margin with it."
        )
        return replace(self.start, X=X), text


class CanonicalScale(Exercise):
    slug, lesson, title = "canonical-scale", 1, "Find the canonical scale"
    entries = ("@w₁", "@w₂", "b")
    hint = "Work out @t·@y(x) for the nearest point, and divide @w and b by it."
    outline = "You are given a boundary's @w and b. Give them at the canonical scale."

    def pose(self, random: Generator) -> Attempt:
        self.factor = float(random.choice([2, 3, 4, 5, 10]))
        return two_groups(random, 6)

    @property
    def given(self) -> Line:
        return Line(self.start.solution.w, self.start.solution.b).scaled(self.factor)

    def is_fair(self) -> bool:
        values = np.append(self.given.w, self.given.b)
        return bool(np.allclose(values, values.round()))

    @property
    def prompt(self) -> str:
        return (
            f"This boundary has @w = {vector(self.given.w.tolist())} and b = "
            f"{number(self.given.b, beside=1)}. Give @w and b at the canonical scale."
        )

    def fault(self, attempt: Attempt) -> str | None:
        *w, b = values = [attempt.numbers[name] for name in self.entries]
        best = attempt.solution
        if all_close(values, [*best.w, best.b], 0.3):
            return None
        least = float((attempt.t * Line(np.array(w), b)(attempt.X)).min())
        if close(least, 1):
            return "Your nearest point has @t·@y(x) = 1, but your line is not the given one."
        return f"With your numbers the least @t·@y(x) is {number(least, beside=1)}. It should be 1."

    def worked(self) -> tuple[Attempt, str]:
        best = self.start.solution
        text = (
            f"Point {best.support[0] + 1} is nearest, with @t·@y(x) = {number(self.factor)}. "
            f"Dividing by that gives @w = {vector(best.w.tolist())} "
            f"and b = {number(best.b, beside=1)}."
        )
        return self.answered(*best.w, best.b), text


class ByHand(Exercise):
    slug, lesson, title = "by-hand", 2, "Solve three points by hand"
    entries = ("@a₁", "@a₂", "@a₃", "@w₁", "@w₂", "b")
    hint = (
        "The multiplier of the lone point is the sum of the other two. Write @w and D with those "
        "two, and set both derivatives of D to 0. If one comes out negative, set it to 0."
    )
    outline = "You are given three points. Solve the dual on paper, and find @w and b."

    def pose(self, random: Generator) -> Attempt:
        return Attempt(
            random.integers(-2, 3, (3, 2)).astype(float),
            random.permutation([0, 1, int(random.integers(2))]),
        )

    def is_fair(self) -> bool:
        best = self.start.solution
        return best.alpha_unique and bool(np.allclose(200 * best.alpha, np.round(200 * best.alpha)))

    @property
    def prompt(self) -> str:
        points = listed(list(map(vector, self.start.X.tolist())), self.start.t)
        return f"{points} Solve the dual on paper, and give the three multipliers, @w and b."

    def fault(self, attempt: Attempt) -> str | None:
        values, best = np.array([attempt.numbers[name] for name in self.entries]), attempt.solution
        a, w, b = values[:3], values[3:5], values[5]
        if all_close(values, [*best.alpha, *best.w, best.b], 0.1):
            return None
        if a.min() < 0:
            return f"@a of point {a.argmin() + 1} is negative, and no multiplier may be."
        if not close(a @ attempt.t, 0, a.sum()):
            return f"Your Σ @aₙ@tₙ is {number(a @ attempt.t)}. It must be 0."
        if not all_close(w, (a * attempt.t) @ attempt.X, 0.1):
            return (
                f"Your multipliers give @w = {vector(((a * attempt.t) @ attempt.X).tolist())}, "
                "which is not your @w."
            )
        ty = attempt.t * (attempt.X @ w + b)
        n = int(np.argmax(np.where(a > 0, np.abs(ty - 1), 1 - ty)))
        return (
            f"Point {n + 1} has @t·@y(x) = {number(ty[n], beside=1)}. It must be "
            f"{'1' if a[n] else 'at least 1'}."
        )

    def worked(self) -> tuple[Attempt, str]:
        best = self.start.solution
        text = (
            f"The support vectors are points {numbered(best.support)}. The shortest @w that "
            f"gives them @t·@y(x) = 1 is {vector(best.w.tolist())}, "
            f"with b = {number(best.b, beside=1)}. Solving @w = Σ @aₙ@tₙxₙ with Σ @aₙ@tₙ = 0 "
            f"gives @a = {vector(best.alpha.tolist())}."
        )
        return self.answered(*best.alpha, *best.w, best.b), text


class BreakThePrimal(Exercise):
    slug, lesson, title = "break-the-primal", 2, "Make the dual unbounded"
    by = "add"
    prompt = (
        "Add one point, in an empty place, that makes the primal infeasible and the dual unbounded."
    )
    hint = "That happens just when the two classes' convex hulls meet."

    def pose(self, random: Generator) -> Attempt:
        return two_groups(random, 8)

    def is_fair(self) -> bool:
        return self.fault(self.worked()[0]) is None

    def fault(self, attempt: Attempt) -> str | None:
        if (attempt.X[:-1] == attempt.X[-1]).all(axis=1).any():
            return "That place is taken. Do it without putting one point on another."
        try:
            return (
                f"A line still separates them, with a margin of {number(attempt.solution.margin)}."
            )
        except NotSeparable:
            return None

    def worked(self) -> tuple[Attempt, str]:
        centre = self.start.X[self.start.labels == 0].mean(axis=0)
        point = GRID[np.linalg.norm(GRID - centre, axis=1).argmin()]
        text = f"A −1 point at {coordinates(point)} lies among the +1 points, so the hulls meet."
        return self.start.with_point(point, 1), text
