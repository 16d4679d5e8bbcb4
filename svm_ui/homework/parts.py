"""What can be asked of a lecturer's own scene. Each part accepts every optimal answer."""

from functools import cached_property
from typing import ClassVar

import numpy as np

from svm_core import BadData, FeatureMap, Linear, Solution
from svm_core.arrays import Array
from svm_core.contours import on_plane
from svm_core.numerals import SUBSCRIPTS, number, vector
from svm_core.numerics.copies import first_copies
from svm_core.theory.optimal_set import can_be_support, has_optimum_between
from svm_ui.drawing.names import multiplier_name
from svm_ui.drawing.posing import MOST_TO_PICK_FROM, place_in_words
from svm_ui.drawing.solving import Solver
from svm_ui.exercises.exercise import numbered
from svm_ui.exercises.task import Attempt, Task, all_close, allowance, close
from svm_ui.state.scene import Scene, standardised

MAX_BOXES = 20
NEAR_ZERO = 0.05  # a number below this share of the largest beside it is judged by that share


class Part(Task):
    key: ClassVar[str]
    most_points: ClassVar[float] = np.inf

    def __init__(self, scene: Scene, point: list[float]) -> None:
        if len(scene.t) > self.most_points:
            raise BadData(
                f"“{self.title}” can be asked of at most {self.most_points} points, and this "
                f"scene has {len(scene.t)}."
            )
        self.scene, self.point = scene, point
        self.start = Attempt(scene.X, scene.labels, scene.kernel, scene.C)

    @cached_property
    def best(self) -> Solution:
        """Only marking asks for it, so nothing of it can reach a student's page."""
        return Solver(self.scene).solve()


def _is_between(given: float, low: float, high: float, size: float) -> bool:
    return close(given, min(max(given, low), high), size)


def _range(low: float, high: float) -> str:
    ends = [number(end, 4, beside=1) for end in (low, high)]
    return ends[0] if low == high else "anything from {} to {}".format(*ends)


class Support(Part):
    key, title, by, most_points = "support", "Support vectors", "pick", MOST_TO_PICK_FROM

    @property
    def prompt(self) -> str:
        has_copies = first_copies(self.scene.X) is not None
        copies = " Points that stand in the same place count as one." * has_copies
        return f"Which are the support vectors: the points whose multiplier @aₙ is not 0?{copies}"

    def fault(self, attempt: Attempt) -> str | None:
        if can_be_support(self.best, attempt.picked):
            return None
        return f"Chose {numbered(attempt.picked)}. The solver has {numbered(self.best.support)}."


class Weights(Part):
    key, title = "weights", "@w and b"

    def __init__(self, scene: Scene, point: list[float]) -> None:
        super().__init__(scene, point)
        # Other kernels' features have no agreed order, or cannot be listed at all.
        is_listed = isinstance(scene.kernel, Linear | FeatureMap)
        count = int(scene.kernel.feature_count(scene.dimensions)) if is_listed else 0
        self.weights = [f"@w{str(k + 1).translate(SUBSCRIPTS)}" for k in range(count)]
        self.entries = (*self.weights, *["b"] * scene.bias)
        if not 0 < len(self.entries) <= MAX_BOXES:
            raise BadData(
                f"w can be asked for with the linear kernel or a typed map of under {MAX_BOXES} "
                "features, and b where there is a bias."
            )

    @property
    def prompt(self) -> str:
        wanted = " and ".join(
            ["the weights @w"] * bool(self.weights) + ["the bias b"] * self.scene.bias
        )
        return f"Find {wanted}, at the scale at which the margins are @y(x) = ±1."

    def fault(self, attempt: Attempt) -> str | None:
        faults = []
        if self.weights:
            w, size = self.best.w, NEAR_ZERO * np.abs(self.best.w).max()
            if not all_close((attempt.numbers[name] for name in self.weights), w, size):
                faults.append(f"@w is {vector(w.tolist(), 4)}.")
        if self.scene.bias and not _is_between(attempt.numbers["b"], *self.best.b_range, NEAR_ZERO):
            faults.append(f"b is {_range(*self.best.b_range)}.")
        return " ".join(faults) or None


class Margin(Part):
    key, title, entries = "margin", "Margin", ("Margin",)
    prompt = "Find the margin, 1/‖@w‖, and not the full width 2/‖@w‖."

    def fault(self, attempt: Attempt) -> str | None:
        if close(attempt.numbers["Margin"] / self.best.margin, 1):
            return None
        return f"The margin is {number(self.best.margin, 4)}."


class Multipliers(Part):
    key, title, most_points = "multipliers", "Multipliers", MAX_BOXES
    prompt = "Find every point's multiplier @aₙ, including those that are 0."

    def __init__(self, scene: Scene, point: list[float]) -> None:
        super().__init__(scene, point)
        self.entries = tuple(map(multiplier_name, range(len(scene.t))))

    def fault(self, attempt: Attempt) -> str | None:
        given, largest = (
            np.array([attempt.numbers[name] for name in self.entries]),
            self.best.alpha.max(),
        )
        room = largest * np.array([allowance(a / largest, NEAR_ZERO) for a in given])
        if has_optimum_between(self.best, given - room, given + room):
            return None
        return f"These are not optimal. The solver has {vector(self.best.alpha.tolist(), 4)}."


class Prediction(Part):
    key, title, entries = "prediction", "A prediction", ("@y(x)", "Class")

    def __init__(self, scene: Scene, point: list[float]) -> None:
        super().__init__(scene, point)
        if len(point) != scene.dimensions:
            needed = "one number" if scene.dimensions == 1 else "two numbers, such as 1, 3/2"
            raise BadData(f"A prediction needs a point to predict at. Give {needed}.")

    @property
    def at(self) -> Array:
        """In the units of `scene.X`."""
        return standardised(on_plane(np.array([self.point])), self.scene.scaling)

    @property
    def prompt(self) -> str:
        return (
            f"Find the score @y(x) at x = {place_in_words(self.point)}, without rounding on the "
            "way. Give its class too, as +1 or −1."
        )

    def scores(self) -> tuple[float, float]:
        """The least and the greatest y(x) that an optimal b gives."""
        y = float(self.best.decision(self.at[:, : self.scene.dimensions])[0])
        low, high = (y - self.best.b + b for b in self.best.b_range)
        return low, high

    def fault(self, attempt: Attempt) -> str | None:
        (y, label), (low, high) = (attempt.numbers[name] for name in self.entries), self.scores()
        if not _is_between(y, low, high, size=1):
            return f"The score is {_range(low, high)}."
        # On the boundary itself, either class is right.
        if label not in (1, -1) or label * min(max(y, low), high) < -1e-9:
            return "The score is right, but the class must be its sign, +1 or −1."
        return None


PARTS = {kind.key: kind for kind in (Support, Weights, Margin, Multipliers, Prediction)}
