"""The question "choose an answer"."""

from collections import Counter
from dataclasses import dataclass

from svm_core import BadData
from svm_ui.drawing.picture import Picture
from svm_ui.room.poll import Answer, Phase, Poll
from svm_ui.state.scene import Json

LETTERS = "ABCDEF"


@dataclass(eq=False, kw_only=True)
class Choice(Poll):
    kind = "choice"
    instruction = "Tap your answer."

    options: list[str]
    right: int | None = None  # if None, the lecturer may name it when revealing
    explanation: str = ""
    before: Picture  # what is shown with the question
    after: Picture  # and with its answer

    def accepted(self, answer: Answer) -> Answer | None:
        if len(answer.chosen) > 1 or not set(answer.chosen) <= set(range(len(self.options))):
            raise BadData("Choose one of the question's answers.")
        return Answer(chosen=answer.chosen) if answer.chosen else None

    def move_to(self, phase: Phase, right: int | None = None) -> None:
        if self.phase != phase == "revealed" and self.right is None:
            if right not in (None, *range(len(self.options))):
                raise BadData("The right answer must be one of the question's answers.")
            self.right = right
        super().move_to(phase)

    def draw(self, picture: Picture) -> Json:
        shown = self.after if self.phase == "revealed" else self.before
        picture.scene, picture.chart = shown.scene, shown.chart
        picture.under, picture.over, picture.labels = shown.under, shown.over, shown.labels
        picture.faded, picture.many_classes = shown.faded, shown.many_classes
        told: Json = {"options": list(zip(LETTERS, self.options, strict=False))}
        if self.phase == "open":
            return told
        counts = Counter(answer.chosen[0] for answer in self.answers.values())
        told["counts"] = [counts[k] for k in range(len(self.options))]
        if self.phase == "closed":
            return told | {"needsRight": self.right is None}
        summary = "No answer was marked as the right one."
        if self.right is not None:
            chose = f"{counts[self.right]} of {len(self.answers)} chose it"
            summary = f"The answer is {LETTERS[self.right]}, and {chose}. {self.explanation}"
        return told | {"right": self.right, "summary": summary.strip()}

    def verdict(self, answer: Answer) -> str:
        mine = f"You chose {LETTERS[answer.chosen[0]]}."
        if self.right is None:
            return mine
        return f"Right. {mine}" if answer.chosen[0] == self.right else f"That is not right. {mine}"
