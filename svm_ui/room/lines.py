"""The question "draw the best line"."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svm_core import BadData, Solution
from svm_core.numerals import decimal
from svm_core.theory.margin import Line
from svm_ui.drawing import marks
from svm_ui.drawing.lines import across_view
from svm_ui.drawing.machine import draw_machine
from svm_ui.drawing.picture import Picture
from svm_ui.room.poll import Answer, Poll, counted
from svm_ui.state.scene import MAX_VIEW, Json, corners, standardised

ROUNDING = 1e-9
FIRST_ENDS = np.array([[0.25, 0.1], [0.75, 0.1]])  # shares of the view, whatever the points are


@dataclass(eq=False, kw_only=True)
class BestLine(Poll):
    kind = "line"
    instruction = "Drag either end diamond to turn the line, and the middle one to slide it."

    solution: Solution

    def accepted(self, answer: Answer) -> Answer | None:
        if answer.ends is None:
            return None
        if not (np.abs(answer.ends) <= MAX_VIEW).all() or not self._has_length(answer):
            raise BadData("A line needs two different ends. Drag them apart.")
        return Answer(answer.ends)

    def _has_length(self, answer: Answer) -> bool:
        p, q = standardised(np.array(answer.ends), self.scene.scaling)
        return bool(np.linalg.norm(q - p) > ROUNDING * (self.scene.box[1] - self.scene.box[0]))

    def _line(self, answer: Answer) -> Line:
        p, q = standardised(np.array(answer.ends), self.scene.scaling)
        return Line.through(p, q, self.scene.X, self.scene.t)

    def draw(self, picture: Picture) -> Json:
        if self.phase == "open":
            low, high = corners(self.scene.view)
            return {"ends": low + FIRST_ENDS * (high - low)}
        # A trace for each, so that the ink deepens where many agree.
        colour = marks.tint(marks.COLOURS[2], min(0.7, 2.2 / np.sqrt(len(self.answers) or 1)))
        for k, answer in enumerate(self.answers.values()):
            path = across_view(picture, self._line(answer), 0)
            picture.under.append(marks.line("the room's lines", path, colour, 1, legend=k == 0))
        if self.phase == "closed":
            return {}
        draw_machine(picture, self.solution, caveats=False)
        return {"summary": self._summary()}

    @cached_property
    def scores(self) -> dict[Answer, float]:
        """1 for the solver's line, and less for any other. Below 0, it breaks a hard margin."""
        best, lines = self.solution, {each: self._line(each) for each in self.answers.values()}
        if best.is_hard:
            return {key: line.margin(best.X, best.t) / best.margin for key, line in lines.items()}
        return {
            key: best.objective / line.least_cost(best.X, best.t, best.C)
            for key, line in lines.items()
        }

    def _summary(self) -> str:
        best, scores = self.solution, np.array([self.scores[a] for a in self.answers.values()])
        if not best.is_hard:
            told = f"The solver's line has the least cost there is, {decimal(best.objective, 4)}."
            if len(scores):
                told += f" The room's best line costs {_excess(scores.max())} more."
            return told
        told = f"The solver's line has the widest margin there is, {decimal(best.margin)}."
        if len(scores):
            parting = int((scores > ROUNDING).sum())
            told += f" Lines that separate the classes: {parting} of {len(scores)}."
            told += f" The best of them has {_share(scores.max())} of that margin." * bool(parting)
        return told

    def verdict(self, answer: Answer) -> str:
        best, score = self.solution, self.scores[answer]
        if not best.is_hard:
            told = (
                f"At its best scale, your line costs {decimal(best.objective / score, 4)}, which "
                f"is {_excess(score)} more than the solver's. The cost is ½‖@w‖² + C Σ @ξₙ."
            )
        elif score > ROUNDING:
            told = f"Your line's margin is {_share(score)} of the widest there is."
        else:
            distances = self._line(answer).distances(best.X, best.t) / best.margin
            wrong = counted(int((distances <= ROUNDING).sum()), "point")
            told = f"Your line leaves {wrong} on it or on the wrong side, so it has no margin."
        ahead = sum(self.scores[each] > score + ROUNDING for each in self.answers.values())
        return told + f" That is place {ahead + 1} of {len(self.answers)}." * (
            len(self.answers) > 1
        )


def _share(score: float) -> str:
    return f"{int(100 * (score + ROUNDING))}%"


def _excess(score: float) -> str:
    return f"{decimal(100 * (1 / score - 1), 2, beside=1e6)}%"
