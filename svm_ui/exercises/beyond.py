"""Exercises on kernels, on the solver, on many classes, and on real data."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from svm_core.errors import NotSeparable
from svm_core.fitting import fit
from svm_core.kernels import Polynomial
from svm_core.numerals import coordinates, decimal, number, vector
from svm_core.theory.multiclass import one_against_one
from svm_core.theory.smo import record
from svm_ui.exercises.exercise import GRID, Exercise, two_groups
from svm_ui.exercises.task import Attempt, close


class LowestDegree(Exercise):
    slug, lesson, title = "lowest-degree", 4, "Find the lowest degree"
    by = "kernel"
    prompt = (
        "Set the lowest degree at which the polynomial kernel separates these, with a hard margin."
    )
    hint = "Along any straight line, a polynomial changes sign no more often than its degree."

    def pose(self, random: Generator) -> Attempt:
        X = GRID[random.choice(len(GRID), 30, replace=False)]
        angle, bands = random.uniform(0, np.pi), int(random.integers(3, 6))
        order = np.argsort(np.argsort(X @ [np.cos(angle), np.sin(angle)]))
        return Attempt(X, order * bands // len(X) % 2, Polynomial(1))

    def _separates(self, degree: int) -> bool:
        with suppress(NotSeparable):
            return replace(self.start, kernel=Polynomial(degree)).solution.margin > 0
        return False

    def is_fair(self) -> bool:
        self.lowest = next(degree for degree in range(1, 11) if self._separates(degree))
        return self.lowest > 1

    def fault(self, attempt: Attempt) -> str | None:
        degree = attempt.kernel.polynomial_degree() or 1
        if not self._separates(degree):
            return f"No curve of degree {degree} separates these: the primal is infeasible."
        if degree > 1 and self._separates(degree - 1):
            return f"Degree {degree} separates them, but so does a lower one."
        return None

    def worked(self) -> tuple[Attempt, str]:
        text = (
            f"At degree {self.lowest - 1} the hulls still meet in feature space. At "
            f"{self.lowest} they part."
        )
        return replace(self.start, kernel=Polynomial(self.lowest)), text


class KernelValue(Exercise):
    slug, lesson, title = "kernel-value", 4, "Compute a kernel's value"
    entries = ("φ(x)·φ(z)",)
    hint = "Do not list the features. The kernel is (x·z + 1) to the power of the degree."
    outline = "You are given a polynomial kernel and two points x and z. Find φ(x)·φ(z)."
    precision = "Give the exact value, which is a whole number."

    def pose(self, random: Generator) -> Attempt:
        self.kernel = Polynomial(int(random.integers(2, 5)))
        return Attempt(random.integers(-2, 3, (2, 2)).astype(float), np.array([0, 1]), self.kernel)

    @property
    def dot(self) -> float:
        return float(self.start.X[0] @ self.start.X[1])

    def is_fair(self) -> bool:
        return 2 <= abs(self.dot + 1) <= 4 and (self.start.X[0] != self.start.X[1]).any()

    @property
    def prompt(self) -> str:
        x, z = map(vector, self.start.X.tolist())
        return (
            f"The polynomial kernel of degree {self.kernel.degree} has "
            f"{self.kernel.feature_count(2)} "
            f"features. What is φ(x)·φ(z) for point 1, x = {x}, and point 2, z = {z}?"
        )

    def fault(self, attempt: Attempt) -> str | None:
        (given,) = attempt.numbers.values()
        of_x, of_z = self.kernel.features(attempt.X)
        if abs(given - of_x @ of_z) < 1e-6:
            return None
        if given == self.dot**self.kernel.degree:
            return "That is a power of x·z. You left out the + 1."
        return (
            f"{number(given)} is too {'large' if given > of_x @ of_z else 'small'}. Start from x·z."
        )

    def worked(self) -> tuple[Attempt, str]:
        value = (self.dot + 1) ** self.kernel.degree
        text = (
            f"x·z = {number(self.dot)}. Add 1, and raise it to the power {self.kernel.degree}: "
            f"{number(value)}."
        )
        return self.answered(value), text


class FirstStep(Exercise):
    slug, lesson, title = "first-step", 6, "Take SMO's first step"
    entries = ("Their new @a",)
    hint = "With both multipliers at s, the dual is 2s − ½s²‖x − z‖². Find its top, and keep s ≤ C."
    outline = "Every multiplier is 0, and SMO chooses two points. Find their new multipliers."

    def pose(self, random: Generator) -> Attempt:
        start = replace(two_groups(random, 8, gap=0.3), C=float(random.choice([0.2, 0.5, 1])))
        self.step = record(start.kernel(start.X, start.X), start.t, start.C).steps[0]
        return start

    @property
    def prompt(self) -> str:
        i, j, X = self.step.i, self.step.j, self.start.X
        return (
            f"Every multiplier is 0, the kernel is linear, and C = {self.start.C:g}. SMO chooses "
            f"point {i + 1} at {coordinates(X[i])} and point {j + 1} at {coordinates(X[j])}. "
            "Both multipliers rise to the same value. What is it?"
        )

    def fault(self, attempt: Attempt) -> str | None:
        (given,) = attempt.numbers.values()
        if close(given, self.step.taken):
            return None
        if not 0 <= given <= attempt.C:
            return f"{number(given)} lies outside the box from 0 to C."
        return (
            f"At {number(given)} the dual is "
            f"{'still rising' if given < self.step.taken else 'past its top'}."
        )

    def worked(self) -> tuple[Attempt, str]:
        wanted, taken = self.step.wanted, self.step.taken
        end = (
            "That is inside the box."
            if wanted == taken
            else f"The box clips it to C = {number(taken)}."
        )
        top = f"‖x − z‖² = {number(2 / wanted)}, so the top is at 2/‖x − z‖² = {number(wanted)}."
        return self.answered(taken), f"{top} {end}"


class CountTheVotes(Exercise):
    slug, lesson, title = "count-the-votes", 7, "Count the votes"
    entries, shows = ("Votes for A", "Votes for B", "Votes for C"), "committee"
    prompt = (
        "Each line is one machine, named for its two classes. How do they vote at the purple +?"
    )
    hint = (
        "Each machine votes for whichever of its own two classes is on the same side as the "
        "purple +."
    )
    precision = "Give whole numbers."

    def pose(self, random: Generator) -> Attempt:
        labels = np.arange(12) % 3
        angles = random.uniform(0, 2 * np.pi) + 2 * np.pi * labels / 3
        X = 1.9 * np.column_stack([np.cos(angles), np.sin(angles)]) + random.uniform(
            -0.7, 0.7, (12, 2)
        )
        self.probe = GRID[random.integers(len(GRID))] * 0.8
        return Attempt(X.round(1), labels)

    def is_fair(self) -> bool:
        X, labels, kernel = self.start.X, self.start.labels, self.start.kernel
        self.committee = one_against_one(lambda X, t: fit(X, t, kernel), X, labels)
        self.y = self.committee.y(self.probe[None])
        clear = np.linalg.norm(X - self.probe, axis=1).min() > 0.4
        return bool(clear and np.abs(self.y).min() > 0.3)

    @property
    def votes(self) -> list[int]:
        return [int(count) for count in self.committee.votes(self.y)[:, 0]]

    def fault(self, attempt: Attempt) -> str | None:
        given = [attempt.numbers[name] for name in self.entries]
        if sum(given) != 3:
            return f"Three machines cast three votes, and you counted {number(sum(given))}."
        wrong = [
            name for name, mine, true in zip("ABC", given, self.votes, strict=True) if mine != true
        ]
        return f"Look again at the two lines with {wrong[0]} in their names." if wrong else None

    def worked(self) -> tuple[Attempt, str]:
        ballots = [
            f"{'ABC'[each.positive]}–{'ABC'[each.negative or 0]} votes for "
            f"{'ABC'[each.positive if y > 0 else each.negative or 0]}"
            for each, (y,) in zip(self.committee.machines, self.y, strict=True)
        ]
        return self.answered(*self.votes), "; ".join(ballots) + "."


class ScaleATestPoint(Exercise):
    slug, lesson, title = "scale-a-test-point", 8, "Scale a test point"
    entries = ("Scaled x₁",)
    hint = "Find the mean and the standard deviation of the four training points alone."
    outline = "You are given four training points and a test point. Standardise the test point."

    def pose(self, random: Generator) -> Attempt:
        self.mean = float(random.choice([-1, -0.5, 0.5, 1]))
        self.deviation = float(random.choice([0.5, 1.5, 2]))
        self.test = float(random.choice([-3, -2, 2, 3]))
        across = self.mean + self.deviation * np.array([1, 1, -1, -1])
        up = random.choice(np.arange(-2, 2.5, 0.5), 4, replace=False)
        return Attempt(np.column_stack([across, up]), np.array([0, 0, 1, 1]))

    @property
    def prompt(self) -> str:
        values = ", ".join(map(decimal, self.start.X[:, 0].tolist()))
        return (
            f"The four training points have x₁ = {values}. A test point, not drawn, has x₁ = "
            f"{decimal(self.test)}. What is its x₁ after standardising? The "
            "standard deviation is the square root of the average of (x₁ − mean)²."
        )

    def fault(self, attempt: Attempt) -> str | None:
        (given,) = attempt.numbers.values()
        training = attempt.X[:, 0]
        if close(given, (self.test - training.mean()) / training.std()):
            return None
        everything = np.append(training, self.test)
        if close(given, (self.test - everything.mean()) / everything.std()):
            return "You counted the test point in the mean. Nothing may be learnt from a test set."
        if close(given, (self.test - training.mean()) / training.std(ddof=1)):
            return "Nearly. For scaling, divide the squared distances by 4, and not by 3."
        return "Subtract the training points' mean, and then divide by their standard deviation."

    def worked(self) -> tuple[Attempt, str]:
        value = (self.test - self.mean) / self.deviation
        text = (
            f"The mean is {decimal(self.mean)}. Every training point is {decimal(self.deviation)} "
            "from it, so that is the standard deviation. The test point minus the mean is "
            f"{decimal(self.test - self.mean)}, and dividing gives {number(value)}."
        )
        return self.answered(value), text
