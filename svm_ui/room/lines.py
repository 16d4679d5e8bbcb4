"""The question "draw the best line"."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svm_core import BadData, Solution
from svm_core.arrays import Array
from svm_core.numerals import decimal
from svm_core.theory.candidate import ROUNDING
from svm_core.theory.margin import Line
from svm_ui.drawing import marks
from svm_ui.drawing.lines import across_view
from svm_ui.drawing.machine import draw_machine
from svm_ui.drawing.picture import Picture
from svm_ui.room.poll import Answer, Poll, counted
from svm_ui.state.scene import MAX_VIEW, Json, Scene, corners, standardised


@dataclass(eq=False, kw_only=True)
class BestLine(Poll):
    kind = "line"
    instruction = "Drag a ◆ at either end to turn the line. Drag the middle ◆ to slide it."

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
            return {"ends": _first_ends(self.scene)}
        # A trace for each, so that the ink deepens where many agree.
        colour = marks.tint(marks.COLOURS[2], min(0.7, 2.2 / np.sqrt(len(self.answers) or 1)))
        for answer in self.answers.values():
            path = across_view(picture, self._line(answer), 0)
            picture.under.append(marks.line("an answer", path, colour, 1))
        key = marks.line("the room's lines", np.full((1, 2), np.nan), marks.COLOURS[2], legend=True)
        picture.under += [key] * bool(self.answers)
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
            told = self.notation.text(
                "A line's cost is ½‖@w‖² + C Σ @ξₙ, with @w at its best length. The slack @ξₙ is "
                "how far a point falls short of its margin. The solver's line has the least cost, "
                f"{decimal(best.objective, 4)}."
            )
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
            told = f"Your line's cost, explained below, is {_excess(score)} more than the best."
        elif score > ROUNDING:
            told = f"Your line's margin is {_share(score)} of the widest there is."
        else:
            distances = self._line(answer).distances(best.X, best.t) / best.margin
            wrong = counted(int((distances <= ROUNDING).sum()), "point")
            told = f"Your line leaves {wrong} on it or on the wrong side, so it has no margin."
        behind = sum(self.scores[each] < score - ROUNDING for each in self.answers.values())
        return told + f" It beats {behind} of the room's {len(self.answers)} lines." * bool(behind)


def _first_ends(scene: Scene) -> Array:
    """A level line near the top or the bottom, where its three handles hide the fewest points."""
    low, high = corners(scene.view)
    points = (scene.plotted - low) / (high - low)
    rows = np.array(
        [[[x, y] for x in (0.25, 0.5, 0.75)] for y in (0.06, 0.12, 0.18, 0.82, 0.88, 0.94)]
    )
    room = np.linalg.norm(rows[:, :, None] - points, axis=3).min(axis=(1, 2))
    return np.asarray(low + rows[np.minimum(room, 0.1).argmax(), ::2] * (high - low))


def _share(score: float) -> str:
    return f"{int(100 * (score + ROUNDING))}%"


def _excess(score: float) -> str:
    return f"{decimal(100 * (1 / score - 1), 2, beside=1e6)}%"
