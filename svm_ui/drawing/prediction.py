"""A question that asks for a prediction, before a step gives its answer away."""

import html
import re
from dataclasses import dataclass
from functools import cache

from svm_core.numerals import SUBSCRIPTS, SUPERSCRIPTS
from svm_ui.drawing.markup import Kind, Section, Write, filled_text, inline_html
from svm_ui.drawing.notation import Notation
from svm_ui.drawing.payload import dumps
from svm_ui.state.knobs import Knobs

_OPTION = re.compile(r"^- \[([ x])\] (.+)$", re.MULTILINE)
_PLAIN = {
    r"\mathbf ": "",
    r"\|": "‖",
    r"\sum": "Σ",
    r"\cdot": "·",
    r"\pm": "±",
    "_@n": "ₙ",
    "_+": "₊",
    "_-": "₋",
    "{": "(",
    "}": ")",
    "-": "−",
    "=": " = ",
}


@dataclass(frozen=True)
class Prediction:
    knob: str  # which holds the number of the chosen option
    question: str
    options: list[str]
    right: int
    explanation: str

    def guess(self, knobs: Knobs) -> int | None:
        chosen = knobs.whole(self.knob, -1, -1, len(self.options) - 1)
        return None if chosen < 0 else chosen

    def html(self, knobs: Knobs, notation: Notation, write: Write) -> str:
        """The question with its buttons or, once one is pressed, the verdict and the reason."""

        def text(source: str) -> str:
            return inline_html(source, notation, write)

        guess, question = self.guess(knobs), f"<p>{text(f'**Predict.** {self.question}')}</p>"
        if guess is None:
            buttons = "".join(
                f'<button type="button" data-patch="{self._patch(k)}" '
                f'aria-label="{html.escape(unmarked(option, notation, write))}">'
                f"<span>{text(option)}</span></button>"
                for k, option in enumerate(self.options)
            )
            return f'<div class="predict">{question}<div class="actions">{buttons}</div></div>'
        is_right = guess == self.right
        kind, verdict = ("right", "Right:") if is_right else ("wrong", "Not quite. The answer is:")
        answer = text(f"**{verdict}** {self.options[self.right]}. {self.explanation}")
        return f'<div class="predict {kind}" tabindex="-1">{question}<p>{answer}</p></div>'

    def _patch(self, option: int) -> str:
        return html.escape(dumps({"values": {self.knob: option}}))


def unmarked(source: str, notation: Notation, write: Write) -> str:
    """As plain text, for a screen reader or a phone, neither of which typesets a formula."""
    text = re.sub(r"\[(.+?)\]\(.+?\)", r"\1", " ".join(filled_text(source, write).split()))
    text = re.sub(r"\$(.+?)\$", lambda formula: _plain(formula[1]), text.replace("*", ""))
    return notation.text(text)


def _plain(latex: str) -> str:
    for command, letters in _PLAIN.items():
        latex = latex.replace(command, letters)
    latex = re.sub(r"_(\d)", lambda found: found[1].translate(SUBSCRIPTS), latex)
    return re.sub(r"\^(\d)", lambda found: found[1].translate(SUPERSCRIPTS), latex)


def prediction_of(section: Section) -> Prediction | None:
    blocks = section.blocks_of(Kind.PREDICT)
    return prediction_in(blocks[0].source, section.slug) if blocks else None


@cache
def prediction_in(source: str, slug: str) -> Prediction:
    """The source is a question, a list of options with the right one ticked, and the reason."""
    question, *parts = _OPTION.split(source)
    right = parts[::3].index("x")
    return Prediction(f"guess {slug}", question.strip(), parts[1::3], right, parts[-1].strip())
