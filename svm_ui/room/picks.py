"""The question "pick the support vectors"."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svm_core import BadData, Solution
from svm_core.arrays import Indices
from svm_core.theory.optimal_set import can_be_support, places
from svm_ui.drawing import marks
from svm_ui.drawing.labels import Label
from svm_ui.drawing.machine import draw_machine
from svm_ui.drawing.picture import Picture
from svm_ui.room.poll import Answer, Poll, counted
from svm_ui.state.scene import Json


@dataclass(eq=False, kw_only=True)
class SupportVectors(Poll):
    kind = "pick"
    instruction = "Tap each point that you think is a support vector. Tap it again to remove it."

    solution: Solution

    def accepted(self, answer: Answer) -> Answer | None:
        if not all(0 <= n < len(self.scene.t) for n in answer.chosen):
            raise BadData("This answer names a point that the question does not have.")
        return Answer(chosen=tuple(sorted(set(answer.chosen)))) if answer.chosen else None

    def draw(self, picture: Picture) -> Json:
        if self.phase == "open":
            return {}
        X, picks = (
            self.scene.X,
            [n for each in self.answers.values() for n in self._at(each.chosen)],
        )
        counts = np.bincount(np.array(picks, dtype=int), minlength=len(X))
        rows = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        sizes = 13 + 30 * np.sqrt(counts[rows] / len(self.answers or [0]))
        colour, name = marks.tint(marks.COLOURS[2], 0.35), "how many picked it"
        picture.under.append(
            marks.dots(name, X[rows], colour, sizes, edge=(colour, 0), legend=True)
        )
        picture.labels += [Label("counts", X[n], str(counts[n])) for n in rows]
        if self.phase == "closed":
            return {}
        draw_machine(picture, self.solution, caveats=False)
        support = self.solution.support.tolist()
        told = f"The solver has {counted(len(support), 'support vector')}"
        told += f", in {len(self._at(support))} places" * (len(self._at(support)) < len(support))
        told += "."
        if not self.solution.alpha_unique:
            told += " Other choices may be optimal too, and those count as right."
        right = sum(answer in self.right_answers for answer in self.answers.values())
        told += f" Answers that are exactly right: {right} of {len(self.answers)}." * bool(picks)
        return {"summary": told}

    @cached_property
    def right_answers(self) -> set[Answer]:
        distinct = set(self.answers.values())
        return {answer for answer in distinct if can_be_support(self.solution, answer.chosen)}

    @cached_property
    def _places(self) -> Indices:
        return places(self.solution)

    def _at(self, points: Sequence[int]) -> set[int]:
        """Points in one place count as one."""
        return set(self._places[list(points)].tolist())

    def verdict(self, answer: Answer) -> str:
        mine, support = self._at(answer.chosen), self._at(self.solution.support.tolist())
        if mine == support:
            return "Right. You found every support vector, and picked nothing else."
        if answer in self.right_answers:
            return "Right. There is more than one right answer, and yours is one of them."
        others = f", and picked {counted(len(mine - support), 'other point')}" * bool(
            mine - support
        )
        ringed = counted(len(support), "ringed point")
        return f"You found {len(mine & support)} of the {ringed}{others}."
